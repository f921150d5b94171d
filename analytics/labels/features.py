"""What the model sees of a dispatch: the terms that stand in it, and its shape.

A term is a word or phrase in plain letters, with every digit as 0. A * stands for any further letters.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Sequence

import ahocorasick
import numpy as np

# Characters. A dispatch says early what it is about, and the tail of a long one is often another item.
READ = 2500
# A term counts once more for each of these offsets that it first stands before.
_EARLY = (120, 300, 700, 1400)
_BROKEN = re.compile(r"[-¬⸗=]\s(?=[a-zà-ÿ])")
_SPELT_OUT = (("ß", "ss"), ("œ", "oe"), ("ſ", "s"), ("ﬁ", "fi"), ("ﬂ", "fl"), ("\u00ad", ""))
# Each mark is counted per 100 characters, and falls between two of its steps.
_MARKS = {
    "digits": (b"0", (0.1, 0.7, 2, 4, 8, 14)),
    "capitals": (b"A", (2, 3.5, 6, 10, 18)),
    "small letters": (b"a", (45, 58, 68, 74, 78)),
    "full stops": (b".", (0.6, 1.2, 2.2, 4)),
    "commas": (b",", (0.5, 1.2, 2.2)),
    "exclamations": (b"!", (0.02, 0.2, 0.6)),
    "colons": (b":", (0.02, 0.4, 1)),
    "stray signs": (b"*", (0.1, 0.8, 3)),
}
_LENGTHS = (120, 250, 500, 1000, 2000, 4000)
SHAPES = (
    *(f"#{name} {step}" for name, (_, steps) in _MARKS.items() for step in (0, *steps)),
    *(f"#length {step}" for step in (0, *_LENGTHS)),
)
_WORTH = 1 + np.less.outer(np.arange(_EARLY[-1] + 1), _EARLY).sum(1).astype(np.float32)


def _letter(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0].lower()
    return base if "a" <= base <= "z" else "0" if "0" <= base <= "9" else " "


def _mark(character: str) -> str:
    if _letter(character) == " ":
        return {";": ":", "?": "!"}.get(character, "*" if character in "^_*|\\~<>¦#@=[]{}" else character)
    return "0" if character.isdigit() else "A" if character.isupper() else "a"


_LETTERS, _MARKED = ("".join(map(kind, map(chr, range(256)))).encode("latin-1") for kind in (_letter, _mark))


def plain_letters(text: str) -> str:
    """Small letters without accents, and one space around every word."""
    text = _BROKEN.sub("", unicodedata.normalize("NFC", text))
    for letter, spelt in _SPELT_OUT:
        text = text.replace(letter, spelt)
    return f" {b' '.join(text.encode('latin-1', 'replace').translate(_LETTERS).split()).decode()} "


def shapes(text: str) -> list[int]:
    """Places in `SHAPES`."""
    # Other alphabets' letters and curly quotes are dropped, lest they count as question marks.
    marked = text[:READ].encode("latin-1", "ignore").translate(_MARKED)
    found, first, scale = [], 0, 100 / max(len(marked), 1)
    for mark, steps in _MARKS.values():
        found.append(first + bisect(steps, marked.count(mark) * scale))
        first += len(steps) + 1
    return [*found, first + bisect(_LENGTHS, len(text))]


def as_sought(term: str) -> str:
    return f" {term} ".replace(" *", "").replace("* ", "")


class Terms:
    """Finds which of many terms stand in a text, in one pass."""

    def __init__(self, terms: Sequence[str]) -> None:
        self._automaton = ahocorasick.Automaton(ahocorasick.STORE_INTS)
        for number, term in enumerate(terms):
            self._automaton.add_word(as_sought(term), number)
        self._automaton.make_automaton()

    def found(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """Their numbers, and what each counts for: more if it comes early, and less in a long text."""
        letters = plain_letters(text[:READ])
        ends = {number: end for end, number in reversed(list(self._automaton.iter(letters)))}
        worth = _WORTH.take(np.fromiter(ends.values(), np.intp), mode="clip")
        return np.fromiter(ends, np.intp), worth * (letters.count(" ") + 30) ** -0.5
