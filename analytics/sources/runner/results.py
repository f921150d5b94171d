"""Put the journal's parts together: each article once, its annotations, and the coverage."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from analytics.corpus.database import connect, literal, stream
from analytics.corpus.namings import SPELLING, Naming
from analytics.names import fold, usual_spellings

OUT_COLUMNS = ("article_id", "newspaper", "date", "agency", "surface", "start", "end", "confidence")
_PLACED = "year IS NOT NULL AND newspaper IS NOT NULL"
_ABOUT = "newspaper, language, year, month, day, article_id, lower(lpad(hex(identity), 16, '0')) AS article_key"
_READ = "kind = 'article' AND words > 0"
# A text may be a whole page.
_TEXTS_AT_ONCE = 256


def _annotations(table: str, rows: str) -> str:
    return f"SELECT {_ABOUT}, unnest(found_{table}, max_depth := 2), source_file, arrival FROM {rows}"


class Results:
    """`parts` gives the file of each task, in the order of the input, which decides which of two copies is kept."""

    def __init__(self, parts: Mapping[str, Path], scratch: Path) -> None:
        self.db = connect(memory_limit="1200MB", temp_directory=str(scratch / "spill"), preserve_insertion_order=False)
        paths = list(map(str, parts.values()))
        self.db.register("tasks", pa.table({"task": list(parts), "part": paths, "turn": range(len(parts))}))
        self.db.execute(
            f"""CREATE VIEW rows AS
                SELECT r.* EXCLUDE (task, part, position), (turn::BIGINT << 32) + position AS arrival
                FROM read_parquet([{", ".join(map(literal, dict.fromkeys(paths)))}], filename = 'part',
                                  hive_partitioning = false) r
                JOIN tasks t ON t.task = r.task AND parse_filename(t.part) = parse_filename(r.part);
            -- Of two copies, one with text wins over one without.
            CREATE TABLE kept AS
                SELECT coalesce(min(arrival) FILTER (words > 0), min(arrival)) AS arrival, count(*) - 1 AS repeats
                FROM rows GROUP BY identity;
            -- A corpus takes each file's copy, so that it keeps the article when one of the files is removed.
            CREATE VIEW copies AS FROM rows SEMI JOIN (
                SELECT coalesce(min(arrival) FILTER (words > 0), min(arrival)) AS arrival
                FROM rows WHERE {_PLACED} GROUP BY identity, source_file) USING (arrival)
                WHERE words > 0 OR kind = 'withheld'"""
        )
        uses = dict(self.db.execute("SELECT newspaper, count(*) FROM rows WHERE newspaper != '' GROUP BY 1").fetchall())
        usual = usual_spellings(uses)
        spellings = {"written": list(uses), "usual": [usual[fold(written)] for written in uses]}
        self.db.register("spellings", pa.table(spellings, pa.schema(dict.fromkeys(spellings, pa.string()))))
        self.db.execute(
            """CREATE VIEW articles AS
                SELECT r.* REPLACE (usual AS newspaper), repeats
                FROM rows r JOIN kept USING (arrival) LEFT JOIN spellings ON written = r.newspaper"""
        )

    def has_text(self) -> bool:
        return bool(self.db.execute("SELECT 1 FROM rows WHERE words > 0 OR kind = 'withheld' LIMIT 1").fetchall())

    def totals(self, *, placed_only: bool) -> dict[str, Any]:
        counted = _PLACED if placed_only else "true"
        articles, words, mentions, withheld, advertisements, empty, repeated, *unplaced = self.db.execute(
            f"""SELECT count(*) FILTER ({_READ} AND {counted}), coalesce(sum(words) FILTER ({counted}), 0),
                       coalesce(sum(len(found_mentions)) FILTER ({counted}), 0),
                       count(*) FILTER (kind = 'withheld'), count(*) FILTER (kind = 'advertisement'),
                       count(*) FILTER (kind = 'article' AND words = 0), coalesce(sum(repeats), 0),
                       count(*) FILTER ({_READ} AND year IS NULL),
                       arg_min(article_id, arrival) FILTER ({_READ} AND year IS NULL),
                       count(*) FILTER ({_READ} AND newspaper IS NULL),
                       arg_min(article_id, arrival) FILTER ({_READ} AND newspaper IS NULL)
                FROM articles"""
        ).fetchall()[0]
        return {
            "articles": articles, "words": words, "mentions": mentions, "withheld": withheld, "empty": empty,
            "advertisements": advertisements, "repeated": repeated,
            "undated": tuple(unplaced[:2]), "unnamed": tuple(unplaced[2:]),
        }  # fmt: skip

    def placed_files(self) -> set[str]:
        """The files that give a corpus something."""
        return {name for (name,) in self.db.execute("SELECT DISTINCT source_file FROM copies").fetchall()}

    def namings(self, *, placed_only: bool) -> list[Naming]:
        """Each file's spellings of its newspapers, and how many of its words have which title, country and language."""
        said = [(SPELLING, "newspaper", "count(*)"), *((c, c, "sum(words)") for c in ("title", "country", "language"))]
        queries = (
            f"""SELECT source_file, 'newspaper', newspaper, '{field}', {column}, {uses}::BIGINT FROM rows
                WHERE {_PLACED if placed_only else "newspaper IS NOT NULL"} AND {column} IS NOT NULL GROUP BY ALL"""
            for field, column, uses in said
        )
        return [Naming(*row) for query in queries for row in self.db.execute(query).fetchall()]

    def articles(self) -> pa.RecordBatchReader:
        """With the withheld ones, which have no words."""
        return stream(self.db, f"SELECT {_ABOUT}, edition, kind, words, text, source_file FROM copies", _TEXTS_AT_ONCE)

    def annotations(self, table: str) -> pa.RecordBatchReader:
        return stream(self.db, f"SELECT * EXCLUDE (arrival) FROM ({_annotations(table, 'copies')})", 100_000)

    def listed(self) -> Iterator[pd.DataFrame]:
        """The mentions in the order of the input, some at a time; at least one table, which may be empty."""
        columns = ", ".join(f'"{column}"' for column in OUT_COLUMNS)
        batches = self.db.sql(
            f"""SELECT {columns} FROM (
                    SELECT *, concat_ws('-', year, lpad(month::VARCHAR, 2, '0'), lpad(day::VARCHAR, 2, '0')) AS date
                    FROM ({_annotations("mentions", "articles")}))
                ORDER BY arrival, start, agency"""
        ).to_arrow_reader(100_000)
        yield next(iter(batches), batches.schema.empty_table()).to_pandas()
        yield from (batch.to_pandas() for batch in batches)
