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
    | {"article_key": pa.string(), "file": pa.int32()}
)
_ENTRIES_AT_ONCE = 3_000_000


def can_repeat(layout: Layout) -> bool:
    """Without offsets, two equal rows may be two mentions, unless each row is a whole article of impresso's."""
    return layout.kind == "mentions" and "article_id" in layout.fields and ("start" in layout.fields or layout.raw)


def find_repeats(read: Callable[[], Iterator[tuple[int, Entries]]]) -> tuple[Serials, Serials]:
    """The entries that repeat an earlier one, and those of them that are the first in their own file.

    `read` gives each batch with the number of its file. Entries are numbered through all the batches.
    Sorted hashes clear nearly every entry at little cost; the rest are compared in full.
    """
    with tempfile.TemporaryDirectory() as spill, connect(memory_limit="700MB", temp_directory=spill) as db:

        def hashes(rows: Entries) -> tuple[Any, Mask]:
            keys = pa.table({"article_id": rows.batch["article_id"], "start": _offsets(rows, "start")})
            located = pc.and_(keys["article_id"].is_valid(), keys["start"].is_valid()).to_numpy()
            return db.from_arrow(keys).project("hash(article_id, start) AS h").fetchnumpy()["h"], located

        def suspects(shared: Any) -> Iterator[pa.RecordBatch]:
            done = 0
            for file, rows in read():
                hashed, located = hashes(rows)
                alike = shared[np.searchsorted(shared, hashed) % len(shared)] == hashed
                yield _keys(rows, alike & located & rows.sound(), done, file)
                done += len(hashed)

        shared = _occurring_twice([hashed[located] for hashed, located in (hashes(rows) for _, rows in read())])
        repeats, copies = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        for part in np.array_split(shared, len(shared) // _ENTRIES_AT_ONCE + 1) if len(shared) else []:
            db.register("suspects", pa.Table.from_batches(suspects(part), _KEY))
            key = ", ".join(f'"{name}"' for name in _KEY.names[1:-1])
            found = db.execute(
                f"""SELECT serial, serial = min(serial) OVER (PARTITION BY {key}, file) AS is_copy FROM suspects
                    QUALIFY serial > min(serial) OVER (PARTITION BY {key})"""
            ).fetchnumpy()
            repeats.append(found["serial"])
            copies.append(found["serial"][found["is_copy"]])
    return np.sort(np.concatenate(repeats)), np.sort(np.concatenate(copies))


def among(serials: Serials, first: int, size: int) -> Mask:
    """Which of a batch's entries have one of these numbers."""
    found = np.zeros(size, bool)
    start, end = np.searchsorted(serials, [first, first + size])
    found[serials[start:end] - first] = True
    return found


def _occurring_twice(parts: list[Any]) -> Any:
    hashes = np.concatenate([np.empty(0, np.uint64), *parts])
    parts.clear()
    hashes.sort()
    return np.unique(hashes[1:][hashes[1:] == hashes[:-1]])


def _offsets(rows: Entries, name: str) -> pa.Array:
    return (
        rows.batch[name] if name in rows.batch.column_names else pa.repeat(pa.scalar(-1, pa.int32()), len(rows.batch))
    )


def _keys(rows: Entries, entries: Mask, first_serial: int, file: int) -> pa.RecordBatch:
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
            np.full(entries.sum(), file, np.int32),
        ],
        _KEY,
    )
