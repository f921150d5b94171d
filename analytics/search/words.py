"""The words of a text as the search sees them: without case, accents, ligatures or breaks at a line's end."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

_LETTERS = r"[^\W_ʼ]++(?:[\u0300-\u036f]++[^\W_ʼ]*+)*+"
# Before a capital, a hyphen is part of a name (Austria-Hungary), unless the word is in capitals throughout.
# Fraktur's hyphen is read as =, and “Nord- und Ostsee” breaks no word.
_HYPHEN = re.compile(
    r"[-=¬⸗\u00ad\u2010](?:(?<=[^\W\d_].)\s+(?!(?:und|oder|sowie|bzw)\b)(?=[a-zà-ÿœß])"
    r"|(?<=[A-ZÀ-ÞŒ]{2}.)[ \r]*\n(?=[A-ZÀ-ÞŒ]{2}))|\u00ad"
)
_WORD = re.compile(rf"{_LETTERS}(?:(?:{_HYPHEN.pattern}){_LETTERS})*")
# OCR often loses the hyphen, so the two sides of a line's end may be one word.
_LINE_END = re.compile(r"[ \r]*\n(?=[a-zà-ÿœß])")
_ACCENTS = re.compile(r"[\u0300-\u036f]+")
# Unicode does not take these apart, and counts this apostrophe as a letter.
_UNDIVIDED = {"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ʼ": "'"}
_PLAIN_WORD = re.compile(r"[^\W_]+")


class Words(NamedTuple):
    plain: list[str]
    places: list[re.Match[str]]
    # The numbers of those that the next word may be the rest of.
    may_go_on: set[int]


def _without_accents(text: str) -> str:
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for letter, spelt in _UNDIVIDED.items():
        text = text.replace(letter, spelt)
    return text


def plain(text: str) -> str:
    return _without_accents(_HYPHEN.sub("", text))


def plain_words(text: str) -> list[str]:
    return _PLAIN_WORD.findall(plain(text))


def rejoined(text: str) -> str:
    """The words that the text would have if each line that may go on did."""
    lines = _LINE_END.split(_HYPHEN.sub("", text))
    halves = (f"{one.rpartition(' ')[2]}{other.partition(' ')[0]}" for one, other in pairwise(lines))
    return _without_accents(" ".join(halves))


_plain_word = lru_cache(maxsize=100_000)(plain)


def located_words(text: str) -> Words:
    places, line_ends = list(_WORD.finditer(text)), {end.start() for end in _LINE_END.finditer(text)}
    last_in_line = {number for number, place in enumerate(places[:-1]) if place.end() in line_ends}
    return Words([_plain_word(place[0]) for place in places], places, last_in_line)
