"""Counts and coverage by day. They are not stored, but read from the dated mentions and articles."""

from analytics.corpus.schema import counted_language

_DAY = "year, month, day"
ARTICLES_ARE_ALL_THE_TEXT = "SELECT ((SELECT sum(words) FROM articles) = (SELECT sum(words) FROM coverage)) IS TRUE"


def by_day(has_coverage: bool, from_articles: bool) -> dict[str, str]:
    """SQL for tables like those by month. Unless `from_articles`, a day has no words or issues, and so no rate."""
    counts = f"""
        SELECT newspaper, y.country, language, {_DAY}, agency, named, plausible,
               {from_articles} AS has_words, {from_articles} AS has_issues, mentions
        FROM (SELECT newspaper, {counted_language(has_coverage, "m")} AS language, {_DAY}, agency, count(*) AS mentions
              FROM mentions m JOIN newspapers n USING (newspaper) WHERE day IS NOT NULL GROUP BY ALL)
        JOIN (SELECT DISTINCT newspaper, country, year, agency, named, plausible FROM stored_counts_by_year) y
        USING (newspaper, year, agency)"""
    coverage = f"""
        SELECT DISTINCT newspaper, country, language, {_DAY}, NULL::BIGINT AS issues, NULL::BIGINT AS words
        FROM ({counts})"""
    if from_articles:
        coverage = f"""
            SELECT newspaper, country, n.language, {_DAY}, count(DISTINCT coalesce(edition, '')) AS issues,
                   sum(words) AS words
            FROM articles JOIN newspapers n USING (newspaper) WHERE day IS NOT NULL AND words > 0 GROUP BY ALL"""
    return {"counts_by_day": f"({counts})", "coverage_by_day": f"({coverage})"}
