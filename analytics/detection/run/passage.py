"""The credits of one pasted passage, ready to be shown."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from analytics.detection.detector import Detector
from analytics.errors import SourceError
from analytics.names import agency_label
from analytics.wording import listed, say

LONGEST_PASSAGE = 1_000_000
_detector = cache(Detector)


class PassageCredits(NamedTuple):
    summary: str
    # Start, end and label.
    spans: list[tuple[int, int, str]]


def find_in_passage(text: str, year: int | None = None) -> PassageCredits:
    if len(text) > LONGEST_PASSAGE:
        raise SourceError(f"A passage may have up to {LONGEST_PASSAGE:,} characters. Bring a longer one as a file.")
    credits = _detector().find(text, year)
    if not credits:
        return PassageCredits("No agency is named as a source in this passage.", [])
    times = Counter(agency_label(credit.agency) for credit in credits)
    names = (agency if number == 1 else f"{agency} ({number:,})" for agency, number in times.most_common())
    # No model is certain, so nothing is rounded up to 100%.
    spans = [(c.start, c.end, f"{agency_label(c.agency)}\u00a0{min(c.confidence, 0.99):.0%}") for c in credits]
    return PassageCredits(f"{say('counted.credit', count=len(credits))}: {listed(names)}.", spans)
