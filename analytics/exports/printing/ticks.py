"""The ticks of an axis, as many as its length on paper has room for, in the figure's language."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from babel.dates import format_skeleton
from babel.numbers import format_compact_decimal, format_decimal, format_percent
from matplotlib.dates import num2date
from matplotlib.ticker import MaxNLocator

from analytics.exports.printing.lettering import SMALL, width_of
from analytics.figures.style import Spec
from analytics.wording import number
from analytics.wording.messages import locale

_GAP = 4
# Days between ticks, and the parts of a date that they show.
_CALENDAR = (("D", 1), ("D", 2), ("D", 7), ("D", 14), ("M", 1), ("M", 2), ("M", 3), ("M", 6), ("Y", 1), ("Y", 2),
             ("Y", 5), ("Y", 10), ("Y", 20), ("Y", 50), ("Y", 100))  # fmt: skip


def formatted(value: float, spec: str) -> str:
    """A number in one of Plotly's formats."""
    value = round(float(value), 10) + 0
    if spec == "d":
        return str(round(value))
    if spec.endswith("s"):
        # German has no short form for thousands.
        text = format_compact_decimal(value, fraction_digits=1, locale=locale())
        text = format_decimal(value, locale=locale()) if text.isdecimal() else text
    elif fixed := re.search(r"\.\d+[f%]", spec):
        text = number(value, fixed[0])
    else:
        write = format_percent if spec.endswith("%") else format_decimal
        text = write(value, locale=locale(), decimal_quantization=False)
    return ("+" if "+" in spec and value > 0 else "") + text.replace("-", "−")


def fit(places: Sequence[float], labels: Sequence[str], scale: float) -> bool:
    """Whether labels stand clear of each other side by side, at so many points to a unit."""
    halves = np.array([width_of(label, SMALL) / 2 for label in labels])
    return bool(np.all(np.abs(np.diff(places)) * scale >= halves[:-1] + halves[1:] + _GAP))


def thinned(places: Sequence[float], labels: Sequence[str], scale: float) -> list[str]:
    """Every second or third label if need be; by choice the longer ones, which name a year."""
    for step in (1, 2, 3, 4, 6, 12):
        starts = [start for start in range(step) if fit(places[start::step], labels[start::step], scale)]
        if starts:
            start = max(starts, key=lambda start: "".join(labels[start::step]).count("\n"))
            return [label if place % step == start else "" for place, label in enumerate(labels)]
    return [*labels[:1], *[""] * (len(labels) - 1)]


def automatic(axis: Spec, ends: Sequence[float], length: float, upright: bool) -> tuple[list[float], list[str]]:
    low, high = sorted(ends)
    scale = length / (high - low)
    if axis.get("type") == "date":
        return _dates(low, high, scale)
    spec = axis.get("tickformat", ",")
    if axis.get("type") == "log":
        powers = [float(power) for power in range(int(np.ceil(low)), int(high) + 1)]
        return powers, [formatted(10**power, spec) for power in powers]
    whole = (spec in ("d", ",", ",d", ".0f", ",.0f") and high - low > 1) or axis.get("dtick") == 1
    if (step := axis.get("dtick")) and isinstance(step, float):
        places = (np.arange(np.ceil(low / step), high / step + 1e-9) * step).tolist()
        labels = [formatted(tick, spec) for tick in places]
        if step * scale > 2 * SMALL and (upright or fit(places, labels, scale)):
            return places, labels
    for most in range(max(2, min(10, int(length / (20 if upright else 26)))), 0, -1):
        locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1 if whole else 2)
        places = [float(tick) for tick in locator.tick_values(low, high) if low - 1e-9 <= tick <= high + 1e-9]
        labels = [axis.get("tickprefix", "") + formatted(tick, spec) + axis.get("ticksuffix", "") for tick in places]
        if upright or fit(places, labels, scale):
            break
    return places, labels


def _dates(low: float, high: float, scale: float) -> tuple[list[float], list[str]]:
    days: Any = np.arange(np.ceil(low), high + 1e-9).astype("datetime64[D]")
    for unit, step in _CALENDAR:
        whole = days.astype(f"datetime64[{unit}]")
        # Counted from a Monday, a January or the year 0.
        count = whole.astype(int) + {"D": 3, "M": 0, "Y": 1970}[unit]
        places = days[(whole == days) & (count % step == 0)].astype(float).tolist()
        if len(places) > 13:
            continue
        labels, year = [], None
        for day in num2date(places):
            name = format_skeleton({"D": "MMMd", "M": "MMM", "Y": "y"}[unit], day, locale=locale())
            labels.append(f"{name}\n{day.year}" if unit != "Y" and day.year != year else name)
            year = day.year
        if fit(places, labels, scale):
            break
    return places, labels
