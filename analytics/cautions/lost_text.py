"""Is so much of a period's text missing that it could move a value?"""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from analytics.cautions.flags import UNITS, Flag, judged_years
from analytics.corpus import Corpus, Selection
from analytics.corpus.merged import MergedCorpus, by_member
from analytics.dimensions import OF_PAGES
from analytics.periods import TimeScale

# A month's worth of a year.
NOTABLE_PART = 1 / 12
# A title is named if it accounts for this much of the loss.
_NAMED_PART = 0.2


class Loss(NamedTuple):
    part: float
    # The newspapers that miss most, under their flags.
    titles: dict[Flag, list[str]]
    # Whether most of it is lost in titles that are not named.
    scattered: bool


def lost_text(
    corpus: Corpus, selection: Selection, scale: TimeScale | None = None, split: str | None = None
) -> dict[tuple[int, str], Loss]:
    """By a period's first year (0 without a scale) and a value of the split (empty without one)."""
    years = expected_text(corpus, selection)
    flags, missing = years["flag"].to_numpy(), years["missing"].to_numpy()
    # By month, the rest of a part year is a gap that shows by itself.
    rows = np.flatnonzero((missing > 0) & ((flags != Flag.part_year) | (scale is None or not scale.days)))
    if not len(rows):
        return {}
    cell, groups = cells(years, scale, split)
    expected = np.bincount(cell, years["expected"].to_numpy())
    lost = np.bincount(cell[rows], missing[rows], len(expected))
    rows = rows[lost[cell[rows]] >= NOTABLE_PART * expected[cell[rows]]]
    causes: defaultdict[int, Counter[tuple[Flag, str]]] = defaultdict(Counter)
    for row, newspaper in zip(rows, years["member"].array.take(rows), strict=True):
        causes[cell[row]][Flag(flags[row]), newspaper] += missing[row]
    losses = {}
    for place, amounts in causes.items():
        titles: dict[Flag, list[str]] = {}
        named = 0.0
        for (flag, newspaper), amount in amounts.most_common():
            if not titles or amount >= _NAMED_PART * lost[place]:
                titles.setdefault(flag, []).append(newspaper)
                named += amount
        loss = Loss(lost[place] / expected[place], titles, named < lost[place] / 2)
        losses[int(place // len(groups)), groups[place % len(groups)]] = loss
    return losses


def cells(years: pd.DataFrame, scale: TimeScale | None, split: str | None) -> tuple[np.ndarray, list[str]]:
    """A number for each row's period and value of the split, and those values."""
    period = years["year"].to_numpy(np.int64) // scale.length * scale.length if scale else np.zeros(len(years), int)
    codes, groups = pd.factorize(years[split]) if split else (0, [""])
    return period * len(groups) + codes, list(groups)


def expected_text(corpus: Corpus, selection: Selection) -> pd.DataFrame:
    """Each selected newspaper's years, with the text `expected` of them and how much of that is `missing`.

    `member` is the newspaper itself, also where its group stands in its place.
    """
    members, selection = by_member(corpus, selection)
    years = members.within(_expected(members), selection)
    years = years.assign(member=years["newspaper"])
    if grouping := selection.groups_of("newspaper"):
        years["group"] = grouping.of(years)
        if isinstance(corpus, MergedCorpus):
            years["newspaper"] = years["group"].map(corpus.codes).fillna(years["member"].astype("str"))
    return years


@lru_cache(maxsize=4)
def _expected(corpus: Corpus) -> pd.DataFrame:
    years = judged_years(corpus)
    amount = years[corpus.text_unit].astype(float) if corpus.text_unit in years else pd.Series(1.0, years.index)
    whole = years["expected"].mask(years["unit"] == UNITS.index("months"), _months_spanned(corpus))
    kept = (years["found"] / whole).fillna(1)
    # Where nothing is left to scale up, the title is taken to be of middling size.
    expected = (amount / kept.where(kept > 0)).fillna(amount.median())
    titles = corpus.newspapers.loc[years["newspaper"], ["country", "language"]].set_axis(years.index)
    # As categories, which every chart's grouping reads far faster than text.
    about = years[["newspaper", "year", "flag"]].join(titles).astype(dict.fromkeys(OF_PAGES, "category"))
    return about.assign(expected=expected, missing=expected * (1 - kept))


def _months_spanned(corpus: Corpus) -> int:
    """A corpus of a few months within one year lacks nothing outside them."""
    span = """SELECT if(min(year) = max(year) AND count(month) = count(*), max(month) - min(month) + 1, 12)
              FROM coverage"""
    return int(corpus.whole.sql(span).iat[0, 0])
