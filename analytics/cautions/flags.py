"""Judge each newspaper's year: is its text too thin, or are issues missing?"""

from enum import IntEnum
from functools import lru_cache, reduce

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from analytics.corpus import Corpus


class Flag(IntEnum):
    none, below_own_level, below_peers, withheld, missing_issues, part_year = range(6)


# What a year is judged by. The first five are yardsticks of thickness, the best first.
UNITS = ("words_per_issue", "items_per_issue", "words", "items", "issues", "months")
NO_UNIT = -1
NEARBY_YEARS = 10
# Parts of the expected amount under which a year is flagged. Paper rationing alone could halve an issue.
THIN_PART, COLLAPSE_PART, ISSUES_PART = 1 / 3, 1 / 4, 2 / 3
FEWEST_PEERS = 4
DAILY_ISSUES = 200
# A first or last year is short under this part of its neighbour. Words vary more from year to year than issues.
_SHORT = {"issues": 0.85, "items": 0.5, "words": 0.5}
# A quarterly's issues span ten months.
_FEWEST_MONTHS = 10
# Monthly, fortnightly, and once, twice or three times a week.
_RHYTHMS = (12, 26, 52, 104, 156)


@lru_cache(maxsize=4)
def judged_years(corpus: Corpus) -> pd.DataFrame:
    """Every newspaper's digitised years, each with its `flag`, the amount `found` in `unit`, and that `expected`."""
    # A month with little sport has lost no text.
    if corpus.label_filters and corpus.whole is not corpus:
        return judged_years(corpus.whole)
    months = "SELECT newspaper, year, max(month) - min(month) + 1 AS months FROM coverage"
    # Without coverage a year is listed once per language, and has no amounts to add up.
    table = corpus.sql(
        f"""SELECT newspaper, year, max(issues) AS issues, max(items) AS items, max(words) AS words,
                   max(withheld) AS withheld, max(months) AS months
            FROM coverage_by_year LEFT JOIN ({months} WHERE greatest(issues, items, words, withheld) > 0
                                             GROUP BY ALL HAVING count(month) = count(*)) USING (newspaper, year)
            GROUP BY ALL ORDER BY newspaper, year"""
    )
    amounts = {name: table[name].to_numpy(float, na_value=np.nan) for name in table.columns[2:]}
    amounts |= {f"{name}_per_issue": amounts[name] / amounts["issues"] for name in ("words", "items")}
    title, year = pd.factorize(table["newspaper"])[0], table["year"].to_numpy()
    flag, unit = np.zeros(len(table), int), np.full(len(table), NO_UNIT)
    expected = np.full(len(table), np.nan)

    def mark(kind: Flag, name: str, level: np.ndarray) -> None:
        """Flag the years that have a level to be held against, unless they have a flag already."""
        rows = ~np.isnan(level) & (flag == Flag.none)
        flag[rows], unit[rows], expected[rows] = kind, UNITS.index(name), level[rows]

    peers = {}
    for place, name in enumerate(UNITS[:-1]):
        known = ~np.isnan(amounts[name])
        judged = known & (unit == NO_UNIT)
        unit[judged] = place
        if judged.any() and name != "issues":
            own, peers[name] = np.full((2, len(table)), np.nan)
            total = name.removesuffix("_per_issue")
            own[known] = _own_level(title[known], amounts[name][known], amounts[total][known], total != name)
            if total != name:
                peers[name][known] = _peer_level(*(of[known] for of in (title, year, amounts[name], amounts["issues"])))
            mark(Flag.below_own_level, name, np.where(judged, own, np.nan))
            peers[name][~judged] = np.nan
    mark(Flag.part_year, "months", np.where(amounts["months"] < _FEWEST_MONTHS, 12, np.nan))
    undated = np.isnan(amounts["months"])
    for name, part in _SHORT.items():
        if undated.any():
            mark(Flag.part_year, name, np.where(undated, _fuller_neighbour(title, year, amounts[name], part), np.nan))
        undated &= np.isnan(amounts[name])
    mark(Flag.missing_issues, "issues", _usual_issues(title, amounts["issues"], amounts["words"]))
    for name, level in peers.items():
        mark(Flag.below_peers, name, level)
    items = np.nan_to_num(amounts["items"])
    withheld = amounts["withheld"] > items
    flag[withheld] = Flag.none
    mark(Flag.withheld, "items", np.where(withheld, items + amounts["withheld"], np.nan))
    found = np.select([unit == place for place in range(len(UNITS))], [amounts[name] for name in UNITS], np.nan)
    return table.drop(columns=["withheld", "months"]).assign(flag=flag, found=found, expected=expected, unit=unit)


@lru_cache(maxsize=4)
def flagged(corpus: Corpus) -> pd.DataFrame:
    table = judged_years(corpus)
    return table[table["flag"] != Flag.none]


def incomplete_years(corpus: Corpus) -> pd.DataFrame:
    """The years that cannot be set against the title's others. A title that is always thin still can."""
    table = flagged(corpus)
    return table.loc[table["flag"] != Flag.below_peers, ["newspaper", "year"]]


def near_flag(corpus: Corpus, table: pd.DataFrame) -> np.ndarray:
    """For each row of a table by `newspaper` and `year`, whether that year or one beside it has lost text.

    Fewer issues change neither a title's shares nor its rate, so those flags do not count.
    """
    years = flagged(corpus)
    thin = pd.MultiIndex.from_frame(years.loc[years["flag"] < Flag.missing_issues, ["newspaper", "year"]])
    nearby = (pd.MultiIndex.from_arrays([table["newspaper"], table["year"] + lag]) for lag in (-1, 0, 1))
    return np.any([years.isin(thin) for years in nearby], axis=0)


def _fuller_neighbour(title: np.ndarray, year: np.ndarray, amount: np.ndarray, part: float) -> np.ndarray:
    """For a short year at the start or end of a run, the amount of the year beside it."""
    follows = (np.diff(title, prepend=-1) == 0) & (np.diff(year, prepend=0) == 1)
    followed = np.roll(follows, -1)
    beside = np.select([follows & ~followed, followed & ~follows], [np.roll(amount, 1), np.roll(amount, -1)], np.nan)
    # A year on its own is held against the title's nearest years.
    beside = np.where(follows | followed, beside, np.fmin(*_held_nearby(title, amount)))
    return np.where(amount < part * beside, beside, np.nan)


def _usual_issues(title: np.ndarray, issues: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The title's number of issues before and after, for the years that fall well below both."""
    level = np.minimum(*_held_nearby(title, issues, ends_hold=True))
    rhythm = np.select([np.abs(issues / usual - 1) < 0.08 for usual in _RHYTHMS], _RHYTHMS, np.nan) + title * 1000
    # Three years running as a weekly are a change of rhythm; the same text in fewer editions is not lost either.
    middle = (rhythm == np.roll(rhythm, 1)) & (rhythm == np.roll(rhythm, -1))
    regular = middle | np.roll(middle, 1) | np.roll(middle, -1)
    same_text = words >= 0.75 * np.minimum(*_held_nearby(title, words, ends_hold=True))
    return np.where((issues < ISSUES_PART * level) & ~regular & ~same_text, level, np.nan)


def _own_level(title: np.ndarray, thickness: np.ndarray, total: np.ndarray, per_issue: bool) -> np.ndarray:
    """The title's own level, for the years that fall far below it; missing for the others."""
    before, after = _held_nearby(title, thickness)
    # A change of format lasts, so it is thin on one side only, and seldom by as much as lost text is.
    around, one_side = np.minimum(before, after), np.where(np.isnan(before), after, before)
    level = np.where(thickness < COLLAPSE_PART * one_side, one_side, np.nan)
    level = np.where(thickness < THIN_PART * around, around, level)
    if per_issue:
        # The same text spread over more editions is not lost.
        return np.where(total < 0.75 * np.fmax(*_held_nearby(title, total)), level, np.nan)
    # A title's first and last years are short by nature.
    inside = (np.diff(title, prepend=-1) == 0) & (np.diff(title, append=-1) == 0)
    return np.where(inside, level, np.nan)


def _held_nearby(title: np.ndarray, amount: np.ndarray, ends_hold: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """The highest amount that the title kept up for two years running, shortly before and after each year.

    With `ends_hold`, its first and last years count by themselves.
    """
    # Empty places between the titles keep one title's years out of the next one's windows.
    place = np.arange(len(title)) + (title + 1) * (NEARBY_YEARS + 1)
    spaced = np.full(place[-1] + NEARBY_YEARS + 2, np.nan)
    if ends_hold:
        spaced[place - 1], spaced[place + 1] = amount, amount
    spaced[place] = amount
    held = np.minimum(spaced[:-1], spaced[1:])
    highest = reduce(np.fmax, sliding_window_view(held, NEARBY_YEARS - 1).T)
    return highest[place - NEARBY_YEARS], highest[place + 1]


def _peer_level(title: np.ndarray, year: np.ndarray, thickness: np.ndarray, issues: np.ndarray) -> np.ndarray:
    """The median of the year's titles of the same kind, for the years that fall far below it.

    Dailies are held against dailies, since a weekly may be a leaflet or a magazine. A daily stays one in a
    year that it was mostly closed.
    """
    daily = np.fmax(issues, np.minimum(*_held_nearby(title, issues))) >= DAILY_ISSUES
    peers = pd.Series(thickness).groupby(year * 2 + daily)
    median = peers.transform("median").to_numpy()
    return np.where((peers.transform("size") >= FEWEST_PEERS) & (thickness < THIN_PART * median), median, np.nan)
