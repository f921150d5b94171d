"""Open any table by what it holds, whatever its extension says."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from analytics.errors import SourceError
from analytics.sources.tables.columns import COLUMN_NAMES, Known
from analytics.sources.tables.delimited import read_delimited
from analytics.sources.tables.files import InputFile
from analytics.sources.tables.records import read_json, read_parquet
from analytics.sources.tables.sheet import Sheet
from analytics.sources.tables.workbooks import read_workbook


def sheets_of(file: InputFile, known: Known = COLUMN_NAMES, encoding: str | None = None) -> list[Sheet]:
    """The tables of a file that is no archive. `known` column names tell a header from the title rows above it."""
    match table_format(file):
        case "workbook":
            return list(read_workbook(file, known))
        case "parquet":
            return [read_parquet(file)]
        case "json":
            return [read_json(file)]
        case "empty":
            return []
    return [read_delimited(file, known, encoding)]


def table_format(file: InputFile) -> str:
    """One of workbook, parquet, json, hipe, empty and text."""
    start = file.head(4096)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return "workbook"
    if start.startswith(b"PAR1"):
        return "parquet"
    letters = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if re.match(rb'(\[\s*)?\{\s*["}]', letters):
        return "json"
    if re.match(rb"[^\n]*TOKEN\s+NE-COARSE", letters):
        return "hipe"
    return "text" if letters or len(start) == 4096 else "empty"


def has_columns(columns: Sequence[str], path: Path) -> bool:
    """Whether a file is one table with just these columns, as a command's earlier output does."""
    with suppress(SourceError):
        sheets = sheets_of(InputFile.at(path), {column: (column,) for column in columns})
        return [set(sheet.columns) - {"data"} for sheet in sheets] == [set(columns)]
    return False
