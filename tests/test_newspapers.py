import plotly.graph_objects as go
import pytest

from analytics.corpus import EVERYTHING, Selection
from analytics.errors import SelectionError
from analytics.figures.grids import heat_map
from analytics.figures.measures import SHARE
from analytics.figures.newspapers import mix_chart, variety_chart
from analytics.newspapers import mixes, newspapers, ranked
from analytics.periods import YEARS
from analytics.profiles import regular_crediting, similar_titles, variety, variety_by_decade
from analytics.sources.example.titles import TITLES
from analytics.wording.newspapers import title_words

MIXES = {
    "even": {"AFP": 100, "AP": 100, "ag": 200},
    "tilted": {"AFP": 240, "AP": 60},
    "apart": {"Reuters": 90},
}


@pytest.fixture(scope="module")
def press(make_corpus):
    """Three titles with a steady mix in 1951-53, all silent in 1950."""
    counts = [(t, y, agency, n) for t, mix in MIXES.items() for agency, n in mix.items() for y in (1951, 1952, 1953)]
    pages = [(title, year, 300, 900, 1_000_000) for title in [*MIXES, "silent"] for year in range(1950, 1954)]
    return make_corpus(counts=counts, coverage=pages)


def test_the_agency_filter_leaves_shares_and_rates_alone(press):
    table = newspapers(press, Selection(agencies="AP"))
    assert table[["newspaper", "share", "per_million_words"]].to_numpy().tolist() == [
        ["even", 0.25, 75],
        ["tilted", 0.2, 45],
    ]
    assert ranked(press, EVERYTHING, "newspaper") == ["even", "tilted", "apart", "silent"]


def test_variety_counts_named_agencies_by_their_weight(press):
    table = variety(press, Selection(years=(1951, 1951), agencies="AFP")).set_index("newspaper")
    expected = {"apart": 1, "even": 2, "tilted": 1 / (0.8**2 + 0.2**2), "silent": float("nan")}
    assert table["effective_agencies"].to_dict() == pytest.approx(expected, nan_ok=True)
    pooled = variety(press, by="decade", split=None)
    assert pooled["effective_agencies"].tolist() == pytest.approx([590**2 / (340**2 + 160**2 + 90**2)])


def test_regular_crediting_is_relative_to_the_issues(press):
    # 90 mentions are too few for 300 issues.
    table = regular_crediting(press).set_index("newspaper")
    assert table["regular_from"].dropna().to_dict() == {"even": 1951, "tilted": 1951}
    told = title_words(table.loc["even"], variety_by_decade(variety(press, Selection(newspapers="even"))))
    assert "regularly from 1951. In 1951–1953 its credits were as varied as 2.0 agencies" in told


def test_similar_titles_on_paper(press):
    table = similar_titles(press, Selection(newspapers="even"), "even")
    assert table["newspaper"].tolist() == ["tilted", "apart"]
    assert table["overlap"].tolist() == pytest.approx([0.5 + 0.2, 0])
    assert similar_titles(press, EVERYTHING, "silent").empty


def test_the_most_similar_title_is_of_the_same_planted_camp(example):
    camps = {title.newspaper: title.camp for title in TITLES}
    for newspaper in ("prelaine", "hallstetten", "moselried", "aubrenne"):
        assert camps[similar_titles(example, EVERYTHING, newspaper)["newspaper"].iat[0]] == camps[newspaper]


def test_the_charts(press):
    grid = go.Figure(heat_map(press, newspapers(press), 2).figure.to_dict())
    assert list(grid.layout.xaxis.ticktext) == ["AFP", "AP", "Nameless “ag.”"]
    assert list(grid.data[1].x) == [1200, 900]
    assert [list(row) for row in grid.data[0].z] == [[0.25, 0.25, 0.5], [0.8, 0.2, 0]]
    both = go.Figure(mix_chart(press, mixes(press, EVERYTHING, ["even", "apart"]), SHARE, YEARS).figure.to_dict())
    assert both.layout.yaxis2.matches == "y"
    go.Figure(variety_chart(press, variety(press), YEARS).figure.to_dict())
    with pytest.raises(SelectionError, match="at least 24"):
        variety_chart(press, variety(press, Selection(newspapers="silent")), YEARS)
