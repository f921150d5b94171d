"""One table of a file, as batches of text whose rows keep the numbers that a spreadsheet shows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from analytics.files.columns import Known, match_columns

# Two columns that every batch has: the row's number, and why it could not be split into cells (else null).
ROW, FAULT = "#row", "#fault"
SAMPLE_ROWS = 200
HEADER_WITHIN = 50
# A sheet of up to this many cells is held whole, so that its layout and its sums can be examined.
WHOLE_CELLS = 400_000
_BATCH_ROWS, _BATCH_CHARACTERS = 50_000, 8_000_000

Advance = Callable[[float], None]
# A row's number, its cells, and its fault if it has one.
TextRow = tuple[int, Sequence[str], str | None]


class Place(NamedTuple):
    """Where a table lies in its sheet's grid, counted from 0: its header's first row, its own rows, its left edge."""

    top: int = 0
    first: int = 0
    end: int = 0
    left: int = 0


@dataclass(frozen=True)
class Sheet:
    """A CSV, JSON Lines or Parquet file, or one sheet of a workbook."""

    file: str
    columns: tuple[str, ...]
    # The first rows under the header.
    sample: Sequence[Sequence[str]]
    read: Callable[[Sequence[str], Advance], Iterator[pa.Table]]
    tab: str = ""
    hidden: bool = False
    # What the user should know about how its cells are read.
    notes: tuple[str, ...] = ()

    # The cells as they stand, from the sheet's first row: all of them if `whole`. JSON and Parquet have none.
    grid: Sequence[Sequence[str]] = ()
    whole: bool = False
    place: Place = field(default_factory=Place)
    # What is written above the table, and its number if the sheet has several.
    heading: str = ""
    part: int = 0

    @property
    def name(self) -> str:
        return self.file + (f", sheet “{self.tab}”" if self.tab else "") + (f", table {self.part}" if self.part else "")

    @property
    def label(self) -> str:
        """What an option calls it."""
        return ":".join(str(part) for part in (self.file, self.tab, self.part) if part)

    def values(self, column: str) -> list[str]:
        """The filled cells of a column in the first rows."""
        place = self.columns.index(column)
        return [row[place].strip() for row in self.sample if len(row) > place and row[place].strip()]

    def batches(self, columns: Iterable[str] | None = None, advance: Advance = lambda done: None) -> Iterator[pa.Table]:
        """`ROW`, `FAULT` and these columns as text, an empty cell being "". Empty rows are passed over."""
        wanted = list(dict.fromkeys(self.columns if columns is None else columns))
        return (batch.select([ROW, FAULT, *wanted]) for batch in self.read(wanted, advance) if batch.num_rows)


def find_header(rows: Sequence[Sequence[str]], known: Known) -> tuple[int, int]:
    """The place of the header among the first rows, and how many known columns it names."""
    rows = rows[:HEADER_WITHIN]
    filled = [len({cell.strip() for cell in row} - {""}) for row in rows]
    scores = [
        (len(match_columns((cell for cell in row if len(cell) < 100), known)), n)
        for row, n in zip(rows, filled, strict=True)
    ]
    if scores and max(scores)[0] >= 2:
        return scores.index(max(scores)), max(scores)[0]
    # Without known names, it is the first row that is about as full as the table.
    place = next((place for place, cells in enumerate(filled) if cells > 0.6 * max(filled)), 0)
    return place, scores[place][0] if scores else 0


def read_header(rows: Sequence[Sequence[str]], known: Known) -> tuple[int, tuple[str, ...]]:
    """The number of the header's last row, and the names of the columns."""
    place, _ = find_header(rows, known)
    header = [cell.strip() for cell in rows[place]]
    pairs = list(zip(header, (cell.strip() for row in rows[place + 1 : place + 2] for cell in row), strict=False))
    # A second row of names, as where “Agencies” stands over “Havas” and “Reuters”.
    under_names = [lower for upper, lower in pairs if upper and lower not in ("", upper)]
    if len(under_names) == 1 < sum(map(bool, header)) and any(lower and not upper for upper, lower in pairs[1:]):
        return place + 2, name_columns([lower or upper for upper, lower in pairs] + header[len(pairs) :])
    return place + 1, name_columns(header)


def name_columns(header: Sequence[str]) -> tuple[str, ...]:
    """A name of its own for each column."""
    names = dict.fromkeys((ROW, FAULT))
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.replace("\ufeff", "").split()) or f"(column {place})"
        names[f"{name} ({place})" if name in names else name] = None
    return tuple(names)[2:]


def in_batches(lines: Iterable[TextRow], columns: Sequence[str]) -> Iterator[pa.Table]:
    """Gather rows that were read one at a time."""
    held: list[TextRow] = []
    characters = 0
    for line in lines:
        held.append(line)
        characters += sum(map(len, line[1]))
        if len(held) >= _BATCH_ROWS or characters >= _BATCH_CHARACTERS:
            yield as_batch(held, columns)
            held, characters = [], 0
    if held:
        yield as_batch(held, columns)


def as_batch(lines: Sequence[TextRow], columns: Sequence[str]) -> pa.Table:
    numbers, rows, faults = zip(*lines, strict=True)
    cells = {name: _texts([row[place] for row in rows]) for place, name in enumerate(columns)}
    return pa.table({ROW: pa.array(numbers, pa.int64()), FAULT: pa.array(faults, pa.string()), **cells})


def _texts(cells: list[str]) -> pa.Array:
    # JSON can spell half of a character, which is not valid text.
    return pa.array([cell.encode(errors="replace") for cell in cells], pa.string())


def without_empty_rows(batch: pa.Table) -> pa.Table:
    empty = pc.is_null(batch[FAULT])
    for column in islice(batch.columns, 2, None):
        empty = pc.and_(empty, pc.or_(pc.equal(column, ""), pc.utf8_is_space(column)))
        if not pc.any(empty).as_py():
            return batch
    return batch.filter(pc.invert(empty))
