"""Margins that leave room for axes and legend.

Plotly widens a margin that is too small, but draws the whole chart again each time that it does. A fair
guess halves the time to paint; a wrong one only costs that time back, or a little white space.
"""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

# Pixels, at the sizes of style.py: a letter, a line of the legend, and a laptop's plot.
_LETTER, _LEGEND_LINE, _LEGEND_SYMBOL, _WIDTH = 7.4, 19, 46, 900


def roomy(traces: Sequence[Mapping[str, Any]], layout: Mapping[str, Any]) -> dict[str, float]:
    needed = {"l": 0.0, "t": 0.0, "b": 0.0}
    x, y = layout.get("xaxis", {}), layout.get("yaxis", {})
    if y.get("visible", True):
        needed["l"] = _longest(y["ticktext"]) + 26 if "ticktext" in y else 76
    if x.get("visible", True):
        ticks = _longest(x.get("ticktext", ())) * 0.71 + 20 if x.get("tickangle") else 44 if x.get("type") else 36
        # Slanted labels lean out over the right edge, and Plotly drops a last year that does not fit.
        needed["r"] = 72 if x.get("tickangle") else 22
        needed["t" if x.get("side") == "top" else "b"] = ticks + 24 * ("title" in x)
    if layout.get("showlegend", True) and "legend" not in layout and (rows := _legend_rows(traces)):
        needed["b"] += rows * _LEGEND_LINE + 18
    return {**layout["margin"], **{side: max(layout["margin"].get(side, 0), round(n)) for side, n in needed.items()}}


def _longest(labels: Sequence[str]) -> float:
    lines = (line for label in labels for line in str(label).split("<br>"))
    return _LETTER * max((len(re.sub("<.*?>", "", line)) for line in lines), default=0)


def _legend_rows(traces: Sequence[Mapping[str, Any]]) -> int:
    names = [trace["name"] for trace in traces if trace.get("name") and trace.get("showlegend", True)]
    widths = [_longest([name]) * 0.87 + _LEGEND_SYMBOL for name in names]
    if sum(widths) <= _WIDTH:
        return min(len(widths), 1)
    return math.ceil(len(widths) / max(_WIDTH // max(widths), 1))
