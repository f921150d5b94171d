"""The database in which the tables of a corpus are made."""

import queue
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

import pandas as pd
import pyarrow as pa

from analytics.corpus.database import connect, literal
from analytics.corpus.schema import COLUMNS

# A path is a Parquet file, or a pattern that matches several.
Table: TypeAlias = pd.DataFrame | pa.Table | pa.RecordBatchReader | Path


class TableWriter:
    """Writes each table as a Parquet file, and lets later tables read the earlier ones."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.db = connect(memory_limit="1200MB", temp_directory=str(folder / "spill"), preserve_insertion_order=False)

    def receive(self, name: str, table: Table | None) -> None:
        """Offer a source's table as `given_<name>`, with every column of the schema, if that has the table."""
        if table is None:
            rows = self.db.sql("SELECT NULL AS nothing WHERE false")
        elif isinstance(table, Path):
            rows = self.db.read_parquet(str(table), hive_partitioning=False)
        else:
            self.db.register(f"raw_{name}", table)
            rows = self.db.sql(f"FROM raw_{name}")
        columns = (
            (f'"{column}"' if column in rows.columns else "NULL") + f'::{kind} AS "{column}"'
            for column, kind in COLUMNS.get(name, {}).items()
        )
        rows.project(", ".join(columns) or "*").create_view(f"given_{name}")

    def save(self, name: str, query: str) -> None:
        path = literal(self.folder / f"{name}.parquet")
        # A row group is held in memory, and the usual number of rows would be gigabytes of whole pages.
        self.db.execute(f"COPY ({query}) TO {path} (FORMAT parquet, ROW_GROUP_SIZE_BYTES '32MB')")
        self.db.execute(f"CREATE VIEW {name} AS FROM read_parquet({path}, hive_partitioning = false)")

    def save_given(self, name: str, table: Table) -> None:
        if isinstance(table, pa.RecordBatchReader):
            self._save_stream(name, table)
        else:
            self.receive(name, table)
            self.save(name, f"FROM given_{name}")

    def _save_stream(self, name: str, batches: pa.RecordBatchReader) -> None:
        """Draw the batches on this thread, where a source may report progress or fail, while DuckDB writes."""
        waiting: queue.Queue[pa.RecordBatch | None] = queue.Queue(2)
        self.receive(name, pa.RecordBatchReader.from_batches(batches.schema, iter(waiting.get, None)))
        with ThreadPoolExecutor(1) as pool:
            saving = pool.submit(self.save, name, f"FROM given_{name}")

            def hand_over(batch: pa.RecordBatch | None) -> None:
                while not saving.done():
                    with suppress(queue.Full):
                        return waiting.put(batch, timeout=0.1)

            try:
                for batch in batches:
                    hand_over(batch)
                    if saving.done():
                        break
            finally:
                hand_over(None)
                # After a failed write, a reader may still be waiting.
                with suppress(queue.Full):
                    waiting.put_nowait(None)
            saving.result()

    def has(self, rows: str) -> bool:
        return bool(self.db.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchall())
