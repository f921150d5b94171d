"""What two files both hold counts once. The other copy is set aside, to count again if the first file goes."""

from collections.abc import Mapping

import duckdb
import pyarrow as pa

from analytics.corpus.schema import ASIDE
from analytics.corpus.table_writer import Table

# An importer marks with this column the mentions that it knows to be another file's too. They are kept as `COPIES`.
IS_COPY, COPIES = "is_copy", f"{ASIDE}copies"
_MENTION = ("newspaper", "year", "month", "day", "agency", "article_id", "article_key", "start", '"end"')
_SAME_MENTION = " AND ".join(f"c.{column} IS NOT DISTINCT FROM m.{column}" for column in _MENTION)

# The same for two copies of an article's rows, or of a mention that says where it stands.
_MARKS = {
    "mentions": """CASE WHEN article_key IS NOT NULL THEN hash(article_key)
                        WHEN article_id IS NOT NULL AND start IS NOT NULL
                        THEN hash(concat_ws('|', newspaper, year, month, day, agency, article_id, start, "end")) END""",
}
_OF_ARTICLE = "CASE WHEN article_key IS NOT NULL THEN hash(article_key) END"


def has_copies(tables: Mapping[str, Table]) -> bool:
    mentions = tables.get("mentions")
    return isinstance(mentions, pa.RecordBatchReader) and IS_COPY in mentions.schema.names


def stand_ins(copies: str, mentions: str) -> str:
    """A query for the copies that count, since their original has gone: those of the first file by name."""
    return f"""FROM {copies} c ANTI JOIN {mentions} m ON {_SAME_MENTION}
               QUALIFY rank() OVER (PARTITION BY {", ".join(_MENTION)} ORDER BY source_file) = 1"""


def waiting_copies(copies: str, mentions: str) -> str:
    """A query for the copies of mentions that another file still holds."""
    return f"""SELECT * EXCLUDE (is_new) FROM {copies} c
               SEMI JOIN {mentions} m ON {_SAME_MENTION} AND c.source_file IS DISTINCT FROM m.source_file"""


def find_repeats(db: duckdb.DuckDBPyConnection, articles: str, mentions: str) -> None:
    """Of two copies, one with text wins over one without, and then the one whose file comes first by name."""
    db.execute(
        f"""CREATE OR REPLACE TABLE repeats AS
            WITH copies AS (
                SELECT {_OF_ARTICLE} AS mark, source_file, words = 0 AS blank FROM {articles}
                UNION ALL SELECT {_MARKS["mentions"]}, source_file, false FROM {mentions} WHERE article_key IS NULL)
            SELECT DISTINCT mark, source_file AS copy FROM copies
            WHERE mark IN (SELECT mark FROM copies GROUP BY mark HAVING count(*) > 1)
            QUALIFY rank() OVER (PARTITION BY mark ORDER BY blank, source_file NULLS FIRST) > 1"""
    )


def is_repeat(table: str) -> str:
    """SQL for a row of this table, once `find_repeats` has run."""
    return f"EXISTS (FROM repeats WHERE mark = {_MARKS.get(table, _OF_ARTICLE)} AND copy = source_file)"


def coverage_of(articles: str) -> str:
    """An issue is a day and an edition, and is counted for the first of its files. Without days, it is unknown."""
    return f"""
        SELECT newspaper, year, month, source_file,
               CASE WHEN bool_and(has_days) THEN count(*) FILTER (words > 0 AND turn = 1) END AS issues,
               sum(items)::BIGINT AS items, sum(words)::BIGINT AS words, sum(withheld)::BIGINT AS withheld
        FROM (SELECT *, bool_and(day IS NOT NULL) OVER (PARTITION BY newspaper, year, month) AS has_days,
                     row_number() OVER (PARTITION BY newspaper, year, month, day, edition
                                        ORDER BY words = 0, source_file) AS turn
              FROM (SELECT newspaper, year, month, day, edition, source_file,
                           count(*) FILTER (kind = 'article') AS items, sum(words) AS words,
                           count(*) FILTER (kind = 'withheld') AS withheld
                    FROM {articles} GROUP BY ALL))
        GROUP BY newspaper, year, month, source_file"""
