"""A page's address, read through the controls that it sets.

The address is the only state. It holds ids rather than labels, and a value that it does not know gets a sentence.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from analytics.corpus import Selection
from analytics.corpus.names import Names
from analytics.corpus.selection import Years, parse_years
from analytics.dimensions import DIMENSIONS
from analytics.errors import SelectionError
from analytics.wording import span

# New values of parameters; an empty one removes its parameter.
Changes = Mapping[str, str | Sequence[str] | None]
SELECTION = (
    "corpus",
    *DIMENSIONS,
    "groups",
    "group",
    "years",
    "decade",
    "role",
    "topic",
    "genre",
    "adverts",
    "inferred",
    "implausible",
)
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class Control:
    """What the dashboard needs to draw a widget, and to write its new value into the address."""

    kind: str
    label: str
    name: str
    value: Any
    changes: Callable[[Any], Changes]
    options: Mapping[str, str] = field(default_factory=dict)
    # Passed on to the widget: width, help and the like.
    looks: Mapping[str, Any] = field(default_factory=dict)


class Address:
    """Each method reads a parameter, and notes the control for it in the current row."""

    def __init__(self, parameters: Mapping[str, Sequence[str]], page_url: str = "") -> None:
        self.parameters = {name: list(filter(None, values)) for name, values in parameters.items()}
        self.link = f"{page_url}?{urlencode(self.parameters, doseq=True)}"
        self.rows: list[list[Control]] = [[]]
        self.problems: list[str] = []
        # Defaults to write into the address, so that a change of filter cannot swap them for others.
        self.subjects: dict[str, str] = {}

    def new_row(self) -> None:
        self.rows.append([])

    def add(
        self, kind: str, label: str, name: str, value: Any, options: Mapping[str, str] | None = None, **looks: Any
    ) -> Any:
        changes = looks.pop("changes", lambda new: {name: new if isinstance(new, list | None) else str(new)})
        self.rows[-1].append(Control(kind, label, name, value, changes, options or {}, looks))
        return value

    def typed(self, name: str) -> str:
        return "".join(self.parameters.get(name, [])[-1:])[:_LONGEST_TEXT]

    def ignore(self, cause: object) -> None:
        self.problems.append(f"{cause} That part of the link is ignored.")

    def codes(self, name: str, options: Mapping[str, str]) -> list[str]:
        """The ids that the address gives for a parameter, less those that are not on offer."""
        found = []
        for typed in self.parameters.get(name, ()):
            try:
                found.append(
                    typed
                    if typed in options
                    else (options if isinstance(options, Names) else Names(name, options)).code(typed)
                )
            except SelectionError as problem:
                self.ignore(problem if isinstance(options, Names) else f"“{typed}” is not a choice for “{name}” here.")
        return list(dict.fromkeys(found))

    def one_of(self, name: str, options: Mapping[str, str], default: str | None = None) -> str:
        return [*self.codes(name, options), default or next(iter(options))][0]

    def offered(self, name: str, options: Mapping[str, str], useless: Collection[str]) -> dict[str, str]:
        """The options less the useless ones, unless a link asks for one of those."""
        return {code: label for code, label in options.items() if code not in useless or code == self.typed(name)}

    def choice(
        self, label: str, name: str, options: Mapping[str, str], default: str | None = None, **looks: Any
    ) -> str:
        """A row of buttons, for a few fixed choices."""
        return str(self.add("choice", label, name, self.one_of(name, options, default), options, **looks))

    def menu(self, label: str, name: str, options: Mapping[str, str], default: str | None = None, **looks: Any) -> str:
        """A searchable list, for many choices or for a user's own titles."""
        return str(self.add("menu", label, name, self.one_of(name, options, default), options, **looks))

    def switch(self, label: str, name: str, *, on: str = "on", **looks: Any) -> bool:
        chosen = self.codes(name, {on: on, "off": "off"})[:1] == [on]
        return bool(self.add("switch", label, name, chosen, changes=lambda new: {name: on if new else None}, **looks))

    def number(self, label: str, name: str, default: int, lowest: int, highest: int, **looks: Any) -> int:
        typed = self.typed(name) or str(default)
        if not (typed.isdecimal() and lowest <= int(typed) <= highest):
            self.ignore(f"“{name}” is a whole number from {lowest:,} to {highest:,}; not “{typed}”.")
            typed = str(default)
        return int(self.add("number", label, name, int(typed), min_value=lowest, max_value=highest, **looks))

    def page(self, rows: int, per_page: int) -> tuple[int, Control]:
        """How many rows to skip, and the control for that, which stands under its list."""
        pages, typed = -(-rows // per_page), self.typed("page")
        # A narrower selection may have fewer pages than the address remembers.
        page = int(typed) if typed.isdecimal() and 1 <= int(typed) <= pages else 1
        self.add("pages", "Page", "page", page, num_pages=pages)
        return (page - 1) * per_page, self.rows[-1].pop()

    def words(self, label: str, name: str, **looks: Any) -> str:
        return str(self.add("text", label, name, self.typed(name), max_chars=_LONGEST_TEXT, **looks))

    def years(self, name: str, parse: Callable[[str], Years] = parse_years) -> Years | None:
        try:
            return parse(self.typed(name)) if self.typed(name) else None
        except SelectionError as problem:
            self.problems.append(str(problem))
            return None

    def period(self, label: str, name: str, default: Years) -> Years:
        """Any span of years, as typed."""
        years = self.years(name) or default
        hint = "A year, a decade such as 1950s, or a span such as 1940-1944."

        def changes(typed: str) -> Changes:
            # In one spelling, so that two boxes can be seen to hold the same years.
            with suppress(SelectionError):
                typed = span(*parse_years(typed))
            return {name: typed.replace("–", "-")}

        self.add("text", label, name, span(*years), width=140, help=hint, changes=changes)
        return years


def of_selection(selection: Selection) -> Changes:
    """A selection as the address writes it."""
    years = "{}-{}".format(*selection.years) if selection.years else None
    return {
        **selection.filters,
        "years": years,
        "implausible": "keep" if selection.keep_implausible else None,
        "groups": selection.grouping.address if selection.grouping else None,
        "group": selection.groups,
    }
