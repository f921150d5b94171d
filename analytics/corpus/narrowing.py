"""A corpus with only some of its dispatches. It is counted afresh, so that every analysis follows.

Its words are theirs, and its articles those that hold one. Its issues stay, as do the numbers of its articles and
dispatches. A dispatch's words are reckoned from its part of its article's characters.
"""

import pandas as pd

from analytics.corpus.database import literal
from analytics.corpus.reading import Corpus, parquet_rows
from analytics.corpus.recounting import counted_tables, in_schema, recounted_part
from analytics.corpus.schema import arrow_schema
from analytics.names import UNNAMED

# SQL for a dispatch's words, among its article's other dispatches.
WORDS = 'words * ("end" - "start")::DOUBLE / max("end") OVER (PARTITION BY article_key)'
_CHOSEN = """chosen_spans AS (
    SELECT article_key, "start" AS opens, "end" AS closes FROM listed_dispatches SEMI JOIN chosen USING (dispatch))"""
_IN_CHOSEN = 'c.article_key = m.article_key AND m."start" >= opens AND m."start" < closes'


def with_only(corpus: Corpus, dispatches: pd.DataFrame) -> Corpus:
    """Whatever is no dispatch goes too, such as imported mentions. The table has the column `dispatch`."""
    return _narrowed(corpus, dispatches, keep=True)


def without_adverts(corpus: Corpus, dispatches: pd.DataFrame) -> Corpus:
    """These dispatches go, and whatever the source marked as an advertisement. All else stays."""
    return _narrowed(corpus, dispatches, keep=False)


def _narrowed(corpus: Corpus, dispatches: pd.DataFrame, keep: bool) -> Corpus:
    _list_dispatches(corpus)
    given, queries = {"chosen": dispatches[["dispatch"]]}, counted_tables(corpus)
    parts = f"""
        SELECT article_key, round(sum(part) FILTER (picked))::INTEGER AS part, bool_and(picked) AS entire
        FROM (SELECT article_key, {WORDS} AS part, dispatch IN (FROM chosen) AS picked
              FROM listed_dispatches JOIN (SELECT article_key, words FROM articles) USING (article_key))
        GROUP BY ALL HAVING bool_or(picked)"""
    words = "coalesce(part, 0)" if keep else "if(kind = 'advertisement', 0, words - coalesce(part, 0))"
    counts = "part IS NOT NULL" if keep else "entire IS NOT TRUE"
    given["recount"] = corpus.sql(
        f"""SELECT article_key, newspaper, year, month, {words} AS kept_words, words AS all_words,
                   (kind = 'article' AND {counts})::INTEGER AS kept_items, (kind = 'article')::INTEGER AS all_items
            FROM articles LEFT JOIN ({parts}) USING (article_key)""",
        given,
    )
    changes = "sum(kept_items) AS items, sum(kept_words) AS words"
    if keep:
        # Counts of nothing keep every title and year in the corpus, even if no dispatch is.
        queries["counts"] = f"""
            SELECT newspaper, language, year, 0 AS mentions,
                   (SELECT coalesce(min(agency), {literal(min(UNNAMED))}) FROM agencies) AS agency
            FROM coverage_by_year"""
        queries["coverage"] = f"SELECT newspaper, year, month, issues FROM ({queries['coverage']})"
    else:
        changes = "sum(kept_items - all_items) AS items, sum(kept_words - all_words) AS words"
    if keep or corpus.has_coverage:
        queries["coverage"] += f" UNION ALL BY NAME SELECT newspaper, year, month, {changes} FROM recount GROUP BY ALL"
    if corpus.has_mentions:
        queries["mentions"] = f"""
            WITH {_CHOSEN}
            FROM ({queries["mentions"]}) m {"SEMI" if keep else "ANTI"} JOIN chosen_spans c ON {_IN_CHOSEN}"""
    tables = {name: in_schema(corpus.sql(query, given), arrow_schema(name)) for name, query in queries.items()}
    narrowed = recounted_part(corpus, tables)
    _hide_others(narrowed, given, keep)
    narrowed.whole = corpus.whole
    return narrowed


def _list_dispatches(corpus: Corpus) -> None:
    """The tables `listed_articles` and `listed_dispatches` are made on first use."""
    corpus.query("FROM selected_dispatches LIMIT 0", also="selected_dispatches")


def _hide_others(narrowed: Corpus, given: dict[str, pd.DataFrame], keep: bool) -> None:
    """They are numbered first, since the search index and the stories know them by number."""
    _list_dispatches(narrowed)
    narrowed.sql(
        f"""DELETE FROM listed_dispatches WHERE dispatch {"NOT" * keep} IN (FROM chosen);
            DELETE FROM listed_articles WHERE article_key IN (SELECT article_key FROM recount WHERE kept_items = 0);
            CREATE TABLE kept_words AS SELECT article_key, kept_words FROM recount;
            CREATE OR REPLACE VIEW articles AS SELECT a.* REPLACE (kept_words AS words)
            FROM {parquet_rows(narrowed.original.folder, "articles")} a JOIN kept_words USING (article_key)""",
        given,
    )
