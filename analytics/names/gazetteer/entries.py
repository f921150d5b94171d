"""What the gazetteer holds, and when two spellings are one name."""

import re
from typing import Any, NamedTuple

from analytics.names.folding import fold

TOWN, COUNTRY, STATE, REGION = "town", "country", "state", "region"
# Sets of names, besides those of a country ("CH") or a state ("US.TX"): the towns listed in `data/places`, and the
# first words of names that have several.
LISTED, PHRASES = "listed", "phrases"

_SHORTENED = re.compile(r"(?i)(?:(sainte?|sankt|ste)|(ft)|(mt))[ .-]")
_NO_LETTER = re.compile(r"[^a-z0-9]")


class Place(NamedTuple):
    """`country` is today's ISO code, or empty for a sea or a continent. An area's coordinates are its middle."""

    name: str
    kind: str
    country: str
    state: str
    latitude: float
    longitude: float

    def degrees_from(self, other: "Place") -> float:
        return max(abs(self.latitude - other.latitude), abs(self.longitude - other.longitude))


class Entry(NamedTuple):
    """A place that a name may mean. `weight` is the logarithm of its population, raised for a centre of news, and
    lowered if the name is not `usual` for it."""

    place: Place
    weight: float
    usual: bool
    # From 0 to 7, by the number of its names in other languages.
    fame: int


def place_cells(place: Place | None) -> tuple[Any, ...]:
    """For a table's `place`, `place_country`, `latitude` and `longitude`."""
    return (place.name, place.country or None, place.latitude, place.longitude) if place else (None,) * 4


def name_key(name: str) -> str:
    """The same for “St. Gallen” and “SANKT-GALLEN”."""
    if name.isascii() and name.isalpha():
        return name.lower()
    if short := _SHORTENED.match(name):
        name = ("st" if short[1] else "fort" if short[2] else "mount") + name[short.end() :]
    return _NO_LETTER.sub("", name.lower()) if name.isascii() else fold(name)
