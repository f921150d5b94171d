"""Towns, countries and regions by name, offline: GeoNames, with the old and foreign names in `data/places`."""

from analytics.names.gazetteer.entries import (
    COUNTRY,
    LISTED,
    PHRASES,
    REGION,
    STATE,
    TOWN,
    Entry,
    Place,
    name_key,
    place_cells,
)
from analytics.names.gazetteer.homes import SPOKEN_IN, Home, home_of
from analytics.names.gazetteer.lookup import entries, largest_towns, names_in, search

__all__ = [
    "COUNTRY",
    "LISTED",
    "PHRASES",
    "REGION",
    "SPOKEN_IN",
    "STATE",
    "TOWN",
    "Entry",
    "Home",
    "Place",
    "entries",
    "home_of",
    "largest_towns",
    "name_key",
    "names_in",
    "place_cells",
    "search",
]
