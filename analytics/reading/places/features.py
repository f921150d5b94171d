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
_LONGEST_PHRASE = 4
_ENDINGS = {"de": ("s", "er"), "fr": (), "en": ()}


def word_of(token: str) -> str:
    """Without the space after it, and joined again if a line break split it."""
    word = token.rstrip()
    return word if word.isalpha() else _BREAK.sub("", word).replace("’", "'")


@cache
def _known_shapes() -> frozenset[str]:
    return frozenset(
        shape_of(key) for scope in (LISTED, COUNTRY, STATE, REGION) for key in names_in(scope) if len(key) > 4
    )


@cache
def _phrase_openers() -> frozenset[str]:
    return frozenset(names_in(PHRASES))


def _standing(key: str, language: str) -> str:
    """The kind of place that has this name, or how notable the town is; empty if there is none."""
    if not (named := entries(key)):
        return ""
    place, weight, usual = named[0]
    if place.kind != TOWN:
        return place.kind if len(key) > 3 else "short"
    near = any(entry.usual and entry.place.country in SPOKEN_IN[language] for entry in named)
    return f"{min(max(int(weight), 2), 7)}{'u' * usual}{'n' * near}"


def class_of(word: str, language: str) -> str:
    """A few dozen classes, by which a word is also known to its neighbours."""
    if not word[:1].isupper():
        return "lower" if word[:1].isalpha() else "number" if word[:1].isdigit() else "mark"
    if len(word) < 3:
        return "initial"
    key = name_key(word)
    if standing := _standing(key, language):
        return standing
    for ending in _ENDINGS[language]:
        if key.endswith(ending) and (named := entries(key.removesuffix(ending))) and named[0].weight > 5:
            return f"place+{ending}"
    if shape_of(key) in _known_shapes():
        return "damaged"
    if "-" in word:
        parts = (entries(name_key(part)) for part in word.split("-") if len(part) > 3 and part[0].isupper())
        return "part" if any(named and named[0].weight > 4 for named in parts) else "compound"
    return "capital"


def own_features(word: str, kind: str) -> list[str]:
    """Of a word with this class."""
    low = word.lower()
    if kind in ("lower", "number", "mark"):
        return [f"w={low}", f"c={kind}"]
    shape = "upper" if word.isupper() else "title" if word.istitle() else "mixed"
    return [
        f"w={low}", f"W={low}", f"c={kind}", "capitalised", f"s={shape}", f"n={min(len(word), 12) // 2}",
        f"p={low[:3]}", f"p={low[:5]}", f"e={low[-2:]}", f"e={low[-3:]}", f"e={low[-4:]}", f"e={low[-6:]}",
    ]  # fmt: skip


def seen_from(offset: int, word: str, kind: str) -> tuple[str, str]:
    """The features that a word gives to the token from which it is so far."""
    return f"w{offset:+}={word.lower()}", f"c{offset:+}={kind}"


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
