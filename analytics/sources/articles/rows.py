"""Articles from tables and JSON Lines."""

import html
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.dates import DATE_PARTS, JOINT, Date, date_text, read_dates
from analytics.files.fill_down import filled_down
from analytics.files.formats import sheets_of
from analytics.files.records import LARGEST_JSON, NOT_JSON, field_text, is_wrapper, json_object
from analytics.files.sheet import FAULT, ROW, Advance, Sheet
from analytics.files.text import text_of
from analytics.names import country_code, first_language, split_id, tidy
from analytics.sources.articles.article import Article, Assumption, Contents, Kind, Piece, Problem, Remark
from analytics.sources.articles.article_columns import article_columns, is_prose, known_columns
from analytics.sources.articles.mods import SCANNING_BEGAN
from analytics.sources.articles.page import is_advertisement
from analytics.sources.articles.words import is_reference
from analytics.sources.choices import Choices

BLOCK_BYTES = 2_000_000
_WITHHELD = re.compile(r"\s*\[\s*(copyright restricted|restricted|redacted|withheld)\s*\]\s*", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"\d{4}(-\d\d.*)?|")
_PAGE_ID = re.compile(r"/(\d{4}-\d\d-\d\d)/ed-(\d+)/")
_SAMPLE_LINES = 20
# Most rows share their date and newspaper with the row above.
_date_text, _tidy, _country = lru_cache(4096)(date_text), lru_cache(4096)(tidy), lru_cache(4096)(country_code)
# A row's number, and its cells by field or else its fault.
Row = tuple[int, Mapping[str, str] | str]


@dataclass(frozen=True)
class ArticleRows:
    """Some rows of a table, with the date that each spelling in the whole table stands for."""

    name: str
    rows: Sequence[Row]
    dates: Mapping[str, Date | None]
    notes: Sequence[str]
    size: int = BLOCK_BYTES

    def read(self, choices: Choices) -> Contents:
        yield from map(Assumption, self.notes)
        faults: dict[str, list[int]] = {}
        for number, cells in self.rows:
            if isinstance(cells, str):
                faults.setdefault(f"left out: {cells}", []).append(number)
                continue
            if is_reference(cells.get("text", "")):
                faults.setdefault("left out: it has a path, a link or a checksum in place of text", []).append(number)
                continue
            article = self._article(number, cells, choices)
            if article.date is None and (written := _written_date(cells)):
                first = next((fault for fault in faults if fault.startswith("undated")), None)
                faults.setdefault(first or f"undated: “{written[:40]}” is not a date", []).append(number)
            yield article
        for fault, numbers in faults.items():
            more = f" and {len(numbers) - 1:,} more" if len(numbers) > 1 else ""
            yield Problem(f"{self.name}, row {numbers[0]}{more}, {fault}.")

    def _article(self, number: int, cells: Mapping[str, str], choices: Choices) -> Article:
        code, text = cells.get("article_id", "").strip(), _text(cells)
        impresso, written = split_id(code), _written_date(cells)
        if _WITHHELD.fullmatch(text) or (not text.strip() and cells.get("available", "y")[:1].lower() in ("n", "f")):
            kind, text = Kind.WITHHELD, ""
        else:
            kind = Kind.ADVERTISEMENT if is_advertisement(cells.get("type", "").strip()) else Kind.ARTICLE
        newspaper, title = _tidy(cells.get("newspaper", "")), _tidy(cells.get("newspaper_title", ""))
        # A small number is a place in some list, which the next file may number otherwise.
        if title and len(newspaper) < 5 and newspaper.isdigit():
            newspaper = title
        page = _PAGE_ID.search(code)
        return Article(
            code or f"{self.name}, row {number}",
            newspaper or (impresso.newspaper if impresso else title or choices.newspaper),
            self.dates[written] if written else choices.date,
            text,
            first_language(cells.get("language", "")) or choices.language,
            kind,
            impresso.edition if impresso else page[2] if page else cells.get("edition", "").strip(),
            title,
            _country(cells.get("country", "")) or "",
            own_id=bool(code),
            file=self.name,
        )


def _text(cells: Mapping[str, str]) -> str:
    """With its byline and dateline above it, where a table keeps these apart: they are where the credit stands."""
    text = cells.get("text", "")
    if "text 2" in cells:
        text = "\n".join(dict.fromkeys(cell for field, cell in cells.items() if field.startswith("text") and cell))
    # Trove sets each line in HTML.
    if text.startswith("<p><span>"):
        text = html.unescape(re.sub(r"\s*(</?span>\s*)+", " ", re.sub(r"</?p>", "\n", text))).strip()
    for field in ("dateline", "byline"):
        if (line := cells.get(field, "").strip()) and text.strip() and line not in text and not _WITHHELD.match(text):
            text = f"{line}\n{text}"
    return text


def _written_date(cells: Mapping[str, str]) -> str:
    get = cells.get
    from_id = (split_id(get("article_id", "")) or ("", ""))[1]
    date, year = get("date", ""), get("year", "")
    if date and (older := from_id[:4] or year).isdecimal() and older not in date and _is_of_scan(date, int(older)):
        date = ""
    return _date_text(JOINT.join((date, from_id, year, get("month", ""), get("day", ""))))


def _is_of_scan(date: str, year: int) -> bool:
    return 1500 < year < SCANNING_BEGAN - 10 and any(int(n) >= SCANNING_BEGAN for n in re.findall(r"\b\d{4}", date))


def dates_in(rows: Iterable[Row], name: str, choices: Choices) -> tuple[dict[str, Date | None], list[str]]:
    """With notes on what was assumed."""
    notes: list[str] = []
    written = {_written_date(cells) for _, cells in rows if not isinstance(cells, str)}
    return read_dates(written, choices.date_order, choices.century, where=name, tell=notes.append), notes


@dataclass(frozen=True)
class JsonLines:
    """Whole lines of a JSON Lines file, still unparsed: parsing is work for the process that gets them."""

    name: str
    first: int
    content: bytes

    @property
    def size(self) -> int:
        return len(self.content)

    def rows(self, choices: Choices) -> list[Row]:
        lines = text_of(self.name, self.content).split("\n")

        def values(key: str) -> list[str]:
            records = (
                json_object(line.lstrip("\ufeff"), lambda keys: {key} & {*keys}) for line in lines[:_SAMPLE_LINES]
            )
            return [cell for record in records if record and (cell := field_text(record.get(key)))]

        @lru_cache(maxsize=256)
        def fields(keys: tuple[str, ...]) -> dict[str, str]:
            return {key: field for field, key in article_columns(keys, values, choices.text_column).items()}

        rows: list[Row] = []
        for number, line in enumerate(lines, self.first):
            if record := json_object(line.lstrip("\ufeff"), fields):
                rows.append((number, {field: field_text(record[key]) for key, field in fields(tuple(record)).items()}))
            elif record is None and line.strip():
                rows.append((number, NOT_JSON))
        return rows

    def read(self, choices: Choices) -> Contents:
        rows = self.rows(choices)
        sound = [cells for _, cells in rows if not isinstance(cells, str)]
        # impresso leaves the field out where there is no text, so a few such records are no mistake.
        if sound and not any("text" in cells or "type" in cells for cells in sound):
            raise _no_text(self.name, choices)
        return ArticleRows(self.name, rows, *dates_in(rows, self.name, choices)).read(choices)


def _no_text(name: str, choices: Choices) -> SourceError:
    if choices.text_column:
        return SourceError(f"{name} has no column “{choices.text_column}”.")
    return SourceError(f"{name} has no column of text. Name it “text”, or say which it is with --text-column.")


def table_pieces(file: InputFile, choices: Choices, advance: Advance) -> Iterator[Piece]:
    """A table of any size as pieces of a few megabytes."""
    with file.open() as stream:
        lines = io.BufferedReader(stream)

        def block() -> bytes:
            content = lines.read(BLOCK_BYTES)
            advance(stream.fraction())
            return content + lines.readline(LARGEST_JSON)

        piece = JsonLines(file.name, 1, block())
        if _can_be_cut(piece, choices):
            while piece.content:
                yield piece
                piece = JsonLines(file.name, piece.first + piece.content.count(b"\n"), block())
            return
    sheets = sheets_of(file, known_columns(choices.text_column))
    found = [(sheet, article_columns(sheet.columns, sheet.values, choices.text_column)) for sheet in sheets]
    if not any("text" in columns and not sheet.hidden for sheet, columns in found):
        raise _no_text(file.name, choices) if sheets else SourceError(f"{file.name} is empty.")
    for sheet, columns in found:
        if "text" in columns and not sheet.hidden:
            yield from _sheet_pieces(written_out(sheet, columns, choices), columns, choices, advance)
        elif "text" in columns:
            yield Remark(Assumption(f"{sheet.name} is hidden, and is not read."))
        elif "date" in columns or any(is_prose(sheet.values(name)) for name in sheet.columns):
            yield Remark(Problem(str(_no_text(sheet.name, choices))))


def written_out(sheet: Sheet, columns: Mapping[str, str], choices: Choices) -> Sheet:
    """Empty cells stand for the one above, unless ids or options say what belongs there."""
    if "article_id" in columns and any(map(split_id, sheet.values(columns["article_id"]))):
        return sheet
    keys = (*(() if choices.newspaper else ("newspaper",)), *(() if choices.date else DATE_PARTS))
    filled = [columns[field] for field in ("text", "file") if field in columns]
    return filled_down(sheet, [columns[field] for field in keys if field in columns], text=filled)


def _can_be_cut(start: JsonLines, choices: Choices) -> bool:
    """Whether it is JSON Lines whose dates can be read a block at a time."""
    # A later line speaks for a first that is broken, or is a comment.
    lines = [line.rstrip() for line in start.content.removeprefix(b"\xef\xbb\xbf").lstrip().split(b"\n", 5)[:5]]
    line = next((line for line in lines if line.startswith(b"{") and line.endswith(b"}")), b"")
    if not line or lines[0].startswith(b"[") or b"\r" in line:
        return False
    # An indented file is one value, though a record within it may fit on a line.
    if lines[0] == b"{" or is_wrapper(json_object(line.decode(errors="replace")) or {}):
        return False
    return start.size < BLOCK_BYTES or _year_first(JsonLines(start.name, 1, line).rows(choices))


def _year_first(rows: Iterable[Row]) -> bool:
    return all(isinstance(cells, str) or _YEAR_FIRST.fullmatch(_written_date(cells)) for _, cells in rows)


def sheet_rows(sheet: Sheet, columns: Mapping[str, str], advance: Advance = lambda done: None) -> Iterator[list[Row]]:
    for batch in sheet.batches(columns.values(), advance):
        cells = zip(*(batch[column].to_pylist() for column in columns.values()), strict=True)
        numbered = zip(batch[ROW].to_pylist(), batch[FAULT].to_pylist(), cells, strict=True)
        yield [(number, fault or dict(zip(columns, row, strict=True))) for number, fault, row in numbered]


def _sheet_pieces(
    sheet: Sheet, columns: Mapping[str, str], choices: Choices, advance: Advance
) -> Iterator[ArticleRows]:
    settled = None
    for rows in sheet_rows(sheet, columns, advance):
        if not settled and not _year_first(rows):
            # Whether 03/04/1941 is in March may only show a million rows further down.
            dating = {field: column for field, column in columns.items() if field in (*DATE_PARTS, "article_id")}
            everything = (row for batch in sheet_rows(sheet, dating) for row in batch)
            settled = dates_in(everything, sheet.name, choices)
        size = sum(len(cells["text"]) + 100 for _, cells in rows if not isinstance(cells, str))
        dates, notes = settled or dates_in(rows, sheet.name, choices)
        yield ArticleRows(sheet.name, rows, dates, [*sheet.notes, *notes], size)
