"""Excel and OpenDocument workbooks."""

import datetime
import zipfile
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from analytics.errors import SourceError
from analytics.files.archives import GIGABYTE, InputFile
from analytics.files.columns import Known
from analytics.files.sheet import SAMPLE_ROWS, Advance, Sheet, in_batches, read_header

Merged = list[tuple[tuple[int, int], tuple[int, int]]]


def read_workbook(file: InputFile, known: Known, encoding: str | None) -> Iterator[Sheet]:
    """Every sheet that holds anything."""
    try:
        with file.seekable() as content:
            if zipfile.is_zipfile(content) and sum(e.file_size for e in zipfile.ZipFile(content).infolist()) > GIGABYTE:
                raise SourceError(f"{file.name} unpacks to more than 1 GB, the limit for a workbook. Save it as CSV.")
            content.seek(0)
            workbook = CalamineWorkbook.from_filelike(content)
        for tab in workbook.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet:
                continue
            cells, merged = _load(workbook, tab.name)
            if cells.height:
                rows = list(islice(_rows(cells, merged), SAMPLE_ROWS))
                header_row, columns = read_header(rows, known)
                read = partial(_batches, cells, merged, columns, header_row)
                hidden = tab.visible != SheetVisibleEnum.Visible
                yield Sheet(file.name, columns, rows[header_row:], read, tab.name, hidden)
    except CalamineError as error:
        raise SourceError(
            f"{file.name} cannot be opened as a workbook: it is damaged, is locked with a password, "
            "has a stray cell very far from its table, or is not a spreadsheet."
        ) from error


def _load(workbook: CalamineWorkbook, tab: str) -> tuple[CalamineSheet, Merged]:
    try:
        cells = workbook.get_sheet_by_name(tab, load_merged_cells=True)
        return cells, cells.merged_cell_ranges
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(tab, load_merged_cells=False), []


def _batches(
    cells: CalamineSheet,
    merged: Merged,
    columns: Sequence[str],
    header_row: int,
    wanted: Sequence[str],
    advance: Advance,
) -> Iterator[pa.Table]:
    rows = enumerate(_rows(cells, merged), 1)
    for batch in in_batches(((n, row, None) for n, row in rows if n > header_row and "".join(row).strip()), columns):
        advance(min(batch[0][-1].as_py() / (cells.total_height + 1), 1.0))
        yield batch


def _rows(cells: CalamineSheet, merged: Merged) -> Iterator[list[str]]:
    """Rows from the sheet's first. A cell merged downwards speaks for each of its rows."""
    left = (cells.start or (0, 0))[1]
    starting: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in merged:
        if 0 <= column - left < cells.width:
            starting.setdefault(top, []).append((column - left, bottom))
    carried: dict[int, tuple[str, int]] = {}
    for place, values in enumerate(cells.iter_rows()):
        row = [cell_text(value) for value in values]
        carried |= {column: (row[column], bottom) for column, bottom in starting.get(place, ())}
        for column, (text, bottom) in carried.items():
            if place <= bottom:
                row[column] = text
        yield row


def cell_text(value: object) -> str:
    """A typed value as text that cannot be misread."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        if value != value:
            return ""
        # A fourth decimal keeps the fraction 1.234 from reading as a thousand and more.
        return str(int(value)) if value.is_integer() else f"{value:.4f}" if round(value, 3) == value else str(value)
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return "" if value is None else str(value)
