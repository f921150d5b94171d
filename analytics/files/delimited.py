"""CSV and TSV, in any usual encoding and with any usual separator."""

import codecs
import csv
import io
import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from analytics.errors import SourceError
from analytics.files.archives import LONGEST_ROW, InputFile, Stream, row_too_long
from analytics.files.columns import Known
from analytics.files.sheet import (
    FAULT,
    ROW,
    SAMPLE_ROWS,
    Advance,
    Place,
    Sheet,
    TextRow,
    as_batch,
    find_header,
    read_header,
    without_empty_rows,
)
from analytics.files.text import SAMPLE_BYTES, encoding_of, not_text, refuse_mixed

_SEPARATORS = ",;\t|"
_LABELS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman"}
_WHOLE_BYTES = 1 << 20
TOO_MANY_CELLS = "more cells than the header has"

csv.field_size_limit(max(csv.field_size_limit(), 2 * LONGEST_ROW))


def read_delimited(file: InputFile, known: Known, encoding: str | None) -> Iterator[Sheet]:
    guessed = encoding is None
    try:
        encoding = codecs.lookup(encoding or encoding_of(file)).name
        text = file.head(SAMPLE_BYTES).decode(encoding, "replace").removeprefix("\ufeff")
    except LookupError as error:
        raise SourceError(f"“{encoding}” is not an encoding. Try utf-8, windows-1252 or macintosh.") from error
    if text.startswith("%PDF") or len(re.findall(r"[\0-\x08]", text)) > 2 + len(text) / 100:
        raise not_text(file)
    if guessed and not encoding.startswith("utf"):
        refuse_mixed(file)

    def fit(separator: str) -> tuple[int, float]:
        rows = _first_rows(text, separator, True)
        place, named = find_header(rows, known)
        return named if named > 1 else 0, median([len(row) for row in rows[place:] if row] or [0])

    separator = max(_SEPARATORS, key=fit)
    quoted = separator != "\t" or _quotes_are_paired(text)
    rows = _first_rows(text, separator, quoted)
    header_row, columns = read_header(rows or [[]], known)
    # As typed by hand: a space after every separator.
    spaced = text.count(f"{separator} ") > 0.9 * text.count(separator)
    reader = _Reader(file, encoding, separator, quoted, spaced, columns, header_row)
    doubt = (
        f"{file.name} was read as {_LABELS.get(encoding, encoding)}. If an accent looks wrong, save it as “CSV UTF-8”."
    )
    notes = (doubt,) if guessed and not encoding.startswith("utf") else ()
    content = file.head(_WHOLE_BYTES)
    whole = len(content) < _WHOLE_BYTES
    all_text = content.decode(encoding, "replace").removeprefix("\ufeff")
    grid = _first_rows(all_text, separator, quoted, None) if whole else rows[:-1]
    place = Place(max(header_row - 1, 0), header_row, len(grid))
    yield Sheet(file.name, columns, rows[header_row:], reader.batches, notes=notes, grid=grid, whole=whole, place=place)


def _first_rows(text: str, separator: str, quoted: bool, most: int | None = SAMPLE_ROWS) -> list[list[str]]:
    rows = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, quotechar='"' if quoted else None, skipinitialspace=True
    )
    return list(islice(rows, most))


def _quotes_are_paired(text: str) -> bool:
    """Many programs write TSV without quoting, so that a quotation mark is just a character."""
    try:
        deque(csv.reader(io.StringIO(text, newline=""), delimiter="\t", strict=True), maxlen=0)
    except csv.Error as error:
        return "end of data" in str(error)
    return True


@dataclass(frozen=True)
class _Reader:
    file: InputFile
    encoding: str
    separator: str
    quoted: bool
    spaced: bool
    columns: tuple[str, ...]
    header_row: int

    def batches(self, wanted: Sequence[str], advance: Advance) -> Iterator[pa.Table]:
        try:
            with self.file.open() as stream:
                for batch in self._numbered(stream):
                    advance(stream.fraction())
                    if batch[ROW][0].as_py() <= self.header_row:
                        batch = batch.filter(pc.greater(batch[ROW], self.header_row))
                    self._refuse_open_quotes(batch)
                    yield without_empty_rows(batch)
        except (pa.ArrowInvalid, UnicodeError) as error:
            if "straddl" in str(error) or "Empty CSV file or block" in str(error):
                raise row_too_long(self.file.name) from error
            row = re.search(r"Row #(\d+)", str(error))
            raise SourceError(
                f"{self.file.name} mixes text encodings: it is not {self.encoding} throughout"
                f"{f' (see row {row[1]})' if row else ''}. "
                "Save it again as “CSV UTF-8”."
            ) from error

    def _numbered(self, stream: Stream) -> Iterator[pa.Table]:
        """Arrow sets rows of another length aside; they are put back in their places."""
        uneven: deque[TextRow] = deque()

        def set_aside(row: pyarrow.csv.InvalidRow) -> str:
            uneven.append(self._evened(row.number, row.text))
            return "skip"

        last = 0
        for cells in stream_csv(
            stream,
            pyarrow.csv.ReadOptions(
                column_names=self.columns, encoding=self.encoding, block_size=LONGEST_ROW, use_threads=False
            ),
            pyarrow.csv.ParseOptions(
                delimiter=self.separator,
                quote_char='"' if self.quoted else False,
                newlines_in_values=self.quoted,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(self.columns, pa.string())),
        ):
            among: list[TextRow] = []
            while uneven and uneven[0][0] <= last + len(cells) + len(among):
                among.append(uneven.popleft())
            numbers = np.arange(last + 1, last + 1 + len(cells) + len(among))
            numbers = np.delete(numbers, [line[0] - last - 1 for line in among])
            last += len(cells) + len(among)
            texts = [
                pc.replace_substring_regex(c, r'^ (?:"(.*)"$)?', r"\1") if self.spaced else c for c in cells.columns
            ]
            batch = pa.table([numbers, pa.nulls(len(cells), pa.string()), *texts], [ROW, FAULT, *self.columns])
            if among:
                batch = pa.concat_tables([batch, as_batch(among, self.columns)]).sort_by(ROW)
            if batch.num_rows:
                yield batch
        if uneven:
            yield as_batch(uneven, self.columns)

    def _evened(self, number: int, text: str) -> TextRow:
        """Empty cells at the end of a row may be missing or extra."""
        width = len(self.columns)
        cells = next(iter(_first_rows(text, self.separator, self.quoted)), [])
        return number, [*cells, *[""] * width][:width], TOO_MANY_CELLS if "".join(cells[width:]).strip() else None

    def _refuse_open_quotes(self, batch: pa.Table) -> None:
        """A quotation mark that is never closed swallows the rows below it, which then look like one cell."""
        mark = f"\\x{ord(self.separator):02x}"
        # Prose has commas too, but with a space after them.
        cell = f"(?:[^{mark}\\r\\n ][^{mark}\\r\\n]*)?"
        row = f"[\\r\\n]+{cell}(?:{mark}{cell}){{{min(len(self.columns) - 1, 100)}}}"
        # One line of an article may look like a row, so the cell's second and third lines must both do.
        swallowed = f"^[^\\r\\n]*{row}(?:{row}[\\r\\n]|[\\r\\n]*$|[\\r\\n]+[^\\r\\n]*{mark}[^\\r\\n]*[\\r\\n]*$)"
        for column in batch.columns[2:] if len(self.columns) > 2 else []:
            text = b"".join(chunk.buffers()[2] or b"" for chunk in column.chunks)
            if b"\n" in text or b"\r" in text:
                place = pc.index(pc.match_substring_regex(column, swallowed), True).as_py()
                if place >= 0:
                    raise SourceError(
                        f"{self.file.name}, row {batch[ROW][place]}: a quotation mark is opened and never closed, "
                        "so the rows below it would be lost. Close or remove it."
                    )


def stream_csv(stream: Stream, *options: object) -> Iterator[pa.RecordBatch]:
    """Arrow reads ahead on a thread of its own, which must have ended before Python does."""
    reader = pyarrow.csv.open_csv(stream, *options)
    try:
        while True:
            try:
                yield reader.read_next_batch()
            except StopIteration:
                return
    finally:
        stream.close()
        with suppress(Exception):
            deque(reader, maxlen=0)
