"""The look that all figures share: ink on warm paper, and little else."""

import html
from collections.abc import Sequence
from typing import Any

from babel.numbers import get_decimal_symbol, get_group_symbol

from analytics.figures.margins import roomy
from analytics.wording.messages import locale

Spec = dict[str, Any]

PAPER, INK, SOFT_INK, RULE, ACCENT = "#FBF7EF", "#2B2620", "#675E51", "#E4DCCB", "#8C2F24"
OTHER, GRID, AMBER = "#DCCFB4", "#EFE8D9", "#9A6700"
SANS = "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif"
SERIF = "'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, serif"
# For newspapers, countries and languages: Okabe and Ito's colour-blind-safe scheme, darkest first.
SERIES = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#4D4033", "#8E9A4C")
HEAT = [[0, "#F6EEDC"], [0.25, "#E5C48F"], [0.55, "#C4733F"], [1, "#5E1A14"]]

_AXIS: Spec = {"automargin": True, "zeroline": False, "fixedrange": True, "title": {"font": {"size": 12}}}
_TEMPLATE: Spec = {
    "layout": {
        "paper_bgcolor": PAPER,
        "plot_bgcolor": PAPER,
        "font": {"family": SANS, "size": 13, "color": INK},
        "colorway": SERIES,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "bordercolor": SOFT_INK, "font": {"color": INK}, "namelength": -1},
        "legend": {"orientation": "h", "x": 0, "xref": "container", "y": 0, "yref": "container", "yanchor": "bottom",
                   "traceorder": "normal", "font": {"size": 12},
                   # A hidden series would be missing from a cited picture, but not from its link.
                   "itemclick": False, "itemdoubleclick": False},
        "xaxis": {**_AXIS, "showgrid": False, "showline": True, "linecolor": SOFT_INK, "ticks": "outside",
                  "tickcolor": SOFT_INK},
        "yaxis": {**_AXIS, "gridcolor": RULE, "ticklabelstandoff": 6},
        "annotationdefaults": {"showarrow": False, "font": {"size": 12, "color": SOFT_INK}},
    }
}  # fmt: skip


def drawing(traces: Sequence[Spec], **layout: Any) -> Spec:
    """From plain dictionaries, which must be nested in full (no `marker_color`)."""
    return {"data": list(traces), "layout": layout}


def styled(drawn: Spec) -> Spec:
    layout = {
        "template": _TEMPLATE,
        # Streamlit overrides the template's backgrounds and font, but not the layout's.
        **{name: _TEMPLATE["layout"][name] for name in ("paper_bgcolor", "plot_bgcolor", "font")},
        "height": 460,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        # For the numbers that Plotly writes itself, on axes and in hover labels.
        "separators": get_decimal_symbol(locale()) + get_group_symbol(locale()),
        **drawn["layout"],
    }
    return drawn | {"layout": layout | {"margin": roomy(drawn["data"], layout)}}


def row_axis(labels: Sequence[str], letters: int = 27, **settings: Any) -> Spec:
    """An axis of numbered rows, the first on top."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": [shortened(label, letters) for label in labels]}
    return {"range": [len(labels) - 0.5, -0.5], **ticks, "showgrid": False, "tickfont": {"size": 12}, **settings}


def plain(text: object) -> str:
    """Text that Plotly shows as it is, rather than as markup."""
    return html.escape(str(text), quote=False).replace("%{", "%\u200b{")


class Shortened(str):
    """A label that was cut for the screen. On paper there is no pointer to show the rest, so it is wrapped instead."""

    whole: str


def shortened(text: str, width: int = 38) -> str:
    """A label that fits an axis, cut between words. A short last word stays: similar titles differ there."""
    if len(text) <= width:
        return plain(text)
    *_, last = text.split()
    tail = f" {last}" if len(last) <= width // 3 and (last[0] == "(" or last[-1].isdigit()) else ""
    room = width - len(tail) - 1
    head = text[: room + 1].rpartition(" ")[0]
    label = Shortened(plain((head.rstrip(" ,-/") if len(head) > room * 0.6 else text[:room]) + "…" + tail))
    label.whole = plain(text)
    return label


def text_colour(background: str) -> str:
    red, green, blue = bytes.fromhex(background[1:7])
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else "white"


def translucent(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*bytes.fromhex(colour[1:7]), opacity)


def whiskers(rows: Any, column: str, colour: str, **looks: Any) -> Spec:
    """A trace's `error_x` or `error_y`, for a table's column with its `_low` and `_high`."""
    value, low, high = (rows[column + end] for end in ("", "_low", "_high"))
    reach = {"array": (high - value).clip(lower=0).tolist(), "arrayminus": (value - low).clip(lower=0).tolist()}
    return {**reach, "color": colour, "thickness": 1, "width": 0, **looks}


def hatching() -> Spec:
    """The fill of implausible mentions."""
    return {"shape": "/", "fgcolor": ACCENT, "bgcolor": "#F3D9D2", "size": 4, "solidity": 0.5}
