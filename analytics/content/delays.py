"""How many days passed between a dateline and its printing?"""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
import pandas as pd

from analytics.cautions.column import cautioned
from analytics.content.dispatches import all_dispatches, by_agency, by_period, crediting, plain_columns
from analytics.content.origins import towns_of, with_origins
from analytics.content.shares import daily_share
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.errors import SelectionError
from analytics.wording import say

# Each band's last day. A dateline that is older still, or later than its issue, is more likely misread than true.
BANDS = {"same_day": 0, "next_day": 1, "within_three": 3, "within_week": 7, "within_fortnight": 14, "later_days": 180}
LONGEST = max(BANDS.values())
KEYS = {"agency": "agency", "place": "town", "newspaper": "newspaper", "group": "group"}


@lru_cache(maxsize=3)
def dailies(corpus: Corpus) -> frozenset[str]:
    """The titles in which at least half of the issues follow the one before by a day."""
    issues = all_dispatches(corpus.original).drop_duplicates()
    days = pd.to_datetime(issues["date"].astype(str), format="%Y%m%d", errors="coerce").dropna()
    gaps = days.groupby(issues["newspaper"]).diff().dt.days.dropna()
    daily = (gaps == 1).groupby(issues["newspaper"]).mean() >= 0.5
    return frozenset(daily.index[daily])


def dated(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["days"].between(0, LONGEST)]


def is_mixed(corpus: Corpus, selection: Selection) -> bool:
    """Whether both dailies and other titles have dated dispatches in the selection."""
    titles = set(dated(with_origins(corpus, selection))["newspaper"].unique())
    return bool(titles & dailies(corpus)) and not titles <= dailies(corpus)


def timed(corpus: Corpus, selection: Selection, split: str | None, titles: str) -> pd.DataFrame:
    """The dispatches that count. A weekly's delay is its own and not the wire's, so it is not pooled with dailies."""
    rows = dated(with_origins(corpus, selection))
    if titles == "dailies" and is_mixed(corpus, selection):
        rows = rows[rows["newspaper"].isin(dailies(corpus))]
    return rows[rows["town"].notna() & ~rows["from_text"]] if split == "place" else rows


def delay_table(rows: pd.DataFrame, *by: str) -> pd.DataFrame:
    """For `dated` dispatches, by some of their columns or in all."""
    rows, keys = rows.assign(all=0), list(by or ["all"])
    groups = rows.groupby(keys)
    # The lower of two middle values, so that a median is a number of days that did occur.
    table = groups["days"].quantile(0.5, "lower").astype(int).to_frame("median_days")
    table.insert(0, "dispatches", groups.size())
    band = np.searchsorted(list(BANDS.values()), rows["days"])
    cell = groups.ngroup().to_numpy(int) * len(BANDS) + band
    counts = np.bincount(cell, minlength=len(table) * len(BANDS)).reshape(-1, len(BANDS))
    table[list(BANDS)] = counts / counts.sum(axis=1, keepdims=True)
    days = rows.assign(at_once=band == 0).groupby([*keys, "date"])["at_once"]
    table = table.join(daily_share("same_day", days.sum(), days.size()).drop(columns="same_day"))
    return plain_columns(table).drop(columns="all", errors="ignore")


def delays(
    corpus: Corpus,
    selection: Selection = EVERYTHING,
    *,
    by: str | None = None,
    split: str | None = "agency",
    titles: str = "apart",
    only: Collection[str] = (),
) -> pd.DataFrame:
    """The median of the days from dateline to print, and the share of dispatches in each of the `BANDS`.

    With `titles="dailies"`, other titles are left out, unless the selection has no daily.
    With `apart` they have their rows in a split by newspaper, and are otherwise left out.
    `only` names the ids of the split to keep.
    """
    if split and split not in KEYS:
        raise SelectionError(f"Delays are split by {', '.join(KEYS)}; not by “{split}”.")
    if titles == "apart":
        titles = "all" if split == "newspaper" else "dailies"
    rows = timed(corpus, selection, split, titles)
    rows = (
        by_agency(corpus, selection, rows, split)
        if split in ("agency", "group")
        else crediting(corpus, selection, rows)
    )
    if only and split:
        rows = rows[rows[KEYS[split]].isin(only)]
    table = delay_table(
        by_period(corpus, selection, rows, by), *["period"] * bool(by), *([KEYS[split]] if split else [])
    )
    if not by:
        table = table.sort_values("dispatches", ascending=False, kind="stable", ignore_index=True)
    if split == "place":
        table = table.join(towns_of(corpus), on="town")
    if split == "newspaper":
        table["daily"] = table["newspaper"].isin(dailies(corpus))
    slow = [(~table["daily"].to_numpy(), say("delay.not_daily"))] if "daily" in table else []
    if is_mixed(corpus, selection) and (titles == "dailies" or split != "newspaper"):
        slow.append((np.ones(len(table), bool), say(f"delay.titles_{titles}")))
    return cautioned(corpus, selection, corpus.titled(table), by, slow)
