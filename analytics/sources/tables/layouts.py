"""A table with its kind, and the role of each of its columns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from analytics.errors import SourceError
from analytics.files.sheet import Sheet
from analytics.names import fold
from analytics.sources.choices import Choices
from analytics.sources.tables.account import some
from analytics.wording import listed

# These stand for a column where each sheet or file, or each table under its heading, is one newspaper.
SHEET_NAME, HEADING = "sheet name", "heading"
KINDS = {
    "mentions": "a row for each mention",
    "counts": "counts of mentions",
    "coverage": "coverage",
    "words": "numbers of words",
    "issues": "numbers of issues",
    "articles": "numbers of articles",
    "newspapers": "a list of newspapers",
    "agencies": "a list of agencies",
    "skip": "nothing to read",
}
CREDITS = ("mentions", "counts")
# The kinds that are coverage of one measure.
MEASURED = {"words": "words", "issues": "issues", "articles": "items"}
WHEN = ("date", "year", "month", "day")
# The roles that are not fields.
COUNTS, UNUSED = "counts", "unused"


@dataclass(frozen=True)
class Layout:
    sheet: Sheet
    kind: str
    # Field to column.
    fields: Mapping[str, str]
    # Columns of numbers, each with the agency, date or newspaper that its head gives; and what they count.
    spread: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    measure: str = "mentions"
    # Fields that hold for the whole table, from its heading or the sheet's name.
    given: Mapping[str, str] = field(default_factory=dict)
    # For measures that are written in thousands or millions.
    units: Mapping[str, int] = field(default_factory=dict)
    # Further columns of agencies, as in “Agency 1”, “Agency 2”.
    more_agencies: tuple[str, ...] = ()
    total_rows: frozenset[int] = frozenset()
    # Rows of shares, lines and the like, and those that are part of another.
    other_rows: frozenset[int] = frozenset()
    total_columns: tuple[str, ...] = ()
    # Columns that a question is about, and those that another layout of the same table reads.
    doubtful: tuple[str, ...] = ()
    elsewhere: tuple[str, ...] = ()
    # Folded titles that newspapers of several countries share.
    namesakes: frozenset[str] = frozenset()
    # Written by a program of impresso's: its agencies are raw strings, and its coverage lists every title.
    raw: bool = False
    # The file that the user gave, which may be the archive that holds the sheet's.
    source_file: str = ""
    problems: tuple[SourceError, ...] = field(default=(), compare=False)

    @property
    def across(self) -> list[str]:
        """The fields that the heads of the columns give."""
        return list(dict.fromkeys(name for head in self.spread.values() for name in head))

    @property
    def has(self) -> set[str]:
        return {*self.fields, *self.across, *self.given}

    @property
    def used(self) -> list[str]:
        columns = {*self.fields.values(), *self.spread, *self.more_agencies}
        return [column for column in self.sheet.columns if column in columns]

    @property
    def unused(self) -> list[str]:
        known = {*self.used, *self.elsewhere, *self.total_columns}
        return [column for column in self.sheet.columns if column not in known and self.sheet.values(column)]

    def in_words(self) -> str:
        totals = some([f"“{column}”" for column in self.total_columns]) if self.total_columns else ""
        across = listed(["period" if name == "date" else name for name in self.across]) if self.across else ""
        said = [f"{name.replace('_', ' ')} from “{c}”" for name, c in self.fields.items() if fold(c) != fold(name)]
        said += [f"{name} “{value}”" for name, value in self.given.items()]
        said += (
            [f"under “{self.sheet.heading.splitlines()[-1][:80]}”"] if self.sheet.part and self.sheet.heading else []
        )
        said += [f"{name} times {unit:,}" for name, unit in self.units.items() if unit > 1]
        return (
            f"{self.sheet.name} holds {KINDS[self.chosen_kind]}"
            + (f", with a column for each {across}" if across else "")
            + (f": {', '.join(said)}." if said else ".")
            + (f" Totals, not added: {totals}." if self.total_columns else "")
            + (f" Not used: {some(self.unused)}." if self.unused and self.kind != "skip" else "")
        )

    @property
    def chosen_kind(self) -> str:
        """Its kind as the user would choose it."""
        return next((kind for kind, name in MEASURED.items() if self.spread and name == self.measure), self.kind)


def own_name(sheet: Sheet) -> str:
    return sheet.tab or PurePosixPath(sheet.file).name.split(".")[0]


def names_of(sheet: Sheet) -> list[str]:
    """What an option may call a table, the most exact first."""
    names = (sheet.label, f"{sheet.file}:{sheet.tab}", sheet.tab, sheet.file, PurePosixPath(sheet.file).name)
    return [name for name in names if name]


def chosen_kind(sheet: Sheet, choices: Choices) -> str | None:
    return next((choices.kinds[name] for name in names_of(sheet) if name in choices.kinds), None)


def role_names(sheet: Sheet, column: str) -> list[str]:
    return [*(f"{name}:{column}".casefold() for name in names_of(sheet)), column.casefold()]


def chosen_roles(sheet: Sheet, choices: Choices) -> dict[str, str]:
    roles = {name.casefold(): role for name, role in choices.roles.items()}
    found = ((c, name) for c in (*sheet.columns, SHEET_NAME, HEADING) for name in reversed(role_names(sheet, c)))
    return {column: roles[name] for column, name in found if name in roles} if roles else {}
