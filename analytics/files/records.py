"""JSON Lines, JSON and Parquet: files whose rows name their own fields."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from types import SimpleNamespace
from typing import IO, Any

import ijson
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from msgspec import DecodeError, Raw
from msgspec.json import Decoder, decode

from analytics.errors import SourceError
from analytics.files.archives import LONGEST_ROW, InputFile
from analytics.files.columns import Known
from analytics.files.sheet import FAULT, ROW, SAMPLE_ROWS, Advance, Sheet, TextRow, in_batches, without_empty_rows
from analytics.files.text import open_text
from analytics.files.workbooks import cell_text

# Of one line or record. A longer list is streamed.
LARGEST_JSON = 3 * LONGEST_ROW
NOT_JSON = "not a JSON object"
Record = dict[str, Any]
_WHOLE, _UNOPENED = Decoder(Record), Decoder(dict[str, Raw])
_FIELDS_WITHIN = 20_000
_PARQUET_BATCH_BYTES = 8_000_000
# Where the answers of libraries' search services keep their records.
_LISTS = ("items", "results", "records", "articles", "article", "docs", "response", "zone", "category")
_LISTED = re.compile(rf"(({'|'.join(_LISTS)}|item)\.)*(?<!zone\.)(?<!category\.)item")
_BLOCK = 1 << 16


def json_records(file: InputFile, advance: Advance = lambda done: None) -> Iterator[tuple[int, Record | None]]:
    """Each line's number and object, or None for a broken line. A whole JSON list or object is read likewise."""
    with file.open() as stream:
        text = open_text(file, stream)
        lines = enumerate(iter(partial(text.readline, LARGEST_JSON), ""), 1)
        filled = ((number, line.lstrip("\ufeff")) for number, line in lines if line.strip("\ufeff \t\r\n"))
        number, first = next(filled, (1, "{}"))
        if first.lstrip().startswith("[") or first.rstrip().endswith(("{", "[", ",")) or len(first) >= LARGEST_JSON - 1:
            start = first + text.read(LARGEST_JSON - len(first))
            whole = _parsed(start) if len(start) < LARGEST_JSON - 1 else _streamed(start, text, file.name)
            if whole is None:
                raise _not_json(file.name)
            records = enumerate(_unwrapped(whole), 1)
            yield from ((number, record if isinstance(record, dict) else None) for number, record in records)
            return
        for number, line in chain([(number, first)], filled):  # noqa: B020
            if len(line) >= LARGEST_JSON:
                raise SourceError(f"{file.name}, line {number}, is past the limit of {LARGEST_JSON // 10**6} MB.")
            if number % 1000 == 0:
                advance(stream.fraction())
            record = json_object(line)
            if record and is_wrapper(record):
                yield from ((number, inner if isinstance(inner, dict) else None) for inner in _unwrapped(record))
            else:
                yield number, record


def _streamed(start: str, rest: IO[str], name: str) -> Iterator[Any]:
    """The records of a list that is too long to hold."""
    blocks = chain(
        (start[place : place + _BLOCK] for place in range(0, len(start), _BLOCK)), iter(partial(rest.read, _BLOCK), "")
    )
    content = SimpleNamespace(read=lambda size: next(blocks, "").encode() if size else b"")
    path = None
    with suppress(ijson.JSONError):
        objects = (path for path, event, _ in ijson.parse(start[:_BLOCK].encode()) if event == "start_map")
        path = next(filter(_LISTED.fullmatch, objects), None)
    if path is None:
        raise _not_json(name)
    try:
        yield from ijson.items(content, path, use_float=True)
    except ijson.JSONError as error:
        raise _not_json(name) from error


def _not_json(name: str) -> SourceError:
    return SourceError(f"{name} is not valid JSON, or has a record past the limit of {LARGEST_JSON // 10**6} MB.")


def is_wrapper(record: Record) -> bool:
    """Whether an object only lists records, and is none itself."""
    if record.keys().isdisjoint(_LISTS) or "text" in record:
        return False
    return bool(_lists_in(record)) and not any(isinstance(v, str) and v.count(" ") > 20 for v in record.values())


def _lists_in(record: Record) -> list[Any]:
    return [record[key] for key in _LISTS if key in record and _holds_records(key, record[key])]


def _holds_records(key: str, value: Any) -> bool:
    if isinstance(value, dict):
        return bool(_lists_in(value))
    first = value[0] if isinstance(value, list) and value else None
    # Trove's zones and categories hold lists in their turn; an article's own categories do not.
    return isinstance(first, dict) and (key not in ("zone", "category") or "records" in first)


def _unwrapped(value: Any) -> Iterator[Any]:
    """The records in a list, or in the answer of a search service. They share its newspaper and date."""
    if isinstance(value, list | Iterator):
        yield from chain.from_iterable(map(_unwrapped, value))
    elif isinstance(value, dict) and is_wrapper(value):
        shared = {key: value[key] for key in ("newspaper", "date", "language") if key in value}
        yield from (shared | inner if isinstance(inner, dict) else inner for inner in _unwrapped(_lists_in(value)))
    else:
        yield value


def json_object(line: str, wanted: Callable[[tuple[str, ...]], Iterable[str]] | None = None) -> Record | None:
    """One line. Most of an impresso file is the coordinates of words, so only the `wanted` keys are decoded."""
    try:
        if wanted is None:
            return _WHOLE.decode(line)
        unopened = _UNOPENED.decode(line)
        return dict.fromkeys(unopened) | {key: decode(unopened[key]) for key in wanted(tuple(unopened))}
    except (DecodeError, ValueError, RecursionError):
        # Python writes NaN and halves of characters, which are not JSON and which only its own parser reads.
        return record if isinstance(record := _parsed(line), dict) else None


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def field_text(value: Any) -> str:
    """A list becomes its items joined by `|`; an object is left out, unless it is an id with its name."""
    if isinstance(value, list):
        return "|".join(field_text(item) for item in value if not isinstance(item, dict | list))
    if isinstance(value, dict):
        return field_text(value.get("value") or value.get("title") or "") if "id" in value else ""
    return cell_text(value)


def read_json(file: InputFile, known: Known, encoding: str | None) -> Iterator[Sheet]:
    """The columns are the fields of the first records, since a record may leave out those that are empty."""
    fields: dict[str, None] = {}
    first: list[dict[str, str]] = []
    far: list[float] = []
    with closing(json_records(file, far.append)) as records:  # type: ignore[type-var]
        for number, record in records:
            fields |= dict.fromkeys(record or ())
            if record and len(first) < SAMPLE_ROWS:
                first.append({name: field_text(value) for name, value in record.items()})
            if number >= _FIELDS_WITHIN or (far and far[-1] * file.size > LONGEST_ROW):
                break

    def read(wanted: Sequence[str], advance: Advance) -> Iterator[pa.Table]:
        lines: Iterator[TextRow] = (
            (number, [field_text((record or {}).get(name)) for name in wanted], NOT_JSON if record is None else None)
            for number, record in json_records(file, advance)
            if record != {}
        )
        return in_batches(lines, wanted)

    yield Sheet(file.name, tuple(fields), [[row.get(name, "") for name in fields] for row in first], read)


def read_parquet(file: InputFile, known: Known, encoding: str | None) -> Iterator[Sheet]:
    def read(wanted: Sequence[str] | None, advance: Advance) -> Iterator[pa.Table]:
        try:
            with file.seekable() as content:
                parquet = pq.ParquetFile(content, pre_buffer=False, buffer_size=1 << 20)
                total, done = parquet.metadata.num_rows, 0
                size = sum(parquet.metadata.row_group(n).total_byte_size for n in range(parquet.num_row_groups))
                rows = min(max(_PARQUET_BATCH_BYTES * total // max(size, 1), 100), 100_000)
                for batch in parquet.iter_batches(rows, columns=wanted, use_threads=False):
                    numbers = {ROW: np.arange(len(batch)) + done + 1, FAULT: pa.nulls(len(batch), pa.string())}
                    done += len(batch)
                    advance(done / total)
                    cells = {name: _column_text(batch[name]) for name in batch.column_names}
                    yield without_empty_rows(pa.table(numbers | cells))
        except (pa.ArrowException, OSError) as error:
            raise SourceError(f"{file.name} cannot be read as Parquet: it is damaged or incomplete.") from error

    start = next(read(None, lambda done: None), pa.table({ROW: [], FAULT: []})).drop_columns([ROW, FAULT])
    sample = [list(row.values()) for row in start.slice(0, SAMPLE_ROWS).to_pylist()]
    yield Sheet(file.name, tuple(start.column_names), sample, read)


def _column_text(column: pa.Array) -> pa.Array:
    if pa.types.is_nested(column.type):
        return pa.array(map(field_text, column.to_pylist()), pa.string())
    if pa.types.is_floating(column.type):
        distinct = column.dictionary_encode(null_encoding="encode")
        return pa.array(map(cell_text, distinct.dictionary.to_pylist()), pa.string()).take(distinct.indices)
    return pc.fill_null(column.cast(pa.string()), "")
