import io
import zipfile
from itertools import combinations

import networkx as nx
import pytest

from analytics.corpus import Selection
from analytics.exports.network_files import NetworkView
from tests.browser.driver import Visitor

CHART = ".st-key-chart .js-plotly-plot"
_BOXES = "labels => labels.map(label => ({text: label.textContent, ...label.getBoundingClientRect().toJSON()}))"
_PIXEL = """(chart, [name, datum]) => {
    const trace = chart.data.find(trace => trace.name === name), layout = chart._fullLayout;
    const place = trace.customdata.findIndex(row => row.join() === datum);
    return {x: layout._size.l + layout.xaxis.l2p(trace.x[place]), y: layout._size.t + layout.yaxis.l2p(trace.y[place])};
}"""


def click(visitor, trace, datum):
    chart = visitor.page.locator(CHART)
    place = chart.evaluate(_PIXEL, [trace, datum])
    chart.hover(position=place, force=True)
    visitor.page.wait_for_selector(".hovertext")
    chart.click(position=place, force=True)


def nodes(visitor):
    dots = next(trace for trace in visitor.traces() if trace.get("name") == "nodes")
    return dict(zip(dots["ids"], dots["y"], strict=True))


@pytest.mark.parametrize("view, width", [("layout=columns", 1024), ("layout=force", 1440), ("layout=force", 390)])
def test_no_labels_overlap_in_the_densest_years(browser, dashboard, impresso, view, width):
    visitor = Visitor(browser, dashboard.url, width).open(f"network?corpus=impresso&years=1935-1945&silent=on&{view}")
    boxes = visitor.page.locator(f"{CHART} .textpoint text").evaluate_all(_BOXES)
    frame = visitor.page.locator(CHART).bounding_box()
    visitor.page.close()
    assert len(boxes) == 15 + 13 + 9
    for one, other in combinations(boxes, 2):
        across = one["right"] <= other["left"] or other["right"] <= one["left"]
        assert across or one["bottom"] <= other["top"] or other["bottom"] <= one["top"], (one["text"], other["text"])
    assert all(frame["x"] <= box["left"] and box["right"] <= frame["x"] + frame["width"] for box in boxes)


def test_a_click_isolates_a_node_and_a_second_lets_it_go(visitor, impresso):
    visitor.open("network?corpus=impresso&decade=1940")
    click(visitor, "nodes", "agency:DNB")
    visitor.page.get_by_role("heading", name="The history of DNB").wait_for()
    assert "node=agency%3ADNB" in visitor.settle().page.url
    click(visitor, "nodes", "agency:DNB")
    visitor.page.get_by_role("heading", name="Who credited whom").wait_for()
    assert "node=" not in visitor.settle().page.url


def test_a_click_on_a_link_opens_its_mentions(visitor):
    visitor.open("network?corpus=example&decade=1910&newspaper=aubrenne&newspaper=tannwil")
    click(visitor, "links", "aubrenne,Havas")
    visitor.page.wait_for_url("**/mentions?*")
    assert "agency=Havas" in visitor.page.url and "tannwil" not in visitor.page.url


def test_play_reaches_the_last_period_with_nodes_in_place(visitor, impresso):
    visitor.open("network?corpus=impresso&view=periods&periods=play&by=year&years=1943-1945")
    before = nodes(visitor)
    visitor.page.get_by_role("button", name="Play", exact=True).press("Enter")
    visitor.page.wait_for_url("**at=1945**")
    after = nodes(visitor.settle())
    assert "agency:AFP" in after.keys() - before.keys()
    assert all(after[node] == before[node] for node in after.keys() & before.keys())


def test_downloads_hold_the_view_on_screen(visitor, impresso):
    visitor.open("network?corpus=impresso&decade=1940").open_drawer("files")
    name, content = visitor.download("Gephi (GEXF)")
    graph = nx.read_gexf(io.BytesIO(content))
    assert (name, graph.number_of_edges(), graph.size("weight")) == (
        "network-all-newspapers-1940-1949.gexf",
        103,
        389_069,
    )
    readme = zipfile.ZipFile(io.BytesIO(visitor.download("Every decade (ZIP)")[1])).read("README.txt").decode()
    assert "1940–1949: 103 links" in readme and "/network?corpus=impresso" in readme


def test_each_view_is_a_click_away(visitor):
    visitor.open("network?corpus=example&before=1930-39&after=1950&method=thesis&kind=agency")
    sentences = {
        "Periods": "The six periods",
        "Two side by side": "From 1930–1939 to 1950 the network kept",
        "Density": "counted as in the study",
        "Links and concentration": "effective number of agencies",
        "Centrality": "Degree is",
        "Communities": "falls into 2 communities",
        "Likeness": "Agencies that share clients",
    }
    for button, sentence in sentences.items():
        visitor.page.get_by_test_id("stMain").get_by_text(button, exact=True).first.click()
        visitor.page.locator(".atlas", has_text=sentence).wait_for()
        assert visitor.settle().notices() == []
    [notice] = visitor.open("network?corpus=example&threshold=99999").notices()
    assert notice.startswith("There is no network here")


def test_the_web_page_draws_without_a_request(browser, example, tmp_path):
    path = tmp_path / "network.html"
    path.write_bytes(NetworkView(example, Selection(years=(1940, 1949))).file("html"))
    visitor = Visitor(browser, "")
    visitor.page.goto(path.as_uri())
    visitor.page.locator(".textpoint", has_text="Havas").wait_for()
    assert "Simulated data" in visitor.page.inner_text("body")
    assert (visitor.requests, visitor.errors) == ([path.as_uri()], [])
    visitor.page.close()
