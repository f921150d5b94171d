"""The formats of tables. A file is opened by what it holds, whatever its extension says."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.columns import Known
from analytics.files.delimited import read_delimited
from analytics.files.records import read_json, read_parquet
from analytics.files.sheet import Sheet
from analytics.files.workbooks import read_workbook

_START_BYTES = 4096


class TableFormat(NamedTuple):
    name: str
    # These tell a table from the other files of a folder.
    suffixes: tuple[str, ...]
    # A pattern for its first bytes, without null bytes, a byte-order mark and leading space.
    start: bytes
    read: Callable[[InputFile, Known, str | None], Iterable[Sheet]]


# The first that fits is taken.
TABLE_FORMATS = (
    TableFormat("workbook", (".xlsx", ".xlsm", ".xls", ".ods"), rb"PK\x03\x04|\xd0\xcf\x11\xe0", read_workbook),
    TableFormat("parquet", (".parquet",), rb"PAR1", read_parquet),
    TableFormat("json", (".jsonl", ".ndjson", ".json"), rb'(\[\s*)?\{\s*["}]', read_json),
    TableFormat("hipe", (), rb"[^\n]*TOKEN\s+NE-COARSE", read_delimited),
    TableFormat("text", (".csv", ".tsv", ".tab"), rb"", read_delimited),
)
_EMPTY = TableFormat("empty", (), rb"", lambda file, known, encoding: [])


def table_format(file: InputFile) -> TableFormat:
    start = file.head(_START_BYTES)
    letters = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if not letters and len(start) < _START_BYTES:
        return _EMPTY
    return next(form for form in TABLE_FORMATS if re.match(form.start, letters))


def sheets_of(file: InputFile, known: Known, encoding: str | None = None) -> list[Sheet]:
    """The tables of a file that is no archive. `known` column names tell a header from the title rows above it."""
    return list(table_format(file).read(file, known, encoding))


def has_columns(columns: Sequence[str], path: Path) -> bool:
    """Whether a file is one table with just these columns, as a command's earlier output does."""
    with suppress(SourceError):
        sheets = sheets_of(InputFile.at(path), {column: (column,) for column in columns})
        return [set(sheet.columns) - {"data"} for sheet in sheets] == [set(columns)]
    return False
