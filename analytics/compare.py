"""How do two selections differ in the agencies that they credit?"""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from analytics.cautions.blind_spots import agencies_of, blind_spots_in
from analytics.cautions.column import cautioned, stacked
from analytics.cautions.cut_offs import cut_offs
from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.names import UNNAMED
from analytics.newspapers import ranked
from analytics.trends import trends
from analytics.uncertainty import share

# Two selections, each under the name that tables and charts give it.
Sides = Mapping[str, Selection]
CHECKS = ("without_blind_spots", "as_detected", "in_common_titles")
# The part of a side's credits that an agency must lose by our cut-off for that to matter.
_CUT_OFF = 0.02


def compare(corpus: Corpus, sides: Sides) -> pd.DataFrame:
    """Each named agency's share of each side's mentions of named agencies, the most distinguishing first.

    `difference` is this side's share less the other's, and is `clear` when the two 95% intervals do not meet.
    It must be clear in each of the `CHECKS` that applies too, which has a column with the share that it gives. It never
    is for an undetectable agency, or one that is `cut_off`. The agency filter chooses rows and changes no share.
    """
    _require_two(sides)
    one, other = tables = _shares(corpus, sides)
    for side, rows in zip(sides, tables, strict=True):
        if not rows["mentions"].any():
            raise SelectionError(f"“{side}” credits no named agency in this selection. Widen it, or choose another.")
    lead, gap = _clear_lead(one, other), one["share"] - other["share"]
    for name, changes in _checks(corpus, sides).items():
        checked = _shares(corpus, {side: part.but(**changes) for side, part in sides.items()})
        lead *= lead == _clear_lead(*checked)
        for rows, again in zip(tables, checked, strict=True):
            rows[name] = again["share"].mask(rows["agency"].isin(changes.get("without_agencies", ())))
            if name == "as_detected":
                rows["cut_off"] = (again["mentions"] - rows["mentions"]) / again["named_mentions"] >= _CUT_OFF
    if "cut_off" in one:
        lead *= ~(one["cut_off"] | other["cut_off"])
    table = stacked(
        cautioned(corpus, selection, rows.assign(side=side, difference=sign * gap, clear=lead != 0))
        for sign, (side, selection), rows in zip((1, -1), sides.items(), tables, strict=True)
    ).set_axis([*one.index, *other.index])
    wanted = [agency for selection in sides.values() for agency in corpus.resolve(selection).agencies]
    kept = one["agency"].isin(wanted) if wanted else one["mentions"] + other["mentions"] > 0
    table.insert(1, "side", table.pop("side"))
    return table.loc[gap[kept].abs().sort_values(ascending=False, kind="stable").index].reset_index(drop=True)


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
    """For two periods of the same press: the titles digitised in both, and those in one only, the largest first."""
    one, other = sides.values()
    if one.but(years=None) != other.but(years=None):
        return [], []
    first, second = (ranked(corpus, part.but(agencies=()), "newspaper") for part in (one, other))
    both = set(first) & set(second)
    return sorted(both), [title for title in first + second if title not in both]


def _shares(corpus: Corpus, sides: Sides) -> list[pd.DataFrame]:
    query = """WITH credits AS (SELECT agency, sum(mentions) AS n FROM all_agencies GROUP BY ALL)
               SELECT agency, coalesce(n, 0)::BIGINT AS mentions, coalesce(sum(n) OVER (), 0)::BIGINT AS named_mentions
               FROM agencies LEFT JOIN credits USING (agency) WHERE named ORDER BY agency"""
    tables = (corpus.query(query, selection, pooled=True) for selection in sides.values())
    return [rows.assign(**share("share", rows["mentions"], rows["named_mentions"])) for rows in tables]


def _clear_lead(one: pd.DataFrame, other: pd.DataFrame) -> pd.Series:
    """1 or -1 for the side whose interval lies above the other's; 0 where they meet."""
    return (one["share_low"] > other["share_high"]).astype(int) - (other["share_low"] > one["share_high"])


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
    _require_two(sides)
    tables = []
    for side, selection in sides.items():
        table = trends(corpus, selection, by=by)
        named = trends(corpus, selection.but(without_agencies=UNNAMED), by=by, split=None).set_index("period")
        total = table["period"].map(named["all_mentions"])
        table.insert(0, "side", side)
        part = table["mentions"].mask(table["agency"].isin(UNNAMED))
        tables.append(table.assign(named_mentions=total, **share("named_share", part, total)))
    return stacked(tables)


def covering(sides: Sides) -> Selection:
    """The smallest selection that holds both sides."""
    one, other = sides.values()
    filters = {name: (codes, other.filters[name]) for name, codes in one.filters.items()}
    years = (
        (min(one.years[0], other.years[0]), max(one.years[1], other.years[1])) if one.years and other.years else None
    )
    return one.but(years=years, **{name: dict.fromkeys(a + b) if a and b else () for name, (a, b) in filters.items()})


def _require_two(sides: Sides) -> None:
    if len(sides) != 2 or len(set(sides.values())) != 2:
        raise SelectionError("The two sides are the same. Choose two different ones to compare.")
