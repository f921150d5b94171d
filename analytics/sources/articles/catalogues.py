"""A table that describes files of text and holds none itself, as the results.csv of a Trove harvest does."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.formats import sheets_of
from analytics.files.sheet import Sheet
from analytics.sources.articles.article import Article, Problem
from analytics.sources.articles.article_columns import article_columns, holds_references, is_prose, known_columns
from analytics.sources.articles.file_names import suffix_of
from analytics.sources.articles.rows import ArticleRows, Row, dates_in, sheet_rows, written_out
from analytics.sources.choices import Choices

_START_BYTES = 16_384
_DOCUMENT = r"\.(txt|xml|pdf|docx|hocr|html)"
# A cell that ends like a file's name, or Trove's own columns.
_MAY_DESCRIBE = re.compile(rf"{_DOCUMENT}\s*([\"',;\t|]|$)|newspaper_id".encode(), re.I | re.M)
# A workbook has to be opened to tell, and one of this size lists some 20,000 files.
_LARGEST_WORKBOOK = 1_000_000
# Trove's harvester names a text by its date, its newspaper's id and its own.
_TROVE_NAME = re.compile(r"\d{8}-\d+-(\d+)\.\w+")


class Catalogue(NamedTuple):
    """What a table says of each file, by the file's place."""

    labels: dict[str, Article]
    problems: list[Problem]


def may_describe_files(file: InputFile, choices: Choices) -> bool:
    suffix = suffix_of(file.name)
    if suffix in (".xlsx", ".xls", ".ods"):
        if file.size > _LARGEST_WORKBOOK:
            return False
    else:
        start = file.head(_START_BYTES)
        if not _MAY_DESCRIBE.search(start.replace(b"\0", b"")):
            return False
        # Every table is looked at before the work is shared out, so its first rows have to do.
        if len(start) == _START_BYTES and suffix not in (".json", ".parquet"):
            file = InputFile.holding(file.name, start[: start.rfind(b"\n") + 1])
    with suppress(SourceError):
        tables = _tables(file, choices)
        return bool(tables) and not any(_has_text(sheet, columns) for sheet, columns in tables)
    return False


def files_named(file: InputFile, choices: Choices) -> Iterator[str]:
    """The paths in its rows, as long as they lead to its own folder or below."""
    for sheet, columns in _tables(file, choices):
        for rows in sheet_rows(sheet, {"file": columns["file"]}) if "file" in columns else ():
            paths = (_path(cells) for _, cells in rows if not isinstance(cells, str))
            yield from (path for path in paths if not re.match(r"\.\.?(/|$)|/|\w+:", path))


def read_catalogue(place: str, file: InputFile, documents: Collection[str], choices: Choices) -> Catalogue:
    folder = posixpath.dirname(place)
    by_name = defaultdict(list)
    for document in documents:
        if document.startswith(posixpath.join(posixpath.dirname(folder), "")):
            name = posixpath.basename(document).casefold()
            by_name[posixpath.splitext(name)[0]].append(document)
            if trove := _TROVE_NAME.fullmatch(name):
                by_name[trove[1]].append(document)

    def find(cells: Mapping[str, str]) -> str | None:
        path = _path(cells).casefold()
        # Without its extension, since the file may be read in another format than the one listed.
        stem = posixpath.splitext(posixpath.basename(path))[0]
        named = by_name.get(stem if "file" in cells else cells.get("article_id", ""), [])
        exact = [found for found in named if found.casefold() == posixpath.join(folder.casefold(), path)]
        near = exact or [found for found in named if found.casefold().endswith(f"/{path}")] or named
        return near[0] if len(near) == 1 else None

    catalogue, missing = Catalogue({}, []), []
    for sheet, columns in _tables(file, choices):
        columns = {field: name for field, name in columns.items() if field != "text"}
        rows: list[Row] = [row for batch in sheet_rows(written_out(sheet, columns, choices), columns) for row in batch]
        said = list(ArticleRows(sheet.name, rows, *dates_in(rows, sheet.name, choices)).read(choices))
        catalogue.problems.extend(problem for problem in said if isinstance(problem, Problem))
        sound = (cells for _, cells in rows if not isinstance(cells, str))
        for cells, label in zip(sound, (label for label in said if isinstance(label, Article)), strict=True):
            if listed := find(cells):
                catalogue.labels.setdefault(listed, label)
            else:
                missing.append(cells.get("file") or label.id)
    if missing:
        more = f" and {len(missing) - 1:,} more" if len(missing) > 1 else ""
        advice = "Bring the table together with its texts, as one folder or ZIP file, or name its column of text."
        catalogue.problems.append(Problem(f"{file.name} lists texts that are missing: {missing[0]}{more}. {advice}"))
    return catalogue


def _path(cells: Mapping[str, str]) -> str:
    return posixpath.normpath(cells.get("file", "").strip().replace("\\", "/"))


def _has_text(sheet: Sheet, columns: Mapping[str, str]) -> bool:
    if "text" in columns and (values := sheet.values(columns["text"])):
        return is_prose(values) or not holds_references(values)
    return "file" not in columns and not {"article_id", "newspaper_id", "category"} <= set(sheet.columns)


def _tables(file: InputFile, choices: Choices) -> list[tuple[Sheet, dict[str, str]]]:
    """Each with its columns; `file` is the one that names files, plain text before any other."""
    tables = []
    for sheet in sheets_of(file, known_columns(choices.text_column)):
        columns = article_columns(sheet.columns, sheet.values, choices.text_column)
        paths = [name for name in sheet.columns if _names_files(sheet.values(name))]
        if paths:
            columns["file"] = max(paths, key=lambda name: sheet.values(name)[0].lower().endswith(".txt"))
        if sheet.sample and not sheet.hidden:
            tables.append((sheet, columns))
    return tables


def _names_files(values: list[str]) -> bool:
    path = re.compile(rf"(?!https?:).{{1,300}}{_DOCUMENT}", re.IGNORECASE)
    return 2 * sum(1 for cell in values if path.fullmatch(cell)) > len(values)
