"""Which series a chart draws, under which name and in which colour."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from analytics.catalogue import UNNAMED, agency_colour, agency_label
from analytics.corpus import Corpus
from analytics.figures.style import OTHER, OTHER_LABEL, SERIES

MOST_AGENCIES = 10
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
    totals = table.groupby(kind)[weight].sum().sort_values(ascending=False, kind="stable")
    codes = totals.index[totals > 0].tolist() or totals.index.tolist()
    most = MOST_AGENCIES if kind == "agency" else len(SERIES) - 1
    # "Other" for a single id would hide a name to save nothing.
    shown, rest = (codes, []) if len(codes) <= most + 1 else (codes[:most], codes[most:])
    names: Mapping[str, str] = corpus.names[kind] if corpus else {code: agency_label(code) for code in shown}
    if kind == "agency":
        shown.sort(key=lambda code: code in UNNAMED)
        colours = [corpus.colours[code] if corpus else agency_colour(code) for code in shown]
    else:
        fixed = _FIXED_COLOURS if kind != "newspaper" else {}
        spare = iter(colour for colour in SERIES if colour not in map(fixed.get, shown))
        colours = [fixed.get(code) or next(spare) for code in shown]
    series = [Series(kind, (code,), names[code], colour) for code, colour in zip(shown, colours, strict=True)]
    return [*series, Series(kind, tuple(rest), f"{OTHER_LABEL} ({len(rest)})", OTHER)] if rest else series


def by_period(table: pd.DataFrame, series: list[Series], column: str) -> pd.DataFrame:
    """A column summed per period (rows) and series (columns, numbered); missing where there is no value."""
    kind = series[0].kind
    places = {code: place for place, one in enumerate(series) for code in one.codes}
    place = table[kind].map(places) if kind else pd.Series(0, index=table.index)
    sums = table[column].astype(float).groupby([table["period"], place]).sum(min_count=1)
    return sums.unstack().reindex(columns=range(len(series)))
