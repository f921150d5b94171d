"""Find the agencies that a text names as its source."""

import re
from typing import NamedTuple

import pandas as pd

from analytics.catalogue import UNNAMED, catalogue


class Credit(NamedTuple):
    """An agency named as a source: `text[start:end] == surface`."""

    agency: str
    surface: str
    start: int
    end: int
    confidence: float


class Detector:
    """Knows the catalogue's agencies, and any further ones in `agencies`."""

    def __init__(self, agencies: pd.DataFrame | None = None) -> None:
        rows = catalogue().reset_index().to_dict("records") + ([] if agencies is None else agencies.to_dict("records"))
        self._agencies = {
            spelling.lower(): row["agency"]
            for row in rows
            if row["agency"] not in UNNAMED
            for spelling in [
                row["agency"],
                *(row["spellings"].split("|") if isinstance(row.get("spellings"), str) else []),
            ]
        }
        names = "|".join(map(re.escape, sorted(self._agencies, key=len, reverse=True)))
        self._bracketed = re.compile(rf"[(/,] ?({names})(?= ?\.? ?[)/])", re.IGNORECASE)

    def find(self, text: str, year: int | None = None, language: str | None = None) -> list[Credit]:
        """The credits in `text`, in order."""
        return [
            Credit(self._agencies[found[1].lower()], found[1], found.start(1), found.end(1), 0.9)
            for found in self._bracketed.finditer(text)
            if found[1].lower() in self._agencies
        ]
