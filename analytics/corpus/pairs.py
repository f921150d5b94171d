"""Counts as one row per newspaper, year and agency, which thresholds are applied to."""

from functools import lru_cache

from analytics.corpus.reading import Corpus


def once_each(corpus: Corpus, counts: str) -> str:
    """SQL for these counts with one row per newspaper, year and agency. Most corpora need no slow grouping for it."""
    if _is_undivided(corpus):
        return counts
    return f"(SELECT newspaper, year, agency, plausible, sum(mentions) AS mentions FROM {counts} GROUP BY ALL)"


@lru_cache(maxsize=4)
def _is_undivided(corpus: Corpus) -> bool:
    """Whether no newspaper's year is split by language, or by months with and without coverage."""
    parts = "SELECT DISTINCT newspaper, year, language, has_words, has_issues FROM counts_by_year"
    return bool(corpus.sql(f"SELECT count(*) = count(DISTINCT (newspaper, year)) FROM ({parts})").iat[0, 0])
