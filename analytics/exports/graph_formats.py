"""A network in the formats that other programs read."""

import io
import json
import re
from typing import Any
from xml.etree.ElementTree import SubElement

import networkx as nx
import pandas as pd
from networkx.readwrite.gexf import GEXFWriter

from analytics.errors import WireAtlasError
from analytics.files.spreadsheets import to_csv
from analytics.network.graph import Snapshot

# XML and JSON are built in memory, at about a kilobyte for each link. Only a projection gets this large.
MOST_LINKS = 500_000
# XML has no way to write these.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# GraphML's ids are XML name tokens. Anything else is written in XML's usual way: a space is `_x0020_`.
_NOT_IN_ID = re.compile("_(?=x)|[^-.:_0-9A-Za-zÀ-ÖØ-öø-ÿ]")


def as_graph(network: Snapshot, name: str) -> nx.Graph:
    if len(network.links) > MOST_LINKS:
        raise WireAtlasError(
            f"This network has {len(network.links):,} links, and only CSV holds more than {MOST_LINKS:,}. "
            "Save it as CSV, or select less."
        )
    graph = Snapshot(network.nodes, network.links.drop(columns=["title", "mentions"], errors="ignore")).to_networkx()
    graph.name = name
    return graph


def to_gexf(graph: nx.Graph) -> bytes:
    """GEXF 1.2, in which the nodes' `x`, `y`, `size` and `colour`, where they have them, become their look."""
    styled = graph.copy()
    for _, about in styled.nodes(data=True):
        if "colour" in about:
            about["viz"] = {
                "color": dict(zip("rgb", bytes.fromhex(about.pop("colour")[1:7]), strict=True)),
                "size": about.pop("size"),
                "position": {"x": about.pop("x"), "y": about.pop("y"), "z": 0.0},
            }
    return _xml(_write_gexf, styled)


def _write_gexf(graph: nx.Graph, file: io.BytesIO) -> None:
    """NetworkX writes the name on the graph's element, where the schema has no such attribute."""
    writer = GEXFWriter(graph)
    SubElement(writer.xml.find("meta"), "description").text = writer.graph_element.attrib.pop("name")
    writer.write(file)


def to_graphml(graph: nx.Graph) -> bytes:
    ids = {node: _NOT_IN_ID.sub(lambda found: f"_x{ord(found[0]):04X}_", node) for node in graph}
    return _xml(nx.write_graphml_xml, nx.relabel_nodes(graph, ids), named_key_ids=True)


def _xml(write: Any, graph: nx.Graph, **options: Any) -> bytes:
    buffer = io.BytesIO()
    write(graph, buffer, **options)
    return _FORBIDDEN.sub("\ufffd", buffer.getvalue().decode()).encode()


def to_json(graph: nx.Graph) -> bytes:
    """Node-link JSON, with `edges` as NetworkX reads it."""
    return json.dumps(nx.node_link_data(graph), ensure_ascii=False, allow_nan=False).encode()


GRAPH_FORMATS = {"gexf": to_gexf, "graphml": to_graphml, "json": to_json}


def nodes_csv(network: Snapshot, caution: str) -> bytes:
    return to_csv(network.nodes.reset_index(names="id").assign(caution=caution))


def links_csv(network: Snapshot) -> bytes:
    """With both ends' labels for Palladio, and a `type` without which Gephi takes links to be directed."""
    links, labels = network.links.drop(columns=["title", "mentions"], errors="ignore"), network.nodes["label"]
    ends = {f"{end}_label": pd.array(labels).take(labels.index.get_indexer(links[end])) for end in ("source", "target")}
    return to_csv(links.assign(**ends, type="Undirected"))
