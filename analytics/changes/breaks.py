"""When did a newspaper's rate of crediting jump or fall for good?"""

from functools import lru_cache

import numpy as np
import pandas as pd

from analytics.cautions.column import doubts, with_cautions
from analytics.cautions.flags import near_flag
from analytics.changes.steps import find_steps, first_changed, medians
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.network.links import MIN_MENTIONS
from analytics.wording import say

SMALLEST_FACTOR = 2.5
_UNITS = ("per_million_words", "per_issue", "per_year")


def breaks(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Lasting jumps and falls in each newspaper's rate of plausible mentions, the largest first.

    `before` and `after` are median rates in `unit`, and `size` is the factor between them. A break is
    `suspect` if it lies within a year of a coverage flag. `alongside` counts the corpus's other titles
    that moved the same way within a year. The rate is of all agencies, whichever are selected.
    """
    table = corpus.within(_all_breaks(corpus), selection)
    table["unit"] = pd.array([say(f"unit.{unit}") for unit in _UNITS], dtype="str").take(table["unit"])
    return with_cautions(table, doubts(corpus, table))


@lru_cache(maxsize=4)
def _all_breaks(corpus: Corpus) -> pd.DataFrame:
    rates = _rates(corpus)
    year, mentions, exposure = (rates[name].to_numpy() for name in ("year", "mentions", "exposure"))
    # Half a mention keeps a silent year's logarithm finite.
    level = np.log((mentions + 0.5) / exposure)
    steps = find_steps(pd.factorize(rates["newspaper"])[0], year, level, np.log(SMALLEST_FACTOR), ramps=False)
    row, first, end, before, after = (steps[name].to_numpy() for name in ("row", "first", "end", "before", "after"))
    # On both sides there must be text enough for the higher rate to mean regular crediting.
    least = np.minimum(medians(exposure, first, row), medians(exposure, row, end))
    # Half the step must remain as detected, or it is mostly our own cut-off of implausible mentions.
    detected = np.log((rates["detected"].to_numpy() + 0.5) / exposure)
    remains = (medians(detected, row, end) - medians(detected, first, row)) / (after - before) >= 0.5
    table = pd.DataFrame(
        {
            "newspaper": rates["newspaper"].array.take(row),
            "year": year[first_changed(np.exp(level), row, np.exp(before), np.exp(after))],
            "before": medians(mentions / exposure, first, row).round(3),
            "after": medians(mentions / exposure, row, end).round(3),
            "unit": rates["unit"].array.take(row),
            "size": np.exp(np.abs(after - before)).round(2),
        }
    )[remains & (least * np.exp(np.maximum(before, after)) >= MIN_MENTIONS)]
    table = table.assign(suspect=near_flag(corpus, table), alongside=_alongside(table))
    return corpus.titled(table.sort_values("size", ascending=False, kind="stable"))


def _rates(corpus: Corpus) -> pd.DataFrame:
    """Each title's mentions per year, against the best denominator that it has in most years."""
    return corpus.query(
        """WITH pages AS (
                SELECT newspaper, year, max(words) AS words, max(issues) AS issues FROM digitised GROUP BY ALL),
            units AS (
                SELECT newspaper, CASE WHEN count(words) * 2 >= count(*) THEN 1
                                       WHEN count(issues) * 2 >= count(*) THEN 2 ELSE 3 END AS best
                FROM pages GROUP BY newspaper),
            counted AS (
                SELECT newspaper, year, sum(mentions) FILTER (plausible) AS mentions, sum(mentions) AS detected
                FROM all_agencies JOIN units USING (newspaper)
                WHERE CASE best WHEN 1 THEN has_words WHEN 2 THEN has_issues ELSE true END GROUP BY ALL)
            SELECT newspaper, year, coalesce(mentions, 0)::BIGINT AS mentions,
                   coalesce(detected, 0)::BIGINT AS detected, best - 1 AS unit,
                   (CASE best WHEN 1 THEN words / 1e6 WHEN 2 THEN issues ELSE 1 END)::DOUBLE AS exposure
            FROM pages JOIN units USING (newspaper) LEFT JOIN counted USING (newspaper, year)
            WHERE exposure > 0 ORDER BY newspaper, year""",
        Selection(keep_implausible=True),
    )


def _alongside(table: pd.DataFrame) -> np.ndarray:
    rises, year = table["after"] > table["before"], table["year"]
    together = pd.DataFrame({"rises": rises, "year": year}).value_counts()
    nearby = [together.reindex(pd.MultiIndex.from_arrays([rises, year + lag]), fill_value=0) for lag in (-1, 0, 1)]
    return np.sum(nearby, axis=0, dtype=int) - 1
