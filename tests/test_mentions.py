import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.corpus import Selection
from analytics.errors import SelectionError
from analytics.holdings import holdings
from analytics.mentions import Search, credit_span, credited_together, mentions, spellings


@pytest.fixture(scope="module")
def rows(make_corpus):
    table = pd.DataFrame(
        [
            ("JDG-1940-05-10-a-i0001", 5, 10, "fr", "Havas", "Havas", "Genève, 10 mai (Havas/Reuter)"),
            ("JDG-1940-05-10-a-i0001", 5, 10, "fr", "Reuters", "Reuter", "Genève, 10 mai (Havas/Reuter)"),
            ("own-2", 6, None, "de", "Reuters", "Reuter", "100% l'avis de Reuter"),
            ("own-2", 6, None, "de", "DPA", "dpa", "(dpa)"),
            ("own-3", None, None, None, "Reuters", "Reutcr", None),
        ],
        columns=["article_id", "month", "day", "language", "agency", "surface", "context"],
    )
    return make_corpus(
        mentions=table.assign(newspaper="JDG", year=1940), newspapers=[{"newspaper": "JDG", "language": "fr"}]
    )


def test_dates_keep_their_precision_and_only_impresso_ids_link(rows):
    table = mentions(rows, Selection(agencies="Reuters"))
    assert table["date"].tolist() == ["1940-05-10", "1940-06", "1940"]
    assert table["link"].dropna().tolist() == ["https://impresso-project.ch/app/content-item/JDG-1940-05-10-a-i0001"]


@pytest.mark.parametrize(
    ("search", "found"),
    [(Search("geneve MAI"), 2), (Search("l'avis"), 1), (Search("%"), 1), (Search(month=6), 1), (Search("dpa"), 0)],
)
def test_search_ignores_case_and_accents_and_has_no_wildcards(rows, search, found):
    assert len(mentions(rows, search=search)) == found


def test_language_is_the_mentions_own_without_coverage(rows):
    french = Selection(languages="fr")
    assert len(mentions(rows, french)) == holdings(rows, french).mentions == 3


def test_spellings(rows):
    table = spellings(rows, Selection(agencies="Reuters"))
    assert table[["surface", "mentions"]].to_numpy().tolist() == [["Reuter", 2], ["Reutcr", 1]]


def test_credited_together(rows):
    assert credited_together(rows).to_numpy().tolist() == [["Havas", "Reuters", 1]]
    kept = Selection(agencies="DPA", keep_implausible=True)
    assert credited_together(rows, kept).to_numpy().tolist() == [["DPA", "Reuters", 1]]


def test_a_whole_word_is_highlighted_before_a_part_of_one():
    assert credit_span("les états (ats)", "ats") == (11, 14)
    assert credit_span("REUTERMELDUNG", "Reuter") == (0, 6)


def test_a_corpus_of_counts_says_so(impresso):
    with pytest.raises(SelectionError, match="only counts"):
        mentions(impresso)


@given(
    first=st.integers(1930, 1950), country=st.sampled_from(["CH", "LU"]), keep=st.booleans(), skip=st.integers(0, 900)
)
def test_the_list_is_exactly_what_the_charts_count(example, first, country, keep, skip):
    selection = Selection(years=(first, first + 2), countries=country, languages="de", keep_implausible=keep)
    whole = mentions(example, selection)
    assert len(whole) == holdings(example, selection).mentions
    page = mentions(example, selection, skip=skip, most=400)
    assert page["article_id"].tolist() == whole["article_id"][skip : skip + 400].tolist()
