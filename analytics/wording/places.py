"""A place of the gazetteer in words."""

from analytics.names import english_names
from analytics.names.gazetteer import TOWN, Place


def place_in_full(place: Place) -> str:
    """Enough to tell it from its namesakes: “Sion, Switzerland (46.2° N, 7.4° E)”."""
    country = english_names("country").get(place.country, "")
    name = place.name if country in place.name else f"{place.name}, {country}"
    north, east = "N" if place.latitude >= 0 else "S", "E" if place.longitude >= 0 else "W"
    kind = "" if place.kind == TOWN else f"{place.kind}, "
    return f"{name} ({kind}{abs(place.latitude):.1f}° {north}, {abs(place.longitude):.1f}° {east})"
