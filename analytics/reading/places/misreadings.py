"""How far a printed word is from a name, when OCR confuses some letters more than others."""

from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from analytics.names.gazetteer import names_in


def _table(*alike: str) -> dict[int, str]:
    """In each group, the letters after the colon look like those before it."""
    return {ord(letter): shape for group in alike for shape, letters in [group.split(":")] for letter in letters}


_SMALL_LETTERS = _table("e:oc0", "i:lt1jr", "s:f58", "b:dv", "k:x", "g:q")
_STROKES = _SMALL_LETTERS | _table("ii:nuh", "iii:m")
_SHAPES = _SMALL_LETTERS | _table("n:uh", "in:m")
_CAPITALS = _table("o:cgqd0", "n:xvhmu", "e:kfbrp8", "i:lt1j", "s:5")
_KINDS = {"strokes": _STROKES, "capitals": _CAPITALS}


def shape_of(key: str) -> str:
    """The same for keys that differ only in letters that look alike, in roman type or in Fraktur."""
    return key.translate(_SHAPES)


def errors_between(word: str, name: str, *, capitals: bool = False) -> float:
    """Wrong letters. One that looks like the right one counts for less, and so does the ornate first."""
    plain = Levenshtein.distance(word, name)
    tables = (_SHAPES, _STROKES, _CAPITALS) if capitals else (_SHAPES, _STROKES)
    alike = min(plain, *(Levenshtein.distance(word.translate(table), name.translate(table)) for table in tables))
    is_first_wrong = word[:1] != name[:1] and shape_of(word[1:3]) == shape_of(name[1:3])
    return 0.45 * plain + 0.55 * max(alike - 0.5 * is_first_wrong, 0)


@cache
def _shapes(scope: str, kind: str) -> list[str]:
    return [name.translate(_KINDS[kind]) for name in names_in(scope)]


@lru_cache(maxsize=50_000)
def resembled(key: str, scope: str, share: float, capitals: bool = False) -> tuple[tuple[str, float], ...]:
    """The names of a set that differ from a key in at most a `share` of their letters, each with its errors."""
    near = set()
    for kind in _KINDS if capitals else ["strokes"]:
        shape = key.translate(_KINDS[kind])
        cutoff = int(share * (len(shape) + 2))
        found = process.extract(shape, _shapes(scope, kind), scorer=Levenshtein.distance, score_cutoff=cutoff, limit=8)
        near |= {names_in(scope)[index] for _, _, index in found}
    # Any short word looks somewhat like a short name.
    near = {
        name for name in near if min(len(key), len(name)) > 4 or Levenshtein.distance(key, name) < 2 + (len(key) > 4)
    }
    errors = ((name, errors_between(key, name, capitals=capitals)) for name in sorted(near))
    return tuple((name, count) for name, count in errors if 0 < count <= share * len(name))
