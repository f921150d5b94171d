"""A first look at the files: which tables they hold, before any is read in full."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from analytics.errors import SourceError
from analytics.files.archives import InputFile, unpack
from analytics.files.formats import sheets_of, table_format
from analytics.files.questions import Question
from analytics.files.sheet import Sheet
from analytics.names import fold
from analytics.sources.choices import Choices
from analytics.sources.column_names import AGENCY_NAMES, COLUMN_NAMES, COVERAGE_NAMES
from analytics.sources.exported import ExportedCorpus, find_export
from analytics.sources.tables.annotated import read_entities, read_labelled, read_manifest_coverage
from analytics.sources.tables.layouts import SHEET_NAME, Layout
from analytics.sources.tables.recognising import header_names, lay_out
from analytics.wording import listed

CREDITS = ("mentions", "counts")
Given = Path | InputFile


class _Member(NamedTuple):
    file: InputFile
    # The kind of table that it was given as, if any.
    kind: str | None
    # Whether it is all that its source holds.
    alone: bool
    source_file: str


@dataclass
class FoundTables:
    choices: Choices
    files: list[InputFile] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    # Files and sheets that are passed over, and why.
    notes: list[str] = field(default_factory=list)
    # An export of Wire Atlas's own. If it was edited, its CSV files are read like any other tables.
    export: ExportedCorpus | None = None
    export_is_intact: bool = False

    def check(self) -> None:
        """Raise whatever keeps the tables from being read."""
        columns = {fold(column) for layout in self.layouts for column in (*layout.sheet.columns, SHEET_NAME)}
        for name, column in self.choices.columns.items():
            if name not in (fields := {**COLUMN_NAMES, **COVERAGE_NAMES, **AGENCY_NAMES}):
                raise SourceError(f"A column cannot hold “{name}”. It can hold {listed(fields, 'or')}.")
            if column and fold(column) not in columns:
                raise SourceError(f"No table has a column “{column}”.")
        for layout in self.layouts:
            if layout.problem:
                raise layout.problem
        if not any(layout.kind in CREDITS for layout in self.layouts):
            found = [f"{layout.sheet.name} reads as a table of {layout.kind}." for layout in self.layouts]
            needed = "There is no table with a newspaper, a date and an agency."
            raise SourceError(" ".join([needed, *found[:5], *self.notes[:5]]))
        self._check_sheets()

    def _check_sheets(self) -> None:
        """A workbook may hold the same mentions twice: in a summary, or as percentages."""
        tabs: dict[str, list[Layout]] = {}
        for layout in self.layouts:
            if layout.kind in CREDITS and not self.choices.sheets:
                tabs.setdefault(layout.sheet.file, []).append(layout)
        for file, layouts in tabs.items():
            if len({(layout.kind, layout.across) for layout in layouts}) > 1 or _overlap(layouts):
                names = {layout.sheet.tab: layout.sheet.tab for layout in layouts}
                quoted = listed(f"“{name}”" for name in names)
                raise Question(f"In {file}, one of the sheets {quoted} may sum up another.", "sheet", names)


def _overlap(layouts: list[Layout]) -> bool:
    """Whether two sheets have a count for the same thing, or one lists only mentions that another has too."""
    pairs = permutations(filter(None, map(Layout.first_cells, layouts)), 2)
    return any(one & other if layouts[0].kind == "counts" else one <= other for one, other in pairs)


def find_tables(
    sources: Sequence[Given],
    choices: Choices | None = None,
    *,
    coverage: Iterable[Given] = (),
    newspapers: Iterable[Given] = (),
    agencies: Iterable[Given] = (),
) -> FoundTables:
    """Find the tables in files, folders and archives. Among `sources`, each is known by its columns."""
    found = FoundTables(choices or Choices())
    given = {None: sources, "coverage": coverage, "newspapers": newspapers, "agencies": agencies}
    members: list[_Member] = []
    for kind, group in given.items():
        for source in group:
            inside = list(unpack(source))
            is_folder = isinstance(source, Path) and source.is_dir()
            found.files += inside if is_folder else [InputFile.at(source) if isinstance(source, Path) else source]
            members += [_Member(f, kind, len(inside) == 1, f.name if is_folder else source.name) for f in inside]
    if export := find_export([member.file for member in members]):
        found.export = export
        members = [member for member in members if member.file is not export.about]
        found.export_is_intact = found.choices == Choices() and export.is_intact([member.file for member in members])
        if found.export_is_intact:
            return found
        members = [member for member in members if member.file not in export.text_files.values()]
    for file, kind, alone, source_file in _without_copies(members, found.notes):
        found.layouts += [replace(layout, source_file=source_file) for layout in _layouts(file, kind, alone, found)]
    tabs = {fold(layout.sheet.tab) for layout in found.layouts}
    if missing := [name for name in found.choices.sheets if fold(name) not in tabs]:
        raise SourceError(f"No workbook has a sheet “{missing[0]}” with anything in it.")
    return found


def _without_copies(members: list[_Member], notes: list[str]) -> list[_Member]:
    """A file named twice, as a wildcard easily does, is read once."""
    seen: dict[tuple[str, int], InputFile] = {}
    for member in reversed(members):
        file = member.file
        twin = seen.setdefault((file.name, file.size), file)
        if twin is not file and twin.sha256() == file.sha256():
            notes.append(f"{file.name} is given twice and read once.")
            members = [other for other in members if other is not member]
    return members


def _layouts(file: InputFile, kind: str | None, alone: bool, found: FoundTables) -> Iterator[Layout]:
    choices = found.choices
    if table_format(file).name == "hipe":
        yield _as_is(read_labelled(file), "mentions")
        return
    sheets = sheets_of(file, header_names(choices), choices.encoding) if _may_be_table(file, alone) else []
    if not sheets:
        found.notes.append(f"{file.name} holds no table.")
    layouts = []
    for sheet in sheets:
        wanted = fold(sheet.tab) in map(fold, choices.sheets)
        if "nes" in sheet.columns:
            layouts.append(_as_is(read_entities(file), "mentions"))
        elif "media_list" in sheet.columns:
            layouts.append(_as_is(read_manifest_coverage(file), "coverage"))
        elif sheet.hidden and not wanted:
            found.notes.append(f"{sheet.name} is hidden, and was not read.")
        elif (layout := lay_out(sheet, choices, kind)).kind in CREDITS and sheet.tab and choices.sheets and not wanted:
            found.notes.append(f"{sheet.name} was not chosen.")
        else:
            layouts.append(layout)
    # Notes beside a table are no error, but a table that lacks one column is.
    has_company = not alone or any(not layout.problem for layout in layouts)
    for layout in sorted(layouts, key=lambda layout: 0 if has_company else -len(layout.fields)):
        if layout.problem and has_company and (kind or len(layout.fields) + bool(layout.across) < 2):
            found.notes.append(f"{layout.sheet.name} is not a table of {kind or 'mentions'}, and was not read.")
        else:
            yield layout
            has_company = True


def _may_be_table(file: InputFile, alone: bool) -> bool:
    """Archives and folders also hold scans and papers."""
    return alone or Path(file.name).suffix.lower() not in (".pdf", ".docx", ".doc", ".jpg", ".jpeg", ".png", ".tif")


def _as_is(sheet: Sheet, kind: str) -> Layout:
    return Layout(sheet, kind, {column: column for column in sheet.columns}, raw=True)
