"""Dated rules across a time chart, with their labels on shelves above it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Any

import pandas as pd

from analytics.figures.style import SOFT_INK, Spec, plain, translucent
from analytics.historical_events import OwnEvent
from analytics.periods import TimeScale
from analytics.wording import say

SHELF_HEIGHT = 16
_SHELVES = 6
# A letter's width as a part of the chart's, on a small laptop.
_LETTER = 6.2 / 720


@dataclass(frozen=True)
class Marker:
    x: Any
    label: str
    hover: str = ""
    # Which of several panels side by side it belongs to.
    panel: int = 0
    # Where a span ends.
    until: Any = None


def event_markers(events: pd.DataFrame, by: str, *, every: bool = False) -> list[Marker]:
    """Events at their dates. On a scale of years the first of each year speaks for it, unless `every` one is wanted."""
    markers = []
    dated = TimeScale(by).days
    for event in (events if dated or every else events.drop_duplicates("year")).itertuples():
        if dated and pd.isna(event.month):
            continue
        x = f"{event.year}-{event.month:02d}-{1 if pd.isna(event.day) else event.day:02d}" if dated else event.year
        hover = f"{event.year}: {say(f'event_description.{event.event}')}<br>({event.source})"
        markers.append(Marker(x, say(f"event.{event.event}"), hover))
    return markers


def own_markers(events: Sequence[OwnEvent], by: str) -> list[Marker]:
    """On an axis of dates, an event that is known only by its year or month spans it."""
    markers = []
    for event in events:
        start, end, hover = event.start, event.end or event.start, plain(f"{event.dates}: {event.label}")
        if TimeScale(by).days:
            x, until = (f"{pd.Period(str(start)).start_time:%Y-%m-%d}", f"{pd.Period(str(end)).end_time:%Y-%m-%d}")
            markers.append(Marker(x, event.label, hover, until=None if x == until else until))
        elif end.year > start.year:
            markers.append(Marker(start.year - 0.5, event.label, hover, until=end.year + 0.5))
        else:
            markers.append(Marker(start.year, event.label, hover))
    return markers


def draw_markers(
    markers: Sequence[Marker], axis_range: Sequence[Any], *, xref: str, width: float, lift: int
) -> tuple[list[Spec], list[Spec], int]:
    """Shapes, annotations and the height they need, for an axis that takes this part of the chart's width."""
    first, last = map(_number, axis_range)
    line = {"color": SOFT_INK, "width": 1, "dash": "dot"}
    shapes: list[Spec] = []
    annotations: list[Spec] = []
    placed: list[tuple[float, float, float, int]] = []
    for marker in markers:
        if marker.until is not None and _number(marker.x) < last and first < _number(marker.until):
            ends = max(marker.x, axis_range[0], key=_number), min(marker.until, axis_range[1], key=_number)
            shapes.append(
                {"type": "rect", "xref": xref, "x0": ends[0], "x1": ends[1], "yref": "paper", "y0": 0, "y1": 1,
                 "fillcolor": translucent(SOFT_INK, 0.1), "line": {"width": 0}, "layer": "below"}
            )  # fmt: skip
            # A span that began before the axis is named where the axis begins.
            markers = [replace(one, x=ends[0]) if one is marker else one for one in markers]
    at = {marker: (_number(marker.x) - first) / (last - first) for marker in markers}
    latest_first = sorted((marker for marker in at if 0 <= at[marker] <= 1), key=at.__getitem__, reverse=True)
    for marker, earlier in zip_longest(latest_first, latest_first[1:]):
        x = at[marker]
        rule = {"type": "line", "xref": xref, "x0": marker.x, "x1": marker.x, "yref": "paper", "line": line}
        shapes.append({**rule, "y0": 0, "y1": 1})
        place = _free_place(x, len(marker.label) * _LETTER / width + 0.01, at[earlier] if earlier else -0.04, placed)
        if place is None:
            # On paper the labels are placed afresh.
            annotations.append(
                {"x": marker.x, "xref": xref, "y": 1, "yref": "paper", "yshift": 0, "text": plain(marker.label),
                 "visible": False}
            )  # fmt: skip
            continue
        placed.append(place)
        height = lift + place[3] * SHELF_HEIGHT
        if not lift:
            shapes.append({**rule, "ysizemode": "pixel", "yanchor": 1, "y0": 0, "y1": height + SHELF_HEIGHT - 3})
        annotations.append(
            {"x": marker.x, "xref": xref, "y": 1, "yref": "paper", "yanchor": "bottom", "yshift": height,
             "text": plain(marker.label), "xanchor": "left" if place[1] == x else "right", "font": {"size": 11},
             **({"hovertext": marker.hover} if marker.hover else {})}
        )  # fmt: skip
    return shapes, annotations, max((shelf + 1 for *_, shelf in placed), default=0) * SHELF_HEIGHT


def _number(x: Any) -> float:
    return pd.Timestamp(x).toordinal() if isinstance(x, str) else x


def _free_place(
    x: float, length: float, earlier: float, placed: list[tuple[float, float, float, int]]
) -> tuple[float, float, float, int] | None:
    """The lowest shelf, and the side of the rule, where a label meets no other label or rule."""
    for shelf in range(_SHELVES):
        for left, right in ((x, x + length), (x - length, x)):
            clashes = any(
                (shelf == other_shelf and left < other_right and other_left < right)
                or (shelf < other_shelf and left < other_x < right)
                or (shelf > other_shelf and other_left < x < other_right)
                for other_x, other_left, other_right, other_shelf in placed
            )
            # A label over an earlier rule would leave that rule no way up.
            if (left >= earlier or x + length > 1.01) and left >= -0.04 and right <= 1.01 and not clashes:
                return x, left, right, shelf
    # Better a rule through another label than an event without its name.
    for shelf in range(_SHELVES):
        if x - length >= -0.04 and all(other[3] < shelf or other[2] <= x - length or x <= other[1] for other in placed):
            return x, x - length, x, shelf
    return None
