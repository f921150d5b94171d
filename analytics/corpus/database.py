"""DuckDB as Wire Atlas uses it: in memory, offline, and with every value quoted."""

from collections.abc import Iterable

import duckdb


def connect(**settings: str | int | bool) -> duckdb.DuckDBPyConnection:
    # Left alone, DuckDB downloads extensions on demand and prints progress bars into CSV output.
    db = duckdb.connect(config={"autoinstall_known_extensions": False, **settings})
    db.execute("SET enable_progress_bar = false")
    return db


def literal(value: object) -> str:
    """A value as SQL, so that a user's text stays text."""
    return "'" + str(value).replace("'", "''") + "'"


def one_of(column: str, values: Iterable[object]) -> str:
    """A condition that holds for any of the values, and for every row when there are none."""
    listed = ", ".join(map(literal, values))
    return f"{column} IN ({listed})" if listed else "true"
