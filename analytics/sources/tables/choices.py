"""What the user says about their files, on the page or as options of the command."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Choices:
    # Field to column, where the names do not say; "" for a field that no column holds.
    columns: Mapping[str, str] = field(default_factory=dict)
    # A name as written, to the one that is meant.
    agency_names: Mapping[str, str] = field(default_factory=dict)
    newspaper_names: Mapping[str, str] = field(default_factory=dict)
    # The newspaper of rows that name none.
    newspaper: str = ""
    sheets: tuple[str, ...] = ()
    date_order: str | None = None
    century: int | None = None
    encoding: str | None = None

    def answering(self, choice: str, answer: str) -> "Choices":
        """With one of a `Question`'s answers."""
        if choice == "column":
            name, _, column = answer.partition("=")
            return replace(self, columns={**self.columns, name: column})
        if choice == "sheet":
            return replace(self, sheets=(*self.sheets, answer))
        return replace(self, century=int(answer)) if choice == "century" else replace(self, date_order=answer)
