"""Facts that ship with Wire Atlas: the study's published numbers, and historical events."""

from functools import cache

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.description import STUDY_CREDIT as STUDY_CREDIT
from analytics.errors import SelectionError
from analytics.paths import DATA

# The study's own check of its detection: see data/published/precision_sample.csv.
WEAK_BEFORE = 1900


def is_the_study(corpus: Corpus) -> bool:
    """Whether the published figures describe this corpus, whatever it has been named."""
    return corpus.description.credit == STUDY_CREDIT


@cache
def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(DATA / f"{name}.csv")


def published(name: str) -> pd.DataFrame:
    """A table of data/published. `basis` says whether a value was printed or read from a chart."""
    return _read(f"published/{name}").copy(deep=False)


def published_article_share(years: tuple[int, int] | None = None) -> pd.DataFrame:
    """The share of all impresso articles that credit an agency (the study's Figures 5.1 and 5.6)."""
    table = published("corpus_articles_yearly")
    table.insert(1, "share", (table.pop("share_percent") / 100).round(6))
    table.insert(2, "share_basis", table.pop("share_percent_basis"))
    table.insert(3, "share_error", (table.pop("share_percent_error") / 100).round(6))
    within = table[table["year"].between(*years)].reset_index(drop=True) if years else table
    if within.empty:
        raise SelectionError(f"The published series runs from {table['year'].min()} to {table['year'].max()}.")
    return within


def events(countries: tuple[str, ...] | None = None) -> pd.DataFrame:
    """Dated events with their sources: the international ones, and those of the given countries."""
    table = _read("events").astype({"month": "Int64", "day": "Int64"})
    return table if countries is None else table[table["country"].isna() | table["country"].isin(countries)]
