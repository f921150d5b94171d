"""The workbook library holds a sheet as a full rectangle, so one cell typed far out could take gigabytes."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from itertools import pairwise

from xlsxwriter.utility import xl_cell_to_rowcol

from analytics.errors import SourceError

_ROOMY = 1_000_000
_ROW_GAP, _COLUMN_GAP, _MOST_STRAYS = 1_000, 30, 20
_FILLED = re.compile(rb'<((?:\w+:)?c)\b[^>]*?\br="([A-Z]+\d+)"[^>]*(?<!/)>.*?</\1>', re.S)
_DIMENSION = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+\d+)"')


def without_far_cells(book: zipfile.ZipFile, name: str) -> tuple[dict[str, bytes], list[str]]:
    """The sheets of an XLSX file that have such cells, rewritten without them, and the cells' addresses."""
    rewritten, strays = {}, []
    for entry in book.infolist():
        if not re.fullmatch(r"xl/worksheets/[^/]+\.xml", entry.filename):
            continue
        room = max(_ROOMY, entry.file_size // 4)
        with book.open(entry) as start:
            stated = _DIMENSION.search(start.read(4096))
        if stated and _area([xl_cell_to_rowcol(stated[1].decode())]) <= room:
            continue
        xml = book.read(entry)
        cells = {found[2]: xl_cell_to_rowcol(found[2].decode()) for found in _FILLED.finditer(xml)}
        if _area(cells.values()) <= room:
            continue
        bottom = _before_gap((row for row, _ in cells.values()), _ROW_GAP)
        right = _before_gap((column for _, column in cells.values()), _COLUMN_GAP)
        far = [address for address, (row, column) in cells.items() if row > bottom or column > right]
        if len(far) > _MOST_STRAYS or _area(cells[address] for address in cells.keys() - far) > room:
            last = max(cells, key=lambda address: _area([cells[address]])).decode()
            raise SourceError(f"{name} has cells as far out as {last}. Delete them, or move them beside the table.")
        rewritten[entry.filename] = _without(xml, far)
        strays += [address.decode() for address in far]
    return rewritten, strays


def repacked(book: zipfile.ZipFile, parts: Mapping[str, bytes]) -> io.BytesIO:
    """The workbook with these parts in place of its own."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in book.namelist():
            copy.writestr(name, parts[name] if name in parts else book.read(name))
    content.seek(0)
    return content


def _without(xml: bytes, addresses: list[bytes]) -> bytes:
    return _FILLED.sub(lambda cell: b"" if cell[2] in addresses else cell[0], xml)


def _area(cells: Iterable[tuple[int, int]]) -> int:
    rows, columns = zip((0, 0), *cells, strict=True)
    return int((max(rows) + 1) * (max(columns) + 1))


def _before_gap(places: Iterable[int], gap: int) -> int:
    used = sorted(set(places))
    return next((near for near, far in pairwise(used) if far - near > gap), used[-1])
