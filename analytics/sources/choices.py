"""What the user says about their files, on the page or as options of the command."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from analytics.errors import SourceError
from analytics.files.dates import Date, read_dates
from analytics.names import first_language, tidy


@dataclass(frozen=True)
class Choices:
    # Field to column, where the names do not say; "" for a field that no column holds.
    columns: Mapping[str, str] = field(default_factory=dict)
    # A name as written, to the one that is meant.
    agency_names: Mapping[str, str] = field(default_factory=dict)
    newspaper_names: Mapping[str, str] = field(default_factory=dict)
    # For rows and articles that do not give their own.
    newspaper: str = ""
    date: Date | None = None
    language: str | None = None
    text_column: str | None = None
    sheets: tuple[str, ...] = ()
    date_order: str | None = None
    century: int | None = None
    encoding: str | None = None
    # A column, or TABLE:COLUMN, to its role; a table to its kind; a name to whether it is a total, "yes" or "no".
    roles: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, str] = field(default_factory=dict)
    totals: Mapping[str, str] = field(default_factory=dict)
    # Answers to the questions of the same names.
    spans: str | None = None
    early_dates: str | None = None
    year_from: str | None = None
    namesakes: str | None = None
    after_comma: str | None = None

    def typed(self, newspaper: str = "", date: str = "", language: str = "", text_column: str = "") -> "Choices":
        """With what a person has typed for articles that do not say."""
        day = read_dates([date], self.date_order, self.century, where="The command")[date] if date else None
        if date and not day:
            raise SourceError(f"“{date}” is not a date. Write it like 1938-05-22.")
        if (code := first_language(language)) is None and language:
            raise SourceError(f"“{language}” is not a language. Write it like fr or German.")
        return replace(self, newspaper=tidy(newspaper), date=day, language=code, text_column=text_column or None)

    def answering(self, choice: str, answer: str) -> "Choices":
        """With one of a `Question`'s answers."""
        if choice == "column":
            name, _, column = answer.partition("=")
            return replace(self, columns={**self.columns, name: column})
        if choice == "sheet":
            return replace(self, sheets=(*self.sheets, answer))
        changes: dict[str, Any] = {choice: int(answer) if choice == "century" else answer}
        if choice in ("role", "kind", "total"):
            name, _, value = answer.rpartition("=")
            changes = {f"{choice}s": {**getattr(self, f"{choice}s"), name: value}}
        return replace(self, **changes)
