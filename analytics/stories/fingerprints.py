"""Texts as samples of their runs of letters, which survive new line breaks, punctuation and most OCR errors."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from analytics.names import fold

RUN = 16
# A run is kept or dropped by its own letters, so two printings keep the same ones.
_KEPT = np.uint64(2**63)
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
# Letters that OCR confuses count as one. The long s is read as an f.
_ALIKE = str.maketrans("cfltjunbv", "esiiinnhy")
_LAST_CHARACTER = 0xFFFF


class Fingerprints(NamedTuple):
    """One row for each run of letters in each text."""

    run: np.ndarray
    text: np.ndarray
    # Where it begins and ends in its text, in characters; and how many words come before it.
    start: np.ndarray
    end: np.ndarray
    word: np.ndarray

    def take(self, rows: np.ndarray) -> "Fingerprints":
        return Fingerprints(*(column[rows] for column in self))


@cache
def _letters() -> np.ndarray:
    """A byte for each letter, in any script and whatever its case or accent; 0 for any other character."""
    table = np.zeros(_LAST_CHARACTER + 1, np.uint8)
    for code in range(_LAST_CHARACTER):
        if chr(code).isalpha():
            table[code] = ord((fold(chr(code)) or chr(code))[0].translate(_ALIKE)) % 255 + 1
    return table


def fingerprints(texts: Sequence[str], first: int, most: int) -> Fingerprints:
    """In order of `run`, with the texts numbered from `first`. A run in more than `most` texts is a stock phrase."""
    # The padding gives even the shortest input a run.
    characters = np.frombuffer(" ".join([*texts, "a" * RUN]).encode("utf-32-le"), np.uint32)
    bounds = np.cumsum([0, *(len(text) + 1 for text in texts), 0], dtype=np.int32)
    coded = _letters().take(characters, mode="clip")
    places = np.flatnonzero(coded).astype(np.int32)
    letters = coded[places]
    eights = np.ndarray(len(letters) - 7, np.uint64, letters, strides=(1,))
    runs = eights[: 8 - RUN] * _MIXERS[0]
    runs = ((runs ^ (runs >> np.uint64(29))) + eights[RUN - 8 :]) * _MIXERS[1]
    kept = np.flatnonzero(runs < _KEPT)
    start, end = places[kept], places[kept + RUN - 1] + 1
    text = np.repeat(
        np.arange(len(texts) + 1, dtype=np.int32), np.diff(start.searchsorted(bounds[:-1]), append=len(kept))
    )
    blank = characters <= ord(" ")
    word = np.cumsum(blank[1:] > blank[:-1], dtype=np.int32)[start]
    found = Fingerprints(runs[kept], text + first, start - bounds[text], end - bounds[text], word)
    within = np.flatnonzero(end < bounds[text + 1])
    return found.take(within[_first_uses(found.run[within], text[within], most)])


def _first_uses(runs: np.ndarray, text: np.ndarray, most: int) -> np.ndarray:
    rows = np.argsort(runs)
    number = np.cumsum(opens(runs[rows])) - 1
    # Two unstable sorts are quicker than a stable one.
    rows = np.sort(number << 32 | rows) & 0xFFFFFFFF
    first = opens(number) | opens(text[rows])
    rows, number = rows[first], number[first]
    return rows[np.bincount(number)[number] <= most]


def opens(values: np.ndarray) -> np.ndarray:
    """Where a value differs from the one before."""
    return np.append(True, values[1:] != values[:-1])[: len(values)]
