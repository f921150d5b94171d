"""Find the lasting steps in many yearly series at once."""

from functools import reduce

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

WINDOW, FEWEST_YEARS = 5, 3
# Across a longer gap nobody can say when a change came, or whether it was sudden.
LONGEST_GAP = 5
# How many standard errors of its own year-to-year scatter a step must measure.
_CLEARNESS = 4.0


def find_steps(
    series: np.ndarray, year: np.ndarray, value: np.ndarray, smallest: float, *, ramps: bool
) -> pd.DataFrame:
    """Steps of at least `smallest` in values that are sorted by series and year.

    Each has the `row` at which the new level starts, the rows from `first` up to `end` that it was judged on,
    and the median levels `before` and `after`. With `ramps`, a change spread over several years counts too.
    """
    first, end = _windows(series, year)
    row = _candidates(value, first, end, smallest)
    first, end = first[row], end[row]
    years = np.hstack([_spans(value, first, row, row - WINDOW), _spans(value, row, end, row)])
    before, after = medians(value, first, row), medians(value, row, end)
    found = (
        (np.abs(after - before) >= smallest)
        & _lasts(years, (before + after) / 2, after > before)
        & _clear(years, ramps)
    )
    steps = pd.DataFrame({"row": row, "first": first, "end": end, "before": before, "after": after})
    return steps[found].reset_index(drop=True)


def first_changed(value: np.ndarray, row: np.ndarray, before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """A change that took two years is dated by the first, if that one went half of the way."""
    return row - ((value[row - 1] - before) / (after - before) >= 0.5)


def _windows(series: np.ndarray, year: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each row, where the years before it start and the years from it on end."""
    opens = (np.diff(series, prepend=-1) != 0) | (np.diff(year, prepend=0) > LONGEST_GAP + 1)
    bounds, run = np.append(np.flatnonzero(opens), len(year)), opens.cumsum() - 1
    row = np.arange(len(year))
    return np.maximum(row - WINDOW, bounds[run]), np.minimum(row + WINDOW, bounds[run + 1])


def _candidates(value: np.ndarray, first: np.ndarray, end: np.ndarray, smallest: float) -> np.ndarray:
    """The rows that part their surroundings better than any row nearby does."""
    every = np.arange(len(value))
    row = np.flatnonzero((every - first >= FEWEST_YEARS) & (end - every >= FEWEST_YEARS))
    sums = np.append(0, value.cumsum())
    wide = (sums[end[row]] - sums[row]) / (end[row] - row) - (sums[row] - sums[first[row]]) / (row - first[row])
    close = (sums[row + 2] - 2 * sums[row] + sums[row - 2]) / 2
    chosen = np.zeros(len(value), dtype=bool)
    for direction in (1, -1):
        score = np.zeros(len(value))
        score[row] = direction * (wide + close) / 2
        # The tilt settles ties in favour of the earlier year.
        score -= every * 1e-9
        shifted = sliding_window_view(np.pad(score, FEWEST_YEARS, constant_values=-np.inf), len(score))
        chosen |= (score > smallest / 2) & (score == reduce(np.maximum, shifted))
    return np.flatnonzero(chosen)


def _spans(value: np.ndarray, first: np.ndarray, end: np.ndarray, start: np.ndarray) -> np.ndarray:
    """A window of values from each `start`, missing outside the rows from `first` up to `end`."""
    places = start[:, None] + np.arange(WINDOW)
    inside = (places >= first[:, None]) & (places < end[:, None])
    return np.where(inside, value.take(places, mode="clip"), np.nan)


def medians(value: np.ndarray, first: np.ndarray, end: np.ndarray) -> np.ndarray:
    """The median of each window of rows, from `first` up to `end`."""
    ordered, known, window = np.sort(_spans(value, first, end, first)), end - first, np.arange(len(first))
    return (ordered[window, (known - 1) // 2] + ordered[window, known // 2]) / 2


def _lasts(years: np.ndarray, middle: np.ndarray, rises: np.ndarray) -> np.ndarray:
    """Whether each side keeps to its own level, with one stray year allowed in a full window."""
    beyond = (years - middle[:, None]) * np.where(rises, 1, -1)[:, None]
    sides = (-beyond[:, :WINDOW], beyond[:, WINDOW:])
    return np.all(
        [(side > 0).sum(axis=1) >= np.minimum((~np.isnan(side)).sum(axis=1), WINDOW - 1) for side in sides], 0
    )


def _clear(years: np.ndarray, ramps: bool) -> np.ndarray:
    """Whether two levels stand clear of the scatter, and, unless ramps count, fit better than a slope does.

    A change made in mid-year leaves that year half-way, so either year beside the step may be left out.
    """
    time = np.arange(2 * WINDOW)
    clear = np.zeros(len(years), dtype=bool)
    for halfway in (WINDOW - 1, WINDOW):
        kept = np.where(time == halfway, np.nan, years)
        count = (~np.isnan(kept)).sum(axis=1)
        spread = np.nanvar(kept, axis=1)
        step, slope = (_explained(kept, shape) for shape in (time >= WINDOW, time))
        clear |= ((step > slope) | ramps) & (step * (count - 2) >= _CLEARNESS**2 * (spread - step))
    return clear


def _explained(years: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """The variance of each row that a least-squares fit of this shape accounts for."""
    x = np.where(np.isnan(years), np.nan, shape)
    x -= np.nanmean(x, axis=1, keepdims=True)
    return np.nanmean(x * years, axis=1) ** 2 / np.nanmean(x * x, axis=1)
