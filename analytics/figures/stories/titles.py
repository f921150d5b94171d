"""Titles ranked by their habits: a row for each, with bars on the left and an interval on the right."""

from collections.abc import Sequence

import pandas as pd

from analytics.figures.chart import Chart
from analytics.figures.inferred import striped
from analytics.figures.measures import Measure
from analytics.figures.style import ACCENT, INK, OTHER, RULE, SERIES, SOFT_INK, Spec, drawing, plain, row_axis, whiskers
from analytics.stories.habits import FEWEST_TITLES, comparable
from analytics.stories.likeness import FORMS, MOST_OF_THE_STORY
from analytics.wording import say, sentences

MOST_TITLES = 30
_CREDITED, _INFERRED, _RATE, _FIRST_DAY = (
    Measure(name, ".1%") for name in ("credited_share", "inferred_share", "credit_rate", "on_first_day_share")
)
_FORMS = [Measure(f"{form}_share", ".1%") for form in FORMS]
# By its name in an address: the column that ranks, and whether the lowest comes first.
ORDERS = {
    "verbatim": ("verbatim_share_low", False),
    "changed": ("verbatim_share_high", True),
    "fast": ("on_first_day_share_low", False),
    "late": ("mean_delay", False),
}


def crediting_chart(table: pd.DataFrame) -> Chart:
    supplied = table[table["agency_copy"] > 0]
    shown = supplied.loc[supplied.nlargest(MOST_TITLES, "agency_copy").index.sort_values()]
    bars = [_bars(shown, _CREDITED, {"color": ACCENT}), _bars(shown, _INFERRED, striped(ACCENT))]
    rest = say("stories.most_copy", drawn=len(shown), held=len(table)) if len(shown) < len(table) else ""
    return Chart(
        say("stories.crediting_title"),
        sentences(say("stories.crediting_note"), rest),
        _rows(shown, bars, say("heading.agency_share"), _RATE),
        table,
        ["newspaper"],
        [_RATE, _CREDITED, _INFERRED, Measure("credited"), Measure("inferred"), Measure("dispatches")],
        pools=(),
    )


def in_order(table: pd.DataFrame, order: str) -> pd.DataFrame:
    """The titles of `habits` that can be ranked, by one of the `ORDERS`."""
    column, rising = ORDERS[order]
    return comparable(table).sort_values(column, ascending=rising, kind="stable")


def habits_chart(table: pd.DataFrame, order: str) -> Chart:
    shown = in_order(table, order).head(MOST_TITLES)
    colours = (SERIES[0], SERIES[5], OTHER)
    bars = [_bars(shown, measure, {"color": colour}) for measure, colour in zip(_FORMS, colours, strict=True)]
    rest = say("stories.ranked", drawn=len(shown), held=len(table)) if len(shown) < len(table) else ""
    return Chart(
        say(f"stories.order_{order}"),
        sentences(say("stories.habits_note", titles=FEWEST_TITLES, most=MOST_OF_THE_STORY), rest),
        _rows(shown, bars, say("stories.of_its_stories"), _FIRST_DAY),
        table,
        ["newspaper"],
        [*_FORMS, _FIRST_DAY, Measure("mean_delay", ".1f"), Measure("stories")],
        pools=(),
    )


def _hover(measure: Measure) -> str:
    return f"<b>%{{hovertext}}</b><br>{measure.label}: %{{x:.1%}}<extra></extra>"


def _places(shown: pd.DataFrame, measure: Measure) -> Spec:
    return {"x": shown[measure.column].tolist(), "y": list(range(len(shown))), "name": measure.label,
            "hovertext": list(map(plain, shown["title"])), "hovertemplate": _hover(measure)}  # fmt: skip


def _bars(shown: pd.DataFrame, measure: Measure, marker: Spec) -> Spec:
    return {"type": "bar", "orientation": "h", **_places(shown, measure), "marker": marker}


def _rows(shown: pd.DataFrame, bars: Sequence[Spec], heading: str, dotted: Measure) -> Spec:
    dots = {"type": "scatter", "mode": "markers", **_places(shown, dotted), "xaxis": "x2", "showlegend": False,
            "marker": {"color": INK, "size": 7}, "cliponaxis": False,
            "error_x": whiskers(shown, dotted.column, SOFT_INK)}  # fmt: skip
    axis = {"tickformat": ".0%", "side": "top", "showgrid": True, "gridcolor": RULE, "nticks": 6, "tickangle": 0}
    return drawing(
        [*bars, dots],
        xaxis={**axis, "title": {"text": heading}, "domain": [0, 0.52], "rangemode": "tozero"},
        xaxis2={
            **axis,
            "title": {"text": dotted.label},
            "domain": [0.6, 1],
            "range": [-0.02, 1.02],
            "dtick": 0.5,
            "anchor": "y",
        },
        yaxis=row_axis(shown["title"].tolist(), 44),
        barmode="stack",
        height=105 + 21 * len(shown),
        margin={"l": 8, "r": 20, "t": 84, "b": 8},
        legend={"y": 1, "yanchor": "top"},
    )
