"""Full-text search, against texts whose answers can be read off."""

import io
import json
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.corpus import EVERYTHING, Selection
from analytics.corpus.sharing import is_text_shared, share_text
from analytics.detection.run import detect_files
from analytics.errors import SelectionError
from analytics.mentions import Search, mentions
from analytics.scans import scan_address
from analytics.search import results
from analytics.search.queries import parse_query
from analytics.sources.exported import export_corpus
from analytics.trends import trends
from analytics.views.address import Address
from analytics.views.blocks import File, Passages, Reader
from analytics.views.context import read_context
from analytics.views.visits import blocks_of

TEXTS = {
    "a": ("1939-09-01", "Varsovie, 1er sept. (Havas.) Selon l’agence, la POLOGNE résiste. Le cœur de la ville brûle."),
    "b": ("1939-09-02", "Les troupes polonaises tiennent le chemin de\nfer. La Polo-\ngne attend l'agence."),
    "c": ("1939-09-04", "Berlin, 4. Sept. (DNB.) Die große Straße ist frei. Der Waffen\nstillstand gilt. "
          "Nord- und Ostsee, Reichs=\ntag, Łódź."),
    "d": ("1939-09-04", "Le fer du chemin. La Polcgne <script>x</script> et la ﬁn. " + "Rien. " * 60 + "Secret."),
    "e": ("1980-03-02", "RÉ-\nPUBLIQUE\nLa séance sur le sous-\nmarin est sans résultats. (ats, afp, ap)"),
}  # fmt: skip


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "articles.jsonl"
    rows = ({"id": name, "newspaper": "Gazette", "date": day, "text": text} for name, (day, text) in TEXTS.items())
    path.write_text("\n".join(map(json.dumps, rows)))
    return detect_files([path], "searched", replace=True).corpus


def found(corpus, typed, selection=EVERYTHING, **how):
    return "".join(results.found_articles(corpus, selection, parse_query(typed, **how))["article_id"])


def blocks(corpus, page, visitor=False, **parameters):
    address = Address({name: [value] for name, value in parameters.items()})
    return blocks_of(page, address, read_context(address, corpus, visitor=visitor))


@pytest.mark.parametrize(
    ("typed", "articles"),
    [
        ("pologne", "ab"), ("l'agence", "ab"), ("l’agence", "ab"), ("RESISTE coeur", "a"), ("grosse strasse", "c"),
        ("fin", "d"), ("waffenstillstand", "c"), ('"der waffenstillstand gilt"', "c"), ("chemin fer", "bd"),
        ('"chemin de fer"', "b"), ("«chemin de fer»", "b"), ("polon*", "b"), ("pologne -varsovie", "b"),
        ('chemin -"chemin de fer"', "d"), ("-la", "c"), ("", "abcde"), ("polo", ""), ("text:x (", ""),
        ("sous-marin", "e"), ("nord", "c"), ("republique", "e"), ("reichstag", "c"), ("lʼagence", "ab"), ("lodz", "c"),
    ],
)  # fmt: skip
def test_finds(corpus, typed, articles):
    assert found(corpus, typed) == articles


def test_tolerates_one_wrong_letter_when_asked(corpus):
    assert found(corpus, "pologne", tolerant=True) == "abd"
    assert found(corpus, "fir", tolerant=True) == ""


def test_follows_the_selection(corpus):
    assert found(corpus, "la", Selection(years=(1980, 1980))) == "e"
    assert found(corpus, "pologne", Selection(agencies="Havas")) == "a"


@pytest.mark.parametrize("typed", ["*", "po*", "po*gne", "mot " * 21, "x" * 41, "?!", "a OR b"])
def test_refuses_in_words(typed):
    with pytest.raises(SelectionError):
        parse_query(typed)


def test_counts_by_day_and_by_agency(corpus):
    query = parse_query("pologne")
    table = results.found_over_time(corpus, Selection(years=(1939, 1939)), query, by="week")
    assert table[["period", "found", "articles"]].to_numpy().tolist() == [["1939-08-28", 2, 2], ["1939-09-04", 0, 2]]
    table = results.found_by_agency(corpus, EVERYTHING, query)
    assert table[["agency", "found", "articles"]].to_numpy().tolist() == [["", 1, 2], ["Havas", 1, 1]]


@given(st.lists(st.sampled_from(["neige", "prix", "grève", "radio", "Straße", "marché"]), min_size=1, max_size=2))
def test_agrees_with_reading_every_text(example, words):
    selection = Selection(newspapers=["aubrenne", "tannwil"], years=(1920, 1922))
    texts = example.sql("FROM articles WHERE newspaper IN ('aubrenne', 'tannwil') AND year BETWEEN 1920 AND 1922")
    expected = {row.article_id for row in texts.itertuples() if all(word.lower() in row.text.lower() for word in words)}
    assert set(results.found_articles(example, selection, parse_query(" ".join(words)))["article_id"]) == expected


def test_the_command_gives_offsets_into_the_text_as_given(corpus, wireatlas):
    table = pd.read_csv(io.StringIO(wireatlas("search", "pologne", "--corpus", corpus.name).stdout))
    assert [TEXTS[hit.article_id][1][hit.start : hit.end] for hit in table.itertuples()] == ["POLOGNE", "Polo-\ngne"]


def test_a_corpus_of_counts_says_that_it_has_no_text(make_corpus, wireatlas):
    result = wireatlas("search", "x", "--corpus", make_corpus(counts=[("A", 1940, "Havas", 1)]).name)
    assert result.exit_code and "holds no text" in result.stderr


def test_a_mention_opens_the_reader_with_its_credit_marked(corpus):
    listed = blocks(corpus, "mentions", years="1939")[-1]
    assert listed.title == "2 mentions in 2 articles"
    (reader,) = blocks(corpus, "articles", article=listed.passages[0].opens["article"], search="pologne")
    assert [(reader.text[start:end], label) for start, end, label in reader.marks] == [
        ("Havas", "Havas"),
        ("POLOGNE", ""),
    ]
    assert [way.text for way in reader.ways] == ["All results", "Next"]


def test_a_chain_of_credits_is_listed_once(corpus):
    listed = blocks(corpus, "mentions", years="1980")[-1]
    (passage,) = listed.passages
    assert listed.title == "3 mentions in 1 article" and "La séance" in passage.text
    assert [passage.text[start:end] for start, end, _ in passage.marks] == ["ats", "afp", "ap"]


@pytest.mark.parametrize("typed", ["l'agence", "L’agence"])
def test_mentions_are_found_with_either_apostrophe(corpus, typed):
    assert mentions(corpus, search=Search(typed))["article_id"].tolist() == ["a"]


def test_visitors_get_snippets_until_the_owner_shares_the_text(corpus):
    key = corpus.sql("SELECT article_key FROM articles WHERE article_id = 'd'").iat[0, 0]

    def seen():
        export_corpus(corpus, archive := io.BytesIO(), for_visitor=True)
        shown = blocks(corpus, "articles", visitor=True, article=key)
        listed = blocks(corpus, "articles", visitor=True, search="polcgne")[-1]
        assert isinstance(listed, Passages) and "Secret" not in listed.passages[0].text
        readable = any(isinstance(block, Reader) for block in shown)
        return readable, isinstance(listed.download, File), "articles.parquet" in zipfile.ZipFile(archive).namelist()

    assert found(corpus, "secret") == "d" and seen() == (False, False, False)
    share_text(corpus.name, True)
    assert seen() == (True, True, True)
    share_text(corpus.name, False)
    assert seen() == (False, False, False)


def test_leave_to_show_a_text_covers_no_other(corpus, tmp_path, wireatlas):
    share_text(corpus.name, True)
    wireatlas("export", corpus.name, "--out", tmp_path / "a.zip")
    share_text(corpus.name, False)
    assert wireatlas("import", tmp_path / "a.zip", "--name", "received").exit_code == 0
    assert not is_text_shared("received")
    share_text("received", True)
    assert wireatlas("import", tmp_path / "a.zip", "--name", "received", "--replace").exit_code == 0
    assert not is_text_shared("received")


def test_trends_by_day_have_each_day_s_own_words(corpus):
    table = trends(corpus, Selection(years=(1939, 1939)), by="day", split=None)
    assert table["period"].tolist() == ["1939-09-01", "1939-09-02", "1939-09-04"]
    assert table["mentions"].tolist() == [1, 0, 1]
    assert table["per_million_words"].iat[0] == pytest.approx(1e6 / len(TEXTS["a"][1].split()))
    with pytest.raises(SelectionError, match="at most 5 years"):
        trends(corpus, by="day")


def test_weeks_add_up_to_years_and_invent_no_rate(example):
    selection = Selection(countries="LU", years=(1940, 1944))
    weekly, yearly = (trends(example, selection, by=by) for by in ("week", "year"))
    assert weekly.groupby("agency")["mentions"].sum().equals(yearly.groupby("agency")["mentions"].sum())
    assert weekly["per_million_words"].isna().all()


def test_the_example_s_credits_stand_in_text_that_says_it_is_invented(example):
    rows = example.sql(
        """SELECT count(*) FILTER (text["start" + 1:"end"] = surface),
                  count(*) FILTER (text ~ '(?s).*(inventé|erfunden).*')
           FROM mentions JOIN articles USING (article_key)"""
    )
    assert rows.iloc[0].tolist() == [300_000, 300_000]


@pytest.mark.parametrize(
    ("article", "address"),
    [
        ("19160601-sn82014086-ed-1_seq-1", "https://chroniclingamerica.loc.gov/lccn/sn82014086/1916-06-01/ed-1/seq-1/"),
        ("javascript:alert(1)", ""),
    ],
)
def test_only_a_known_kind_of_id_links_to_a_scan(article, address):
    assert scan_address(article) == address


def test_a_week_that_the_selection_cuts_short_says_so(example):
    """1941 began on a Wednesday."""
    table = trends(example, Selection(years=(1941, 1941)), by="week", split=None)
    assert table["period"].iat[0] == "1940-12-30"
    assert table["caution"].str.contains("part of this week")[:3].tolist() == [True, False, False]
