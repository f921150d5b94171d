"""Decades, years, months, weeks and days as the periods of a table or chart."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.selection import Years
from analytics.wording import say, span
from analytics.wording.messages import written_date


@dataclass(frozen=True)
class TimeScale:
    """A period is a year, a decade's first year, a month as 1940-05, or the date of a day or of a week's Monday.

    The `years` may cut a decade short.
    """

    by: str
    years: Years = (0, 9999)

    @classmethod
    def of(cls, corpus: Corpus, selection: Selection, by: str) -> "TimeScale":
        first, last = selection.years or corpus.years
        return cls(by, (max(first, corpus.years[0]), min(last, corpus.years[1])))

    @property
    def length(self) -> int:
        return 10 if self.by == "decade" else 1

    @property
    def days(self) -> float:
        """Of one period, on an axis of dates; 0 on an axis of years."""
        return {"month": 30.4, "week": 7, "day": 1}.get(self.by, 0)

    def first_years(self, periods: pd.Series) -> np.ndarray:
        return (periods.str[:4] if self.days else periods).to_numpy(int).clip(self.years[0] * (self.by == "week"))

    def ends(self, period: int) -> Years:
        return max(period, self.years[0]), min(period + self.length - 1, self.years[1])

    def is_cut(self, period: Any) -> bool:
        return self.by == "decade" and self.ends(period) != (period, period + 9)

    def label(self, period: Any) -> str:
        if self.is_cut(period):
            return span(*self.ends(period))
        if self.by == "week" and isinstance(period, str):
            return say("period.week", monday=period)
        return say("period.decade", year=period) if self.by == "decade" else written_date(period)

    def middle(self, period: Any) -> Any:
        if self.by in ("week", "day"):
            return (pd.Timestamp(period) + pd.Timedelta(days=self.days / 2)).isoformat()
        return f"{period}-15" if self.by == "month" else sum(self.ends(period)) / 2 if self.by == "decade" else period

    def every(self, periods: pd.Index | pd.Series) -> list[Any]:
        """All periods from the first to the last, so that a missing one shows as a gap."""
        if self.by == "month":
            return pd.period_range(periods.min(), periods.max(), freq="M").strftime("%Y-%m").tolist()
        if self.days:
            return pd.date_range(periods.min(), periods.max(), freq=f"{self.days}D").strftime("%Y-%m-%d").tolist()
        return list(range(periods.min(), periods.max() + 1, self.length))


def halves(corpus: Corpus, selection: Selection) -> tuple[Years, Years]:
    """Two periods to compare at first: the halves of the selected years, or the middle decade and the one before."""
    if selection.years and selection.years[0] < selection.years[1]:
        first, last = selection.years
        return (first, (first + last) // 2), ((first + last) // 2 + 1, last)
    if selection.years:
        return (selection.years[0] - 1,) * 2, selection.years
    # The middle by mentions, since a corpus may begin with a century of near silence.
    yearly = corpus.query(
        "SELECT year, sum(mentions) AS n FROM selected GROUP BY ALL ORDER BY year", selection, pooled=True
    )
    passed = yearly["year"][yearly["n"].cumsum() >= yearly["n"].sum() / 2]
    middle = int(passed.iloc[0]) if len(passed) else corpus.years[1]
    step = 10 if middle // 10 * 10 > corpus.years[0] else 1
    start = max(middle // step * step, corpus.years[0] + 1)
    return (start - step, start - 1), (start, start + step - 1)


YEARS, DECADES, MONTHS = TimeScale("year"), TimeScale("decade"), TimeScale("month")
