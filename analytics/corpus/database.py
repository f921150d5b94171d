"""DuckDB as Wire Atlas uses it: in memory, offline, and with every value quoted."""

from collections.abc import Iterable, Iterator

import duckdb
import pyarrow as pa


def connect(**settings: str | int | bool) -> duckdb.DuckDBPyConnection:
    # Left alone, DuckDB downloads extensions on demand and prints progress bars into CSV output.
    db = duckdb.connect(config={"autoinstall_known_extensions": False, **settings})
    db.execute("SET enable_progress_bar = false")
    return db


def stream(db: duckdb.DuckDBPyConnection, query: str, rows: int) -> pa.RecordBatchReader:
    """The query runs when its first rows are asked for, since the database serves one at a time."""

    def batches() -> Iterator[pa.RecordBatch]:
        yield from db.sql(query).to_arrow_reader(rows)

    return pa.RecordBatchReader.from_batches(db.sql(query).limit(0).to_arrow_table().schema, batches())


def literal(value: object) -> str:
    """A value as SQL, so that a user's text stays text."""
    return "'" + str(value).replace("'", "''") + "'"


def after_views(views: str, query: str) -> str:
    """Put some named subqueries before a query, which may open with its own."""
    body = query.strip()
    return f"WITH {views}" + (f", {body[4:]}" if body.startswith("WITH") else f" {body}")


def one_of(column: str, values: Iterable[object]) -> str:
    """A condition that holds for any of the values, and for every row when there are none."""
    listed = ", ".join(map(literal, values))
    return f"{column} IN ({listed})" if listed else "true"
