"""Rows are read once and set aside, since a date or a name can be settled only when all of them have been seen."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.errors import SourceError
from analytics.files.dates import DATE_PARTS, JOINT
from analytics.files.numbers import read_counts
from analytics.files.sheet import FAULT, ROW, Advance
from analytics.names import IMPRESSO_ID, TOTAL, country_code, fold, is_empty, tidy
from analytics.paths import home
from analytics.sources.tables.layouts import Layout

COUNTED = ("mentions", "issues", "items", "words", "withheld")
MOST_NAMES = 200_000
_BATCH_ROWS, _BATCH_BYTES = 250_000, 32_000_000


@dataclass
class Staged:
    """A table's batches, with an entry for each row or, where counts are spread over columns, each cell."""

    layout: Layout
    extents: list[tuple[int, int]] = field(default_factory=list)
    # The distinct texts of dates, languages and counts.
    distinct: dict[str, pa.Array] = field(default_factory=dict)
    # How often each agency is written, and each newspaper with each country and title.
    agencies: Counter[str] = field(default_factory=Counter)
    press: Counter[tuple[str, str, str]] = field(default_factory=Counter)


class Stage:
    """A nameless file beside the corpora, which the system deletes however the program ends."""

    def __init__(self) -> None:
        home().mkdir(parents=True, exist_ok=True)
        self._file = tempfile.TemporaryFile(dir=home())  # noqa: SIM115

    def close(self) -> None:
        # On a full disk, closing fails to write what nobody needs any more.
        with suppress(OSError):
            self._file.close()

    def add(self, layout: Layout, newspaper: str, advance: Advance) -> Staged:
        staged = Staged(layout)
        # One batch is set aside while the next is read.
        with ThreadPoolExecutor(1) as pool:
            previous = pool.submit(lambda: None)
            for cells in _gathered(layout.sheet.batches(layout.used, advance)):
                previous.result()
                previous = pool.submit(self._set_aside, cells, staged, newspaper)
            previous.result()
        return staged

    def _set_aside(self, cells: pa.Table, staged: Staged, newspaper: str) -> None:
        batch = _entries(cells.combine_chunks().to_batches()[0], staged.layout, newspaper)
        _tally(batch, staged)
        start = self._file.seek(0, 2)
        with pa.ipc.new_stream(self._file, batch.schema) as writer:
            writer.write(batch)
        self._file.flush()
        staged.extents.append((start, self._file.tell() - start))

    def batches(self, staged: Staged) -> Iterator[pa.RecordBatch]:
        for offset, size in staged.extents:
            content = pa.allocate_buffer(size)
            self._file.seek(offset)
            self._file.readinto(content)
            yield pa.ipc.open_stream(content).read_next_batch()


def survey(layout: Layout) -> Staged:
    """A table's distinct texts, without keeping its rows."""
    staged = Staged(layout)
    for cells in _gathered(layout.sheet.batches(layout.used)):
        _tally(_entries(cells.combine_chunks().to_batches()[0], layout, ""), staged)
    return staged


def _gathered(batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    held: list[pa.Table] = []
    for batch in batches:
        held.append(batch)
        if sum(map(len, held)) >= _BATCH_ROWS or sum(part.nbytes for part in held) >= _BATCH_BYTES:
            yield pa.concat_tables(held)
            held = []
    if held:
        yield pa.concat_tables(held)


def _entries(cells: pa.RecordBatch, layout: Layout, newspaper: str) -> pa.RecordBatch:
    """The cells under their fields' names. Those that repeat are dictionaries, so each text is interpreted once."""
    blank = pa.repeat("", len(cells))
    named = {name: pa.repeat(value, len(cells)) for name, value in layout.given.items()}
    named |= {name: cells[column] for name, column in layout.fields.items()}
    named |= {ROW: cells[ROW], FAULT: cells[FAULT], "place": pa.array(np.arange(len(cells), dtype=np.int32))}
    named.setdefault("newspaper", blank)
    for rows, cause in ((layout.total_rows, TOTAL), (layout.other_rows, "not a count of an agency’s mentions")):
        if rows:
            named[FAULT] = pc.if_else(pc.is_in(cells[ROW], pa.array(rows, pa.int64())), cause, named[FAULT])
    if layout.namesakes:
        pairs = zip(named["newspaper"].to_pylist(), map(country_code, named["country"].to_pylist()), strict=True)
        named["newspaper"] = pa.array(f"{tidy(t)} ({c})" if c and fold(t) in layout.namesakes else t for t, c in pairs)
    if layout.more_agencies:
        named["agency"] = pc.binary_join_element_wise(named["agency"], *(cells[c] for c in layout.more_agencies), "|")
    if "article_id" in named:
        ids = pc.utf8_trim_whitespace(named["article_id"])
        named["article_id"] = _null_if_blank(ids)
        dated = named.get("date", named.get("year", blank) if "day" in named else blank)
        if pc.any(pc.or_(pc.equal(named["newspaper"], ""), pc.equal(dated, ""))).as_py():
            parts = pc.extract_regex(ids, f"^{IMPRESSO_ID}$")
            from_ids, named["id_date"] = (pc.struct_field(parts, n).fill_null("") for n in ("newspaper", "date"))
            named["newspaper"] = pc.if_else(pc.equal(named["newspaper"], ""), from_ids, named["newspaper"])
    if newspaper:
        named["newspaper"] = pc.if_else(pc.equal(named["newspaper"], ""), newspaper, named["newspaper"])
    if layout.spread:
        named = _one_entry_per_cell(named, cells, layout)
    if "month" in named and "date" in named and "year" not in named and layout.spread:
        named["year"] = named.pop("date")
    named.setdefault("date", pa.repeat("", len(named[ROW])))
    named["date"] = pc.binary_join_element_wise(*(named.pop(part, "") for part in DATE_PARTS), JOINT)
    for name, column in named.items():
        if name in ("newspaper", "date", "agency", "language", "country", "title", *COUNTED):
            named[name] = column.dictionary_encode()
        elif name in ("start", "end", "confidence"):
            named[name] = _confidences(column) if name == "confidence" else _offsets(column)
        elif name in ("surface", "context", "article_key", "role"):
            named[name] = _null_if_blank(column)
    return pa.record_batch(named)


def _one_entry_per_cell(named: dict[str, pa.Array], cells: pa.RecordBatch, layout: Layout) -> dict[str, pa.Array]:
    """An empty cell says nothing, but a row of them keeps one entry, so that it is reported."""
    counts = pa.concat_arrays([cells[column] for column in layout.spread])
    texts = counts.dictionary_encode()
    filled = np.array([not is_empty(text) for text in texts.dictionary.to_pylist()])[texts.indices.to_numpy()]
    filled = filled.reshape(len(layout.spread), len(cells))
    filled[0] |= ~filled.any(axis=0)
    rows, columns = np.nonzero(filled.T)
    entries = {name: column.take(rows) for name, column in named.items()}
    for name in layout.across:
        entries[name] = pa.array([head.get(name, "") for head in layout.spread.values()]).take(columns)
    return entries | {layout.measure: counts.take(columns * len(cells) + rows)}


def _null_if_blank(column: pa.Array) -> pa.Array:
    blank = pc.equal(column, "")
    return pc.if_else(blank, None, column) if pc.any(blank).as_py() else column


def _offsets(column: pa.Array) -> pa.Array:
    try:
        return _null_if_blank(column).cast(pa.int32())
    except pa.ArrowInvalid:
        texts = column.dictionary_encode()
        numbers = map(read_counts(written := texts.dictionary.to_pylist()).get, written)
        return pa.array([n if n is not None and n < 2**31 else None for n in numbers], pa.int32()).take(texts.indices)


def _confidences(column: pa.Array) -> pa.Array:
    """From 0 to 1; impresso writes percentages."""
    try:
        numbers = _null_if_blank(column).cast(pa.float64())
    except pa.ArrowInvalid:
        text = pc.replace_substring(pc.utf8_trim(column, " %"), ",", ".")
        numbers = pc.if_else(pc.match_substring_regex(text, r"^[0-9]*\.?[0-9]+$"), text, None).cast(pa.float64())
    return pc.if_else(pc.greater(numbers, 1), pc.divide(numbers, 100), numbers)


def _tally(batch: pa.RecordBatch, staged: Staged) -> None:
    names = batch.column_names
    for name in {"date", "language", *COUNTED}.intersection(names):
        seen = staged.distinct.get(name, pa.array([], pa.string()))
        staged.distinct[name] = pa.concat_arrays([seen, batch[name].dictionary]).unique()
    if "agency" in names:
        uses = np.bincount(batch["agency"].indices.to_numpy()).tolist()
        staged.agencies.update(dict(zip(batch["agency"].dictionary.to_pylist(), uses, strict=True)))
    keys = [name for name in ("newspaper", "country", "title") if name in names]
    for row in pa.table(batch).group_by(keys, use_threads=False).aggregate([([], "count_all")]).to_pylist():
        staged.press[row["newspaper"], row.get("country", ""), row.get("title", "")] += row["count_all"]
    if max(len(staged.press), len(staged.agencies)) > MOST_NAMES:
        raise SourceError(
            f"{staged.layout.sheet.name} has more than {MOST_NAMES:,} different names of newspapers or agencies, "
            "which is the limit. Check which columns hold them."
        )
