"""Which place a name means, given the newspaper that prints it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from analytics.names.gazetteer import (
    COUNTRY,
    LISTED,
    SPOKEN_IN,
    STATE,
    TOWN,
    Entry,
    Home,
    Place,
    entries,
    name_key,
    names_in,
)
from analytics.reading.datelines import centres
from analytics.reading.places.misreadings import resembled

# Scores are in the units of an entry's weight: one more makes a reading ten times as likely.
_LEAST, _SURE, _MARGIN, _CLEAR_MARGIN = 3.4, 7.5, 0.4, 1.0
_PER_ERROR, _PER_STRAY_LETTER = 2.0, 0.45
_LEAST_IF_MISREAD, _MOST_IF_MISREAD, _AREA_ALONE = 4.4, 9.5, 5.5
_MOST_ERRORS = 0.42
_GREAT_CENTRES = ("london", "berlin", "washington", "newyork", "chicago", "petrograd")
# The smaller a country, the more of its villages send news.
_AT_HOME = {"LU": 3.2, "LI": 3.2, "CH": 2.5}
# A small town abroad is more often a person or a thing of that name.
_LEAST_IN_TEXT = 4.1
_DESCRIPTOR = re.compile(
    r"(?i)^(?:(?:canton|ville|commune|district|village|province|département|port|île|city|town|state) (?:de|du|of|d')"
    r"|[kc]antons?|stadt|gemeinde|dorf|bezirk|provinz|insel)(?:\s|(?<='))"
)
_WORD = re.compile(r"[^\s,.;:()-]+")
_LETTER_SPACING = re.compile(r"(?<=\b\w) (?=\w\b)")
# What the second initial of "N. Y." or "N. C." may have been.
_INITIALS = {"t": "y", "v": "y", "f": "y", "i": "j", "o": "cd", "n": "h"}
_MISREAD_STATES = {"la": "ia", "iii": "ill", "111": "ill"}
_POSTAL_CODE = re.compile(r"(.+), ([A-Z]{2})")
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
        # "Berlin, Ont." is not in Germany, though "St. Louis, Me." may be a misread "Mo.".
        if area.kind == STATE and place.country != area.country and place.degrees_from(area) > 25:
            return 0
        # Borders have moved: "Lemberg, Austria".
        return score - (1 if area.country != "US" and place.degrees_from(area) < 25 else 4)
    if place.kind == TOWN and place.country == home.country:
        # In a country as large as the United States it is the state that counts.
        score += (2.5 if place.state == home.state else 1) if home.country == "US" else _AT_HOME.get(home.country, 2.2)
        score += bool(home.town and place.degrees_from(home.town) < 1.5)
    elif place.country in SPOKEN_IN.get(language, ()):
        score += 0.4 if home.country else 1
    return score + (place.kind == STATE and place.country == home.country) * 2


def _lies_in(place: Place, area: Place) -> bool:
    if area.kind in (COUNTRY, STATE):
        return place.country == area.country and area.state in ("", place.state)
    return place.degrees_from(area) < 2.5


def _best(scored: list[tuple[float, Place, bool]], least: float = _LEAST) -> Reading:
    """Of places with their score and whether their name was damaged."""
    if not scored:
        return UNPLACED
    score, place, damaged = max(scored, key=lambda one: one[0])
    rival = max((other for other, there, _ in scored if there.degrees_from(place) > 1), default=0)
    if score < least or score - rival < _MARGIN:
        return UNPLACED
    return Reading(place, damaged or score - rival < _CLEAR_MARGIN)


@lru_cache(maxsize=50_000)
def place_named(name: str, home: Home, language: str, following: str = "") -> Place | None:
    """A name in running text. The name `following` it after a comma may be its state or country."""
    key = name_key(_DESCRIPTOR.sub("", name))
    named = entries(name_key(name)) or entries(key) or entries(key.removesuffix("s") if language == "de" else key)
    if not named or (len(key) < 3 and "." not in name):
        return None
    for area in _areas(name_key(following)) if following else ():
        inside = [entry.place for entry in named if entry.place.kind == TOWN and _lies_in(entry.place, area)]
        # "France, Italy" and "Ohio, Indiana" are lists.
        if inside and (named[0].weight < _SURE or named[0].place.kind == TOWN):
            return inside[0]
    scored = [(_score(entry, home, language) + (entry.fame > 4) / 2, entry.place, False) for entry in named]
    # In a dateline "Mexico" is the town, and in a sentence the country.
    return _best(
        [(score + 3 * (place.kind == COUNTRY), place, no) for score, place, no in scored], _LEAST_IN_TEXT
    ).place


def _areas(key: str) -> list[Place]:
    return [entry.place for entry in entries(key) if entry.place.kind != TOWN]


@lru_cache(maxsize=20_000)
def _areas_like(key: str) -> tuple[tuple[Place, float], ...]:
    """The states and countries that a key may be a misreading of, each with its doubt, the likeliest first."""
    exact = [(area, 0.0) for area in _areas(key)]
    # "N. V." is rarely Nevada.
    if len(key) == 2 and key[0] in "nxkhmv" and (key[0] == "n" or not exact):
        keys = ("n" + second for second in key[1] + _INITIALS.get(key[1], ""))
        return (*exact, *((area, 1.0) for other in keys if other != key for area in _areas(other)))
    if key in _MISREAD_STATES:
        return (*exact, *((area, 1.0) for area in _areas(_MISREAD_STATES[key])))
    if exact or not 1 < len(key) < 14:
        return tuple(exact)
    near = [one for scope in (STATE, COUNTRY) for one in resembled(key, scope, 0.5 if len(key) < 5 else 0.34, True)]
    return tuple((area, 1 + errors) for name, errors in sorted(near, key=lambda one: one[1]) for area in _areas(name))


@lru_cache(maxsize=50_000)
def place_of_dateline(written: str, home: Home, language: str) -> Reading:
    """As in "EL PASO, Tex.", however damaged. Stray words before and after the name count against a reading."""
    written = _LETTER_SPACING.sub("", written)
    capitals = sum(map(str.isupper, written)) > 3
    # In other languages "NE" is Neuchâtel.
    if language == "en" and (coded := _POSTAL_CODE.fullmatch(written)):
        for entry in entries(name_key(coded[1])):
            if entry.place[1:4] == (TOWN, "US", coded[2]):
                return Reading(entry.place)
    key = name_key(written)
    # "Bienne" is no misread "Vienne", nor a Swiss paper's "Moudon" "London"; "Freiburg i. Br." has no stray letters.
    if key in centres() or (home.country in _AT_HOME and key in names_in(home.country)):
        return _best(list(_as_written(_Split(key, [(None, 0)], False), home, language)))
    splits = list(_splits(written))
    if _areas(key):
        # "New Mexico" is not Mexico after a stray word.
        splits = [split for split in splits if not split.has_stray_words]
    scored = [one for split in splits for one in _as_written(split, home, language)]
    if max((score for score, _, _ in scored), default=0) < _SURE:
        scored += [one for split in splits for one in _as_misread(split, home, language, capitals)]
    return _best(scored or [one for split in splits for one in _as_great_centre(split, home, language, capitals)])


class _Split(NamedTuple):
    """One way to part a name from what stands around it: the areas that may follow it, each with the doubt in all."""

    key: str
    areas: list[tuple[Place | None, float]]
    has_stray_words: bool


def _splits(written: str) -> Iterator[_Split]:
    words = list(_WORD.finditer(written))[-_MOST_WORDS:]
    for count, last in enumerate(words, 1):
        rest = written[last.end() :]
        after = name_key(rest.strip(" ,.("))
        areas: list[tuple[Place | None, float]] = list(_areas_like(after))
        if not areas or areas[0][1]:
            # What follows a mark is a district or a damaged state; what follows a space, part of the name.
            apart = rest[:2].strip()[:1] in (",", "(", ".", "-") and len(name_key(written[: last.end()])) > 3
            doubt = (
                (2.5 if rest[0] == "-" or (areas and areas[0][1] < 1.6) else 1)
                if apart
                else 2 * _PER_STRAY_LETTER * len(after)
            )
            areas.insert(0, (None, doubt if after else 0))
        for number, first in enumerate(words[:count]):
            key, before = name_key(written[first.start() : last.end()]), written[: first.start()]
            stray = len(name_key(before))
            # As in "Coliseum, Chicago".
            after_mark = stray > 3 and before.rstrip()[-1] in ",."
            if len(key) > 2 and (after_mark or (number < 3 and stray <= len(key) + 6)):
                doubt = 1.5 if after_mark else min(stray * _PER_STRAY_LETTER + bool(stray), 4)
                yield _Split(key, [(area, own + doubt) for area, own in areas], stray > 1 and not after_mark)


def _as_written(split: _Split, home: Home, language: str) -> Iterator[tuple[float, Place, bool]]:
    named = entries(split.key) or entries(split.key.removesuffix("city"))
    for area, doubt in split.areas:
        inside = [entry for entry in named if area and entry.place.kind == TOWN and _lies_in(entry.place, area)]
        for entry in inside or named:
            if entry.place.kind == TOWN:
                yield _score(entry, home, language, area) - doubt, entry.place, split.has_stray_words
            elif not doubt and len(split.key) > 3 and (not area or entry.place.country == area.country):
                # A country or region is meant only if no town of note has the name.
                yield _AREA_ALONE + 2 * bool(area), entry.place, False


def _as_misread(split: _Split, home: Home, language: str, capitals: bool) -> Iterator[tuple[float, Place, bool]]:
    """As a centre of news, or a town of the area or the newspaper's own. A long name bears more errors."""
    for area, doubt in split.areas[:3]:
        country, state = (area.country, area.state) if area else (home.country, home.state)
        local = f"US.{state}" if country == "US" and state else country
        for scope, share in ((LISTED, _MOST_ERRORS), (local, 0.4 if area else 0.28)):
            for name, errors in resembled(split.key, scope, share, capitals):
                cost = doubt + max(0.7 + errors * _PER_ERROR - 0.4 * (len(name) - 6), 0.3 + errors / 2)
                for entry in entries(name):
                    fits = entry.usual if scope == LISTED else entry.place.country == country
                    score = min(_score(entry, home, language, area), _MOST_IF_MISREAD + 2 * bool(area)) - cost
                    if fits and entry.place.kind == TOWN and score >= _LEAST_IF_MISREAD:
                        yield score, entry.place, True


def _as_great_centre(split: _Split, home: Home, language: str, capitals: bool) -> Iterator[tuple[float, Place, bool]]:
    """A word that is nothing else, such as "Ixmdon", may be further from a town that sends much of the news."""
    # Too many German villages end as "London" does.
    if language != "en" or len(split.key) < 6 or split.has_stray_words or split.areas != [(None, 0)]:
        return
    for name, errors in resembled(split.key, LISTED, _MOST_ERRORS, capitals):
        if name in _GREAT_CENTRES:
            entry = next(entry for entry in entries(name) if entry.place.kind == TOWN)
            yield _score(entry, home, language) - errors, entry.place, True
