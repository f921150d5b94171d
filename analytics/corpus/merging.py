"""Put stored rows and new ones together, as if all their files had been given at once."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pyarrow as pa

from analytics.corpus.database import literal, stream
from analytics.corpus.description import read_manifest
from analytics.corpus.namings import Naming, SettledNames, from_described, from_rows, read_namings
from analytics.corpus.overlaps import Overlaps
from analytics.corpus.repeats import (
    COPIES,
    IS_COPY,
    coverage_of,
    find_repeats,
    has_copies,
    is_repeat,
    stand_ins,
    waiting_copies,
)
from analytics.corpus.schema import ASIDE, COLUMNS, NAMINGS
from analytics.corpus.source_files import FileChange
from analytics.corpus.store import corpus_folder
from analytics.corpus.table_writer import Table, TableWriter
from analytics.corpus.writing import DISK_ERRORS, not_saved
from analytics.errors import CorpusError
from analytics.names import fold
from analytics.paths import home

_ROWS = ("mentions", "articles", "counts", "coverage")
# A text may be a whole page.
_TEXTS_AT_ONCE = 256


class Merge:
    """Each table passes through the views `old_` and `new_`, `all_` and `kept_`."""

    def __init__(self, scratch: Path, stored: Path | None, new: Mapping[str, Table]) -> None:
        self._writer = TableWriter(scratch)
        self.db = self._writer.db
        self._stored: dict[str, str] = {}
        annotations: tuple[str, ...] = ()
        if stored:
            manifest = read_manifest(stored)
            paths = {name: stored / manifest.tables_folder / f"{name}.parquet" for name in manifest.table_bytes}
            self._stored = {n: f"read_parquet({literal(path)}, hive_partitioning = false)" for n, path in paths.items()}
            annotations = manifest.annotations
        self._new = new
        self._tables = list(dict.fromkeys([*_ROWS, *annotations, *new]))
        self._has_copies = has_copies(new) or COPIES in self._stored

    def receive(self) -> None:
        for name in self._tables:
            if name == "mentions" and has_copies(self._new):
                self._writer.save_given("marked", self._new[name])
                self.db.execute(f"CREATE VIEW mentions AS SELECT * EXCLUDE ({IS_COPY}) FROM marked WHERE NOT {IS_COPY}")
            elif name in self._new:
                self._writer.save_given(name, self._new[name])
            elif name in COLUMNS:
                self._writer.receive(name, None)
            main = self._stored.get(f"{name}_by_source" if name in ("counts", "coverage") else name)
            old = [rows for rows in (main, self._stored.get(ASIDE + name)) if rows]
            new = name if name in self._new else f"(FROM {old[0] if old else f'given_{name}'} LIMIT 0)"
            self.db.execute(f"CREATE VIEW new_{name} AS FROM {new}")
            rows = " UNION ALL BY NAME ".join(f"FROM {part}" for part in old) or f"FROM {new} LIMIT 0"
            self.db.execute(f"CREATE VIEW old_{name} AS {rows}")
        none = "(FROM new_mentions LIMIT 0)"
        new = f"SELECT * EXCLUDE ({IS_COPY}) FROM marked WHERE {IS_COPY}" if has_copies(self._new) else none
        self.db.execute(f"CREATE VIEW new_{COPIES} AS {new}")
        self.db.execute(f"CREATE VIEW old_{COPIES} AS FROM {self._stored.get(COPIES, none)}")

    def names_in_rows(self, side: str) -> set[str | None]:
        query = " UNION ".join(f"SELECT source_file FROM {side}_{table}" for table in _ROWS)
        return {name for (name,) in self.db.execute(query).fetchall()}

    def namings_in_rows(self, side: str) -> list[Naming]:
        return from_rows(self.db, {table: f"{side}_{table}" for table in _ROWS})

    def stored_namings(self) -> list[Naming]:
        if NAMINGS in self._stored:
            return read_namings(self.db.sql(f"FROM {self._stored[NAMINGS]}").to_arrow_table())
        if not self._stored:
            return []
        languages = self.db.execute(
            f"""SELECT newspaper, first(language ORDER BY of_text DESC, amount DESC, language)
                FROM (SELECT newspaper, language, false AS of_text, sum(mentions) AS amount
                      FROM {self._stored["counts"]} GROUP BY ALL
                      UNION ALL SELECT newspaper, language, true, sum(words) FROM old_articles GROUP BY ALL)
                WHERE language IS NOT NULL GROUP BY newspaper"""
        ).fetchall()
        newspapers, agencies = (
            self.db.sql(f"FROM {self._stored[name]}").to_arrow_table() for name in ("newspapers", "agencies")
        )
        return [*self.namings_in_rows("old"), *from_described(newspapers, agencies, dict(languages))]

    def combine(self, change: FileChange, names: SettledNames) -> None:
        """Leave out the files that go and the copies, and give the rest their settled names."""
        going = [file.name for file in change.going] + [None] * change.takes_unnamed_rows
        self._hold("left_out", "file VARCHAR", [(False, name) for name in going] + [(True, n) for n in change.copies])
        for kind in ("newspaper", "agency"):
            self._hold(f"renamed_{kind}", "written VARCHAR, meant VARCHAR[]", names.renamed(kind))
        for table in (*self._tables, COPIES):
            rows = f"""(FROM (SELECT *, false AS is_new FROM old_{table}
                              UNION ALL BY NAME SELECT *, true AS is_new FROM new_{table})
                        ANTI JOIN left_out ON is_new = side AND source_file IS NOT DISTINCT FROM file)"""
            for kind in ("newspaper", "agency") if table in ("mentions", "counts", COPIES) else ("newspaper",):
                if names.renamed(kind):
                    rows = f"""(SELECT r.* REPLACE (unnest(coalesce(meant, [r.{kind}])) AS {kind})
                                FROM {rows} r LEFT JOIN renamed_{kind} n ON is_new = side AND r.{kind} = n.written)"""
            stage = "named" if table in ("articles", "coverage", "mentions") else "all"
            self.db.execute(f"CREATE VIEW {stage}_{table} AS FROM {rows}")
        copies = f"UNION ALL BY NAME ({stand_ins(f'all_{COPIES}', 'named_mentions')})" if self._has_copies else ""
        self.db.execute(f"CREATE VIEW all_mentions AS FROM named_mentions {copies}")
        self._separate_text_coverage()

    def _hold(self, name: str, columns: str, rows: Sequence[tuple[object, ...]]) -> None:
        self.db.execute(f"CREATE TABLE {name} (side BOOLEAN, {columns})")
        if rows:
            listed = pa.table({str(n): column for n, column in enumerate(zip(*rows, strict=True))})
            self.db.from_arrow(listed).insert_into(name)

    def _separate_text_coverage(self) -> None:
        """Coverage that was counted from articles is counted again, since an issue may span several files."""
        has_aside = ASIDE + "articles" in self._stored
        aside = f"OR source_file IN (SELECT source_file FROM {self._stored[ASIDE + 'articles']})" if has_aside else ""
        self.db.execute(
            f"""CREATE TABLE text_files AS SELECT DISTINCT is_new, source_file FROM named_articles
                    WHERE (is_new, source_file) IN (SELECT (is_new, source_file) FROM named_coverage)
                       OR (is_new AND {"coverage" not in self._new}) {aside};
                CREATE VIEW all_coverage AS FROM named_coverage ANTI JOIN text_files USING (is_new, source_file);
                -- Exports and earlier versions have only the number of withheld articles.
                CREATE VIEW all_articles AS FROM named_articles UNION ALL BY NAME
                    SELECT is_new, source_file, newspaper, year, month, 'withheld' AS kind, 0 AS words,
                           if(issues IS NULL, NULL, 1) AS day
                    FROM named_coverage SEMI JOIN text_files USING (is_new, source_file), range(withheld)
                    WHERE is_new OR {not has_aside};
                CREATE VIEW text_coverage AS
                    SELECT is_new, source_file, newspaper, year, month, count(day) AS issues, count(*) AS items,
                           sum(words)::BIGINT AS words
                    FROM all_articles SEMI JOIN text_files USING (is_new, source_file) WHERE words > 0 GROUP BY ALL"""
        )

    def namesakes(self, files: list[str]) -> list[str]:
        """Those of the files whose stored articles are of a day or newspaper that the new ones are not."""
        issues = "SELECT DISTINCT source_file, newspaper, year, month, day FROM {}_articles WHERE words > 0"
        old, new = (
            {
                (file, fold(newspaper), *date)
                for file, newspaper, *date in self.db.execute(issues.format(side)).fetchall()
            }
            for side in ("old", "new")
        )
        return sorted({file for file, *_ in old - new} & {file for file, *_ in new} & set(files))

    def unrelated(self, files: list[str]) -> list[str]:
        """Those of the files whose stored and new rows share no newspaper and year, so that neither is a correction."""
        held: dict[str, dict[str, set[tuple[str, int]]]] = {"old": {}, "new": {}}
        for side in held if files else ():
            rows = " UNION ".join(f"SELECT DISTINCT source_file, newspaper, year FROM {side}_{t}" for t in _ROWS)
            query = f"FROM ({rows}) WHERE source_file IN (SELECT unnest(?))"
            for file, newspaper, year in self.db.execute(query, [files]).fetchall():
                held[side].setdefault(file, set()).add((fold(newspaper), year))
        old, new = held.values()
        return sorted(file for file in old.keys() & new.keys() if old[file].isdisjoint(new[file]))

    def mentions_of(self, side: str, files: list[str]) -> int:
        rows = f"""SELECT source_file, 1 AS n FROM {side}_mentions
                   UNION ALL SELECT source_file, mentions FROM {side}_counts"""
        query = f"SELECT coalesce(sum(n), 0) FROM ({rows}) WHERE source_file IN (SELECT unnest(?))"
        return int(self.db.execute(query, [files]).fetchall()[0][0])

    def tables(self, overlaps: Overlaps | None, answer: str | None) -> dict[str, Table]:
        """The tables to store, and beside them the rows that are set aside."""
        for table in self._tables:
            rows = overlaps.remaining(table, answer) if overlaps and answer in ("old", "new") else f"FROM all_{table}"
            self.db.execute(f"CREATE VIEW kept_{table} AS {rows}")
        find_repeats(self.db, "kept_articles", "kept_mentions")
        counted = f"""(FROM kept_articles SEMI JOIN text_files USING (is_new, source_file)
                       WHERE NOT {is_repeat("articles")})"""
        queries = {
            "counts": "SELECT * EXCLUDE (is_new) FROM kept_counts",
            "coverage": f"SELECT * EXCLUDE (is_new) FROM kept_coverage UNION ALL BY NAME ({coverage_of(counted)})",
        }
        if not any(map(self._writer.has, ("kept_counts", "kept_mentions", f"({queries['coverage']})"))):
            raise CorpusError("That would leave the corpus empty, so nothing changed. To delete it, remove the corpus.")
        if self._has_copies:
            queries[COPIES] = waiting_copies(f"all_{COPIES}", "kept_mentions")
        has_text, has_repeats = self._writer.has("kept_articles"), self._writer.has("repeats")
        for table in self._tables:
            if table not in queries and (has_text or self._writer.has(f"kept_{table}")):
                aside = f"({is_repeat(table) if has_repeats else 'false'} {'OR words = 0' * (table == 'articles')})"
                rows = f"SELECT * EXCLUDE (is_new) FROM kept_{table} WHERE"
                queries[table] = f"{rows} NOT {aside}"
                if has_repeats or table == "articles":
                    queries[ASIDE + table] = f"{rows} {aside}"
        return {
            name: stream(self.db, query, _TEXTS_AT_ONCE if name.endswith("articles") else 100_000)
            for name, query in queries.items()
        }


@contextmanager
def merging(name: str, new: Mapping[str, Table], *, with_stored: bool) -> Iterator[Merge]:
    """The caller holds the corpus's lock, so whatever is in the scratch folder was left by a kill."""
    scratch = home() / ".merging" / name.casefold()
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        scratch.mkdir(parents=True)
        merge = Merge(scratch, corpus_folder(name) if with_stored else None, new)
        with merge.db:
            merge.receive()
            yield merge
    except (*DISK_ERRORS, duckdb.InvalidInputException) as error:
        raise not_saved(name, error) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
