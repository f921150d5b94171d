"""Tables that write a newspaper or a date once, and leave the cells below it empty or put “idem” there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pyarrow as pa
from babel.lists import format_list

from analytics.files.sheet import ROW, Advance, Sheet
from analytics.names import is_total

_DITTO = {'"', "''", "”", "“", "„", "»", "〃", '-"-', "id.", "idem", "ibid", "ibid.", "ibidem", "ditto", "dito", "dto.",
          "do.", "ebd.", "ebenda", "desgl."}  # fmt: skip


def filled_down(sheet: Sheet, keys: Sequence[str], others: Sequence[str] = (), text: Sequence[str] = ()) -> Sheet:
    """The sheet with such cells written out, and a note that says so.

    A ditto mark among `keys` or `others` stands for the cell above. An empty cell does only among the `keys`, as in a
    pivot table: where the keys to its left are empty too, and its column never repeats a value. Any other is just
    missing. A column of `text` is left as it is, and only shows that a row is not empty.
    """
    keys = [column for column in sheet.columns if column in keys]
    columns = [*keys, *(column for column in (*others, *text) if column in sheet.columns)]
    places = [sheet.columns.index(column) for column in columns]
    sample = [[row[place] if place < len(row) else "" for place in places] for row in sheet.sample]
    once = next((n for n, key in enumerate(keys) if not _never_repeats(sheet.values(key))), len(keys))
    new_filler = partial(_Filler, len(columns), once, len(columns) - len(text))
    written_out = new_filler().fill(range(len(sample)), sample)
    changed = [f"“{c}”" for n, c in enumerate(columns) if [row[n] for row in sample] != [r[n] for r in written_out]]
    if not changed:
        return sheet

    def read(wanted: Sequence[str], advance: Advance) -> Iterator[pa.Table]:
        filler = new_filler()
        for batch in sheet.batches([*wanted, *columns], advance):
            written = zip(*(batch[column].to_pylist() for column in columns), strict=True)
            rows = filler.fill(batch[ROW].to_pylist(), written)
            for column, cells in zip(columns, zip(*rows, strict=True), strict=True):
                batch = batch.set_column(batch.column_names.index(column), column, pa.array(cells, pa.string()))
            yield batch

    under = format_list(changed, locale="en_GB")
    note = f"In {sheet.name}, empty cells and ditto marks under {under} are read as the cell above."
    return replace(sheet, read=read, notes=(*sheet.notes, note))


def _never_repeats(values: Sequence[str]) -> bool:
    names = [value for value in values if value.casefold() not in _DITTO and not is_total(value)]
    return all(upper != lower for upper, lower in pairwise(names))


class _Filler:
    """Remembers the row above. The first `once` columns may be left empty, the first `marked` dittoed."""

    def __init__(self, columns: int, once: int, marked: int) -> None:
        self._above, self._number, self._once, self._marked = [""] * columns, 0, once, marked

    def fill(self, numbers: Iterable[int], rows: Iterable[Sequence[str]]) -> list[Sequence[str]]:
        return list(map(self._filled, numbers, rows))

    def _filled(self, number: int, row: Sequence[str]) -> Sequence[str]:
        indent = min(next((n for n, cell in enumerate(row) if cell.strip()), 0), self._once)
        # What follows an empty row, such as a note under the table, belongs to nothing above it.
        if number != self._number + 1:
            self._above = [""] * len(row)
        self._number = number
        self._above = [
            above if n < indent or (n < self._marked and cell.strip().casefold() in _DITTO) else cell
            for n, (above, cell) in enumerate(zip(self._above, row, strict=True))
        ]
        return self._above
