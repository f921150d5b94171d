"""What the tagger knows of a token: the word, its shape, and what the gazetteer says of it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from analytics.names.gazetteer import (
    COUNTRY,
    LISTED,
    PHRASES,
    REGION,
    SPOKEN_IN,
    STATE,
    TOWN,
    Entry,
    entries,
    name_key,
    names_in,
)
from analytics.reading.places.misreadings import shape_of

# Each token takes the space after it along, so that their lengths add up to offsets.
TOKEN = re.compile(r"(?:\w+(?:(?:-\r?\n?|¬\s*)\w+)*|\S)\s*|\s+")
# The neighbours whose word and class count.
REACH = (-2, -1, 1, 2)
_BREAK = re.compile(r"¬\s*|-\r?\n(?=[a-zß-ÿ])")
_LONGEST_PHRASE, _LONGEST_NAME = 4, 80
_LENGTHS = [f"n={half}" for half in range(7)]
# "Norddeutschland", "Frankreichs", "Berliner", "Ruhrgebiet".
_DERIVED = re.compile(r"(nord|sud|ost|west|ober|nieder|unter|mittel|gross)?(.{4,}?)(s|er|gebiet)?")


def word_of(token: str) -> str:
    """Without the space after it, and joined again if a line break split it."""
    word = token.rstrip()
    return word if word.isalpha() else _BREAK.sub("", word).replace("’", "'")


@cache
def _known_shapes() -> frozenset[str]:
    """Of well-known names, whole and with any one letter left out."""
    shapes = {shape_of(key) for scope in (LISTED, COUNTRY, STATE, REGION) for key in names_in(scope) if len(key) > 4}
    return frozenset(shapes.union(*(_less_one(shape) for shape in shapes if len(shape) > 6)))


def _less_one(shape: str) -> list[str]:
    return [shape[:at] + shape[at + 1 :] for at in range(len(shape))]


@cache
def _phrase_openers() -> frozenset[str]:
    return frozenset(names_in(PHRASES))


def _standing(named: Sequence[Entry], language: str) -> tuple[str, ...]:
    """The kind of place that has this name, or how notable the town is."""
    first = named[0]
    if first.place.kind != TOWN:
        return (first.place.kind,)
    near = [entry for entry in named if entry.place.country in SPOKEN_IN[language]]
    size, usual = min(max(int(first.weight), 2), 7), "u" * first.usual
    nearness = f"{near[0].place.country}{'u' * near[0].usual}" if near else "far"
    return f"{size}{'n' * bool(near)}", "g=town", f"g={size}{usual}", f"g={nearness}", f"g=fame{first.fame}{usual}"


def classes_of(word: str, language: str) -> tuple[str, ...]:
    """One of a few dozen classes, by which a word is also known to its neighbours; then any further features."""
    if not word[:1].isupper():
        return ("lower" if word[:1].isalpha() else "number" if word[:1].isdigit() else "mark",)
    if len(word) < 3:
        return ("initial",)
    if len(word) > _LONGEST_NAME:
        return ("compound",)
    key = name_key(word)
    if named := entries(key):
        return ("short",) if len(key) < 4 and named[0].place.kind != TOWN else _standing(named, language)
    derived = _DERIVED.fullmatch(key) if language == "de" else None
    if derived and (named := entries(derived[2])) and named[0].weight > 4.5:
        return (f"place+{derived[3] or ''}",)
    if "-" in word:
        parts = [entries(name_key(part)) for part in word.split("-") if len(part) > 3]
        known = sum(bool(named) and named[0].weight > 3 for named in parts)
        return ("compound" if not known else "chain" if known > 1 else "part",)
    shape, shapes = shape_of(key), _known_shapes()
    if shape in shapes:
        return ("damaged",)
    return ("capital",) if len(shape) < 7 or shapes.isdisjoint(_less_one(shape)) else ("resembling",)


def own_features(word: str, classes: tuple[str, ...]) -> list[str]:
    low = word.lower()
    if not word[:1].isupper():
        return ["w=" + low, "c=" + classes[0]]
    return [
        "W=" + low, "c=" + classes[0], *classes[1:], "capitalised", _LENGTHS[min(len(word), 12) // 2],
        "s=upper" if word.isupper() else "s=title" if word.istitle() else "s=mixed",
        "p=" + low[:3], "p=" + low[:5], "e=" + low[-2:], "e=" + low[-3:], "e=" + low[-4:], "e=" + low[-6:],
    ]  # fmt: skip


def seen_from(offset: int, word: str, kind: str, *, upper: bool) -> list[str]:
    """The features that a word in lower case, of this class, gives to the token from which it is so far."""
    return [f"w{offset:+}={word}", f"c{offset:+}={kind}", *[f"c{offset:+}=upper"] * upper]


def may_open_phrase(word: str) -> bool:
    return word[:1].isupper() and name_key(word) in _phrase_openers()


def phrase_at(tokens: Sequence[str], at: int) -> tuple[int, str]:
    """How many tokens from here make a name of several words, as “New York” does, and a feature for it; or 0."""
    for count in range(_LONGEST_PHRASE, 1, -1):
        if (
            at + count <= len(tokens)
            and len(tokens[at + count - 1]) > 3
            and (kind := _phrase("".join(tokens[at : at + count])))
        ):
            return count, kind
    return 0, ""


@lru_cache(maxsize=50_000)
def _phrase(words: str) -> str:
    named = entries(name_key(words)) if "," not in words else ()
    return "" if not named else "major" if named[0].weight > 5 else "minor" if named[0].usual else ""
