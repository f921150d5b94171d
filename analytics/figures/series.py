"""Which series a chart draws, under which name and in which colour."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.grouping import NO_GROUP
from analytics.corpus.merged import group_colours
from analytics.figures.style import OTHER, SERIES
from analytics.names import UNNAMED, agency_colour
from analytics.wording import name_of, say

MOST_AGENCIES = 12
_SLIVER = 0.01
_FIXED_COLOURS = {"CH": SERIES[1], "LU": SERIES[0], "fr": SERIES[0], "de": SERIES[1]}


@dataclass(frozen=True)
class Series:
    """One band or line: usually one id, but several for "Other"."""

    kind: str
    codes: tuple[str, ...]
    label: str
    colour: str


def choose_series(table: pd.DataFrame, kind: str, corpus: Corpus | None, weight: str = "mentions") -> list[Series]:
    """The largest values of a column, and the rest as "Other". Without a corpus, the catalogue names them."""
    if kind == "group":
        return _group_series(table, weight)
    sizes = table.groupby(kind)[weight].agg(["sum", "max"])
    # An agency that mattered for ten years deserves its name as much as one that trickled on for a hundred.
    ranking = sizes["max" if kind == "agency" else "sum"].sort_values(ascending=False, kind="stable")
    # A title or language in which the agency cannot be detected is named, so that it does not pass for a zero.
    unseen = table.loc[~table["detectable"], kind] if "detectable" in table and kind != "agency" else ()
    codes = ranking.index[(ranking > 0) | ranking.index.isin(unseen)].tolist() or ranking.index.tolist()
    most = min(MOST_AGENCIES, (ranking >= ranking.max() * _SLIVER).sum()) if kind == "agency" else len(SERIES) - 1
    # "Other" for a single id would hide a name to save nothing.
    shown, rest = (codes, []) if len(codes) <= most + 1 else (codes[:most], codes[most:])
    shown.sort(key=sizes["sum"].to_dict().get, reverse=True)
    if kind == "agency":
        shown.sort(key=lambda code: code in UNNAMED)
        colours = [corpus.colours[code] if corpus else agency_colour(code) for code in shown]
    else:
        fixed = _FIXED_COLOURS if kind != "newspaper" else {}
        spare = iter(colour for colour in SERIES if colour not in map(fixed.get, shown))
        colours = [fixed.get(code) or next(spare) for code in shown]
    series = [
        Series(kind, (code,), name_of(corpus, kind, code), colour) for code, colour in zip(shown, colours, strict=True)
    ]
    return [*series, Series(kind, tuple(rest), say("chart.other", count=len(rest)), OTHER)] if rest else series


def _group_series(table: pd.DataFrame, weight: str) -> list[Series]:
    """What is in no group is always drawn."""
    sizes = table.groupby("group")[weight].sum().sort_values(ascending=False, kind="stable")
    codes = [code for code in sizes.index[(sizes > 0) | (sizes.sum() == 0)] if code != NO_GROUP]
    shown, rest = (codes, []) if len(codes) <= len(SERIES) else (codes[: len(SERIES) - 1], codes[len(SERIES) - 1 :])
    shown += [NO_GROUP] if NO_GROUP in sizes else []
    colours = group_colours(shown)
    series = [Series("group", (code,), name_of(None, "group", code), colours[code]) for code in shown]
    return [*series, Series("group", tuple(rest), say("chart.other", count=len(rest)), OTHER)] if rest else series


def by_period(table: pd.DataFrame, series: list[Series], periods: list[Any], columns: list[str]) -> list[np.ndarray]:
    """Each column summed per period (rows) and series (columns); NaN where there is no value."""
    kind = series[0].kind
    places = pd.Series({code: place for place, one in enumerate(series) for code in one.codes})
    found = places.index.get_indexer(table[kind]) if kind else np.zeros(len(table), int)
    cell = pd.Index(periods).get_indexer(table["period"]) * len(series) + (places.to_numpy()[found] if kind else 0)
    sums = []
    for column in columns:
        values = table[column].to_numpy(float, na_value=np.nan)
        known = (found >= 0) & ~np.isnan(values)
        total, number = (np.bincount(cell[known], w, len(periods) * len(series)) for w in (values[known], None))
        sums.append(np.where(number > 0, total, np.nan).reshape(len(periods), len(series)))
    return sums
