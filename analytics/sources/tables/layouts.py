"""A sheet as a kind of table, with the columns that hold each field."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from analytics.errors import SourceError
from analytics.files.sheet import Sheet
from analytics.names import fold, is_empty, is_total
from analytics.sources.tables.account import some

# Stands for a column where each sheet of a workbook, or each file, is one newspaper.
SHEET_NAME = "sheet name"
KINDS = {
    "mentions": "a row for each mention",
    "counts": "counts of mentions",
    "coverage": "coverage",
    "newspapers": "a list of newspapers",
    "agencies": "a list of agencies",
}
WHEN = ("date", "year", "month", "day")


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    kind: str
    # Field to column.
    fields: Mapping[str, str]
    # Where agencies or years head columns of counts: "agency" or "year", and those columns.
    across: str = ""
    spread: tuple[str, ...] = ()
    # Further columns of agencies, as in “Agency 1”, “Agency 2”.
    more_agencies: tuple[str, ...] = ()
    # Written by a program of impresso's: its agencies are raw strings, and its coverage lists every title.
    raw: bool = False
    # The file that the user gave, which may be the archive that holds the sheet's.
    source_file: str = ""
    problem: SourceError | None = field(default=None, compare=False)

    @property
    def used(self) -> list[str]:
        columns = (*self.fields.values(), *self.spread, *self.more_agencies)
        return [column for column in self.sheet.columns if column in columns]

    @property
    def unused(self) -> list[str]:
        used = self.used
        return [column for column in self.sheet.columns if column not in used and self.sheet.values(column)]

    def first_cells(self) -> set[tuple[str, ...]]:
        """The newspaper, date and agency that each of the first rows, or each of their counts, is about."""
        sheet = self.sheet
        rows = (dict(zip((*sheet.columns, SHEET_NAME), (*row, sheet.tab), strict=False)) for row in sheet.sample)
        keys = [
            self.fields[name]
            for name in ("newspaper", *WHEN, "article_id", "agency", "language")
            if name in self.fields
        ]
        return {
            (*(fold(row.get(key, "")) for key in keys), fold(column))
            for row in rows
            if all(not is_empty(row.get(key, "")) and not is_total(row[key]) for key in keys[:2])
            for column in self.spread or [""]
            if not column or not is_empty(row.get(column, ""))
        }

    def in_words(self) -> str:
        spread = f", with a column for each {self.across}" if self.across else ""
        renamed = [f"{name.replace('_', ' ')} from “{c}”" for name, c in self.fields.items() if fold(c) != fold(name)]
        fields = f": {', '.join(renamed)}" if renamed else ""
        unused = f" Not used: {some(self.unused)}." if self.unused else ""
        return f"{self.sheet.name} holds {KINDS[self.kind]}{spread}{fields}.{unused}"
