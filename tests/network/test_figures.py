import plotly.graph_objects as go
import pytest

from analytics.corpus import EVERYTHING, Selection
from analytics.errors import SelectionError
from analytics.figures.clicks import behind
from analytics.figures.network import metrics
from analytics.figures.network.graph import communities_chart, network_chart, projection_chart
from analytics.figures.network.periods import animation_chart, link_changes_chart, periods_chart
from analytics.figures.network.widths import WIDTHS
from analytics.network.communities import communities, divide
from analytics.network.density import density
from analytics.network.graph import snapshot
from analytics.network.history import node_history, structure
from analytics.network.layout import arrange
from analytics.network.periods import every, link_changes, links_by_period
from analytics.network.projection import project
from analytics.views import chart_at


def named(traces, name):
    return [trace for trace in traces if trace.get("name") == name]


def traces(chart):
    return chart.figure.to_dict()["data"]


@pytest.mark.parametrize("threshold", [24, 70])
def test_plotly_accepts_every_figure_and_titles_stay_text(small, threshold):
    network = snapshot(small, min_mentions=threshold, silent=True)
    years = links_by_period(small, EVERYTHING, every(small, EVERYTHING, "year"), min_mentions=threshold)
    changes = link_changes(small, before=(1900, 1901), after=(1902, 1903), min_mentions=threshold)
    division = divide(network)
    charts = [
        network_chart(small, network, threshold),
        network_chart(small, network, threshold, layout="force", focus=network.links["target"].iat[0]),
        communities_chart(
            small,
            snapshot(small, min_mentions=threshold),
            division,
            communities(small, min_mentions=threshold),
            threshold,
        ),
        *(projection_chart(small, snapshot(small), project(snapshot(small), kind)) for kind in ("newspaper", "agency")),
        periods_chart(small, years, "Years"),
        link_changes_chart(small, *changes),
        animation_chart(small, years, layout="force", silent=True),
        metrics.density_chart(density(small), threshold),
        metrics.structure_chart(structure(small), threshold),
        metrics.nodes_chart(small, network, "newspaper", "degree"),
        metrics.history_chart(small, "agency", "Sud", *node_history(small, EVERYTHING, "agency:Sud")),
        metrics.chance_chart(division),
    ]
    for chart in charts:
        drawn = go.Figure(chart.figure.to_dict())
        assert "<b>d’ici" not in str(drawn.to_dict()), chart.title
        assert len(chart.table)


def test_width_follows_the_rate_and_not_the_count(make_corpus):
    corpus = make_corpus(
        counts=[("daily", 1900, "X", 500), ("weekly", 1900, "Y", 50)],
        coverage=[("daily", 1900, 300, 1, 100_000_000), ("weekly", 1900, 50, 1, 100_000)],
    )
    network = snapshot(corpus)
    places = arrange(corpus, network).places
    lines = [trace for trace in traces(network_chart(corpus, network, 24)) if trace.get("hoverinfo") == "skip"]
    widths = {trace["y"][-2]: trace["line"]["width"] for trace in lines if "line" in trace}
    assert widths == {places["newspaper:daily"][1]: WIDTHS[0], places["newspaper:weekly"][1]: WIDTHS[-1]}


def test_newspapers_stand_under_their_country_and_language(small):
    layout = arrange(small, snapshot(small))
    french, german = layout.headings["Switzerland, French"], layout.headings["Switzerland, German"]
    assert french < layout.places["newspaper:a"][1] < german < layout.places["newspaper:b"][1]


def test_a_focus_keeps_only_its_own_links_alive(small):
    [beads] = named(traces(network_chart(small, snapshot(small), 24, focus="agency:Nord")), "links")
    assert beads["customdata"] == [["a", "Nord"], ["b", "Nord"]]


def test_frames_keep_nodes_in_place_and_tell_silence_from_absence(small):
    chart = animation_chart(small, links_by_period(small, EVERYTHING, every(small, EVERYTHING, "year")))
    frames = {frame["name"]: named(frame["data"], "nodes")[0] for frame in chart.figure.to_dict()["frames"]}
    assert list(frames) == ["1900", "1901", "1902", "1903"]
    places = {place for dots in frames.values() for place in zip(dots["ids"], dots["x"], dots["y"], strict=True)}
    assert len(places) == 7
    assert frames["1902"]["ids"] == []
    hover = dict(zip(frames["1901"]["ids"], frames["1901"]["hovertext"], strict=True))
    assert "without a link" in hover["newspaper:a"] and "newspaper:late" not in hover


def test_the_six_periods_lead_to_their_own_mentions(impresso):
    chart = chart_at("network?view=periods&years=1940-1941")
    beads = [(number, trace) for number, trace in enumerate(traces(chart)) if trace.get("name") == "links"]
    assert len(beads) == 6
    number, war = beads[2]
    assert len(war["x"]) == len(snapshot(impresso, Selection(years=(1935, 1945))).links)
    filters = behind(chart, {"curve_number": number, "customdata": ["JDG", "Havas"]})
    assert filters == {"years": ["1935-1945"], "newspaper": ["JDG"], "agency": ["Havas"]}
    assert chart.scope.startswith("All newspapers; 1890–1900, 1910–1920")


def test_periods_without_links_get_a_sentence(small):
    with pytest.raises(SelectionError, match="no network here"):
        periods_chart(small, links_by_period(small, EVERYTHING, [(1950, 1959)]), "None")


@pytest.mark.parametrize("layout", ["columns", "force"])
def test_a_large_network_is_cut_and_says_so(wide, layout):
    chart = network_chart(wide, snapshot(wide), 24, layout=layout)
    assert len(named(traces(chart), "nodes")[0]["x"]) <= 56
    assert "the strongest" in chart.note and "of 6,000 links" in chart.note
    assert len(chart.table) == 6000


@pytest.mark.parametrize("layout", ["columns", "force"])
def test_silent_titles_are_drawn_without_any_link(make_corpus, layout):
    corpus = make_corpus(counts=[("Quiet", 1940, "Havas", 3), ("Still", 1940, "Havas", 1)])
    drawn = go.Figure(network_chart(corpus, snapshot(corpus, silent=True), 24, layout=layout).figure.to_dict())
    assert [sorted(trace.text) for trace in drawn.data if trace.name == "labels"] == [["Quiet", "Still"]]
