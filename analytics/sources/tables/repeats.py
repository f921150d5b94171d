"""The same mention at the same offsets counts once, in whichever file it comes again."""

import tempfile
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.corpus.database import connect
from analytics.sources.tables.entries import Entries, Mask
from analytics.sources.tables.layouts import Layout

Serials = np.ndarray[Any, np.dtype[np.int64]]
_KEY = pa.schema(
    {"serial": pa.int64(), "article_id": pa.string(), "start": pa.int32(), "end": pa.int32()}
    | {"newspaper": pa.string(), "agency": pa.string(), "year": pa.int32(), "month": pa.int32(), "day": pa.int32()}
    | {"article_key": pa.string()}
)
_ENTRIES_AT_ONCE = 3_000_000


def can_repeat(layout: Layout) -> bool:
    """Without offsets, two equal rows may be two mentions, unless each row is a whole article of impresso's."""
    return layout.kind == "mentions" and "article_id" in layout.fields and ("start" in layout.fields or layout.raw)


def find_repeats(read: Callable[[], Iterator[Entries]]) -> Serials:
    """The entries that repeat an earlier one, numbered through all the batches and in order.

    Sorted hashes clear nearly every entry at little cost; the rest are compared in full.
    """
    with tempfile.TemporaryDirectory() as spill, connect(memory_limit="700MB", temp_directory=spill) as db:

        def hashes(rows: Entries) -> tuple[Any, Mask]:
            keys = pa.table({"article_id": rows.batch["article_id"], "start": _offsets(rows, "start")})
            located = pc.and_(keys["article_id"].is_valid(), keys["start"].is_valid()).to_numpy()
            return db.from_arrow(keys).project("hash(article_id, start) AS h").fetchnumpy()["h"], located

        def suspects(shared: Any) -> Iterator[pa.RecordBatch]:
            done = 0
            for rows in read():
                hashed, located = hashes(rows)
                alike = shared[np.searchsorted(shared, hashed) % len(shared)] == hashed
                yield _keys(rows, alike & located & rows.sound(), done)
                done += len(hashed)

        shared = _occurring_twice([hashed[located] for hashed, located in map(hashes, read())])
        repeats = [np.empty(0, np.int64)]
        for part in np.array_split(shared, len(shared) // _ENTRIES_AT_ONCE + 1) if len(shared) else []:
            db.register("suspects", pa.Table.from_batches(suspects(part), _KEY))
            key = ", ".join(f'"{name}"' for name in _KEY.names[1:])
            query = f"SELECT serial FROM suspects QUALIFY serial > min(serial) OVER (PARTITION BY {key})"
            repeats.append(db.execute(query).fetchnumpy()["serial"])
    return np.sort(np.concatenate(repeats))


def _occurring_twice(parts: list[Any]) -> Any:
    hashes = np.concatenate([np.empty(0, np.uint64), *parts])
    parts.clear()
    hashes.sort()
    return np.unique(hashes[1:][hashes[1:] == hashes[:-1]])


def _offsets(rows: Entries, name: str) -> pa.Array:
    return (
        rows.batch[name] if name in rows.batch.column_names else pa.repeat(pa.scalar(-1, pa.int32()), len(rows.batch))
    )


def _keys(rows: Entries, entries: Mask, first_serial: int) -> pa.RecordBatch:
    where = [rows.batch["article_id"], _offsets(rows, "start"), _offsets(rows, "end")]
    has_keys = "article_key" in rows.batch.column_names
    return pa.record_batch(
        [
            np.flatnonzero(entries) + first_serial,
            *(column.filter(entries) for column in where),
            rows.column("newspaper", "newspaper", entries),
            pc.binary_join(rows.column("agency", "agency", entries), "|"),
            *(rows.column("date", part, entries) for part in ("year", "month", "day")),
            rows.batch["article_key"].filter(entries) if has_keys else pa.nulls(entries.sum(), pa.string()),
        ],
        _KEY,
    )
