"""Excel and OpenDocument workbooks."""

import datetime
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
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
from analytics.files.dates import EXCEL_EPOCH
from analytics.files.far_cells import repacked, without_far_cells
from analytics.files.sheet import SAMPLE_ROWS, WHOLE_CELLS, Advance, Place, Sheet, in_batches, read_header

Merged = list[tuple[tuple[int, int], tuple[int, int]]]
Rows = Callable[[], Iterator[list[str]]]
_NO_STYLES = {"xl/styles.xml": b"<styleSheet/>"}


def read_workbook(file: InputFile, known: Known, encoding: str | None) -> Iterator[Sheet]:
    """Every sheet that holds anything."""
    try:
        workbook, notes = _open(file, {})
        unstyled = cache(lambda: _open(file, _NO_STYLES)[0])
        for tab in workbook.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet:
                continue
            cells, merged = _load(workbook, tab.name)
            if cells.height:
                rows = partial(_rows, cells, merged, cache(partial(_numbers, unstyled, tab.name)))
                whole = (cells.total_height + 1) * cells.width <= WHOLE_CELLS
                grid = list(islice(rows(), None if whole else SAMPLE_ROWS))
                header_row, columns = read_header(grid, known)
                read = partial(_batches, rows, cells.total_height + 1, columns, header_row)
                hidden = tab.visible != SheetVisibleEnum.Visible
                sample, place = grid[header_row:SAMPLE_ROWS], Place(header_row - 1, header_row, len(grid))
                yield Sheet(file.name, columns, sample, read, tab.name, hidden, notes, grid, whole, place)
    except (CalamineError, zipfile.BadZipFile, zlib.error) as error:
        raise SourceError(
            f"{file.name} cannot be opened as a workbook: it is damaged, is locked with a password, "
            "has a stray cell very far from its table, or is not a spreadsheet."
        ) from error


def _open(file: InputFile, parts: dict[str, bytes]) -> tuple[CalamineWorkbook, tuple[str, ...]]:
    with file.seekable() as content:
        if zipfile.is_zipfile(content):
            book = zipfile.ZipFile(content)
            if sum(entry.file_size for entry in book.infolist()) > GIGABYTE:
                raise SourceError(f"{file.name} unpacks to more than 1 GB, the limit for a workbook. Save it as CSV.")
            rewritten, strays = without_far_cells(book, file.name)
            if parts or rewritten:
                note = f"In {file.name}, what stands far outside the table was not read: {', '.join(strays)}."
                return CalamineWorkbook.from_filelike(repacked(book, parts | rewritten)), (note,) if strays else ()
        content.seek(0)
        return CalamineWorkbook.from_filelike(content), ()


def _numbers(unstyled: Callable[[], CalamineWorkbook], tab: str) -> dict[tuple[int, int], float]:
    """The negative numbers of a sheet. Where one is a date before 1900, the library gives only its time of day."""
    rows = enumerate(_load(unstyled(), tab)[0].iter_rows())
    return {(r, c): n for r, row in rows for c, n in enumerate(row) if isinstance(n, int | float) and n < 0}


def _load(workbook: CalamineWorkbook, tab: str) -> tuple[CalamineSheet, Merged]:
    try:
        cells = workbook.get_sheet_by_name(tab, load_merged_cells=True)
        return cells, cells.merged_cell_ranges
    except MergedCellsNotSupported:
        return workbook.get_sheet_by_name(tab, load_merged_cells=False), []


def _batches(
    rows: Rows, height: int, columns: Sequence[str], header_row: int, wanted: Sequence[str], advance: Advance
) -> Iterator[pa.Table]:
    lines = ((n, row, None) for n, row in enumerate(rows(), 1) if n > header_row and "".join(row).strip())
    for batch in in_batches(lines, columns):
        advance(min(batch[0][-1].as_py() / height, 1.0))
        yield batch


def _rows(
    cells: CalamineSheet, merged: Merged, numbers: Callable[[], dict[tuple[int, int], float]]
) -> Iterator[list[str]]:
    """Rows from the sheet's first. A cell merged downwards speaks for each of its rows."""
    left = (cells.start or (0, 0))[1]
    starting: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in merged:
        if 0 <= column - left < cells.width:
            starting.setdefault(top, []).append((column - left, bottom))
    carried: dict[int, tuple[str, int]] = {}
    for place, values in enumerate(cells.iter_rows()):
        row = [cell_text(value) for value in values]
        for column, value in enumerate(values):
            if type(value) is datetime.time and (days := numbers().get((place, column), 0)) < 0:
                row[column] = str(EXCEL_EPOCH + datetime.timedelta(max(days // 1, -600_000)))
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
