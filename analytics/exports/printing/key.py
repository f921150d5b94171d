"""The key under a printed figure."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from matplotlib.markers import CARETUP
from matplotlib.patches import Rectangle

from analytics.exports.printing.bars import each, shades_of
from analytics.exports.printing.curves import line_look, mark_looks
from analytics.exports.printing.inks import colour_of, kind_of
from analytics.exports.printing.lettering import SMALL, height_of, width_of, words_of, wrapped
from analytics.exports.printing.panels import Panels
from analytics.exports.printing.ticks import automatic, thinned
from analytics.figures.style import Spec

_SAMPLE, _GAP, _ROW, _EDGE = 20, 8, 10.5, 2


def keyed(traces: Sequence[Spec], layout: Spec) -> list[Spec]:
    """The traces that the key names, in its order."""
    named = [
        trace
        for trace in traces
        if trace.get("name") and trace.get("showlegend", True) and trace.get("type") != "heatmap"
        and len(trace.get("x", ()))
    ]  # fmt: skip
    return sorted(named, key=lambda trace: trace.get("legendrank", 1000)) if layout.get("showlegend", True) else []


def with_sizes_keyed(traces: Sequence[Spec]) -> list[Spec]:
    """A small map has no room for the column of circles that explains their sizes, so these join the key."""
    sizes = [one for one in traces if one.get("mode") == "markers+text" and "shadow" not in one.get("textfont", {})]
    entries = [
        {"mode": "markers", "x": [None], "y": [None], "name": name, "marker": {**trace["marker"], "size": size}}
        for trace in sizes[:1]
        for name, size in zip(trace["text"], each(trace["marker"]["size"], len(trace["text"])), strict=True)
    ]
    return [*(one | {"showlegend": False} for one in traces if not any(one is other for other in sizes)), *entries]


def draw_key(panels: Panels, traces: Sequence[Spec], top: float) -> float:
    """In one line if that fits, or else in columns. Returns where it ends."""
    room = panels.width - 2 * _EDGE
    names = [wrapped(words_of(trace["name"]), room - _SAMPLE - 4, SMALL, most=3) for trace in traces]
    widths = [width_of(name, SMALL) + _SAMPLE + 3 + _GAP for name in names]
    for rows in range(1, len(names) + 1):
        columns = [max(widths[start : start + rows]) for start in range(0, len(names), rows)]
        if sum(columns) - _GAP <= room:
            break
    foot = top
    for column, start in enumerate(range(0, len(names), rows)):
        x, y = _EDGE + sum(columns[:column]), top
        for trace, name in zip(traces[start : start + rows], names[start : start + rows], strict=True):
            height = _ROW + height_of(name, SMALL) - height_of("", SMALL)
            _sample(panels, trace, x, y - height / 2)
            panels.write(name, x + _SAMPLE + 3, y - height + 3, va="baseline")
            y -= height
        foot = min(foot, y)
    return foot


def _sample(panels: Panels, trace: Spec, x: float, y: float) -> None:
    inks = panels.inks
    at: Spec = {"transform": panels.points}
    if kind_of(trace) == "fill":
        look = inks.fill(trace, each(colour_of(trace), 1)[0])
        panels.figure.add_artist(Rectangle((x, y - 4), _SAMPLE, 8, **look, **at))
        return
    look = line_look(inks, trace) if kind_of(trace) == "line" else {}
    if look:
        panels.figure.add_artist(Line2D([x, x + _SAMPLE / 2, x + _SAMPLE], [y] * 3, markevery=[1], **look, **at))
    if "markers" in trace.get("mode", "") and "marker" not in look:
        # A hollow mark is the exception, so the key shows a full one if there is any.
        mark = min(mark_looks(panels, trace, len(trace["x"])), key=lambda one: one["markerfacecolor"][:3])
        size = float(np.clip(mark["markersize"], 3, 6)) if len(trace["x"]) > 1 else mark["markersize"]
        # A caret hangs from its point.
        y += size / 2 * (mark["marker"] == CARETUP)
        panels.figure.add_artist(Line2D([x + _SAMPLE / 2], [y], **dict[str, Any](mark, markersize=size), **at))


def draw_scale(panels: Panels, trace: Spec, top: float) -> float:
    """The shades of a heat map. Returns where it ends."""
    shades, scaled = shades_of(panels, trace)
    length, steps, bar = 130, 40, trace.get("colorbar", {})
    left, ends = panels.width - length - 24, (float(scaled.vmin or 0), float(scaled.vmax or 1))
    for step in range(steps):
        corner, colour = (left + length * step / steps, top - 5), shades(step / (steps - 1))
        panels.figure.add_artist(
            Rectangle(corner, length / steps, 5, color=colour, linewidth=0.2, transform=panels.points)
        )
    places, labels = (bar["tickvals"], bar["ticktext"]) if "ticktext" in bar else automatic(bar, ends, length, False)
    for place, label in zip(places, thinned(places, labels, length / (ends[1] - ends[0])), strict=True):
        x = left + length * float(scaled(place))
        tick = Line2D([x, x], [top - 5, top - 7], color=panels.inks.text, linewidth=0.5, transform=panels.points)
        panels.figure.add_artist(tick)
        panels.write(words_of(label), x, top - 8, ha="center", va="top")
    return top - 17
