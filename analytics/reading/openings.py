"""Where a dispatch's text opens, at a dateline or a source such as "(ATS) —", and where a signature closes it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from analytics.names import AgencyNames
from analytics.names.gazetteer import name_key
from analytics.reading.datelines import LOWER, NO_PLACE, UPPER, centres, place_before, prose_follows, with_dates


class Opening(NamedTuple):
    start: int
    end: int
    # False for a source that stands without a place.
    is_dateline: bool = True


# A source with less text than this after it introduces or closes nothing.
_SHORTEST_TEXT = 100

_SOURCE = re.compile(rf"\(\s?([A-Za-z][A-Za-z. ,/\n-]{{1,32}})\)(?=(\.?\s?[—–-])?[\s.]{{0,3}}[«\"„•]?\s?[{UPPER}])")
_BARE_SOURCE = re.compile(rf"\. (?:(?<= ag\. )|(?<= sda\. ))(?=[({UPPER}])")
_PLACE_AND_DASH = re.compile(
    r"\n((?:[A-Z][A-Za-z]{1,13}\.? ){0,2}[A-Z][A-Za-z]{3,13}(, (?:[A-Z]\. ?[A-Z]|[A-Z][a-z]{1,9}))?)"
    r"\.? ?(?:—|--)\s?[\"A-Z]"
)
_SENTENCE_ENDS = re.compile(r"[.!?»\"”…,]\s{0,3}$")
_PLACE_AND_COMMA = re.compile(rf"[{UPPER}]\w+, $")
_LINE_ENDS = re.compile(r"\.?[ \r]*\n")
_POINTER = re.compile(r"\W*(?:Suite|Lire|Voir|Fortsetzung|Seite|Continued)\b")
_SIGNED = re.compile(rf"\([{UPPER}{LOWER} .,/-]{{2,32}}\)\W{{0,3}}$")


def openings(text: str) -> list[Opening]:
    """In order, without overlaps."""
    dated = {Opening(*span) for span in with_dates(text)}
    every = [*sorted(dated), *_at_bracketed_sources(text), *_at_bare_sources(text), *_at_places(text)]
    found: list[Opening] = []
    for opening in sorted(every, key=lambda one: (one.start, -one.end)):
        # "SITUATION (Associated Press)" above a dateline is the end of a headline and a byline.
        if found and opening in dated and found[-1] not in dated and 0 <= opening.start - found[-1].end < 6:
            found[-1] = opening if found[-1].is_dateline else found[-1]
        if not found or opening.start >= found[-1].end:
            found.append(opening)
    return found


def signature_ends(text: str) -> list[int]:
    """Where a closing "(ats, afp)" ends and another dispatch follows."""
    return [
        match.end() + text.startswith(".", match.end())
        for match in _agencies(text)
        if _closes(text, match)
        and _SHORTEST_TEXT <= match.end() <= len(text) - _SHORTEST_TEXT
        and not _POINTER.match(text, match.end(), match.end() + 20)
    ]


def is_english(text: str) -> bool:
    return text.count(" the ") * 1500 > len(text)


def _agencies(text: str) -> Iterator[re.Match[str]]:
    return (match for match in _SOURCE.finditer(text) if _names_an_agency(match[1]))


@lru_cache(maxsize=4096)
def _names_an_agency(bracket: str) -> bool:
    """Parties, cantons and instruments stand in brackets too."""
    return any(AgencyNames().known(name) for name in re.split(r"[,/-]", bracket))


def _closes(text: str, source: re.Match[str]) -> bool:
    """Whether a source after a sentence signs that sentence, rather than the next."""
    reach = max(0, source.start() - 30)
    if source[2] or not _SENTENCE_ENDS.search(text, reach, source.start()):
        return False
    if _LINE_ENDS.match(text, source.end()) or _SIGNED.search(text, max(0, len(text) - 40)):
        return True
    return text[source.start() - 2] == "," and not _PLACE_AND_COMMA.search(text, reach, source.start())


def _at_bracketed_sources(text: str) -> Iterator[Opening]:
    """As in "Lima (sda/Reuter)." and "(ATS) —"."""
    for match in _agencies(text):
        at = match.start()
        if _closes(text, match) or not prose_follows(text, match.end()):
            continue
        after_stop = _SENTENCE_ENDS.search(text, max(0, at - 4), at) is not None
        place = place_before(text, at)
        if place is not None and (
            text[place:at].isupper()
            or text[at - 2] == ","
            or (_SENTENCE_ENDS.search(text, max(0, place - 4), place) if after_stop else text[match.end()] == ".")
        ):
            yield Opening(place, match.end())
        elif match[2] or at < _SHORTEST_TEXT or (text[match.end()] == " " and not (after_stop and _is_sentence(match))):
            yield Opening(at, match.end(), is_dateline=False)


def _is_sentence(source: re.Match[str]) -> bool:
    """After a sentence, "(Havas.)" closes it, where "(ag.)" and "(AFP)" open the next."""
    return source[1].endswith(".") and not source[1].islower()


def _at_bare_sources(text: str) -> Iterator[Opening]:
    """As in "sda. Der Rat"; after a comma, it closes a sentence."""
    for match in _BARE_SOURCE.finditer(text):
        start = text.rfind(" ", 0, match.start()) + 1
        if text[start - 2 : start - 1] != ",":
            yield Opening(start, match.start() + 1, is_dateline=False)


def _at_places(text: str) -> Iterator[Opening]:
    """As in "Erie, Pa.—". In French and German, lists are set in this way."""
    if not is_english(text):
        return
    for match in _PLACE_AND_DASH.finditer("\n" + text):
        stop = text[match.end(1) - 1] == "."
        is_centre = match[1].isupper() and name_key(match[1]) in centres()
        if (match[2] or stop or is_centre) and not NO_PLACE.match(match[1]) and prose_follows(text, match.end()):
            yield Opening(match.start(1) - 1, match.end(1) - 1)
