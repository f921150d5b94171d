"""How do two selections differ in the agencies that they credit?"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from analytics.cautions.blind_spots import agencies_of, blind_spots_in
from analytics.cautions.column import cautioned, stacked
from analytics.cautions.cut_offs import cut_offs
from analytics.corpus import Corpus, Selection
from analytics.corpus.selection import Years
from analytics.errors import SelectionError
from analytics.names import UNNAMED
from analytics.newspapers import ranked
from analytics.trends import trends
from analytics.uncertainty import share

# Two selections or more, each under the name that tables and charts give it.
Sides = Mapping[str, Selection]
MOST_SIDES = 6
CHECKS = ("without_blind_spots", "as_detected", "in_common_titles")
# The part of a side's credits that an agency must lose by our cut-off for that to matter.
_CUT_OFF = 0.02


def compare(corpus: Corpus, sides: Sides) -> pd.DataFrame:
    """Each named agency's share of each side's mentions of named agencies, the most distinguishing first.

    `difference` is this side's share less the nearest other's, and is `clear` when its 95% interval lies above all
    the others', or below them. It must be clear in each of the `CHECKS` that applies too, which has a column with the
    share that it gives. It never is for an undetectable agency, or one that is `cut_off`. The agency filter chooses
    rows and changes no share.
    """
    _require_several(sides)
    tables = _shares(corpus, sides)
    for side, rows in zip(sides, tables, strict=True):
        if not rows["named_mentions"].any():
            raise SelectionError(f"“{side}” credits no named agency in this selection. Widen it, or choose another.")
    standing, shares = _standing(tables), _by_side(tables, "share")
    for name, changes in _checks(corpus, sides).items():
        checked = _shares(corpus, {side: part.but(**changes) for side, part in sides.items()})
        standing *= standing == _standing(checked)
        for rows, again in zip(tables, checked, strict=True):
            rows[name] = again["share"].mask(rows["agency"].isin(changes.get("without_agencies", ())))
            if name == "as_detected":
                rows["cut_off"] = (again["mentions"] - rows["mentions"]) / again["named_mentions"] >= _CUT_OFF
    if "cut_off" in tables[0]:
        standing *= ~_by_side(tables, "cut_off").any(axis=0)
    table = stacked(
        cautioned(corpus, selection, rows.assign(side=side, difference=_gap(shares, place), clear=standing[place] != 0))
        for place, ((side, selection), rows) in enumerate(zip(sides.items(), tables, strict=True))
    ).set_axis([*tables[0].index] * len(sides))
    wanted = [agency for selection in sides.values() for agency in corpus.resolve(selection).agencies]
    kept = tables[0]["agency"].isin(wanted) if wanted else _by_side(tables, "mentions").any(axis=0)
    table.insert(1, "side", table.pop("side"))
    spread = pd.Series(np.ptp(shares, axis=0))[kept]
    return table.loc[spread.sort_values(ascending=False, kind="stable").index].reset_index(drop=True)


def _by_side(tables: Sequence[pd.DataFrame], column: str) -> np.ndarray:
    """A row for each side, and a column for each agency."""
    return np.array([rows[column].to_numpy(float, na_value=np.nan) for rows in tables])


def _gap(shares: np.ndarray, side: int) -> np.ndarray:
    gaps = shares[side] - np.delete(shares, side, axis=0)
    return np.take_along_axis(gaps, np.abs(gaps).argmin(axis=0)[None], axis=0)[0]


def _standing(tables: Sequence[pd.DataFrame]) -> np.ndarray:
    """1 where a side's interval lies above all the others', -1 where it lies below them, and otherwise 0."""
    above = _by_side(tables, "share_low")[:, None] > _by_side(tables, "share_high")[None]
    others = len(tables) - 1
    return (above.sum(axis=1) == others).astype(int) - (above.sum(axis=0) == others)


def _checks(corpus: Corpus, sides: Sides) -> dict[str, dict[str, Any]]:
    """The changes to both sides under which a difference that is the data's, and not the press's, would vanish."""
    both = covering(sides)
    checks: dict[str, dict[str, Any]] = {}
    if hidden := agencies_of(blind_spots_in(corpus, *sides.values())):
        checks["without_blind_spots"] = {"without_agencies": hidden}
    if not both.keep_implausible and len(cut_offs(corpus, both.but(agencies=()))):
        checks["as_detected"] = {"keep_implausible": True}
    common, others = titles_of_periods(corpus, sides)
    if others:
        # Without a title in common nothing can be checked, so nothing is clear.
        checks["in_common_titles"] = {"newspapers": common} if common else {"years": (0, 0)}
    return checks


def titles_of_periods(corpus: Corpus, sides: Sides) -> tuple[list[str], list[str]]:
    """For periods of the same press: the titles digitised in all of them, and the others, the largest first."""
    if len({part.but(years=None) for part in sides.values()}) > 1:
        return [], []
    titles = [ranked(corpus, part.but(agencies=()), "newspaper") for part in sides.values()]
    common = set(titles[0]).intersection(*titles)
    return sorted(common), list(dict.fromkeys(title for held in titles for title in held if title not in common))


def _shares(corpus: Corpus, sides: Sides) -> list[pd.DataFrame]:
    tables = []
    for selection in map(corpus.resolve, sides.values()):
        # Under a filter by group, a member counts only while it belongs.
        rows = "selected" if selection.groups and selection.groups_of("agency") else "all_agencies"
        query = f"""WITH credits AS (SELECT agency, sum(mentions) AS n FROM {rows} GROUP BY ALL)
                    SELECT agency, coalesce(n, 0)::BIGINT AS mentions,
                           (SELECT coalesce(sum(mentions), 0) FROM all_agencies WHERE named)::BIGINT AS named_mentions
                    FROM agencies LEFT JOIN credits USING (agency) WHERE named ORDER BY agency"""
        tables.append(corpus.query(query, selection, pooled=True))
    return [rows.assign(**share("share", rows["mentions"], rows["named_mentions"])) for rows in tables]


def about_sides(corpus: Corpus, sides: Sides, comparison: pd.DataFrame) -> pd.DataFrame:
    """Each side's crediting newspapers, the one that gives the largest `part` of its credits, and their mean year.

    Unless agencies are selected, `overlap` is the part of their credits that the sides of the `comparison` have in
    common: 1 for the same mix, 0 for no shared agency.
    """
    rows = [
        corpus.query(
            """SELECT count(*) AS newspapers, first(newspaper ORDER BY n DESC, newspaper) AS newspaper,
                      max(n) / sum(n) AS part, round(sum(years) / sum(n))::INTEGER AS middle_year
               FROM (SELECT newspaper, sum(mentions) AS n, sum(year * mentions) AS years
                     FROM all_agencies WHERE named GROUP BY ALL)""",
            selection,
        )
        for selection in sides.values()
    ]
    table = corpus.titled(pd.concat(rows, keys=sides, names=["side", None]).reset_index("side").reset_index(drop=True))
    for name, column in (("overlap", "share"), ("without_blind_spots", "without_blind_spots")):
        if column in comparison and not covering(sides).agencies:
            table[name] = comparison.groupby("agency")[column].min().sum()
    return table


def trends_of_both(corpus: Corpus, sides: Sides, *, by: str = "year") -> pd.DataFrame:
    """Each side's trends by agency, one below the other. `named_share` is out of named agencies, as in `compare`."""
    _require_several(sides)
    tables = []
    for side, selection in sides.items():
        table = trends(corpus, selection, by=by)
        named = trends(corpus, selection.but(without_agencies=UNNAMED), by=by, split=None).set_index("period")
        total = table["period"].map(named["all_mentions"])
        table.insert(0, "side", side)
        part = table["mentions"].mask(table["agency"].isin(UNNAMED))
        tables.append(table.assign(named_mentions=total, **share("named_share", part, total)))
    return stacked(tables)


def next_period(corpus: Corpus, periods: Sequence[Years]) -> Years:
    """A further period to compare, as long as the last: after the others if there is room, or else before them."""
    length = periods[-1][1] - periods[-1][0] + 1
    first, last = min(start for start, _ in periods), max(end for _, end in periods)
    return (last + 1, last + length) if last < corpus.years[1] else (first - length, first - 1)


def covering(sides: Sides) -> Selection:
    """The smallest selection that holds every side."""
    parts = list(sides.values())
    spans = [part.years for part in parts if part.years]
    years = (min(first for first, _ in spans), max(last for _, last in spans)) if len(spans) == len(parts) else None
    filters = {name: [part.filters[name] for part in parts] for name in parts[0].filters}
    filters["groups"] = [part.groups for part in parts]
    joined = {name: dict.fromkeys(chain(*codes)) if all(codes) else () for name, codes in filters.items()}
    return parts[0].but(years=years, **joined)


def _require_several(sides: Sides) -> None:
    if len(sides) < 2 or len(set(sides.values())) != len(sides):
        which = "Two of the" if len(sides) > 2 else "The two"
        raise SelectionError(f"{which} sides are the same. Choose different ones to compare.")
    if len(sides) > MOST_SIDES:
        raise SelectionError(f"A comparison has at most {MOST_SIDES} sides.")
