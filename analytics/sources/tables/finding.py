"""A first look at the files: which tables they hold, before any is read in full."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from analytics.corpus.corrections import Corrections
from analytics.errors import SourceError
from analytics.files.archives import InputFile, unpack
from analytics.files.formats import sheets_of, table_format
from analytics.files.questions import ask
from analytics.files.sheet import Sheet
from analytics.files.text import encoding_of, refuse_mixed
from analytics.names import AgencyNames, fold
from analytics.sources.choices import Choices
from analytics.sources.column_names import AGENCY_NAMES, COLUMN_NAMES, COVERAGE_NAMES
from analytics.sources.exported import ExportedCorpus, find_export
from analytics.sources.tables.account import RowAccount
from analytics.sources.tables.annotated import read_entities, read_labelled, read_manifest_coverage
from analytics.sources.tables.blocks import tables_of
from analytics.sources.tables.dating import date_questions
from analytics.sources.tables.fields import MissingColumns
from analytics.sources.tables.layouts import (
    COUNTS,
    CREDITS,
    HEADING,
    KINDS,
    SHEET_NAME,
    UNUSED,
    Layout,
    chosen_kind,
    names_of,
    role_names,
)
from analytics.sources.tables.lists import read_lists
from analytics.sources.tables.namesakes import told_apart
from analytics.sources.tables.naming import comma_questions, own_spellings
from analytics.sources.tables.recognising import header_names, lay_out
from analytics.sources.tables.staging import survey
from analytics.sources.tables.totals import checked
from analytics.wording import listed

FIELDS = {**COLUMN_NAMES, **COVERAGE_NAMES, **AGENCY_NAMES}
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
    # The tables among them, which the user may still give a kind.
    passed_over: list[Layout] = field(default_factory=list)
    names: AgencyNames = field(default_factory=AgencyNames)
    # An export of Wire Atlas's own. If it was edited, its CSV files are read like any other tables.
    export: ExportedCorpus | None = None
    export_is_intact: bool = False

    def check(self, adding: bool = False) -> None:
        """Raise whatever keeps the tables from being read, all at once."""
        self._check_choices()
        if problems := [problem for layout in self.layouts for problem in layout.problems]:
            tables = [survey(t) for t in self.layouts if t.kind in (*CREDITS, "coverage")]
            for table in tables:
                if "date" in table.distinct:
                    alike = (t for t in tables if t.layout.sheet.columns == table.layout.sheet.columns and t.distinct)
                    dates = {cells for t in alike for cells in t.distinct["date"].to_pylist()}
                    problems += date_questions(dates, table.layout, self.choices)
            ask([*problems, *comma_questions(tables, self.names, self.choices)])
        if not any(adding or layout.kind in (*CREDITS, "coverage") for layout in self.layouts):
            found = [f"{layout.sheet.name} reads as {KINDS[layout.kind]}." for layout in self.layouts]
            needed = "There is no table with a newspaper, a date and an agency."
            raise SourceError(" ".join([needed, *found[:5], *self.notes[:5]]))

    def _check_choices(self) -> None:
        sheets = [layout.sheet for layout in (*self.layouts, *self.passed_over)]
        columns = [(sheet, column) for sheet in sheets for column in (*sheet.columns, SHEET_NAME, HEADING)]
        for name in (*self.choices.columns, *set(self.choices.roles.values()) - {COUNTS, UNUSED}):
            if name not in FIELDS:
                raise SourceError(f"A column cannot hold “{name}”. It can hold {listed(FIELDS, 'or')}.")
        unknown = [c for c in self.choices.columns.values() if c and fold(c) not in {fold(c) for _, c in columns}]
        named = {name for place in columns for name in role_names(*place)} if self.choices.roles else set()
        if unknown := unknown + [column for column in self.choices.roles if column.casefold() not in named]:
            raise SourceError(f"No table has a column “{unknown[0]}”.")
        for table, kind in self.choices.kinds.items():
            if kind not in KINDS:
                raise SourceError(f"“{kind}” is not a kind of table. Choose {listed(KINDS, 'or')}.")
            if not any(table in names_of(sheet) for sheet in sheets):
                raise SourceError(f"There is no table “{table}”. There is {listed([s.label for s in sheets[:10]])}.")


def find_tables(
    sources: Sequence[Given],
    choices: Choices | None = None,
    *,
    coverage: Iterable[Given] = (),
    newspapers: Iterable[Given] = (),
    agencies: Iterable[Given] = (),
    remembered: Corrections | None = None,
) -> FoundTables:
    """Find the tables in files, folders and archives. Among `sources`, each is known by its columns.

    `remembered` are the corrections of names that the corpus has from earlier imports.
    """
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
    if remembered:
        names = remembered | Corrections(found.choices.agency_names, found.choices.newspaper_names)
        found.choices = replace(found.choices, agency_names=names.agency_names, newspaper_names=names.newspaper_names)
    members = _without_copies(members, found)
    found.names = own_spellings([], found.choices)
    notes = list(found.notes)
    _lay_out_all(members, found)
    # The user's own list says which further heads of columns are agencies.
    if any(layout.problems for layout in found.layouts):
        lists = [layout for layout in found.layouts if not layout.problems]
        if own := read_lists(lists, "agencies", RowAccount()):
            found.names, found.notes, found.passed_over = own_spellings(own, found.choices), notes, []
            _lay_out_all(members, found)
    tabs = {fold(layout.sheet.tab) for layout in (*found.layouts, *found.passed_over)}
    if missing := [name for name in found.choices.sheets if fold(name) not in tabs]:
        raise SourceError(f"No workbook has a sheet “{missing[0]}” with anything in it.")
    return found


def _lay_out_all(members: list[_Member], found: FoundTables) -> None:
    layouts = [replace(t, source_file=m.source_file) for m in members for t in _layouts(m.file, m.kind, m.alone, found)]
    layouts = told_apart(checked(layouts, found.choices, found.names), found.choices)
    found.layouts = [layout for layout in layouts if layout.kind != "skip"]
    for layout in layouts:
        if layout.kind == "skip":
            found.passed_over.append(layout)
            found.notes += layout.sheet.notes


def _without_copies(members: list[_Member], found: FoundTables) -> list[_Member]:
    """An identical file is read once under any name, unless its name is what says whose numbers they are."""
    by_name = SHEET_NAME in found.choices.columns.values()
    sizes = Counter(member.file.size for member in members)
    seen: dict[object, _Member] = {}
    for member in sorted(members, key=lambda member: (member.kind is None, len(member.file.name))):
        file = member.file
        content = file.sha256() if sizes[file.size] > 1 and file.size else id(member)
        twin = seen.setdefault((content, by_name and table_format(file).name != "workbook" and file.name), member)
        if twin is not member:
            same = "is given twice and" if twin.file.name == file.name else f"is the same as {twin.file.name}, which is"
            found.notes.append(f"{file.name} {same} read once.")
            found.files = [other for other in found.files if other.name != file.name or other.name == twin.file.name]
    kept = set(map(id, seen.values()))
    return [member for member in members if id(member) in kept]


def _layouts(file: InputFile, kind: str | None, alone: bool, found: FoundTables) -> Iterator[Layout]:
    choices, known = found.choices, header_names(found.choices)
    if table_format(file).name == "hipe":
        yield _as_is(read_labelled(file), "mentions")
        return
    if table_format(file).name == "json" and not encoding_of(file).lower().startswith(("utf", "ascii")):
        refuse_mixed(file)
    sheets = sheets_of(file, known, choices.encoding) if _may_be_table(file, alone) else []
    if not sheets:
        found.notes.append(f"{file.name} holds no table.")

    def pass_over(sheet: Sheet, why: str) -> None:
        found.notes.append(f"{sheet.name} {why}.")
        found.passed_over.append(Layout(sheet, "skip", {}))

    layouts = []
    for sheet in sheets:
        wanted = fold(sheet.tab) in map(fold, choices.sheets) or chosen_kind(sheet, choices)
        if "nes" in sheet.columns:
            layouts.append(_as_is(read_entities(file), "mentions"))
        elif "media_list" in sheet.columns:
            layouts.append(_as_is(read_manifest_coverage(file), "coverage"))
        elif sheet.hidden and not wanted:
            pass_over(sheet, "is hidden, and was not read")
        else:
            for table in tables_of(sheet, known):
                own = lay_out(table, choices, found.names, kind)
                if (
                    own[0].kind in CREDITS
                    and sheet.tab
                    and choices.sheets
                    and not (wanted or chosen_kind(table, choices))
                ):
                    pass_over(table, "was not chosen")
                else:
                    layouts += own
    # Notes beside a table are no error, but a table that lacks one column is.
    has_company = not alone or not all(map(_is_incomplete, layouts))
    for layout in sorted(layouts, key=lambda layout: 0 if has_company else -len(layout.fields)):
        slight = len(layout.fields) + bool(layout.spread) < 2 or (layout.sheet.part and not layout.sheet.sample)
        foreign = kind and not (layout.spread or layout.fields.keys() & COVERAGE_NAMES)
        if _is_incomplete(layout) and has_company and (foreign or slight) and not chosen_kind(layout.sheet, choices):
            pass_over(layout.sheet, f"is not a table of {kind or 'mentions'}, and was not read")
        else:
            yield layout
            has_company = True


def _is_incomplete(layout: Layout) -> bool:
    return any(isinstance(problem, MissingColumns) for problem in layout.problems)


def _may_be_table(file: InputFile, alone: bool) -> bool:
    """Archives and folders also hold scans and papers."""
    return alone or Path(file.name).suffix.lower() not in (".pdf", ".docx", ".doc", ".jpg", ".jpeg", ".png", ".tif")


def _as_is(sheet: Sheet, kind: str) -> Layout:
    return Layout(sheet, kind, {column: column for column in sheet.columns}, raw=True)
