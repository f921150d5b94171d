"""What is digitised, and in which years is the text too thin to trust?"""

from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from analytics.corpus import EVERYTHING, Corpus, Selection

DIP, THIN, WITHHELD = "thin for this title", "thin for its time", "text withheld"
NEARBY_YEARS = 10
# Parts of the expected amount under which a year is flagged. Paper rationing alone could halve an issue.
THIN_PART, COLLAPSE_PART = 1 / 3, 1 / 4
FEWEST_PEERS = 4
DAILY_ISSUES = 200

# What a year's thickness is judged by, the best first: its name, what is counted, and whether per issue.
_YARDSTICKS = (
    ("words per issue", "words", True),
    ("items per issue", "items", True),
    ("words", "words", False),
    ("items", "items", False),
    ("issues", "issues", False),
)


def coverage(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row per newspaper and digitised year. `flag` is empty when the year looks sound.

    `found` is the year's thickness in `unit`, and `expected` what a flagged year was held against.
    Flags are judged on the whole corpus, so no selection changes them.
    """
    return rows_within(corpus, _assessed(corpus), selection)


def flagged_years(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """The flagged rows of `coverage`; quick enough to ask for on every chart."""
    return rows_within(corpus, _flagged(corpus), selection)


def flagged_spells(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Runs of years with the same flag, with their median thickness; the longest first."""
    years = flagged_years(corpus, selection)
    kind = years[["newspaper", "flag", "unit"]]
    opens = (kind != kind.shift()).any(axis="columns") | (years["year"].diff() != 1)
    spells = years.groupby([opens.cumsum().rename("spell"), "newspaper", "title", "flag", "unit"]).agg(
        first_year=("year", "min"),
        last_year=("year", "max"),
        years=("year", "size"),
        found=("found", "median"),
        expected=("expected", "median"),
    )
    return spells.droplevel("spell").sort_values(["years", "last_year"], ascending=False).reset_index()


def near_flag(corpus: Corpus, table: pd.DataFrame) -> np.ndarray:
    """For each row of a table by `newspaper` and `year`, whether that year or one beside it is flagged."""
    flagged = pd.MultiIndex.from_frame(_flagged(corpus)[["newspaper", "year"]])
    nearby = (pd.MultiIndex.from_arrays([table["newspaper"], table["year"] + lag]) for lag in (-1, 0, 1))
    return np.any([years.isin(flagged) for years in nearby], axis=0)


def rows_within(corpus: Corpus, table: pd.DataFrame, selection: Selection) -> pd.DataFrame:
    """The rows of a table by `newspaper` and `year` that fall in a selection's titles and years."""
    selection = corpus.resolve(selection)
    titles, keep = corpus.newspapers, np.ones(len(table), dtype=bool)
    filters = {"country": selection.countries, "language": selection.languages}
    for column, wanted in filters.items():
        if wanted:
            keep &= table["newspaper"].isin(titles.index[titles[column].isin(wanted)]).to_numpy()
    if selection.newspapers:
        keep &= table["newspaper"].isin(selection.newspapers).to_numpy()
    if selection.years:
        keep &= table["year"].between(*selection.years).to_numpy()
    return table[keep].reset_index(drop=True)


@lru_cache(maxsize=4)
def _flagged(corpus: Corpus) -> pd.DataFrame:
    table = _assessed(corpus)
    return table[table["flag"] != ""]


@lru_cache(maxsize=4)
def _assessed(corpus: Corpus) -> pd.DataFrame:
    # Without coverage a year is listed once per language, and has no amounts to add up.
    table = corpus.sql(
        """SELECT newspaper, year, max(issues) AS issues, max(items) AS items, max(words) AS words,
                  max(withheld) AS withheld
           FROM coverage_by_year GROUP BY ALL ORDER BY newspaper, year"""
    )
    amounts = {name: table[name].to_numpy(float, na_value=np.nan) for name in ("issues", "items", "words")}
    title, year = pd.factorize(table["newspaper"])[0], table["year"].to_numpy()
    flag, unit = np.zeros((2, len(table)), dtype=int)
    found, expected = np.full((2, len(table)), np.nan)
    for place, (_, counted, per_issue) in enumerate(_YARDSTICKS, start=1):
        thickness = amounts[counted] / amounts["issues"] if per_issue else amounts[counted]
        known = ~np.isnan(thickness)
        judged = known & (unit == 0)
        if not judged.any():
            continue
        own, peers = np.full((2, len(table)), np.nan)
        own[known] = _own_level(title[known], thickness[known], amounts[counted][known], per_issue)
        if per_issue:
            peers[known] = _peer_level(title[known], year[known], thickness[known], amounts["issues"][known])
        unit[judged], found[judged] = place, thickness[judged]
        expected[judged] = np.where(np.isnan(own), peers, own)[judged]
        flag[judged] = np.select([~np.isnan(own), ~np.isnan(peers)], [1, 2])[judged]
    flag[table.pop("withheld").to_numpy(float, na_value=0) > np.nan_to_num(amounts["items"])] = 3
    return corpus.titled(
        table.assign(
            flag=pd.array(["", DIP, THIN, WITHHELD], dtype="str").take(flag),
            found=found.round(1),
            expected=expected.round(1),
            unit=pd.array(["", *(name for name, _, _ in _YARDSTICKS)], dtype="str").take(unit),
        )
    )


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


def _held_nearby(title: np.ndarray, amount: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The highest amount that the title kept up for two years running, shortly before and after each year."""
    # Empty places between the titles keep one title's years out of the next one's windows.
    place = np.arange(len(title)) + (title + 1) * NEARBY_YEARS
    spaced = np.full(place[-1] + NEARBY_YEARS + 2, np.nan)
    spaced[place] = amount
    held = np.minimum(spaced[:-1], spaced[1:])
    highest = np.fmax.reduce(sliding_window_view(held, NEARBY_YEARS - 1), axis=1)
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
