"""The tables of a sheet, found by their structure: below or beside each other, under headers of one or more rows."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from analytics.files.columns import Known
from analytics.files.sheet import FAULT, ROW, SAMPLE_ROWS, Advance, Place, Sheet, in_batches, name_columns
from analytics.names import is_total
from analytics.sources.tables.headers import AGENCY, NAME, NUMBER, PERIOD, TEXT, Grid, cells_of


@dataclass(frozen=True)
class _Block:
    place: Place
    header: list[str]
    heading: str


def tables_of(sheet: Sheet, known: Known) -> list[Sheet]:
    blocks = list(_blocks(Grid(sheet, known))) if sheet.grid else []
    if not blocks:
        return [sheet]
    tables = []
    for part, block in enumerate(blocks, 1):
        place, columns = block.place, name_columns(block.header)
        table = replace(sheet, place=place, heading=block.heading, part=part if len(blocks) > 1 else 0)
        plain = (place.first, place.end, place.left) == (sheet.place.first, sheet.place.end, 0)
        if len(blocks) > 1 or not plain or columns != sheet.columns:
            rows = [cells_of(row, place.left, len(columns)) for row in sheet.grid[place.first : place.end]]
            read = partial(_batches, sheet, place, columns, rows)
            table = replace(table, columns=columns, sample=rows[:SAMPLE_ROWS], read=read)
        tables.append(table)
    if sheet.whole and not sheet.tab and tables[0].read != sheet.read:
        # Only reading a CSV file shows an unclosed quotation mark or a change of encoding.
        deque(sheet.batches(), maxlen=0)
    return tables


def _batches(
    sheet: Sheet, place: Place, columns: Sequence[str], rows: list[list[str]], wanted: Sequence[str], advance: Advance
) -> Iterator[pa.Table]:
    lines = ((n, row, None) for n, row in enumerate(rows, place.first + 1) if "".join(row).strip())
    yield from in_batches(lines, columns)
    if not sheet.whole and place.end == len(sheet.grid):
        for batch in sheet.batches(None, advance):
            cells = [*batch.columns[2 + place.left :], *[pa.repeat("", len(batch))] * len(columns)][: len(columns)]
            filled = pc.not_equal(pc.binary_join_element_wise(*cells, ""), "")
            below = pc.and_(filled, pc.greater(batch[ROW], place.end))
            yield pa.table([batch[ROW], batch[FAULT], *cells], [ROW, FAULT, *columns]).filter(below)


def _blocks(grid: Grid) -> Iterator[_Block]:
    return _cut(grid, range(len(grid.text)), range(grid.width))


def _cut(grid: Grid, rows: range, columns: range) -> Iterator[_Block]:
    headers = grid.headers(rows, columns)
    if len(rows) == len(grid.text) and len(columns) == grid.width:
        # A header of unknown names is known only by where it stands.
        usual = grid.sheet.place.first - 1
        if not headers or usual < headers[0].start - 1:
            headers.insert(0, grid.tiers(usual, rows, columns))
    if not headers:
        return
    if edge := _edge(grid, rows, columns):
        yield from _cut(grid, rows, range(columns.start, edge))
        yield from _cut(grid, rows, range(edge, columns.stop))
        return
    starts = [rows.start, *(_heading_start(grid, header.start, columns) for header in headers[1:]), rows.stop]
    above: list[str] = []
    for header, start, end in zip(headers, starts, starts[1:], strict=False):
        if len(headers) > 1 and _edge(grid, range(start, end), columns):
            yield from _cut(grid, range(start, end), columns)
            continue
        names, captions = grid.names(header, columns)
        # A later header may name only the columns that change.
        if above and not any(map(grid.field, names)):
            names = [old if grid.field(old) and not new else new for old, new in zip(above, names, strict=True)]
        above = names
        lines = [" ".join(filter(None, grid.words_in(row, columns))) for row in range(start, header.start)]
        yield from _sections(grid, header, end, columns, names, [*filter(None, lines), *captions])


def _heading_start(grid: Grid, row: int, columns: range) -> int:
    """Lone cells above a header are its heading."""
    start = row
    for above in range(row - 1, max(row - 5, 0), -1):
        words = [word for word in grid.words_in(above, columns) if word]
        if len(words) > 1 or NUMBER in grid.kinds_in(above, columns):
            break
        start = above
    return start


def _edge(grid: Grid, rows: range, columns: range) -> int | None:
    """The column at which a second table begins beside the first."""
    headers = grid.headers(rows, columns)
    if not headers:
        return None
    body = range(headers[0].start, rows.stop)
    used = [any(n < len(grid.kinds[row]) and grid.kinds[row][n] for row in body) for n in columns]
    words = grid.names(headers[0], columns)[0]
    fields = list(map(grid.field, words))
    for n in range(1, len(columns) - 1):
        if not used[n] or not any(used[:n]):
            continue
        left, right = range(columns.start, columns[n]), range(columns[n], columns.stop)
        again = fields[n] and fields[n] == next(filter(None, fields)) and words[n] in words[:n]
        if again and any(field and field != fields[n] and field in fields[:n] for field in fields[n:]):
            return columns[n]
        if (again or not used[n - 1]) and (own := grid.headers(rows, right)) and (first := grid.headers(rows, left)):
            names = grid.names(own[0], right)[0]
            keys = set(filter(None, map(grid.field, names)))
            apart = own[0].start >= first[0].stop or own[0].stop <= first[0].start
            complete = "agency" in fields[:n] and {"date", "year"} & set(fields[:n]) and "newspaper" in fields[:n]
            if (keys and apart) or (fields[n] and (complete or keys & set(fields[:n]))) or not names[0]:
                return columns[n]
    return None


def _sections(
    grid: Grid, header: range, end: int, columns: range, names: list[str], heading: list[str]
) -> Iterator[_Block]:
    """A lone cell between the rows of a table heads those below it."""
    left = next(
        (
            n
            for n in range(len(names))
            if names[n] or any(grid.kinds_in(r, columns)[n] for r in range(header.stop, min(end, header.stop + 20)))
        ),
        0,
    )
    titles: list[int] = []
    for row in range(header.stop, end - 1) if len(names) - left > 1 else ():
        kinds = grid.kinds_in(row, columns)
        if kinds[left] in (TEXT, PERIOD, AGENCY, NAME) and not any(kinds[left + 1 :]):
            below = grid.kinds_in(row + 1, columns)
            parted = titles or row == header.stop or not any(grid.kinds_in(row - 1, columns))
            if parted and below[left] and any(below[left + 1 :]) and not is_total(grid.words_in(row, columns)[left]):
                titles.append(row)
    if not grid.sheet.whole:
        titles = []
    # Cells to the right of a CSV file's header are a fault of their row.
    if len(columns) == grid.width and len(header) == 1 and header.stop == grid.sheet.place.first:
        names = names[: len(grid.sheet.columns)]
    left = left if len(columns) < grid.width else 0
    for start, stop in zip([header.stop - 1, *titles], [*titles, end], strict=True):
        own = [word for word in grid.words_in(start, columns) if word] if start in titles else []
        if stop > start + 1 or not titles:
            place = Place(header.start, start + 1, stop, columns.start + left)
            yield _Block(place, names[left:], "\n".join([*heading, *own]))
