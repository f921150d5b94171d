"""The part of a corpus that an analysis looks at."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from analytics.errors import SelectionError

FILTERS = ("countries", "languages", "newspapers", "agencies")
_YEARS = re.compile(r"(\d{4})(?:\s*(?:[-–—/:]|\.\.|to)\s*(\d{4}|\d{2}))?")


@dataclass(frozen=True, init=False)
class Selection:
    """An empty filter keeps everything. `years` includes both ends."""

    countries: tuple[str, ...]
    languages: tuple[str, ...]
    newspapers: tuple[str, ...]
    agencies: tuple[str, ...]
    years: tuple[int, int] | None
    keep_implausible: bool

    def __init__(
        self,
        *,
        countries: str | Iterable[str] = (),
        languages: str | Iterable[str] = (),
        newspapers: str | Iterable[str] = (),
        agencies: str | Iterable[str] = (),
        years: tuple[int, int] | None = None,
        keep_implausible: bool = False,
    ) -> None:
        if years and years[0] > years[1]:
            raise SelectionError(f"The years run backwards: {years[0]} is after {years[1]}.")
        for name, values in zip(FILTERS, (countries, languages, newspapers, agencies), strict=True):
            object.__setattr__(self, name, (values,) if isinstance(values, str) else tuple(values))
        object.__setattr__(self, "years", (int(years[0]), int(years[1])) if years else None)
        object.__setattr__(self, "keep_implausible", keep_implausible)

    def but(self, **changes: Any) -> "Selection":
        """The same selection with some filters changed."""
        return replace(self, **changes)


EVERYTHING = Selection()


def parse_years(text: str) -> tuple[int, int]:
    """Read 1940, 1940-1944 or 1940-44."""
    match = _YEARS.fullmatch(text.strip())
    if not match:
        raise SelectionError(f"“{text}” is not a year or a span of years such as 1940-1944.")
    first, last = match[1], match[2] or match[1]
    years = int(first), int(first[: 4 - len(last)] + last)
    if years[0] > years[1]:
        raise SelectionError(f"The years “{text}” run backwards.")
    return years


def parse_decade(text: str) -> tuple[int, int]:
    """Read 1940 or 1940s as 1940 to 1949."""
    match = re.fullmatch(r"(\d{3}0)s?", text.strip())
    if not match:
        raise SelectionError(f"“{text}” is not a decade. Give its first year, such as 1940.")
    return int(match[1]), int(match[1]) + 9
