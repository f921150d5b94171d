"""Put the journal's parts together: each article once, its annotations, and the coverage."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from analytics.corpus.database import connect, literal
from analytics.names import fold, usual_spellings

OUT_COLUMNS = ("article_id", "newspaper", "date", "agency", "surface", "start", "end", "confidence")
_PLACED = "year IS NOT NULL AND newspaper IS NOT NULL"
_ABOUT = "newspaper, language, year, month, day, article_id, lower(lpad(hex(identity), 16, '0')) AS article_key"
_READ = "kind = 'article' AND words > 0"
# A text may be a whole page.
_TEXTS_AT_ONCE = 256


def _annotations(table: str) -> str:
    return f"SELECT {_ABOUT}, unnest(found_{table}, max_depth := 2), source_file, place FROM articles"


class Results:
    """`parts` gives the file of each task, in the order of the input, which decides which of two copies is kept."""

    def __init__(self, parts: Mapping[str, Path], scratch: Path) -> None:
        self.db = connect(memory_limit="1200MB", temp_directory=str(scratch / "spill"), preserve_insertion_order=False)
        paths = list(map(str, parts.values()))
        self.db.register("tasks", pa.table({"task": list(parts), "part": paths, "turn": range(len(parts))}))
        self.db.execute(
            f"""CREATE VIEW rows AS
                SELECT r.* EXCLUDE (task, part, position), (turn::BIGINT << 32) + position AS place
                FROM read_parquet([{", ".join(map(literal, dict.fromkeys(paths)))}], filename = 'part',
                                  hive_partitioning = false) r
                JOIN tasks t ON t.task = r.task AND parse_filename(t.part) = parse_filename(r.part);
            -- Of two copies, one with text wins over one without.
            CREATE TABLE kept AS
                SELECT coalesce(min(place) FILTER (words > 0), min(place)) AS place, count(*) - 1 AS repeats
                FROM rows GROUP BY identity"""
        )
        uses = dict(self.db.execute("SELECT newspaper, count(*) FROM rows WHERE newspaper != '' GROUP BY 1").fetchall())
        usual = usual_spellings(uses)
        spellings = {"written": list(uses), "usual": [usual[fold(written)] for written in uses]}
        self.db.register("spellings", pa.table(spellings, pa.schema(dict.fromkeys(spellings, pa.string()))))
        self.db.execute(
            """CREATE VIEW articles AS
                SELECT r.* REPLACE (usual AS newspaper), repeats
                FROM rows r JOIN kept USING (place) LEFT JOIN spellings ON written = r.newspaper"""
        )

    def has_text(self) -> bool:
        return bool(self.db.execute("SELECT 1 FROM rows WHERE words > 0 OR kind = 'withheld' LIMIT 1").fetchall())

    def totals(self) -> dict[str, Any]:
        articles, words, mentions, withheld, advertisements, empty, repeated, *unplaced = self.db.execute(
            f"""SELECT count(*) FILTER ({_READ}), coalesce(sum(words), 0), coalesce(sum(len(found_mentions)), 0),
                       count(*) FILTER (kind = 'withheld'), count(*) FILTER (kind = 'advertisement'),
                       count(*) FILTER (kind = 'article' AND words = 0), coalesce(sum(repeats), 0),
                       count(*) FILTER ({_READ} AND year IS NULL),
                       arg_min(article_id, place) FILTER ({_READ} AND year IS NULL),
                       count(*) FILTER ({_READ} AND newspaper IS NULL),
                       arg_min(article_id, place) FILTER ({_READ} AND newspaper IS NULL)
                FROM articles"""
        ).fetchall()[0]
        return {
            "articles": articles, "words": words, "mentions": mentions, "withheld": withheld, "empty": empty,
            "advertisements": advertisements, "repeated": repeated,
            "undated": tuple(unplaced[:2]), "unnamed": tuple(unplaced[2:]),
        }  # fmt: skip

    def coverage(self) -> pd.DataFrame:
        """An issue is a day and an edition, and is counted for the first of its files. Without days, it is unknown."""
        return self.db.sql(
            f"""WITH parts AS (
                    SELECT newspaper, year, month, day, edition, source_file, count(*) FILTER ({_READ}) AS items,
                           sum(words) AS words, count(*) FILTER (kind = 'withheld') AS withheld
                    FROM articles WHERE {_PLACED} AND (words > 0 OR kind = 'withheld') GROUP BY ALL)
                SELECT newspaper, year, month, source_file,
                       CASE WHEN bool_and(has_days) THEN count(*) FILTER (words > 0 AND turn = 1) END AS issues,
                       sum(items)::BIGINT AS items, sum(words)::BIGINT AS words, sum(withheld)::BIGINT AS withheld
                FROM (SELECT *, bool_and(day IS NOT NULL) OVER (PARTITION BY newspaper, year, month) AS has_days,
                             row_number() OVER (PARTITION BY newspaper, year, month, day, edition
                                                ORDER BY words = 0, source_file) AS turn
                      FROM parts)
                GROUP BY newspaper, year, month, source_file"""
        ).df()

    def newspapers(self) -> pd.DataFrame:
        """Each newspaper's title, country and language: those that most of its words have."""
        commonest = (
            f"""(SELECT first({column} ORDER BY words DESC, {column})
                 FROM (SELECT {column}, sum(words) AS words FROM said s
                       WHERE s.newspaper = n.newspaper AND {column} IS NOT NULL GROUP BY ALL)) AS {column}"""
            for column in ("title", "country", "language")
        )
        return self.db.sql(
            f"""WITH said AS MATERIALIZED (
                    SELECT newspaper, title, country, language, sum(words) AS words FROM articles GROUP BY ALL)
                SELECT newspaper, {", ".join(commonest)}
                FROM (SELECT DISTINCT newspaper FROM said WHERE newspaper IS NOT NULL) n ORDER BY newspaper"""
        ).df()

    def articles(self) -> pa.RecordBatchReader:
        return self._stream(
            f"SELECT {_ABOUT}, edition, kind, words, text, source_file FROM articles WHERE {_PLACED} AND words > 0",
            _TEXTS_AT_ONCE,
        )

    def annotations(self, table: str) -> pa.RecordBatchReader:
        return self._stream(
            f"SELECT * EXCLUDE (place) FROM ({_annotations(table)}) WHERE {_PLACED} ORDER BY place", 100_000
        )

    def _stream(self, query: str, rows: int) -> pa.RecordBatchReader:
        """The query runs when its first rows are asked for, since the database serves one at a time."""

        def batches() -> Iterator[pa.RecordBatch]:
            yield from self.db.sql(query).to_arrow_reader(rows)

        return pa.RecordBatchReader.from_batches(self.db.sql(query).limit(0).to_arrow_table().schema, batches())

    def listed(self) -> Iterator[pd.DataFrame]:
        """The mentions in the order of the input, some at a time; at least one table, which may be empty."""
        columns = ", ".join(f'"{column}"' for column in OUT_COLUMNS)
        batches = self.db.sql(
            f"""SELECT {columns} FROM (
                    SELECT *, concat_ws('-', year, lpad(month::VARCHAR, 2, '0'), lpad(day::VARCHAR, 2, '0')) AS date
                    FROM ({_annotations("mentions")}))
                ORDER BY place, start, agency"""
        ).to_arrow_reader(100_000)
        yield next(iter(batches), batches.schema.empty_table()).to_pandas()
        yield from (batch.to_pandas() for batch in batches)
