"""Articles from tables and JSON Lines."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.columns import Known, match_columns
from analytics.files.dates import DATE_PARTS, JOINT, Date, date_text, read_dates
from analytics.files.fill_down import filled_down
from analytics.files.formats import sheets_of
from analytics.files.records import LARGEST_JSON, NOT_JSON, field_text, json_object
from analytics.files.sheet import FAULT, ROW, Advance, Sheet
from analytics.files.text import text_of
from analytics.names import country_code, first_language, split_id, tidy
from analytics.sources.articles.alto import is_advertisement
from analytics.sources.articles.article import Article, Assumption, Contents, Kind, Piece, Problem
from analytics.sources.choices import Choices
from analytics.sources.column_names import ARTICLE_NAMES, TEXT_NAMES

BLOCK_BYTES = 2_000_000
_WITHHELD = re.compile(r"\s*\[\s*(copyright restricted|restricted|redacted|withheld)\s*\]\s*", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"\d{4}(-\d\d.*)?|")
# Most rows share their date and newspaper with the row above.
_date_text, _tidy, _country = lru_cache(4096)(date_text), lru_cache(4096)(tidy), lru_cache(4096)(country_code)
# A row's number, and its cells by field or else its fault.
Row = tuple[int, Mapping[str, str] | str]


def known_columns(text_column: str | None) -> Known:
    return {"text": (text_column,) if text_column else TEXT_NAMES, **ARTICLE_NAMES}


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
            article = self._article(number, cells, choices)
            if article.date is None and (written := _written_date(cells)):
                first = next((fault for fault in faults if fault.startswith("undated")), None)
                faults.setdefault(first or f"undated: “{written[:40]}” is not a date", []).append(number)
            yield article
        for fault, numbers in faults.items():
            more = f" and {len(numbers) - 1:,} more" if len(numbers) > 1 else ""
            yield Problem(f"{self.name}, row {numbers[0]}{more}, {fault}.")

    def _article(self, number: int, cells: Mapping[str, str], choices: Choices) -> Article:
        code, text = cells.get("article_id", "").strip(), cells.get("text", "")
        impresso, written = split_id(code), _written_date(cells)
        if _WITHHELD.fullmatch(text) or (not text.strip() and cells.get("available", "y")[:1].lower() in ("n", "f")):
            kind, text = Kind.WITHHELD, ""
        else:
            kind = Kind.ADVERTISEMENT if is_advertisement(cells.get("type", "").strip()) else Kind.ARTICLE
        return Article(
            code or f"{self.name}, row {number}",
            _tidy(cells.get("newspaper", "")) or (impresso.newspaper if impresso else choices.newspaper),
            self.dates[written] if written else choices.date,
            text,
            first_language(cells.get("language", "")) or choices.language,
            kind,
            impresso.edition if impresso else cells.get("edition", "").strip(),
            _tidy(cells.get("newspaper_title", "")),
            _country(cells.get("country", "")) or "",
            own_id=bool(code),
        )


def _written_date(cells: Mapping[str, str]) -> str:
    get = cells.get
    from_id = (split_id(get("article_id", "")) or ("", ""))[1]
    return _date_text(JOINT.join((get("date", ""), from_id, get("year", ""), get("month", ""), get("day", ""))))


def _dates(rows: Iterable[Row], name: str, choices: Choices) -> tuple[dict[str, Date | None], list[str]]:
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
        fields = partial(_fields, choices.text_column)
        rows: list[Row] = []
        for number, line in enumerate(text_of(self.name, self.content).split("\n"), self.first):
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
        return ArticleRows(self.name, rows, *_dates(rows, self.name, choices)).read(choices)


@lru_cache(maxsize=256)
def _fields(text_column: str | None, keys: tuple[str, ...]) -> dict[str, str]:
    """The field that each known key holds."""
    return {key: field for field, key in match_columns(keys, known_columns(text_column)).items()}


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
    sheets = [sheet for sheet in sheets_of(file, known_columns(choices.text_column)) if not sheet.hidden]
    with_text = [(sheet, columns) for sheet in sheets if "text" in (columns := _columns(sheet, choices))]
    if not with_text:
        raise _no_text(file.name, choices) if sheets else SourceError(f"{file.name} is empty.")
    for sheet, columns in with_text:
        yield from _sheet_pieces(_written_out(sheet, columns, choices), columns, choices, advance)


def _written_out(sheet: Sheet, columns: Mapping[str, str], choices: Choices) -> Sheet:
    """Empty cells stand for the one above, unless ids or options say what belongs there."""
    if "article_id" in columns and any(map(split_id, sheet.values(columns["article_id"]))):
        return sheet
    keys = (*(() if choices.newspaper else ("newspaper",)), *(() if choices.date else DATE_PARTS))
    return filled_down(sheet, [columns[field] for field in keys if field in columns], text=[columns["text"]])


def _columns(sheet: Sheet, choices: Choices) -> dict[str, str]:
    """A column named “article” holds ids in some tables and the text in others."""
    known = known_columns(choices.text_column)
    columns = match_columns(sheet.columns, known)
    if "text" in columns or choices.text_column:
        return columns
    other = match_columns(sheet.columns, {**known, "text": ("article", "artikel")})
    prose = "text" in other and any(len(value.split()) > 10 for value in sheet.values(other["text"]))
    return other if prose else columns


def _can_be_cut(start: JsonLines, choices: Choices) -> bool:
    """Whether it is JSON Lines whose dates can be read a block at a time."""
    # A later line speaks for a first that is broken, or is a comment.
    lines = [line.rstrip() for line in start.content.removeprefix(b"\xef\xbb\xbf").lstrip().split(b"\n", 5)[:5]]
    line = next((line for line in lines if line.startswith(b"{") and line.endswith(b"}")), b"")
    if not line or lines[0].startswith(b"[") or b"\r" in line:
        return False
    return start.size < BLOCK_BYTES or _year_first(JsonLines(start.name, 1, line).rows(choices))


def _year_first(rows: Iterable[Row]) -> bool:
    return all(isinstance(cells, str) or _YEAR_FIRST.fullmatch(_written_date(cells)) for _, cells in rows)


def _sheet_pieces(
    sheet: Sheet, columns: Mapping[str, str], choices: Choices, advance: Advance
) -> Iterator[ArticleRows]:
    def batches(fields: Sequence[str], report: Callable[[float], None]) -> Iterator[list[Row]]:
        for batch in sheet.batches((columns[field] for field in fields), report):
            cells = zip(*(batch[columns[field]].to_pylist() for field in fields), strict=True)
            numbered = zip(batch[ROW].to_pylist(), batch[FAULT].to_pylist(), cells, strict=True)
            yield [(number, fault or dict(zip(fields, row, strict=True))) for number, fault, row in numbered]

    settled = None
    for rows in batches(list(columns), advance):
        if not settled and not _year_first(rows):
            # Whether 03/04/1941 is in March may only show a million rows further down.
            dating = [field for field in columns if field in (*DATE_PARTS, "article_id")]
            everything = (row for batch in batches(dating, lambda done: None) for row in batch)
            settled = _dates(everything, sheet.name, choices)
        size = sum(len(cells["text"]) + 100 for _, cells in rows if not isinstance(cells, str))
        dates, notes = settled or _dates(rows, sheet.name, choices)
        yield ArticleRows(sheet.name, rows, dates, [*sheet.notes, *notes], size)
