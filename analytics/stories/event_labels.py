"""The headline and first sentence that stand for an event or a story."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from analytics.names import tidy

_WORD = re.compile(r"[^\W\d_]{3,}")
_OPENING = 300


class Label(NamedTuple):
    """The headline is empty if no member has a legible one."""

    member: int
    headline: str
    sentence: str


def label(members: Sequence[tuple[str, str]]) -> Label:
    """The most central legible of one or more members, each given as its headline and the text after its head."""
    words = [set(_WORD.findall(f"{headline} {text[:_OPENING]}".lower())) for headline, text in members]
    uses = Counter(word for own in words for word in own)

    def merit(index: int) -> tuple[float, tuple[str, str]]:
        headline = _WORD.findall(members[index][0].lower())
        return sum(uses[word] for word in headline) / (len(headline) + 3), members[index]

    best = max(range(len(members)), key=merit)
    return Label(best, tidy(members[best][0]), tidy(members[best][1][:_OPENING]).partition(". ")[0])
