"""Inferred agencies and the Stories page, in a press small enough to count by hand."""

import io

import networkx as nx
import pandas as pd
import pytest

from analytics.corpus import Selection
from analytics.corpus.by_role import in_role, roles_in
from analytics.corpus.sharing import is_text_shared
from analytics.errors import SelectionError
from analytics.review.correcting import Review, decide
from analytics.review.inferences import next_case
from analytics.stories.crediting import crediting, reliability
from analytics.stories.habits import habits
from analytics.stories.judgements import judge
from analytics.stories.listings import dispatch_list, inference_list, reprint_list
from analytics.stories.sharing import shared_copy
from analytics.stories.spread import disputed, spread
from analytics.views import chart_at, visit
from analytics.views.address import Address
from analytics.views.blocks import Files, SideBySide
from analytics.views.context import Context
from analytics.views.visits import blocks_of
from tests.stories.press import corpus_of, item, prose

ADVERT = (
    "Grande vente de soldes ! Achetez nos chaussures, manteaux et chapeaux à prix réduits, qualité garantie. Rabais de "
    "20 pour cent sur tous les articles en magasin. Demandez notre catalogue gratuit, livraison franco à domicile. "
    "Profitez de cette offre avantageuse, voyez nos vitrines. En vente dans tous les bons magasins."
)
ITEMS = [
    # Twelve texts of Havas: A and B credit them, and C prints the first half, a day later and without a credit.
    *(item(f"{t}{n}", t, n, prose(n, 160), "Havas") for n in range(12) for t in "AB"),
    *(item(f"C{n}", "C", n + 1, prose(n, 80)) for n in range(12)),
    # One of Reuters, although C is otherwise Havas's.
    item("reuters", "D", 3, prose(20), "Reuter"),
    item("reuters-copy", "C", 3, prose(20)),
    # A communiqué that both carried.
    item("note-1", "A", 5, prose(21), "Havas"),
    item("note-2", "D", 5, prose(21), "Reuter"),
    item("note-3", "C", 5, prose(21)),
    # A text that nobody credits, and one that nobody shares.
    *(item(f"own-{t}", t, 6, prose(22)) for t in "CD"),
    item("alone", "C", 7, prose(23)),
    item("advert-1", "A", 8, ADVERT, "Havas"),
    item("advert-2", "C", 8, ADVERT),
]


@pytest.fixture(scope="module")
def press(tmp_path_factory):
    return corpus_of(tmp_path_factory.mktemp("press"), ITEMS, "wire", replace=True)


def inferred(corpus):
    table = dispatch_list(corpus).query("basis == 'inferred'")
    return dict(zip(table["article_id"], table["agency"], strict=True))


def test_a_copy_gets_its_storys_agency_unless_that_is_disputed_or_it_is_an_advert(press):
    assert inferred(press) == {f"C{n}": "Havas" for n in range(12)} | {"reuters-copy": "Reuters"}
    assert "advert" in reprint_list(press).query("article_id == 'advert-1'")["caution"].item()
    row = inference_list(press).query("article_id == 'C0'").iloc[0]
    assert sorted(row["evidence"].split("|")) == ["A0:0", "B0:0"] and 0.9 < row["confidence"] < 1
    assert inference_list(press, Selection(agencies="Reuters"))["article_id"].tolist() == ["reuters-copy"]


def test_a_quotation_is_no_evidence_in_a_title_that_is_no_client(tmp_path, empty_home):
    quoted = prose(1, 40)
    items = [item("a", "A", 0, f"{prose(2)} {quoted} {prose(3)}", "Havas"), item("b", "B", 0, f"{prose(4)} {quoted}")]
    corpus = corpus_of(tmp_path, items)
    assert len(reprint_list(corpus)) == 1 and inferred(corpus) == {}


def test_an_agency_is_passed_on_through_a_printing_between(tmp_path, empty_home):
    first, second = prose(1, 60), prose(2, 90)
    items = [item("a", "A", 0, first, "Havas"), item("b", "B", 0, f"{first} {second}"), item("c", "C", 0, second)]
    row = inference_list(corpus_of(tmp_path, items)).query("article_id == 'c'").iloc[0]
    assert (row["agency"], row["steps"], row["evidence"]) == ("Havas", 2, "a:0")


def test_nothing_is_passed_on_through_a_printing_that_gets_no_agency(tmp_path, empty_home):
    # b is printed after Wolff's last plausible year, and is c's only evidence.
    last = corpus_of(tmp_path, [item("a", "A", 0, prose(1), "Wolff") | {"date": "1920"}], "years").plausible_years[
        "Wolff"
    ][1]
    first, second = prose(1, 60), prose(2, 90)
    items = [
        item("a", "A", 0, first, "Wolff") | {"date": f"{last}-12-30"},
        item("b", "B", 0, f"{first} {second}") | {"date": f"{last + 1}-01-02"},
        item("c", "C", 0, second) | {"date": f"{last}-12-31"},
    ]
    corpus = corpus_of(tmp_path, items)
    assert len(reprint_list(corpus)) == 2 and inferred(corpus) == {} and next_case(corpus, Selection()) is None


def test_a_title_that_could_not_be_compared_is_not_ranked_as_faithful(tmp_path, empty_home):
    by_month = [item(f"m{n}", "M", 0, prose(n), "Havas") | {"date": "1938-03"} for n in range(9)]
    shared = [item("a", "A", 0, prose(1), "Havas"), item("b", "B", 0, prose(1))]
    table = crediting(corpus_of(tmp_path, by_month + shared))
    assert table["newspaper"].tolist() == ["A", "B", "M"]
    assert table["caution"].str.contains("unknown").tolist() == [False, False, True]
    assert "unknown for M," in chart_at("stories?corpus=press").cautions
    assert "chosen agencies" in chart_at("stories?corpus=press&agency=Havas").finding


def test_a_chosen_role_is_followed_or_refused(tmp_path, empty_home):
    citing = item("b", "B", 0, f"{prose(1)} Selon l'agence Havas, la séance continue. {prose(2, 20)}")
    corpus = corpus_of(tmp_path, [item("a", "A", 0, prose(1), "Havas"), citing])
    signs, other = roles_in(corpus)
    assert crediting(corpus)["credited"].sum() == 2 and crediting(in_role(corpus, signs))["credited"].sum() == 1
    with pytest.raises(SelectionError, match="sign a dispatch"):
        chart_at(f"stories?corpus=press&role={other}")


def test_a_rejection_and_a_corrected_credit_both_hold(tmp_path, empty_home):
    corpus = corpus_of(tmp_path, [item("a", "A", 0, prose(1), "Havas"), item("b", "B", 0, prose(1))])
    case = next_case(corpus, Selection())
    assert (case.inferred.article_id, case.shares_with.article_id, case.left) == ("b", "a", 1)
    judge("press", case.key, False)
    assert inferred(corpus) == {} and next_case(corpus, Selection()) is None
    judge("press", case.key, None)
    assert inferred(corpus) == {"b": "Havas"}
    decide(corpus, Review(corpus, Selection()).least_certain(()), "Reuters")
    assert inferred(corpus) == {"b": "Reuters"}


def test_crediting_and_its_trial(press):
    table = crediting(press).set_index("newspaper")
    # A has 12 shared texts, the communiqué and the advert.
    assert table[["dispatches", "credited", "inferred"]].T.to_dict("list") == {
        "A": [14, 14, 0], "B": [12, 12, 0], "D": [3, 2, 0], "C": [17, 0, 13],
    }  # fmt: skip
    assert table.index[0] == "A" and table.at["C", "credit_rate"] == 0
    # A's and B's texts come back from each other. Either credit of the communiqué, hidden, gets the other's agency.
    assert reliability(press)[["hidden", "inferred", "right"]].iloc[0].tolist() == [28, 26, 24]


def test_spread_rival_credits_habits_and_shared_copy(press):
    assert spread(press)["titles_printing"].tolist() == [3] * 13 + [2] * 2
    assert len(spread(press, Selection(newspapers="D"))) == 3 and len(spread(press, Selection(agencies="Reuters"))) == 2
    assert disputed(press)["agencies"].tolist() == ["Havas|Reuters"]
    own = habits(press).set_index("newspaper").loc[["A", "C"], ["stories", "verbatim", "cut", "on_first_day"]]
    assert own.to_numpy().tolist() == [[13, 13, 0, 13], [13, 1, 12, 1]]
    ties = shared_copy(press).set_index(["newspaper", "other_newspaper"])
    assert ties.loc[("A", "C"), ["stories", "earlier_with", "same_day_with", "leads"]].tolist() == [13, 12, 1, True]
    assert ties.loc[("A", "B"), ["stories", "leads"]].tolist() == [12, False]


def test_one_story_shows_its_printings_and_what_was_cut(press):
    story = dispatch_list(press).query("article_id == 'C0'")["story"].item()
    chart = chart_at(url := f"stories?corpus=wire&story={story}")
    assert chart.finding.startswith("It ran in 3 titles of the corpus. The earliest was on 1 March 1938, in A and B.")
    assert chart.table["supplier"].tolist() == ["Havas, credited"] * 2 + ["Havas, inferred"]
    left, right = visit(url)[1][-1].columns
    assert left.text[slice(*left.spans[-1])].split() == prose(0, 160).rstrip(".").split()[80:]
    assert right.review and not left.review
    assert not is_text_shared("wire")
    seen = blocks_of("stories", Address({"story": [story]}), Context(press, Selection(), visitor=True))
    assert not any(isinstance(block, SideBySide) for block in seen)
    with pytest.raises(SelectionError, match="no such story"):
        chart_at("stories?corpus=wire&story=story-'x")


def test_an_event_sets_the_agencies_versions_side_by_side(example):
    event = spread(example, of="event").query("versions == 2")["event"].iloc[0]
    columns = visit(f"stories?corpus=example&story={event}")[1][-1].columns
    assert len({column.heading for column in columns}) == 2 and all("credited" in one.heading for one in columns)


def test_the_network_files_hold_every_link(press):
    files = next(block for block in visit("stories?corpus=wire&view=network")[1] if isinstance(block, Files))
    built = {file.name.rpartition(".")[2]: file.build() for group in files.groups.values() for file in group}
    graph = nx.read_gexf(io.BytesIO(built["gexf"]))
    assert graph.edges["newspaper:A", "newspaper:C"]["weight"] == 13
    assert graph.edges["newspaper:A", "newspaper:C"]["leader"] == "newspaper:A"
    assert len(pd.read_csv(io.BytesIO(built["csv"]))) == graph.number_of_edges() == len(shared_copy(press))


def test_one_newspaper_or_no_text_gets_a_sentence(tmp_path, empty_home, make_corpus):
    corpus_of(tmp_path, [item(name, "A", 0, prose(1)) for name in "ab"])
    with pytest.raises(SelectionError, match="holds only one"):
        chart_at("stories?corpus=press")
    with pytest.raises(SelectionError, match="us-1916"):
        chart_at(f"stories?corpus={make_corpus(counts=[('A', 1940, 'Havas', 3)]).name}")


def test_a_bar_names_its_year_where_there_are_several(example):
    several, one = (chart_at(f"stories?corpus=example&view=spread&years={years}") for years in ("1938-1939", "1938"))
    assert all(" 193" in label.partition("·")[0] for label in several.drawing["layout"]["yaxis"]["ticktext"])
    assert not any("1938" in label for label in one.drawing["layout"]["yaxis"]["ticktext"])
