"""A selection's dispatches in memory, with their credits and periods. Every analysis of content starts here."""

import re
from datetime import date
from functools import lru_cache

import numpy as np
import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.lacking import lacking
from analytics.corpus.selection import parse_years
from analytics.errors import SelectionError
from analytics.search.results import NO_AGENCY
from analytics.trends import check_span, period_and_split, shares_pages

# Fewer dispatches than this carry no comparison.
FEW_DISPATCHES = 30
# The first and last date, both included, as numbers such as 19160630. An unknown month or day is 00.
Dates = tuple[int, int]
_MONTH_OR_DAY = r"(\d{4})-(0[1-9]|1[0-2])(?:-(0[1-9]|[12]\d|3[01]))?"
_HOLDS = {"origins": "places or datelines", "labels": "topics or genres"}


def require_table(corpus: Corpus, table: str) -> None:
    if not {"dispatches", table} <= corpus.tables:
        raise lacking(corpus, _HOLDS[table])


@lru_cache(maxsize=3)
def all_dispatches(corpus: Corpus) -> pd.DataFrame:
    """`newspaper` and `date`, indexed by the number `dispatch`."""
    columns = "dispatch, newspaper, year * 10000 + coalesce(month, 0) * 100 + coalesce(day, 0) AS date"
    rows = corpus.query(f"SELECT {columns} FROM selected_dispatches ORDER BY 1", also="selected_dispatches")
    return rows.astype({"newspaper": "category"}).set_index("dispatch")


@lru_cache(maxsize=6)
def _on_pages(corpus: Corpus, pages: Selection) -> pd.DataFrame:
    numbers = corpus.query("SELECT dispatch FROM selected_dispatches", pages, also="selected_dispatches")["dispatch"]
    rows = all_dispatches(corpus.original)
    return rows if len(numbers) == len(rows) else rows[rows.index.isin(numbers)]


def on_pages(corpus: Corpus, selection: Selection) -> pd.DataFrame:
    """The dispatches of the selected newspapers and years, whatever they credit."""
    return _on_pages(corpus, selection.but(agencies=()))


@lru_cache(maxsize=12)
def _credits(corpus: Corpus, selection: Selection, split: str = "agency") -> pd.DataFrame:
    """Each dispatch once with the `code` of each selected agency, or group of agencies, that it credits."""
    credits = f'SELECT DISTINCT dispatch, "{split}" AS code FROM dispatch_credits'
    return corpus.query(credits, selection, also="selected_dispatches dispatch_credits")


def _is_uncredited(corpus: Corpus, selection: Selection, rows: pd.DataFrame) -> np.ndarray:
    return np.asarray(~rows.index.isin(_credits(corpus, selection.but(agencies=()))["dispatch"]))


def crediting(
    corpus: Corpus, selection: Selection, rows: pd.DataFrame, code: str | None = None, split: str = "agency"
) -> pd.DataFrame:
    """Those of some dispatches that credit this agency or group, or none; by default, what the agency filter leaves."""
    if code == NO_AGENCY:
        return rows[_is_uncredited(corpus, selection, rows)]
    if code is None and not selection.agencies:
        return rows
    credits = _credits(corpus, selection, split)
    return rows[rows.index.isin(credits["dispatch"][credits["code"] == code] if code else credits["dispatch"])]


def by_agency(corpus: Corpus, selection: Selection, rows: pd.DataFrame, split: str = "agency") -> pd.DataFrame:
    """Some dispatches, once for each selected `agency` or `group` that they credit, and those that credit none at all.

    Groups of newspapers just divide the dispatches.
    """
    groups = corpus.resolve(selection).grouping
    if not shares_pages(selection, split) and groups:
        rows = crediting(corpus, selection, rows)
        return rows.assign(group=pd.Categorical(groups.of(rows.assign(year=rows["date"] // 10000))))
    credits = _credits(corpus, selection, split)
    codes, names = pd.factorize(credits["code"], sort=True)
    places, without = (
        rows.index.get_indexer(credits["dispatch"]),
        np.flatnonzero(_is_uncredited(corpus, selection, rows)),
    )
    column = pd.Categorical.from_codes(
        np.r_[codes[places >= 0], np.full(len(without), len(names))], [*names, NO_AGENCY]
    )
    return rows.take(np.r_[places[places >= 0], without]).assign(**{split: column})


def most_credited(corpus: Corpus, selection: Selection, rows: pd.DataFrame, split: str = "agency") -> list[str]:
    """The selected agencies or groups that some dispatches credit, the largest first."""
    sizes = by_agency(corpus, selection, rows[[]], split)[split].value_counts()
    return [code for code in sizes.index[sizes > 0] if code != NO_AGENCY]


@lru_cache(maxsize=12)
def _periods(corpus: Corpus, by: str) -> pd.Series:
    dates = "SELECT date, date // 10000 AS year, nullif(date // 100 % 100, 0) AS month, date % 100 AS day FROM dates"
    given = {"dates": pd.DataFrame({"date": all_dispatches(corpus)["date"].unique()})}
    table = corpus.sql(f"SELECT date, {period_and_split(by, None)[0]} AS period FROM ({dates})", given)
    return table.dropna().set_index("date")["period"].astype("category")


def by_period(corpus: Corpus, selection: Selection, rows: pd.DataFrame, by: str | None) -> pd.DataFrame:
    """Add the `period`, and leave out rows that are not dated finely enough."""
    if by is None:
        return rows
    check_span(corpus, selection, by)
    periods = _periods(corpus.original, by)
    places = periods.index.get_indexer(rows["date"])
    return rows[places >= 0].assign(period=periods.array.take(places[places >= 0]))


def period_counts(corpus: Corpus, rows: pd.DataFrame) -> dict[str, int]:
    """Into how many decades, years, months, weeks and days some dispatches fall, where all are dated that finely."""
    dates = rows["date"].unique()
    periods = {by: _periods(corpus.original, by).reindex(dates) for by in ("decade", "year", "month", "week", "day")}
    return {by: some.nunique() for by, some in periods.items() if some.notna().mean() > 0.9}


def plain_columns(table: pd.DataFrame) -> pd.DataFrame:
    """A grouped table with its keys as ordinary columns."""
    table = table.reset_index()
    return table.astype({name: table[name].cat.categories.dtype for name in table.select_dtypes("category")})


def parse_dates(text: str) -> Dates:
    """Read years as the sidebar does, or 1916-06, 1916-06-07, or two of these with “to” between them."""
    ends = [re.fullmatch(_MONTH_OR_DAY, end) for end in re.split(r"\s*(?:to|\.\.|[/–])\s*", text.strip())]
    first, last = ends[0], ends[-1]
    if not (first and last and len(ends) <= 2):
        try:
            years = parse_years(text)
        except SelectionError:
            raise SelectionError(
                f"“{text}” is not a period such as 1914-1918, 1916-06 or 1916-06-01 to 1916-06-15."
            ) from None
        return years[0] * 10000, years[1] * 10000 + 9999
    for end in first, last:
        try:
            date(*map(int, end.groups("1")))
        except ValueError:
            raise SelectionError(f"There is no such date as {end[0]}.") from None
    dates = int("".join(first.groups("00"))), int("".join(last.groups("99")))
    if dates[0] > dates[1]:
        raise SelectionError(f"The period “{text}” runs backwards.")
    return dates


def dates_text(dates: Dates) -> str:
    """As `parse_dates` reads them."""
    parts = [[f"{end // 10000:04d}", f"{end // 100 % 100:02d}", f"{end % 100:02d}"] for end in dates]
    first, last = ("-".join(part for part in end if part not in ("00", "99")) for end in parts)
    return first if first == last else f"{first}–{last}"


def halves_of(rows: pd.DataFrame) -> tuple[Dates, Dates]:
    """The earlier and the later half of the years of some dispatches; within one year, of their months or days."""
    for unit in 10000, 100, 1:
        steps = np.unique(rows["date"].to_numpy() // unit)
        steps = steps[steps % 100 > 0] if unit < 10000 else steps
        if len(steps) > 1:
            early, late = ((int(some[0]) * unit, int(some[-1] + 1) * unit - 1) for some in np.array_split(steps, 2))
            return early, late
    raise SelectionError("These dispatches are all of one date, so there are no two periods to compare.")
