"""How do two selections differ in the agencies that they credit?"""

from collections.abc import Mapping

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.selection import FILTERS
from analytics.errors import SelectionError
from analytics.trends import trends
from analytics.uncertainty import share

# Two selections, each under the name that tables and charts give it.
Sides = Mapping[str, Selection]


def compare(corpus: Corpus, sides: Sides) -> pd.DataFrame:
    """Each named agency's share of each side's mentions of named agencies, the most distinguishing first.

    `difference` is this side's share less the other's, and is `clear` when the two 95% intervals do not meet.
    The agency filter chooses rows and leaves the shares as they are.
    """
    _require_two(sides)
    tables = {}
    for side, selection in sides.items():
        counts = corpus.query(
            """WITH credits AS (SELECT agency, sum(mentions) AS n FROM all_agencies GROUP BY ALL)
               SELECT agency, coalesce(n, 0)::BIGINT AS mentions, coalesce(sum(n) OVER (), 0)::BIGINT AS all_mentions
               FROM agencies LEFT JOIN credits USING (agency) WHERE named ORDER BY agency""",
            selection,
            pooled=True,
        )
        tables[side] = counts.assign(**share("share", counts["mentions"], counts["all_mentions"]))
        if not tables[side]["mentions"].any():
            raise SelectionError(f"“{side}” credits no named agency in this selection. Widen it, or choose another.")
    one, other = tables.values()
    clear = (one["share_low"] > other["share_high"]) | (other["share_low"] > one["share_high"])
    gap = one["share"] - other["share"]
    table = pd.concat(
        rows.assign(side=side, difference=sign * gap, clear=clear)
        for sign, (side, rows) in zip((1, -1), tables.items(), strict=True)
    )
    wanted = [agency for selection in sides.values() for agency in corpus.resolve(selection).agencies]
    kept = one["agency"].isin(wanted) if wanted else one["mentions"] + other["mentions"] > 0
    table.insert(1, "side", table.pop("side"))
    return table.loc[gap[kept].abs().sort_values(ascending=False, kind="stable").index].reset_index(drop=True)


def overlap(comparison: pd.DataFrame) -> float:
    """The part of their credits that the two sides have in common: 1 for the same mix, 0 for no shared agency."""
    return float(comparison.groupby("agency")["share"].min().sum())


def leading_titles(corpus: Corpus, sides: Sides) -> pd.DataFrame:
    """Each side's crediting newspapers, the one that gives the largest `part` of its credits, and their mean year."""
    rows, same_years = [], len({selection.years for selection in sides.values()}) == 1
    for side, selection in sides.items():
        credits = corpus.query(
            """SELECT newspaper, sum(mentions) AS n FROM all_agencies WHERE named
               GROUP BY ALL ORDER BY n DESC, newspaper""",
            selection,
        )
        if len(credits):
            part = credits["n"].iat[0] / credits["n"].sum()
            middle = corpus.query(
                "SELECT round(weighted_avg(year, mentions))::INTEGER FROM all_agencies WHERE named",
                selection,
                pooled=True,
            ).iat[0, 0]
            rows.append((side, len(credits), credits["newspaper"].iat[0], part, middle, same_years))
    return corpus.titled(
        pd.DataFrame(rows, columns=["side", "newspapers", "newspaper", "part", "middle_year", "same_years"])
    )


def trends_of_both(corpus: Corpus, sides: Sides, *, by: str = "year") -> pd.DataFrame:
    """The trends by agency of each side, one below the other."""
    _require_two(sides)
    tables = {side: trends(corpus, selection, by=by) for side, selection in sides.items()}
    return pd.concat(tables, names=["side", None]).reset_index("side").reset_index(drop=True)


def first_periods(corpus: Corpus, selection: Selection) -> tuple[tuple[int, int], tuple[int, int]]:
    """Two periods to start from: the halves of the selected years, or ten years on each side of the middle mention."""
    first, last = selection.years or corpus.years
    middle = (first + last + 1) // 2
    if not selection.years:
        yearly = corpus.query(
            "SELECT year, sum(mentions) AS n FROM selected GROUP BY ALL ORDER BY year", selection, pooled=True
        )
        later = yearly["year"][yearly["n"].cumsum() >= yearly["n"].sum() / 2]
        middle = max(int(later.iat[0]), first + 1) if len(later) else middle
        first, last = max(first, middle - 10), min(last, middle + 9)
    return (first, max(first, middle - 1)), (middle, last)


def covering(sides: Sides) -> Selection:
    """The smallest selection that holds both sides."""
    one, other = sides.values()
    filters = {name: (getattr(one, name), getattr(other, name)) for name in FILTERS}
    years = (
        (min(one.years[0], other.years[0]), max(one.years[1], other.years[1])) if one.years and other.years else None
    )
    return one.but(years=years, **{name: dict.fromkeys(a + b) if a and b else () for name, (a, b) in filters.items()})


def _require_two(sides: Sides) -> None:
    if len(sides) != 2 or len(set(sides.values())) != 2:
        raise SelectionError("The two sides are the same. Choose two different ones to compare.")
