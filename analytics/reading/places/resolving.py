"""Which place a name means, given the newspaper that prints it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from analytics.names.gazetteer import COUNTRY, LISTED, SPOKEN_IN, STATE, TOWN, Entry, Home, Place, entries, name_key
from analytics.reading.places.misreadings import resembled

# Scores are in the units of an entry's weight: one more makes a reading ten times as likely.
_LEAST, _SURE, _MARGIN, _CLEAR_MARGIN = 3.4, 7.5, 0.4, 1.0
_PER_ERROR, _PER_LEFT_LETTER = 1.6, 0.45
_WORD = re.compile(r"[^\s,.;:()]+")
_MOST_WORDS = 7


class Reading(NamedTuple):
    place: Place | None
    # Whether the name is damaged, or another place of that name is nearly as likely.
    guessed: bool = False


UNPLACED = Reading(None)


def _score(entry: Entry, home: Home, language: str, area: Place | None = None) -> float:
    place, score = entry.place, entry.weight
    if area:
        if _lies_in(place, area):
            return score + 4
        # Borders have moved: "Lemberg, Austria".
        return score - (1 if area.country != "US" and place.degrees_from(area) < 25 else 4)
    if place.kind == TOWN and place.country == home.country:
        # In a country as large as the United States it is the state that counts.
        score += (2.5 if place.state == home.state else 1) if home.country == "US" else 2.2
        score += bool(home.town and place.degrees_from(home.town) < 1.5)
    elif place.country in SPOKEN_IN.get(language, ()):
        score += 0.4 if home.country else 1
    return score + (place.kind == STATE and place.country == home.country) * 2


def _lies_in(place: Place, area: Place) -> bool:
    if area.kind in (COUNTRY, STATE):
        return place.country == area.country and area.state in ("", place.state)
    return place.degrees_from(area) < 2.5


def _best(scored: list[tuple[float, Place, bool]]) -> Reading:
    """Of places with their score and whether their name was damaged."""
    if not scored:
        return UNPLACED
    score, place, damaged = max(scored, key=lambda one: one[0])
    rival = max((other for other, there, _ in scored if there.degrees_from(place) > 1), default=0)
    if score < _LEAST or score - rival < _MARGIN:
        return UNPLACED
    return Reading(place, damaged or score - rival < _CLEAR_MARGIN)


@lru_cache(maxsize=50_000)
def place_named(name: str, home: Home, language: str, following: str = "") -> Place | None:
    """A name in running text. The name `following` it after a comma may be its state or country."""
    if not (named := entries(name_key(name))):
        return None
    for area in _areas(following, damaged=False) if following else ():
        inside = [entry.place for entry in named if entry.place.kind == TOWN and _lies_in(entry.place, area)]
        # "France, Italy" and "Ohio, Indiana" are lists.
        if inside and (named[0].weight < _SURE or named[0].place.kind == TOWN):
            return inside[0]
    scored = [(_score(entry, home, language), entry.place, False) for entry in named]
    # In a dateline "Mexico" is the town, and in a sentence the country.
    return _best([(score + 3 * (place.kind == COUNTRY), place, no) for score, place, no in scored]).place


@lru_cache(maxsize=20_000)
def _areas(written: str, *, damaged: bool) -> tuple[Place, ...]:
    key = name_key(written)
    keys = [key]
    if damaged and len(key) > 1:
        near = [one for scope in (STATE, COUNTRY) for one in resembled(key, scope, 0.34)]
        keys = [name for name, _ in sorted(near, key=lambda one: one[1])[:3]]
    return tuple(entry.place for key in keys for entry in entries(key) if entry.place.kind != TOWN)


@lru_cache(maxsize=50_000)
def place_of_dateline(written: str, home: Home, language: str) -> Reading:
    """As in "EL PASO, Tex.", however damaged. Stray words before and after the name count against a reading."""
    words = list(_WORD.finditer(written))[-_MOST_WORDS:]
    scored = list(_readings(written, words, home, language, damaged=False))
    if max((score for score, _, _ in scored), default=0) < _SURE:
        scored += _readings(written, words, home, language, damaged=True)
    return _best(scored)


def _readings(
    written: str, words: list[re.Match[str]], home: Home, language: str, *, damaged: bool
) -> Iterator[tuple[float, Place, bool]]:
    for last in range(len(words), 0, -1):
        rest = written[words[last - 1].end() :]
        exact = _areas(rest, damaged=False) if last < len(words) else ()
        areas: list[tuple[Place | None, float]] = [(area, 0) for area in exact]
        if not exact:
            # What follows a comma or a bracket is a county or a damaged state; what follows a space, part of the name.
            apart = rest[:2].strip()[:1] in (",", "(", ".") and len(name_key(written[: words[last - 1].end()])) > 3
            areas = [(None, 1 if apart else 2 * _PER_LEFT_LETTER * len(name_key(rest)))]
            if last < len(words) and len(rest) < 16:
                areas += [(area, 2) for area in _areas(rest, damaged=True)]
        for first in range(min(last, 3)):
            key = name_key(written[words[first].start() : words[last - 1].end()])
            before = len(name_key(written[: words[first].start()]))
            if len(key) < 3 or before > len(key) + 6:
                continue
            for area, doubt in areas:
                doubt += min(before * _PER_LEFT_LETTER + bool(before), 4)
                for name, cost in _near(key, home, area) if damaged else _exact(key):
                    for entry in entries(name):
                        if entry.place.kind == TOWN:
                            yield _score(entry, home, language, area) - doubt - cost, entry.place, damaged or before > 1
                        elif not damaged and not before and not area and len(key) > 3:
                            # A country or region is meant only if no town of note has the name.
                            yield 5.5 - doubt, entry.place, False


def _exact(key: str) -> list[tuple[str, float]]:
    return [(key, 0), (key.removesuffix("city"), 1)] if key.endswith("city") else [(key, 0)]


def _near(key: str, home: Home, area: Place | None) -> Iterator[tuple[str, float]]:
    """Names that the key may be a misreading of, each with what that costs. Short names are easily mistaken."""
    country, state = (area.country, area.state) if area else (home.country, home.state)
    local = f"US.{state}" if country == "US" and state else country
    for scope, share in ((LISTED, 0.4), (local, 0.34 if area else 0.2)):
        for name, errors in resembled(key, scope, share):
            yield name, 0.5 + errors * _PER_ERROR * max(8 / len(name), 0.8)
