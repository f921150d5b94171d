"""The agencies that Wire Atlas knows, with their dates, colours and spellings."""

import zlib
from functools import cache

import pandas as pd

from analytics.paths import DATA

# Labels for credits that name no particular agency.
UNNAMED = ("ag", "unk")
YEAR_COLUMNS = ("founded", "closed", "plausible_from", "plausible_to")
# Paul Tol's "muted" and "medium-contrast" schemes, designed for colour-blind readers.
_SPARE_COLOURS = ("#CC6677", "#6699CC", "#997700", "#994455", "#004488", "#EE99AA", "#AA4499", "#DDCC77")


@cache
def catalogue() -> pd.DataFrame:
    """One row per agency, indexed by its id. `spellings` are joined by `|`."""
    return pd.read_csv(DATA / "agencies.csv", index_col="agency", dtype=dict.fromkeys(YEAR_COLUMNS, "Int64"))


def agency_label(agency: str) -> str:
    """The short name shown on charts: the id, or plain words for `ag` and `unk`."""
    return str(catalogue().at[agency, "name"]) if agency in UNNAMED else agency


def agency_colour(agency: str) -> str:
    """The catalogue's colour, or one that follows from the id and so is the same in every corpus."""
    colour = catalogue()["colour"].get(agency)
    if isinstance(colour, str):
        return colour
    return _SPARE_COLOURS[zlib.crc32(agency.encode()) % len(_SPARE_COLOURS)]
