"""Put the journal's parts together: each article once, its mentions, and the coverage."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from analytics.corpus.database import connect, literal
from analytics.names import fold, usual_spellings

OUT_COLUMNS = ("article_id", "newspaper", "date", "agency", "surface", "start", "end", "confidence")
_PLACED = "year IS NOT NULL AND newspaper IS NOT NULL"
_READ = "kind = 'article' AND words > 0"


class Results:
    """`parts` gives the file of each task, in the order of the input, which decides which of two copies is kept."""

    def __init__(self, parts: Mapping[str, Path], scratch: Path) -> None:
        self._scratch = scratch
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
                FROM rows r JOIN kept USING (place) LEFT JOIN spellings ON written = r.newspaper;
            CREATE VIEW mentions AS
                SELECT place, article_id, newspaper, language, year, month, day, unnest(credits, recursive := true)
                FROM articles"""
        )

    def totals(self) -> dict[str, Any]:
        articles, words, mentions, withheld, advertisements, empty, repeated, *unplaced = self.db.execute(
            f"""SELECT count(*) FILTER ({_READ}), coalesce(sum(words), 0), coalesce(sum(len(credits)), 0),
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
        """An issue is a day and an edition, however many files it came in. Without days, issues are unknown."""
        return self.db.sql(
            f"""SELECT newspaper, year, month,
                       CASE WHEN bool_and(day IS NOT NULL) THEN count(*) FILTER (words > 0) END AS issues,
                       sum(items)::BIGINT AS items, sum(words)::BIGINT AS words, sum(withheld)::BIGINT AS withheld
                FROM (SELECT newspaper, year, month, day, edition, count(*) FILTER ({_READ}) AS items,
                             sum(words) AS words, count(*) FILTER (kind = 'withheld') AS withheld
                      FROM articles WHERE {_PLACED} AND (words > 0 OR kind = 'withheld') GROUP BY ALL)
                GROUP BY newspaper, year, month"""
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

    def mentions_file(self) -> Path:
        """For a corpus, where two articles of one newspaper and year must not share an id."""
        path = self._scratch / "mentions.parquet"
        self.db.execute(
            f"""COPY (WITH numbered AS (
                          SELECT place, row_number() OVER (PARTITION BY newspaper, year, article_id ORDER BY place) AS n
                          FROM articles WHERE {_PLACED} AND len(credits) > 0)
                      SELECT * EXCLUDE (place, n)
                               REPLACE (if(n = 1, article_id, article_id || ' (' || n || ')') AS article_id)
                      FROM mentions JOIN numbered USING (place) ORDER BY place, start)
                TO {literal(path)} (FORMAT parquet)"""
        )
        return path

    def listed(self) -> Iterator[pd.DataFrame]:
        """The mentions in the order of the input, some at a time; at least one table, which may be empty."""
        columns = ", ".join(f'"{column}"' for column in OUT_COLUMNS)
        batches = self.db.sql(
            f"""SELECT {columns} FROM (
                    SELECT *, concat_ws('-', year, lpad(month::VARCHAR, 2, '0'), lpad(day::VARCHAR, 2, '0')) AS date
                    FROM mentions)
                ORDER BY place, start, agency"""
        ).to_arrow_reader(100_000)
        yield next(iter(batches), batches.schema.empty_table()).to_pandas()
        yield from (batch.to_pandas() for batch in batches)
