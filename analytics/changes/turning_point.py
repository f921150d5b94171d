"""What differs between the time before a date and the time after it?"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analytics.cautions.column import cautioned, stacked
from analytics.cautions.flags import incomplete_years
from analytics.corpus import Corpus, Selection
from analytics.corpus.selection import Years
from analytics.errors import SelectionError
from analytics.files.dates import Date
from analytics.network.links import MIN_MENTIONS
from analytics.profiles import variety
from analytics.trends import period_and_split, trends
from analytics.uncertainty import share

SIDES = ("before", "after")
_UNITS = {"year": "Y", "month": "M", "day": "D"}
# What each rate is out of.
_AMOUNTS = {"per_million_words": "words", "per_issue": "issues"}


@dataclass(frozen=True)
class Turn:
    """So many years, months or days on each side. Those from `start` to `end` hold some of both, and are in neither."""

    start: Date
    end: Date
    by: str
    length: int

    def periods(self, side: str) -> list[Any]:
        """As tables name them: `before`, `after` or `between`."""
        first, last = (pd.Period(str(day), _UNITS[self.by]) for day in (self.start, self.end))
        ends = {"before": (first - self.length, first - 1), "after": (last + 1, last + self.length)}
        return [one.year if self.by == "year" else str(one) for one in pd.period_range(*ends.get(side, (first, last)))]

    @property
    def years(self) -> Years:
        return years_of(self.periods("before"), self.periods("after"))

    def sided(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of a table by period that are near enough, each with its `side`."""
        sides = {period: side for side in ("between", *SIDES) for period in self.periods(side)}
        return table.assign(side=table["period"].map(sides)).dropna(subset="side").reset_index(drop=True)


def years_of(*runs: Sequence[Any]) -> Years:
    """From the first of these periods to the last."""
    return int(str(runs[0][0])[:4]), int(str(runs[-1][-1])[:4])


def digitised(corpus: Corpus, selection: Selection, turn: Turn) -> pd.DataFrame:
    """Each `newspaper` and `period` on either `side`."""
    period, _, step = period_and_split(turn.by, None)
    query = f"SELECT DISTINCT {period} AS period, newspaper FROM digitised ORDER BY ALL"
    return turn.sided(corpus.query(query, selection.but(years=turn.years), step=step)).query("side != 'between'")


def spans(corpus: Corpus, selection: Selection, turn: Turn) -> dict[str, list[Any]]:
    """The digitised periods of each side. A side without any is an error."""
    pages = digitised(corpus, selection, turn)
    found = {side: sorted(set(pages.loc[pages["side"] == side, "period"].tolist())) for side in SIDES}
    for side in (side for side in SIDES if not found[side]):
        raise SelectionError(
            f"Nothing of this selection is digitised in the {turn.by}s just {side} that date, so there is nothing to "
            "compare. Choose another date or selection, or look further on each side."
        )
    return found


def common_spans(corpus: Corpus, selections: Iterable[Selection], turn: Turn) -> dict[str, list[Any]]:
    """The periods of each side in which all of them are digitised: a control must be of the same time."""
    held = [set(digitised(corpus, selection, turn)["period"]) for selection in selections]
    found = {side: [one for one in turn.periods(side) if all(one in own for own in held)] for side in SIDES}
    for side in (side for side in SIDES if not found[side]):
        raise SelectionError(f"The two groups are never both digitised {side} that date, so they cannot be compared.")
    return found


def titles_throughout(corpus: Corpus, selection: Selection, turn: Turn) -> tuple[list[str], list[str]]:
    """The titles digitised in full in every period of both sides, and the others. By day, once a week will do."""
    pages = digitised(corpus, selection, turn)
    if turn.by == "day":
        place = pages.groupby("side")["period"].rank(method="dense") - 1
        weeks = ((place.groupby(pages["side"]).transform("max") + 1) // 7).clip(lower=1)
        pages = pages.assign(period=pages["side"] + (place // 7).clip(upper=weeks - 1).astype(str))
    held = pages.groupby("newspaper")["period"].nunique()
    steady = held == pages["period"].nunique()
    if turn.by == "year":
        gaps = incomplete_years(corpus)
        steady &= ~held.index.isin(gaps.loc[gaps["year"].isin(pages["period"]), "newspaper"])
    return held.index[steady].tolist(), held.index[~steady].tolist()


def levels(corpus: Corpus, selection: Selection, turn: Turn) -> pd.DataFrame:
    """The `trends` of all selected agencies together, with each period's `side`."""
    return turn.sided(trends(corpus, selection.but(years=turn.years), by=turn.by, split=None))


def pooled_levels(table: pd.DataFrame, column: str) -> dict[str, float]:
    """From `levels`: the rate of each side as a whole, or its mean count. NaN where there is none."""
    rows = table.dropna(subset=column)
    weights = rows[_AMOUNTS[column]].astype(float) if column in _AMOUNTS else pd.Series(1.0, rows.index)
    means = (rows[column] * weights).groupby(rows["side"]).sum() / weights.groupby(rows["side"]).sum()
    return dict(means.reindex([*SIDES, "between"]).astype(float))


def varieties(corpus: Corpus, selection: Selection, turn: Turn) -> pd.DataFrame:
    """The `variety` of each period that has enough mentions for one."""
    table = turn.sided(variety(corpus, selection.but(years=turn.years), by=turn.by, split=None))
    return table[table["mentions"] >= MIN_MENTIONS].reset_index(drop=True)


def mean_varieties(table: pd.DataFrame, column: str = "effective_agencies") -> dict[str, float]:
    """Pooling a side would make one supplier after another look like several at once."""
    return dict(table.groupby("side")[column].mean().reindex(SIDES))


def gains(corpus: Corpus, selection: Selection, turn: Turn) -> pd.DataFrame:
    """Each named agency's `share` of each side's mentions of named agencies, the largest change first.

    It is given again for the titles digitised `throughout`, and `as_detected`, with implausible mentions. A change is
    `clear` if the 95% intervals do not meet in any of the three, and it goes the same way in all.
    `moved_with` counts the titles, of those `followed` throughout, whose own share went that way too.
    """
    selection = corpus.resolve(selection).but(years=turn.years)
    period, _, step = period_and_split(turn.by, None)
    detected = turn.sided(
        corpus.query(
            f"""SELECT {period} AS period, newspaper, agency, plausible, sum(mentions)::BIGINT AS mentions
                FROM all_agencies WHERE named GROUP BY ALL""",
            selection.but(keep_implausible=True),
            step=step,
        )
    ).query("side != 'between'")
    counted = detected if selection.keep_implausible else detected[detected["plausible"].astype(bool)]
    for side in (side for side in SIDES if side not in counted["side"].to_numpy()):
        raise SelectionError(f"No named agency is credited {side} that date in this selection, so none has a share.")
    steady = counted[counted["newspaper"].isin(titles_throughout(corpus, selection, turn)[0])]
    grid = pd.MultiIndex.from_product([SIDES, sorted(detected["agency"].unique())], names=["side", "agency"])
    table, in_steady, in_detected = checks = [_shares(rows, grid) for rows in (counted, steady, detected)]
    change = table["share"]["after"] - table["share"]["before"]
    clear = pd.concat(map(_direction, checks), axis=1).sum(axis=1).abs() == len(checks)
    own = _changes_by_title(steady).reindex(columns=change.index)
    by_agency = pd.DataFrame(
        {"gain": change, "clear": clear, "followed": own.count(), "moved_with": (own * change > 0).sum()}
    )
    table = table.assign(throughout=in_steady["share"], as_detected=in_detected["share"])
    table = table.join(by_agency).reset_index()
    credited = table.groupby("agency")["mentions"].transform("sum") > 0
    table = table[table["agency"].isin(selection.agencies) if selection.agencies else credited]
    parts = []
    for side, periods in spans(corpus, selection, turn).items():
        rows = table[table["side"] == side].reset_index(drop=True)
        parts.append(cautioned(corpus, selection.but(years=years_of(periods)), rows))
    return stacked(parts).sort_values("gain", key=abs, ascending=False, kind="stable").reset_index(drop=True)


def _shares(credits: pd.DataFrame, grid: pd.MultiIndex) -> pd.DataFrame:
    mentions = credits.groupby(["side", "agency"])["mentions"].sum().reindex(grid, fill_value=0)
    totals = mentions.groupby("side").transform("sum")
    return pd.DataFrame({"mentions": mentions, "named_mentions": totals, **share("share", mentions, totals)})


def _direction(shares: pd.DataFrame) -> pd.Series:
    before, after = (shares.loc[side] for side in SIDES)
    return (after["share_low"] > before["share_high"]).astype(int) - (before["share_low"] > after["share_high"])


def _changes_by_title(credits: pd.DataFrame) -> pd.DataFrame:
    """Titles by agencies, for the titles with enough mentions on both sides; missing where never credited."""
    sides = [
        credits[credits["side"] == side].groupby(["newspaper", "agency"])["mentions"].sum().unstack(fill_value=0)
        for side in SIDES
    ]
    before, after = (one.div(one.sum(axis=1), axis=0)[one.sum(axis=1) >= MIN_MENTIONS] for one in sides)
    both = before.index.intersection(after.index)
    before, after = before.loc[both], after.loc[both]
    return after.sub(before, fill_value=0).where(after.add(before, fill_value=0) > 0)
