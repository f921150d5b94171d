"""Draw a network: one frame of nodes and links, or several side by side."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analytics.figures.style import INK, PAPER, SERIF, SOFT_INK, Spec, drawing, plain, shortened, translucent
from analytics.network.graph import AGENCY, NEWSPAPER
from analytics.network.layout import LETTER, ROW, WIDTH, Positions, diameter, label_lines
from analytics.wording import say

FAINT = "#B9AF9C"
_AGENCY_LETTERS = 16
# An S-curve from one column to the other.
_ALONG = (0, 0.08, 0.25, 0.5, 0.75, 0.92, 1)
_ACROSS = tuple(t * t * (3 - 2 * t) for t in _ALONG)
# Clears the links from behind a label.
_HALO = ", ".join(f"{x}px {y}px 1.5px {PAPER}" for x in (-2, 0, 2) for y in (-2, 0, 2))
_KEY = {"itemclick": False, "itemdoubleclick": False, "orientation": "h", "font": {"size": 12}, "x": 0,
        "xref": "container", "yref": "container", "yanchor": "bottom"}  # fmt: skip
# Opacity, minus the width, colour and dash.
Pen = tuple[float, float, str, str]
_STILL = {"marker": {"opacity": 1}}


class Line(NamedTuple):
    source: str
    target: str
    colour: str
    width: float
    hover: str
    opacity: float = 0.62
    dash: str = "solid"

    @property
    def pen(self) -> Pen:
        """Lines that look alike share a trace. In this order, faint and broad ones lie underneath."""
        return self.opacity, -self.width, self.colour, self.dash


@dataclass(frozen=True)
class Frame:
    """One drawing of a network."""

    lines: list[Line]
    # The nodes to draw, each with its number of links. One without links is hollow.
    degrees: Mapping[str, int]
    title: str = ""
    # Address parameters that, with a link's newspaper and agency, find its mentions. None where links have none.
    filters: Spec | None = field(default_factory=dict)
    faded: Collection[str] = ()


def degrees_of(links: Iterable[Any], silent: Iterable[str] = ()) -> dict[str, int]:
    return dict.fromkeys(silent, 0) | Counter(end for link in links for end in (link.source, link.target))


class Canvas:
    """Nodes that stay in place from frame to frame. They need a `kind`, `label` and `colour`."""

    def __init__(self, nodes: pd.DataFrame, layout: Positions, frames: Sequence[Frame], row: float = ROW) -> None:
        self.nodes: dict[str, Spec] = nodes.to_dict("index")
        self.layout, self.frames, self.row = layout, frames, row
        self.letters = {AGENCY: _AGENCY_LETTERS, NEWSPAPER: 38 if len(frames) == 1 else 31}
        self.most_links = max(degree for frame in frames for degree in frame.degrees.values())

    def traces(self, frame: Frame, pens: Sequence[Pen] | None = None) -> list[Spec]:
        """Links, their handles and the nodes. With `pens`, one trace for each of those, used or not."""
        paths: defaultdict[Pen, list[Any]] = defaultdict(list)
        middles = []
        steps = list(zip(_ALONG, _ACROSS, strict=True)) if self.layout.columns else [(0, 0), (0.5, 0.5), (1, 1)]
        for line in frame.lines:
            (x0, y0), (x1, y1) = self.layout.places[line.source], self.layout.places[line.target]
            points = [(round(x0 + (x1 - x0) * a, 1), round(y0 + (y1 - y0) * b, 1)) for a, b in steps]
            paths[line.pen] += [*points, (None, None)]
            # Between two columns many links share their exact middle, but few this point beyond it.
            middles.append(points[len(points) // 2 + self.layout.columns])
        # In a force layout the links run behind the labels, so they are paler.
        shape, ink = ("spline", 1) if self.layout.columns else ("linear", 0.7)
        pen_traces = [
            {**_scatter(paths[opacity, width, colour, dash], "lines"), "hoverinfo": "skip",
             "line": {"color": translucent(colour, round(opacity * ink, 2)), "width": -width * self.row / ROW,
                      "shape": shape, "dash": dash}}
            for opacity, width, colour, dash in pens or sorted(paths)
        ]  # fmt: skip
        return [*pen_traces, self._handles(frame, middles), self._dots(frame)]

    def _handles(self, frame: Frame, middles: list[tuple[float, float]]) -> Spec:
        """Plotly reports neither the pointer nor a click along a line, so each link has a bead."""
        shown = [pair for pair in zip(frame.lines, middles, strict=True) if pair[0].hover]
        lines = [line for line, _ in shown]
        handles = {
            **_scatter([middle for _, middle in shown], "markers"),
            "name": "links",
            "hovertext": [line.hover for line in lines],
            "marker": {"size": 4 * self.row / ROW, "color": [line.colour for line in lines], "opacity": 0.7},
        }
        if frame.filters is not None:
            handles["customdata"] = [[end.split(":", 1)[1] for end in (s.target, s.source)] for s in lines]
            handles["meta"] = {"filters": frame.filters, "customdata": [NEWSPAPER, AGENCY]}
        return handles

    def _dots(self, frame: Frame) -> Spec:
        names = [node for node in self.nodes if node in frame.degrees]
        degrees = [frame.degrees[node] for node in names]
        colours = [FAINT if node in frame.faded else self.nodes[node]["colour"] for node in names]
        return {
            **_scatter([self.layout.places[node] for node in names], "markers"),
            "name": "nodes",
            # Lets a frame that has other nodes keep each in its place.
            "ids": names,
            "customdata": [[node] for node in names],
            "hovertext": [
                f"<b>{plain(self.nodes[node]['label'])}</b><br>"
                + say("counted.link" if degree else "network.silent_hover", count=degree)
                for node, degree in zip(names, degrees, strict=True)
            ],
            "marker": {
                "size": (diameter(np.array(degrees), self.most_links) * self.row / ROW).round(1).tolist(),
                "symbol": ["square" if self.nodes[node]["kind"] == AGENCY else "circle" for node in names],
                "color": [colour if degree else PAPER for colour, degree in zip(colours, degrees, strict=True)],
                "opacity": 1,
                "line": {"width": 1, "color": [PAPER if d else c for c, d in zip(colours, degrees, strict=True)]},
            },
            "selected": _STILL,
            "unselected": _STILL,
        }

    def _label(self, node: str) -> str:
        about = self.nodes[node]
        if self.layout.columns:
            text = shortened(about["label"], self.letters[about["kind"]])
        else:
            text = "<br>".join(map(plain, label_lines(about["label"])))
        return (f"<b>{text}</b>" if about["kind"] == AGENCY else text) + about.get("suffix", "")

    def labels(self, frames: Sequence[Frame], kinds: Collection[str] = (AGENCY, NEWSPAPER)) -> Spec:
        """The names that some frames share, pale for a node without a link on any."""
        lively = {
            node for frame in frames for node, links in frame.degrees.items() if links and node not in frame.faded
        }
        names = [node for node, about in self.nodes.items() if about["kind"] in kinds]
        sides = {AGENCY: "middle left", NEWSPAPER: "middle right"}
        return {
            **_scatter([self.layout.places[node] for node in names], "markers+text"),
            "name": "labels",
            "text": [self._label(node) for node in names],
            "textposition": [sides[self.nodes[n]["kind"]] if self.layout.columns else "bottom center" for n in names],
            "textfont": {
                "size": 12 if self.row >= ROW else 11,
                "color": [INK if node in lively else "#7A7061" for node in names],
                "shadow": "none" if self.layout.columns else _HALO,
            },
            # An unseen marker of one size keeps the labels in line.
            "marker": {"size": self.row - 4, "opacity": 0},
            "hoverinfo": "skip",
        }

    def _margin(self, kind: str) -> float:
        if not self.layout.columns:
            return 0
        most = self.letters[kind]
        letters = [min(len(n["label"]), most) + 5 * ("suffix" in n) for n in self.nodes.values() if n["kind"] == kind]
        if kind == NEWSPAPER:
            letters += [min(len(heading), most) + 2 for heading in self.layout.headings]
        return 12 + LETTER * (1.2 if kind == AGENCY else 1) * max(letters, default=0)

    def draw(self, key: Sequence[Spec], across: int = 1, *, first: Sequence[Spec] = (), **more: Any) -> Spec:
        """Every frame, so many `across`, with labels at the ends of each row; or an animation's `first` frame."""
        frames = self.frames[:1] if first else self.frames
        rows = -(-len(frames) // across)
        above = 52 if frames[0].title and not first else 0
        total = rows * (self.layout.height + above + 12)
        # A node answers the pointer only inside its axes.
        rim = (12 + 16 * across) * self.layout.columns
        gap = 0.02
        width = (1 - gap * (across - 1)) / across
        traces: list[Spec] = []
        notes: list[Spec] = []
        axes: Spec = {}
        for place, frame in enumerate(frames):
            row, column = divmod(place, across)
            number = str(place + 1) if place else ""
            on = {"xaxis": f"x{number}", "yaxis": f"y{number}"}
            left, top = column * (width + gap), 1 - row / rows - above / total
            axes[f"xaxis{number}"] = _axis(on["yaxis"], [-rim, WIDTH + rim], [left, min(1, left + width)])
            bottom = max(0, top - self.layout.height / total)
            axes[f"yaxis{number}"] = _axis(on["xaxis"], [self.layout.height, 0], [bottom, top])
            ends = {AGENCY: column == 0, NEWSPAPER: column == across - 1 or place == len(frames) - 1}
            kinds = [kind for kind, at_end in ends.items() if at_end]
            labels = self.labels(frames[row * across : (row + 1) * across], kinds)
            traces += [{**trace, **on} for trace in first or (*self.traces(frame), labels)]
            at = {"xref": on["xaxis"], "yref": on["yaxis"]}
            if above:
                notes.append({**at, "text": frame.title, "x": WIDTH / 2, "y": 0, "yanchor": "bottom",
                              "font": {"family": SERIF, "size": 16, "color": INK}})  # fmt: skip
            for heading, y in self.layout.headings.items() if ends[NEWSPAPER] else ():
                notes.append({**at, "text": f"<i>{shortened(heading, 31)}</i>", "x": WIDTH, "y": y, "xanchor": "left",
                              "xshift": self.row / 2, "font": {"family": SERIF, "size": 13}})  # fmt: skip
        # Widths have a line of the key to themselves; colours stand above them, three to a line.
        below = 36 + 22 * -(-sum("legend" not in entry for entry in key) // 3)
        margin = {"l": self._margin(AGENCY), "r": self._margin(NEWSPAPER), "t": 40 if first else 8, "b": below}
        height = round(total + margin["t"] + below)
        return drawing(
            [*traces, *key],
            height=height,
            margin={**margin, "autoexpand": False},
            annotations=notes,
            legend={**_KEY, "y": 26 / height},
            legend2={**_KEY, "y": 0},
            dragmode=False,
            **axes,
            **more,
        )


def key_line(name: str, width: float, colour: str = SOFT_INK) -> Spec:
    """An entry of the legend."""
    line = {"width": width, "color": colour}
    return {"type": "scatter", "mode": "lines", "x": [None], "y": [None], "name": name, "line": line}


def key_dot(name: str, colour: str) -> Spec:
    return {**key_line(name, 0), "mode": "markers", "marker": {"color": colour, "size": 10}}


def _scatter(points: Sequence[tuple[Any, Any]], mode: str) -> Spec:
    return {"type": "scatter", "mode": mode, "x": [x for x, _ in points], "y": [y for _, y in points],
            "showlegend": False, "cliponaxis": False, "hoverinfo": "text"}  # fmt: skip


def _axis(anchor: str, ends: list[float], domain: list[float]) -> Spec:
    return {"visible": False, "anchor": anchor, "range": ends, "domain": domain, "automargin": False}
