"""What the time charts draw, given tables whose right picture is known."""

import math

import plotly.graph_objects as go
import pytest
from scipy import stats

from analytics.corpus import Selection
from analytics.errors import SelectionError
from analytics.figures.clicks import behind
from analytics.figures.finishing import finished
from analytics.figures.markers import event_markers
from analytics.figures.measures import COUNT, RATE, SHARE
from analytics.figures.trends import trends_chart
from analytics.panel import fixed_panel
from analytics.published import events
from analytics.trends import trends


def chart_of(corpus, selection, measure=RATE, by="year", split="agency", **more):
    table = trends(corpus, selection, by=by, split=split)
    return trends_chart(corpus, selection, table, measure, by=by, split=split, **more)


def checked(chart):
    return go.Figure(chart.figure.to_dict())


@pytest.fixture(scope="module")
def sparse(make_corpus):
    return make_corpus(
        counts=[("A", 1940, "Havas", 5), ("A", 1940, "DNB", 15), ("A", 1943, "DNB", 400), ("B", 1943, "DNB", 600)],
        coverage=[("A", year, 1, 1, 1_000_000) for year in (1940, 1941, 1943)] + [("B", 1943, 1, 1, 1_000_000)],
        newspapers=[{"newspaper": "A", "title": "<b>A</b> & %{x}"}],
    )


def test_a_line_touches_zero_and_breaks_at_a_gap(sparse):
    (line,) = checked(chart_of(sparse, Selection(newspapers="A"), split="newspaper")).data
    assert [None if math.isnan(y) else y for y in line.y] == [20, 0, None, 400]
    assert "<" not in line.name and "%{" not in line.name


def test_intervals_agree_with_scipy(sparse):
    row = trends(sparse, Selection(agencies="Havas")).iloc[0]
    exact = stats.chi2.ppf(0.025, 10) / 2, stats.chi2.ppf(0.975, 12) / 2
    assert (row["per_million_words_low"], row["per_million_words_high"]) == pytest.approx(exact, rel=0.01)
    assert (row["share_low"], row["share_high"]) == pytest.approx(stats.binomtest(5, 20).proportion_ci(method="wilson"))


def test_few_mentions_show_their_uncertainty(sparse):
    (line,) = checked(chart_of(sparse, Selection(newspapers="A"), split="newspaper")).data
    assert [not math.isnan(reach) for reach in line.error_y.array] == [True, False, False, False]
    assert checked(chart_of(sparse, Selection(), SHARE)).data[0].marker.opacity == (0.4, 1)


def test_a_fixed_panel_leaves_out_titles_that_come_and_go(sparse, make_corpus):
    assert fixed_panel(sparse, Selection()).newspapers == ("A",)
    assert fixed_panel(sparse, Selection(years=(1942, 1943))).newspapers == ("A", "B")
    with pytest.raises(SelectionError, match="throughout"):
        fixed_panel(make_corpus(counts=[("A", 1940, "DNB", 1), ("B", 1941, "DNB", 1)]), Selection())


def test_folding_into_other_loses_nothing(impresso):
    drawn = checked(chart_of(impresso, Selection(), COUNT)).data
    assert drawn[-1].name.startswith("Other") and sum(sum(bar.y) for bar in drawn) == 4_422_509


def test_events_are_labelled(impresso):
    chart = chart_of(impresso, Selection(years=(1900, 1970)), markers=event_markers(events(("CH",)), "year"))
    labels = {note.text for note in checked(chart).layout.annotations}
    wars = {"First World War", "Armistice", "Second World War", "Fall of France", "War ends in Europe"}
    assert labels == {*wars, "Cartel ends", "AFP founded", "UP becomes UPI"}


def test_flags_and_weak_detection_travel(impresso):
    def marked(selection):
        drawn = checked(finished(chart_of(impresso, selection), impresso, selection))
        thin = [year for trace in drawn.data if "missing" in trace.name for year in trace.x]
        return thin, any("weak" in note.text for note in drawn.layout.annotations)

    assert marked(Selection(newspapers="LLE", years=(1930, 1950))) == ([1936, 1937, 1938], False)
    assert marked(Selection(newspapers="JDG", years=(1890, 1910))) == ([], True)
    # The Escher Tageblatt is thin throughout, but too small to move the whole.
    assert marked(Selection(years=(1921, 1947)))[0] == [1936, 1937, 1938]


@pytest.mark.parametrize(
    ("by", "filters"),
    [
        ("year", {"years": ["1940"]}),
        ("decade", {"years": ["1940–1941"]}),
        ("month", {"years": ["1940"], "month": ["1"]}),
    ],
)
def test_a_click_names_its_mentions(example, by, filters):
    chart = chart_of(example, Selection(agencies="DNB", years=(1940, 1941)), by=by)
    point = {"curve_number": 0, "customdata": chart.figure.data[0].customdata[0]}
    assert behind(chart, point) == {"agency": ["DNB"], **filters}
