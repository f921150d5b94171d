"""Find the agencies that a text names as its source."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from analytics.detection.candidates import CandidateFinder
from analytics.detection.context import features
from analytics.detection.cues import in_broken_word
from analytics.detection.english import Found, english_credits, is_english
from analytics.detection.model import confidence, shipped_weights

# Above a half, because a false credit misleads a historian more than a missed one.
THRESHOLD = 0.55


class Credit(NamedTuple):
    """An agency named as a source: `text[start:end] == surface`."""

    agency: str
    surface: str
    start: int
    end: int
    confidence: float


class Detector:
    """Knows the catalogue's agencies, and those in `agencies`, a table with the catalogue's columns.

    `weights` replaces the shipped context model, for cross-validation.
    """

    def __init__(self, agencies: pd.DataFrame | None = None, *, weights: Mapping[str, float] | None = None) -> None:
        self._finder = CandidateFinder(agencies)
        self._weights = shipped_weights() if weights is None else weights

    def find(self, text: str, year: int | None = None, language: str | None = None) -> list[Credit]:
        """The credits in `text`, in order and without overlaps. The year and the language are evidence, if known."""
        candidates = self._finder.find(text, year)
        described = features(text, candidates, year, language)
        judged = [
            (candidate, confidence(signs, self._weights))
            for candidate, signs in zip(candidates, described, strict=True)
            if len(candidate.name.key) > 4 or not in_broken_word(text, candidate.start, candidate.end)
        ]
        if is_english(text, language):
            found = english_credits(text, judged, year)
        else:
            found = [Found(c.start, c.end, c.name.agency, sureness) for c, sureness in judged]
        return [
            Credit(agency, text[start:end], start, end, round(sureness, 3))
            for start, end, agency, sureness in found
            if sureness >= THRESHOLD
        ]
