"""The links of one period or of several, and how they change from one to another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal
from analytics.corpus.selection import Years
from analytics.errors import SelectionError
from analytics.network.links import MIN_MENTIONS, linked_pairs
from analytics.wording import span

# Marxen 2023, Figure 5.13, as section 5.2.2 names them.
STUDY_PERIODS = ((1890, 1900), (1910, 1920), (1935, 1945), (1945, 1955), (1970, 1979), (1990, 2000))
STEPS = {"decade": 10, "year": 1}


@dataclass(frozen=True)
class Periods:
    """Both tables name a row's period by its label, such as 1935–1945."""

    years: dict[str, Years]
    links: pd.DataFrame
    digitised: pd.DataFrame
    min_mentions: int
    # The selection, from the first period's start to the last one's end.
    covering: Selection


def every(corpus: Corpus, selection: Selection, by: str) -> list[Years]:
    """The years or decades of a selection. A decade that the selection cuts is shorter."""
    if by not in STEPS:
        raise SelectionError(f"Networks follow each other by {' or '.join(STEPS)}; not by “{by}”.")
    step = STEPS[by]
    first, last = selection.years or (0, 9999)
    starts = range(max(first, corpus.years[0]) // step * step, min(last, corpus.years[1]) + 1, step)
    return [(max(start, first), min(start + step - 1, last)) for start in starts]


def links_by_period(
    corpus: Corpus, selection: Selection, periods: Sequence[Years], *, min_mentions: int = MIN_MENTIONS
) -> Periods:
    """The links of each period, and its digitised titles. Periods replace the selection's years, and may overlap."""
    years = {span(*period): period for period in periods}
    if not years:
        raise SelectionError(f"The corpus “{corpus.name}” runs from {corpus.years[0]} to {corpus.years[1]}.")
    selection = selection.but(years=(min(first for first, _ in periods), max(last for _, last in periods)))
    listed = ", ".join(f"({literal(label)}, {int(first)}, {int(last)})" for label, (first, last) in years.items())
    calendar = f"""(SELECT period, unnest(range(since, until + 1))::INTEGER AS year
                    FROM (VALUES {listed}) spans(period, since, until))"""
    links = linked_pairs(corpus, selection, min_mentions, calendar)
    digitised = corpus.query(
        f"SELECT DISTINCT period, newspaper FROM digitised JOIN {calendar} USING (year) ORDER BY ALL", selection
    )
    return Periods(years, links, digitised, min_mentions, selection)


def link_changes(
    corpus: Corpus,
    selection: Selection = EVERYTHING,
    *,
    before: Years,
    after: Years,
    min_mentions: int = MIN_MENTIONS,
) -> tuple[Periods, pd.DataFrame]:
    """Two periods, and each of their links as kept, lost or gained.

    `digitised_in_both` is false where the change is the archive's: the title is missing from one period.
    """
    if before == after:
        raise SelectionError("Choose two different periods.")
    periods = links_by_period(corpus, selection, (before, after), min_mentions=min_mentions)
    for period in periods.years:
        if not (periods.digitised["period"] == period).any():
            raise SelectionError(f"Nothing of this selection is digitised in {period}, so there is nothing to compare.")
    keys = ["newspaper", "title", "agency"]
    earlier, later = (
        periods.links.loc[periods.links["period"] == label, [*keys, "mentions", "per_million_words"]].astype(
            {"mentions": "Int64"}
        )
        for label in periods.years
    )
    table = earlier.merge(later, how="outer", on=keys, suffixes=("_before", "_after"))
    changes = np.select([table["mentions_after"].isna(), table["mentions_before"].isna()], ["lost", "gained"], "kept")
    table.insert(len(keys), "change", changes)
    present = periods.digitised["newspaper"]
    table["digitised_in_both"] = table["newspaper"].isin(present[present.duplicated()])
    return periods, table
