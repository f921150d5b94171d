"""Maps of where dispatches came from: one, two to compare, or one period after another."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from analytics.figures.chart import Chart
from analytics.figures.content.panels import MapPanel
from analytics.figures.content.regions import Region
from analytics.figures.measures import Measure
from analytics.figures.style import Spec, drawing
from analytics.wording import say, sentences

_MOST_TOWNS, _MOST_IN_A_FRAME = 700, 100
_WIDTH, _TALLEST, _HEADING = 1040, 620, 34
# Two maps wider than this are too small beside each other, and stand one above the other.
_WIDE = 1.9
_DISPATCHES, _FROM_TEXT = Measure("dispatches"), Measure("from_text")
_SHARE = Measure("share", ".1%", name="located_share")
_WHERE = [Measure("latitude", ".2f"), Measure("longitude", ".2f")]


class Side(NamedTuple):
    title: str
    colour: str
    # As `count_towns` gives them.
    towns: pd.DataFrame


def _drawn(region: Region, towns: pd.DataFrame, most: int, chosen: str | None) -> pd.DataFrame:
    """The largest towns within the frame; in each period, if there are several."""
    towns = region.located(towns)
    towns = towns[towns["inside"]]
    return towns[(towns.groupby(towns.get("period", towns["inside"])).cumcount() < most) | (towns["town"] == chosen)]


def _note(measure: str, table: pd.DataFrame, drawn: Sequence[pd.DataFrame]) -> str:
    missing = 1 - sum(towns["dispatches"].sum() for towns in drawn) / table["dispatches"].sum()
    return sentences(
        say(f"map.note_{measure}"),
        say("map.note_text") if table["from_text"].any() else "",
        say("map.not_drawn", part=missing) if missing else "",
        say("map.credit"),
    )


def _layout(panels: Sequence[MapPanel], stacked: bool) -> Spec:
    high = panels[0].width / panels[0].region.aspect
    height = (high + _HEADING) * (len(panels) if stacked else 1)
    layout: Spec = {
        "height": round(height) + 4,
        "margin": {"l": 2, "r": 2, "t": _HEADING, "b": 4},
        "showlegend": False,
        "dragmode": False,
        "shapes": [shape for panel in panels for shape in panel.shapes()],
    }
    part = high / (height - _HEADING) if stacked else 0.492 if len(panels) > 1 else 1
    for panel, domain in zip(panels, ([0.0, part], [1 - part, 1.0])[:: -1 if stacked else 1], strict=False):
        layout |= panel.axes([0, 1], domain) if stacked else panel.axes(domain, [0, 1])
    return layout


def map_chart(region: Region, sides: Sequence[Side], chosen: str | None = None) -> Chart:
    """One map of counts; or two of shares, so that a small agency can be compared with a large one."""
    two, stacked = len(sides) > 1, len(sides) > 1 and region.aspect > _WIDE
    column = "share" if two else "dispatches"
    width = min(_WIDTH * (0.492 if two and not stacked else 1), _TALLEST * region.aspect)
    drawn = [_drawn(region, side.towns, _MOST_TOWNS, chosen) for side in sides]
    largest = max(towns[column].to_numpy().max(initial=0) for towns in drawn) or 1
    panels = [MapPanel(region, width, column, largest, place) for place in range(len(sides))]
    traces, headings = [], []
    for panel, side, towns in zip(panels, sides, drawn, strict=True):
        traces += [*panel.ground(), *panel.towns(towns, side.colour, chosen, panel.names(towns, chosen))]
        headings.append(panel.heading(side.title, side.towns["dispatches"].sum()))
    table = pd.concat([side.towns.assign(side=side.title) if two else side.towns for side in sides], ignore_index=True)
    return Chart(
        say("map.title"),
        _note(column, table, drawn),
        drawing(traces, annotations=headings, **_layout(panels, stacked)),
        table,
        ["side", "place"] if two else ["place"],
        [*([_SHARE, _DISPATCHES] if two else [_DISPATCHES, _SHARE]), _FROM_TEXT, *_WHERE],
    )


def played_map_chart(region: Region, side: Side, periods: Mapping[str, str], at: str, chosen: str | None) -> Chart:
    """The `periods` of a side's towns, by id with their labels, as frames. It opens `at` one of them."""
    table = side.towns
    drawn = _drawn(region, table, _MOST_IN_A_FRAME, chosen)
    panel = MapPanel(region, min(_WIDTH, _TALLEST * region.aspect), "dispatches", max(drawn["dispatches"], default=1))
    # Names are placed once, around each town at its largest, so that they do not jump about.
    peaks = drawn.sort_values("dispatches", ascending=False, kind="stable").drop_duplicates("town")
    named = panel.names(peaks, chosen, spare=5)
    towns = dict(list(drawn.groupby(drawn["period"].astype(str))))
    totals, ground = table.groupby(table["period"].astype(str))["dispatches"].sum(), panel.ground()
    frames: dict[str, Spec] = {}
    for period, label in periods.items():
        traces = panel.towns(towns[period] if period in towns else drawn[:0], side.colour, chosen, named)
        heading = panel.heading(f"{side.title}, {label}", totals.get(period, 0))
        numbers = list(range(len(ground), len(ground) + len(traces)))
        frames[period] = {"name": period, "data": traces, "traces": numbers, "layout": {"annotations": [heading]}}
    layout = {**_layout([panel], False), **frames[at]["layout"], "meta": {"at": at, "labels": list(periods.values())}}
    return Chart(
        say("map.played_title"),
        sentences(_note("dispatches", table, [drawn]), say("map.note_played")),
        drawing([*ground, *frames[at]["data"]], **layout) | {"frames": list(frames.values())},
        table,
        ["period", "place"],
        [_DISPATCHES, _SHARE, _FROM_TEXT, *_WHERE],
    )
