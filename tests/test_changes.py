"""Handovers, breaks and heirs."""

import io
import re

import pandas as pd
import plotly.graph_objects as go
import pytest

from analytics.changes.breaks import breaks
from analytics.changes.handovers import handovers
from analytics.changes.heirs import inheritance
from analytics.corpus import EVERYTHING, Selection
from analytics.errors import SelectionError
from analytics.figures.changes import agency_markers, changes_chart, title_markers
from analytics.figures.grids import heirs_chart
from analytics.sources.example.titles import BREAKS, HANDOVERS
from analytics.views import chart_at
from analytics.wording.newspapers import break_words, handover_words
from tests.planted import planted_press, score

# The thresholds were chosen on seeds 1 and 2.
UNSEEN_SEEDS = (101, 102, 103)


@pytest.fixture(scope="module")
def paper(make_corpus):
    """One title from 1950 on, with each agency's yearly mentions; a million words a year unless given."""

    def make(words=None, without=(), years=None, **agencies):
        years = years or range(1950, 1950 + len(next(iter(agencies.values()))))
        counts = [("a", y, agency, n) for agency, each in agencies.items() for y, n in zip(years, each, strict=True)]
        sizes = words or [1_000_000] * len(years)
        pages = pd.DataFrame({"newspaper": "a", "year": years, "issues": 100, "words": sizes})
        return make_corpus(counts=counts, coverage=pages.drop(columns=list(without)))

    return make


def rows(table, *columns):
    return set(table[list(columns)].itertuples(index=False, name=None))


def test_the_known_handovers_of_impresso(impresso):
    table = handovers(impresso)
    found = table[
        (table["from_agency"] == "ag") & (table["to_agency"] == "ATS-SDA") & table["year"].between(1970, 1971)
    ]
    assert set(found["newspaper"]) == {"DTT", "FZG"}
    assert len(table) <= 50
    assert table["size"].is_monotonic_decreasing


def test_the_known_breaks_of_impresso(impresso):
    table = breaks(impresso)
    falls = table[(table["after"] < table["before"]) & ~table["suspect"]].set_index(["newspaper", "year"])
    assert {("luxwort", 1941), ("EXP", 2011), ("IMP", 2011)} <= set(falls.index)
    assert falls.loc[("luxwort", 1941), "size"] == pytest.approx(9, abs=0.5)
    assert falls.loc[("EXP", 2011), "alongside"] == 1
    assert breaks(impresso, Selection(newspapers="LLE", years=(2005, 2012))).empty
    assert set(table.loc[table["suspect"], "newspaper"]) == {"tageblatt"}
    assert len(table) <= 50
    assert table["size"].is_monotonic_decreasing


def test_the_stories_planted_in_the_example(example):
    assert set(HANDOVERS) <= rows(handovers(example), "newspaper", "year", "from_agency", "to_agency")
    falls = breaks(example).query("after < before")
    assert rows(falls, "newspaper", "year") == {(newspaper, year) for newspaper, year, _ in BREAKS}


@pytest.mark.parametrize("seed", UNSEEN_SEEDS)
def test_planted_changes_are_found_and_steady_titles_are_left_alone(make_corpus, seed):
    tables, truth = planted_press(seed)
    corpus = make_corpus(**tables)
    for kind, analysis in (("handover", handovers), ("break", breaks)):
        found, false = score(analysis(corpus), truth, kind)
        assert found >= 0.9
        assert false < 0.05
    steady = truth.loc[truth["kind"] == "steady", "newspaper"]
    assert steady.isin([*handovers(corpus)["newspaper"], *breaks(corpus)["newspaper"]]).mean() < 0.05


def test_a_handover_on_paper(paper):
    corpus = paper(AFP=[60] * 6 + [10] * 6, AP=[10] * 6 + [50] * 6, Reuters=[30] * 6 + [40] * 6)
    (change,) = handovers(corpus).itertuples()
    assert handover_words(corpus, change) == "a, 1956: AFP (60% → 10%) gives way to AP (10% → 50%)."
    assert change.size == pytest.approx(0.4)
    assert breaks(corpus).empty
    assert len(handovers(corpus, Selection(agencies="AP", years=(1956, 1956)))) == 1
    assert handovers(corpus, Selection(agencies="Reuters")).empty
    assert handovers(corpus, Selection(years=(1957, 1961))).empty


@pytest.mark.parametrize(
    "agencies",
    [
        {"AFP": [90] * 6 + [5] * 2 + [90] * 6, "AP": [10] * 6 + [95] * 2 + [10] * 6},
        {"AFP": [90] * 6 + [50] * 6, "AP": [10] * 6 + [50] * 6},
        {"AFP": [9] * 6 + [0] * 6, "AP": [0] * 6 + [9] * 6},
        {"AFP": [90] * 6 + [0] * 6, "unk": [10] * 6 + [100] * 6},
        {"AFP": [100] * 12, "Havas": [900] * 6 + [0] * 6},
    ],
    ids=["passing", "no collapse", "too few", "to nobody", "implausible"],
)
def test_what_is_no_handover(paper, agencies):
    assert handovers(paper(**agencies)).empty


def test_a_change_is_followed_across_a_short_gap_only(paper):
    def resumed(year):
        return paper(years=[*range(1950, 1956), *range(year, year + 6)], AFP=[99] * 6 + [1] * 6, AP=[1] * 6 + [999] * 6)

    short, long = resumed(1960), resumed(1980)
    assert handovers(short)["year"].tolist() == breaks(short)["year"].tolist() == [1960]
    assert handovers(long).empty
    assert breaks(long).empty


@pytest.mark.parametrize(
    ("without", "expected"),
    [
        ((), (400, 50, "mentions per million words")),
        (["words"], (4, 0.5, "mentions per issue")),
        (["words", "issues"], (400, 50, "mentions a year")),
    ],
)
def test_a_break_is_measured_against_what_the_corpus_has(paper, without, expected):
    table = breaks(paper(AFP=[400] * 6 + [50] * 6, without=without))
    assert rows(table, "year", "before", "after", "unit", "suspect") == {(1956, *expected, False)}


def test_a_fall_to_silence_in_two_steps_is_dated_by_the_first(paper):
    corpus = paper(AFP=[400] * 6 + [150] + [0] * 6)
    (change,) = breaks(corpus).itertuples()
    assert break_words(corpus, change) == "a, 1956: falls from 400 to 0 mentions per million words."


@pytest.mark.parametrize(
    "story",
    [
        {"AFP": [400] * 6 + [40] * 2 + [400] * 6},
        {"AFP": [round(30 * 1.3**year) for year in range(16)]},
        {"AFP": [10] * 6 + [1] * 6},
        {"AFP": [400] * 6 + [40] * 6, "words": [1_000_000] * 6 + [100_000] * 6},
        {"AFP": [400, 40]},
    ],
    ids=["passing", "steady growth", "too few", "less text", "too short"],
)
def test_what_is_no_break(paper, story):
    assert breaks(paper(**story)).empty


def test_a_break_at_lost_text_is_suspect(paper):
    corpus = paper(AFP=[400] * 6 + [4] * 6, words=[1_000_000] * 6 + [100_000] * 6)
    table = breaks(corpus)
    assert table["suspect"].tolist() == [True]
    assert [m.label for m in title_markers(corpus, ["a"], handovers(corpus), table, "year")] == ["▼ fall?"]


def test_heirs_on_paper(paper):
    # Reuters stands in for five years before AP takes over; one late year of AFP does not make a client again.
    corpus = paper(
        AFP=[80] * 5 + [0] * 11 + [100], Reuters=[20] * 5 + [100] * 5 + [30] * 6 + [0], AP=[0] * 10 + [70] * 6 + [0]
    )
    first, later = (inheritance(corpus, EVERYTHING, "AFP", later=later) for later in (False, True))
    assert rows(first, "year", "agency", "gain", "heir") == {(1955, "Reuters", 0.8, True), (1955, "AFP", -0.8, False)}
    assert rows(later[later["heir"]], "agency", "before", "after") == {("AP", 0, 0.7)}
    assert (
        "AP in 1 title. On average AP went from 0% to 70%"
        in chart_at(f"agencies?corpus={corpus.name}&view=heirs&focus=AFP&after=later").finding
    )
    with pytest.raises(SelectionError, match="No newspaper parted"):
        chart_at(f"agencies?corpus={corpus.name}&view=heirs&focus=AFP&years=1960-1966")


def test_havas_leaves_its_clients_to_afp(impresso):
    for later in (False, True):
        table = inheritance(impresso, EVERYTHING, "Havas", later=later)
        assert table.loc[table["heir"], "agency"].mode().tolist() == ["AFP"]
        assert table.groupby("newspaper")[["before", "after"]].sum().to_numpy() == pytest.approx(1, abs=1e-4)
        go.Figure(heirs_chart(impresso, "Havas", table, later=later).figure.to_dict())


def test_every_change_is_drawn_and_marked(impresso):
    suppliers, rates = handovers(impresso), breaks(impresso)
    figure = go.Figure(changes_chart(impresso, suppliers, rates).figure.to_dict())
    assert sum(len(trace.x) for trace in figure.data) == len(suppliers) + len(rates)
    (marker,) = agency_markers(impresso, "ag", handovers(impresso, Selection(agencies="ag", years=(1965, 1975))))
    assert (marker.x, marker.label) == (1969.5, "−2")


def test_a_corpus_without_mentions_has_no_changes(make_corpus):
    corpus = make_corpus(coverage=[("a", year, 300, 3_000, 1_000_000) for year in range(1950, 1970)])
    with pytest.raises(SelectionError, match="No handover or break"):
        changes_chart(corpus, handovers(corpus), breaks(corpus))


@pytest.mark.parametrize(
    ("kind", "newspaper", "columns"),
    [("handovers", "clairlac", ["from_agency", "to_agency"]), ("breaks", "rietfelden", ["before", "after"])],
)
def test_the_commands(wireatlas, example, kind, newspaper, columns):
    result = wireatlas("table", kind, "--corpus", "example", "--newspaper", newspaper, "--years", "1960-1990")
    table = pd.read_csv(io.StringIO(result.stdout))
    assert table[["newspaper", "year", *columns]].shape == (1, 4)


def test_falling_silent_is_no_handover(make_corpus):
    """Reuters' share goes from 9% to 80% only because Havas is gone; its own mentions fall."""
    years = [
        (year, {"Havas": 1000, "Reuters": 100} if year < 1930 else {"Havas": 10, "Reuters": 40})
        for year in range(1920, 1940)
    ]
    corpus = make_corpus(counts=[("A", year, agency, n) for year, row in years for agency, n in row.items()])
    assert handovers(corpus).empty
    heirs = inheritance(corpus, Selection(), "Havas")
    assert heirs["year"].tolist() == [1930, 1930] and not heirs["heir"].any()


def test_our_own_cut_off_is_no_change(make_corpus):
    """Havas is credited evenly throughout, but is implausible after 1944."""
    mixes = {year: {"Havas": 900, "Reuters": 100 + 20 * (year > 1944)} for year in range(1935, 1956)}
    corpus = make_corpus(counts=[("A", year, agency, n) for year, mix in mixes.items() for agency, n in mix.items()])
    assert handovers(corpus).empty and breaks(corpus).empty and inheritance(corpus, EVERYTHING, "Havas").empty


def test_the_gazette_de_lausanne_does_not_drop_havas_in_1945(impresso):
    """As detected, Havas still has 24%, 16% and 12% in 1945-47."""
    assert handovers(impresso, Selection(newspapers="GDL", agencies="Havas", years=(1944, 1947))).empty
    parting = inheritance(impresso, Selection(newspapers="GDL"), "Havas")["year"]
    assert set(parting) == {1948}


@pytest.mark.parametrize("later", [False, True])
def test_an_heir_has_the_largest_gain_of_its_row_and_every_client_is_accounted_for(impresso, later):
    chart = chart_at(f"agencies?view=heirs&focus=Havas&after={'later' if later else 'first'}")
    named = chart.table[~chart.table["agency"].isin(["ag", "unk"])]
    heirs = named[named["heir"]].set_index("newspaper")["gain"]
    assert heirs.to_dict() == named.groupby("newspaper")["gain"].max()[heirs.index].to_dict()
    titles = sum(map(int, re.findall(r"[Ii]n (\d+) titles?", chart.finding)))
    assert f"follows {titles} former clients" in chart.finding
