"""The part of a corpus that an analysis looks at."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analytics.corpus.database import one_of
from analytics.corpus.grouping import Grouping
from analytics.dimensions import DIMENSIONS
from analytics.errors import SelectionError

Years = tuple[int, int]
_NAMES = {dimension.plural: name for name, dimension in DIMENSIONS.items()}
_DECADE = r"(['’]?s|er(?:\s+jahre)?)?"
_YEARS = re.compile(
    rf"(?:the\s+)?(\d{{4}}){_DECADE}(?:\s*(?:[-–—/:]|\.\.|to)\s*(\d{{4}}|\d{{2}}){_DECADE})?", re.IGNORECASE
)


@dataclass(frozen=True, init=False)
class Selection:
    """Each dimension is a keyword, as in `countries="CH"`; an empty one keeps all. `years` includes both ends."""

    _filters: tuple[tuple[str, tuple[str, ...]], ...]
    years: Years | None
    keep_implausible: bool
    # Taken out of denominators too, to see whether a finding rests on them.
    without_agencies: tuple[str, ...]
    # The newspapers were chosen as a fixed panel, which a citation must say.
    fixed_panel: bool
    # With a grouping, `groups` is a further filter and `group` a further split.
    grouping: Grouping | None
    groups: tuple[str, ...]

    def __init__(
        self,
        *,
        years: Years | None = None,
        keep_implausible: bool = False,
        without_agencies: Iterable[str] = (),
        fixed_panel: bool = False,
        grouping: Grouping | None = None,
        groups: str | Iterable[str] = (),
        **filters: str | Iterable[str],
    ) -> None:
        if unknown := filters.keys() - _NAMES.keys():
            raise TypeError(f"A selection has no {unknown.pop()}; it has {', '.join(_NAMES)}.")
        if years and years[0] > years[1]:
            raise SelectionError(f"The years run backwards: {years[0]} is after {years[1]}.")
        groups = (groups,) if isinstance(groups, str) else tuple(groups)
        if groups and not grouping:
            raise SelectionError(f"The group “{groups[0]}” needs its grouping: name that too, as with --groups.")
        given = ((name, filters.get(plural, ())) for plural, name in _NAMES.items())
        vars(self).update(
            _filters=tuple((name, (codes,) if isinstance(codes, str) else tuple(codes)) for name, codes in given),
            years=(int(years[0]), int(years[1])) if years else None,
            keep_implausible=keep_implausible,
            without_agencies=tuple(without_agencies),
            fixed_panel=fixed_panel,
            grouping=grouping,
            groups=groups,
        )

    @property
    def filters(self) -> dict[str, tuple[str, ...]]:
        """The values chosen for each dimension, by its name."""
        return dict(self._filters)

    def __getattr__(self, plural: str) -> tuple[str, ...]:
        """A dimension's chosen values. Choosing groups chooses their members, though perhaps not in every year."""
        if plural not in _NAMES:
            raise AttributeError(plural)
        named = self.filters[_NAMES[plural]]
        if not (self.grouping and self.groups and self.grouping.kind == _NAMES[plural]):
            return named
        members = self.grouping.members(self.groups)
        return tuple(code for code in named if code in members) or named or members

    def groups_of(self, kind: str) -> Grouping | None:
        """The grouping, if it is one of agencies, or of newspapers."""
        return self.grouping if self.grouping and self.grouping.kind == kind else None

    def credits(self, table: pd.DataFrame) -> np.ndarray:
        """Which rows of a table by `agency`, `newspaper` and `year` are of a selected agency."""
        kept = table["agency"].isin(self.agencies).to_numpy() if self.agencies else np.ones(len(table), bool)
        grouping = self.groups_of("agency")
        return kept & np.isin(grouping.of(table), self.groups) if grouping and self.groups else kept

    def but(self, **changes: Any) -> "Selection":
        """The same selection with some keywords changed. A dimension may also be given by its name.

        Lifting the filter on agencies, or on newspapers, lifts that on their groups too.
        """
        if "group" in changes:
            changes["groups"] = changes.pop("group")
        if self.grouping:
            keys = changes.keys() & {self.grouping.kind, DIMENSIONS[self.grouping.kind].plural}
            changes = {"groups": ()} | changes if any(not changes[key] for key in keys) else changes
        given = (*vars(self).items(), *self._filters, *changes.items())
        keywords: dict[str, Any] = {
            DIMENSIONS[name].plural if name in DIMENSIONS else name: value for name, value in given
        }
        del keywords["_filters"]
        return Selection(**keywords)


EVERYTHING = Selection()


def conditions(selection: Selection) -> tuple[str, str, str]:
    """The one translation of a resolved selection into SQL: its pages, the mentions that count, and those chosen."""
    tests = [(DIMENSIONS[name].of_pages, one_of(name, codes)) for name, codes in selection.filters.items()]
    if selection.grouping and selection.groups:
        tests.append((selection.grouping.kind == "newspaper", one_of(selection.grouping.sql, selection.groups)))
    years = "year BETWEEN {} AND {}".format(*selection.years) if selection.years else "true"
    counted = "true" if selection.keep_implausible else "plausible"
    if selection.without_agencies:
        counted += f" AND NOT {one_of('agency', selection.without_agencies)}"
    pages = " AND ".join([years, *(test for of_pages, test in tests if of_pages)])
    return pages, counted, " AND ".join([counted, *(test for of_pages, test in tests if not of_pages)])


def parse_years(text: str) -> tuple[int, int]:
    """Read 1940, 1940-1944, 1940-44, 1950s or 1930s-1950s."""
    match = _YEARS.fullmatch(text.strip())
    if not match or any(decade and year[-1] != "0" for year, decade in (match.group(1, 2), match.group(3, 4))):
        raise SelectionError(f"“{text}” is not a year, a decade such as 1950s, or a span such as 1940-1944.")
    first, (last, decade) = match[1], match.group(3, 4) if match[3] else match.group(1, 2)
    years = int(first), int(first[: 4 - len(last)] + last) + 9 * bool(decade)
    if years[0] > years[1]:
        raise SelectionError(f"The years “{text}” run backwards.")
    return years


def parse_decade(text: str) -> tuple[int, int]:
    """Read 1940 or 1940s as 1940 to 1949."""
    match = re.fullmatch(rf"(\d{{3}}0){_DECADE}", text.strip(), re.IGNORECASE)
    if not match:
        raise SelectionError(f"“{text}” is not a decade. Give its first year, such as 1940.")
    return int(match[1]), int(match[1]) + 9
