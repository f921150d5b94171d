"""How far a printed word is from a name, when OCR confuses some letters more than others."""

from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from analytics.names.gazetteer import names_in

# Letters that look alike, in roman type, in capitals or in Fraktur, become one.
_ALIKE = ("eoc0", "ilt1jr", "nuh", "sf58", "bdv", "kx", "gq")
_SHAPES = str.maketrans({letter: letters[0] for letters in _ALIKE for letter in letters} | {"m": "in"})


def shape_of(key: str) -> str:
    return key.translate(_SHAPES)


def errors_between(word: str, name: str) -> float:
    """Wrong letters, of which one that looks like the right one counts half."""
    plain = Levenshtein.distance(word, name)
    return (plain + min(plain, Levenshtein.distance(shape_of(word), shape_of(name)))) / 2


@cache
def _shapes(scope: str) -> list[str]:
    return [shape_of(name) for name in names_in(scope)]


@lru_cache(maxsize=50_000)
def resembled(key: str, scope: str, share: float) -> tuple[tuple[str, float], ...]:
    """The names of a set that differ from a key in at most a `share` of their letters, each with its errors."""
    cutoff = int(share * (len(key) + 2))
    near = process.extract(shape_of(key), _shapes(scope), scorer=Levenshtein.distance, score_cutoff=cutoff)
    names = (names_in(scope)[index] for _, _, index in near)
    return tuple((name, errors) for name in names if 0 < (errors := errors_between(key, name)) <= share * len(name))
