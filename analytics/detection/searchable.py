"""Text without case, accents or punctuation, so that "D. N. B." and "dnb" can be compared."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_SPACE = ord(" ")
# The Latin, Greek and Cyrillic alphabets lie below this code point; all above it count as punctuation.
_LAST = 0x2000
# Some programs store "é" as "e" and an accent.
_LOOSE_ACCENTS = slice(0x300, 0x370)


class Searchable(NamedTuple):
    """`words` has one space round each word; its character `i` stood at `offsets[i] - 1` in the text."""

    words: str
    offsets: NDArray[np.intp]

    def span(self, first: int, last: int) -> tuple[int, int]:
        """Where the characters from `first` to `last`, both included, stand in the text."""
        return self.offsets.item(first) - 1, self.offsets.item(last)


@cache
def _plain_letters() -> NDArray[np.uint16]:
    letters = (chr(code) for code in range(_LAST + 1))
    plain = (unicodedata.normalize("NFKD", letter)[0].lower()[0] if letter.isalnum() else " " for letter in letters)
    table = np.array([ord(letter) if ord(letter) < _LAST else _SPACE for letter in plain], dtype="<u2")
    table[_LOOSE_ACCENTS] = 0
    return table


def searchable(text: str) -> Searchable:
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), dtype="<u4")
    plain = _plain_letters().take(codes, mode="clip")
    keep = plain != _SPACE
    keep[1:] |= keep[:-1]
    keep &= plain != 0
    keep[0] = True
    offsets = keep.nonzero()[0]
    return Searchable(plain.take(offsets).tobytes().decode("utf-16-le"), offsets)
