"""Where each node stands. Positions are in pixels, with y running down the page."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field

import networkx as nx
import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.schema import UNKNOWN
from analytics.errors import SelectionError
from analytics.network.communities import SEED
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.wording import name_of, say

LAYOUTS = ("columns", "force")
# The narrowest that a drawing gets. A wider one only moves labels further apart.
WIDTH = 640
# Generous for a letter and a line of 12-pixel text, since fonts differ between machines.
LETTER, LINE = 7.2, 15
ROW = 22
_GRID = 6
# More nodes than this are never drawn with labels.
_LABELLED = 110


@dataclass(frozen=True)
class Positions:
    places: dict[str, tuple[float, float]]
    height: float
    columns: bool = False
    # The groups of a column, each with the height of its heading.
    headings: dict[str, float] = field(default_factory=dict)


def arrange(corpus: Corpus, network: Snapshot, layout: str = "columns", *, seed: int = SEED) -> Positions:
    if layout not in LAYOUTS:
        raise SelectionError(f"The layout is {' or '.join(LAYOUTS)}; not “{layout}”.")
    return (
        two_columns(network, column_headings(corpus, network)) if layout == "columns" else by_force(network, seed=seed)
    )


def diameter(degree: np.ndarray, most: float) -> np.ndarray:
    """A node's area grows with its links, up to the size of a row for the `most` of them."""
    return np.sqrt(36 + (ROW**2 - 2 * ROW - 36) * np.asarray(degree) / max(most, 16)).round(1)


def column_headings(corpus: Corpus, network: Snapshot) -> dict[str, str]:
    """Each newspaper's country and language, as the heading under which it stands."""
    papers = network.of_kind(NEWSPAPER)
    return {
        node: ", ".join(
            name_of(corpus, trait, code)
            for trait, code in (("country", country), ("language", language))
            if code != UNKNOWN
        )
        or say("heading.newspapers")
        for node, country, language in zip(papers.index, papers["country"], papers["language"], strict=True)
    }


def two_columns(network: Snapshot, groups: Mapping[str, str], row: float = ROW) -> Positions:
    """Newspapers on the right, by group and then strength; agencies on the left, each near its clients."""
    strength = network.nodes["strength"].to_dict()
    places: dict[str, tuple[float, float]] = {}
    headings: dict[str, float] = {}
    y = -row / 2
    for node in sorted(groups, key=lambda node: (_natural(groups[node]), -strength[node], node)):
        if groups[node] not in headings:
            y += row * (1.5 if headings else 1)
            headings[groups[node]] = y
        y += row
        places[node] = (WIDTH, y)
    agencies = network.of_kind(AGENCY).index
    height = max(y + row / 2, row * (len(agencies) + 1))
    links = network.links
    pull = links["weight"] / links["target"].map(strength).astype(float)
    towards = pull * np.array([places[node][1] for node in links["target"]])
    middles = (towards.groupby(links["source"]).sum() / pull.groupby(links["source"]).sum()).reindex(agencies)
    for rank, node in enumerate(middles.round(6).sort_values(kind="stable").index):
        places[node] = (0, round(row + (height - row) * (rank + 0.5) / len(agencies), 1))
    return Positions(places, height, True, headings)


def _natural(heading: str) -> list[str]:
    """So that group 10 follows group 9."""
    return [word.zfill(9) if word.isdecimal() else word for word in heading.split()]


def label_lines(label: str) -> list[str]:
    """A label as it stands under its node."""
    return textwrap.wrap(label, 18, max_lines=3, placeholder="…") or [""]


def by_force(network: Snapshot, *, seed: int = SEED) -> Positions:
    """Linked nodes draw together, and then each moves to the nearest spot where its label is free."""
    nodes = network.nodes
    targets = _springs(network, seed)
    if len(nodes) > _LABELLED:
        side = 60 * len(nodes) ** 0.5
        return Positions({node: (round(x * side, 1), round(y * side, 1)) for node, (x, y) in targets.items()}, side)
    lines = {node: label_lines(label) for node, label in nodes["label"].items()}
    # Agencies are set in bold, which is wider.
    widths = {node: LETTER * (1.25 if kind == AGENCY else 1) for node, kind in nodes["kind"].items()}
    boxes = {
        node: (max(ROW, widths[node] * max(map(len, text))) / 2 + 2, ROW / 2 + 1, ROW / 2 + LINE * len(text) + 4)
        for node, text in lines.items()
    }
    area = sum(2 * half * (above + below) for half, above, below in boxes.values())
    height = max(min(620, 180 + 16 * len(nodes)), round(2.1 * area / WIDTH))
    order = nodes.sort_values(["degree", "strength"], ascending=False, kind="stable").index
    while (places := _set_apart({node: targets[node] for node in order}, boxes, height)) is None:
        height = round(height * 1.15)
    return Positions(places, height)


def _springs(network: Snapshot, seed: int) -> dict[str, tuple[float, float]]:
    """Positions between 0 and 1. Nodes without a link go along the bottom."""
    links = network.links
    # A link pulls by its part in the stronger link of each end, so that small titles are held as firmly as large.
    heaviest = [links.groupby(end)["weight"].transform("max") for end in ("source", "target")]
    pulls = np.sqrt(links["weight"] / np.minimum(*heaviest)).round(6)
    graph = nx.Graph()
    graph.add_nodes_from(sorted({*links["source"], *links["target"]}))
    graph.add_weighted_edges_from(zip(links["source"], links["target"], pulls, strict=True))
    alone = [node for node in network.nodes.index if node not in graph]
    found = pd.DataFrame.from_dict(
        nx.spring_layout(graph, seed=seed % 2**32), orient="index", columns=["x", "y"], dtype=float
    )
    # Half by rank: springs alone crowd the middle and fling loose nodes far out.
    spread = ((found - found.min()) / (found.max() - found.min())).fillna(0.5)
    spread = (0.4 * spread + 0.6 * (found.rank() - 0.5) / len(found)).round(4)
    if alone:
        spread["y"] *= max(0.45, 1 - 0.7 * len(alone) / len(network.nodes))
    places = dict(zip(spread.index, zip(spread["x"], spread["y"], strict=True), strict=True))
    return places | {node: ((place % 40 + 0.5) / min(len(alone), 40), 1 + place // 40 / 60)
                     for place, node in enumerate(alone)}  # fmt: skip


def _set_apart(
    targets: Mapping[str, tuple[float, float]], boxes: Mapping[str, tuple[float, float, float]], height: float
) -> dict[str, tuple[float, float]] | None:
    """Place boxes (half width, above, below) in turn on a grid; nothing if they do not fit."""
    xs, ys = np.arange(0, WIDTH + 1, _GRID), np.arange(0, height + 1, _GRID)
    places: dict[str, tuple[float, float]] = {}
    for node, (across, down) in targets.items():
        half, above, below = boxes[node]
        distance = (
            np.where((ys >= above) & (ys <= height - below), (ys - down * height) ** 2, np.inf)[:, None]
            + np.where((xs >= half) & (xs <= WIDTH - half), (xs - across * WIDTH) ** 2, np.inf)[None, :]
        )
        for other, (x, y) in places.items():
            its_half, its_above, its_below = boxes[other]
            distance[
                _cells(y - its_above - below, y + its_below + above), _cells(x - its_half - half, x + its_half + half)
            ] = np.inf
        row, column = np.unravel_index(distance.argmin(), distance.shape)
        if np.isinf(distance[row, column]):
            return None
        places[node] = (float(xs[column]), float(ys[row]))
    return places


def _cells(start: float, end: float) -> slice:
    return slice(max(0, int(start // _GRID) + 1), int(end // _GRID) + 1)
