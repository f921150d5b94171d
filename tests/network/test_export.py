import io
import json
import re
import zipfile
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import pytest

from analytics.corpus import Selection
from analytics.errors import WireAtlasError
from analytics.exports import graph_formats as formats
from analytics.exports.network_files import NetworkView

WEIGHTS = {
    frozenset({f"newspaper:{newspaper}", f"agency:{agency}"}): mentions
    for newspaper, agency, mentions in (
        ("Nord", "Est", 50), ("a", "Nord", 100), ("b", "Nord", 24), ("b", "Sud", 96), ("late", "Sud", 40),
    )
}  # fmt: skip
EXTENSIONS = ["gexf", "graphml", "json", "html", "csv"]


def read(path):
    if path.suffix == ".csv":
        graph = nx.from_pandas_edgelist(pd.read_csv(path), edge_attr=True)
        graph.add_nodes_from(pd.read_csv(path.with_stem(f"{path.stem}-nodes"), index_col="id").to_dict("index").items())
        return graph
    if path.suffix in (".json", ".html"):
        text = path.read_text(encoding="utf-8")
        data = text if path.suffix == ".json" else re.search('id="network">(.*?)</script>', text)[1]
        return nx.node_link_graph(json.loads(data))
    return nx.read_gexf(path) if path.suffix == ".gexf" else nx.read_graphml(path)


def weights(graph):
    return {frozenset(ends): weight for *ends, weight in graph.edges(data="weight")}


@pytest.fixture
def written(wireatlas, tmp_path):
    def write(corpus, name, *options):
        result = wireatlas("network", "--corpus", corpus.name, "--out", tmp_path / name, *options)
        assert result.exit_code == 0, result.stderr
        return tmp_path / name

    return write


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_each_format_reads_back(small, written, extension):
    graph = read(written(small, f"out.{extension}", "--silent"))
    assert weights(graph) == WEIGHTS
    assert len(graph) == 8 and graph.degree["newspaper:quiet"] == 0
    assert graph.nodes["newspaper:a"]["label"] == 'Échos & "Nouvelles" <b>d’ici</b> </script>'
    for kind in ("newspaper", "agency"):
        assert (graph.nodes[f"{kind}:Nord"]["kind"], graph.nodes[f"{kind}:Nord"]["code"]) == (kind, "Nord")


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_each_format_says_that_it_is_simulated(example, written, extension):
    assert b"Simulated" in written(example, f"out.{extension}", "--decade", 1900).read_bytes()


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("options, links", [(("--min-mentions", 70), 1), (("--min-mentions", 999, "--silent"), 0)])
def test_the_smallest_networks(small, written, extension, options, links):
    assert read(written(small, f"out.{extension}", "--layout", "force", *options)).number_of_edges() == links


def test_the_1940s_snapshot_has_its_looks(impresso, written):
    graph = read(written(impresso, "forties.gexf", "--decade", 1940))
    assert (len(graph), graph.number_of_edges(), graph.size("weight")) == (28, 103, 389_069)
    reuters, tass = graph.nodes["agency:Reuters"], graph.nodes["agency:TASS"]
    assert bytes(reuters["viz"]["color"][part] for part in "rgb").hex() == impresso.colours["Reuters"][1:].lower()
    assert reuters["viz"]["size"] > tass["viz"]["size"]
    assert len({(viz["position"]["x"], viz["position"]["y"]) for _, viz in graph.nodes(data="viz")}) == 28
    assert graph.nodes["newspaper:JDG"].keys() >= {"community", "stability", "country", "language", "centrality"}


def test_communities_colour_a_file(example, written):
    nodes = read(written(example, "camps.graphml", "--by-community")).nodes.values()
    assert sorted(community for community, _ in {(node["community"], node["colour"]) for node in nodes}) == [1, 2]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_projection(small, written, extension):
    graph = read(written(small, f"out.{extension}", "--projection", "agency"))
    assert len(graph) == 3 and list(weights(graph)) == [{"agency:Nord", "agency:Sud"}]


def test_the_archive_of_years(small, written):
    archive = zipfile.ZipFile(written(small, "years.zip", "--by", "year", "--seed", 5))
    parts = (".gexf", "-nodes.csv", "-links.csv")
    names = {f"{year}{part}" for year in (1900, 1901, 1903) for part in parts}
    assert set(archive.namelist()) == {*names, "density.csv", "README.txt"}
    first, last = (nx.read_gexf(archive.open(f"{year}.gexf")) for year in (1900, 1903))
    assert (first.size("weight"), last.size("weight")) == (30 + 24 + 72 + 50, 60 + 40)
    assert first.nodes["agency:Sud"]["viz"]["position"] == last.nodes["agency:Sud"]["viz"]["position"]
    assert pd.read_csv(archive.open("density.csv"))["links"].tolist() == [4, 1, 2]
    readme = archive.read("README.txt").decode()
    for fact in (
        small.name,
        small.checksum[:16],
        "1900–1903",
        "Threshold: 24",
        "Seed: 5",
        "Citation:",
        "1902: no links",
    ):
        assert fact in readme


def test_the_archive_of_decades_matches_the_reference(impresso):
    archive = zipfile.ZipFile(io.BytesIO(NetworkView(impresso, Selection(years=(1930, 1949))).archive()))
    assert pd.read_csv(archive.open("1940-1949-links.csv"))["weight"].agg(["size", "sum"]).tolist() == [103, 389_069]


def test_the_timeline_has_spells(small, written):
    path = written(small, "time.gexf", "--by", "year", "--silent")
    graph = read(path)
    assert weights(graph) == WEIGHTS
    link = graph.edges["newspaper:a", "agency:Nord"]
    assert link["spells"] == [(1900, 1900), (1903, 1903)]
    assert link["mentions"] == [(30, 1900, 1900), (60, 1903, 1903)]
    assert graph.edges["newspaper:b", "agency:Sud"]["spells"] == [(1900, 1901)]
    assert graph.nodes["newspaper:quiet"]["spells"] == [(1900, 1900)]
    element = ElementTree.parse(path).find("{*}graph")
    assert (element.get("mode"), element.get("timeformat")) == ("dynamic", "double")
    # Gephi Lite's reader keeps only one list of attributes for each.
    assert sorted(listed.get("class") for listed in element.findall("{*}attributes")) == ["edge", "node"]


def test_a_large_export_is_complete(wide, written):
    graph = read(written(wide, "wide.json"))
    assert (len(graph), graph.number_of_edges()) == (2200, 6000)


def test_too_many_links_are_refused_in_all_but_csv(small, monkeypatch):
    monkeypatch.setattr(formats, "MOST_LINKS", 3)
    with pytest.raises(WireAtlasError, match="Save it as CSV"):
        NetworkView(small).file("gexf")
    assert NetworkView(small).file("csv").count(b"\n") == 6


@pytest.mark.parametrize(
    "name, options, cause",
    [
        ("out.png", (), "not as “out.png”"),
        ("out.json", ("--by", "year"), "--by needs"),
        ("out.zip", ("--projection", "agency"), "one period"),
        ("out.gexf", ("--min-mentions", 999), "no network here"),
        ("out.zip", ("--min-mentions", 999, "--silent"), "no network here"),
    ],
)
def test_bad_requests_name_their_cause_and_write_nothing(small, wireatlas, tmp_path, name, options, cause):
    result = wireatlas("network", "--corpus", small.name, "--out", tmp_path / name, *options)
    assert result.exit_code != 0 and cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_gexf_keeps_its_citation_where_the_schema_has_a_place_for_it(impresso):
    root = ElementTree.fromstring(NetworkView(impresso, Selection(years=(1940, 1949))).file("gexf"))
    assert "Citation: " in root.findtext("{*}meta/{*}description")
    assert "name" not in root.find("{*}graph").attrib


def test_an_isolated_node_keeps_its_own_links_in_the_table_and_the_web_page(impresso):
    view = NetworkView(impresso, Selection(years=(1941, 1941)), focus="agency:DNB")
    chart, page = view.chart(), view.file("html").decode()
    raw = impresso.sql("FROM counts WHERE agency = 'DNB' AND year = 1941 AND mentions >= 24")
    assert sorted(chart.table["mentions"]) == sorted(raw["mentions"]) and chart.scope == "All newspapers; 1941; DNB"
    assert "<h1>The links of DNB</h1>" in page and page.count("<tr>") == len(raw) + 1
