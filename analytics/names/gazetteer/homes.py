"""Where a newspaper is at home, from what is known of it."""

import csv
import re
from functools import cache, lru_cache
from typing import NamedTuple

from analytics.names.gazetteer.entries import LISTED, STATE, TOWN, Place, name_key
from analytics.names.gazetteer.lookup import entries, names_in
from analytics.paths import DATA

SPOKEN_IN = {"fr": ("FR", "CH", "BE", "LU"), "de": ("DE", "AT", "CH", "LU"), "en": ("US", "GB", "CA", "IE")}
# The Library of Congress numbers American newspapers so.
_LCCN = re.compile(r"sn\d{8}")
_IMPRINT = re.compile(r"\(([^()]+)\)\W*$")
_INITIALS = re.compile(
    r"[A-Z]\. ?[A-Z]\b|W\. ?Va|\w+(?: (?:Carolina|Dakota|Virginia|Island|Hampshire|Jersey|Mexico|York))?"
)
_WORD = re.compile(r"(?:New[ -])?\w{4,}")


class Home(NamedTuple):
    """As far as it is known."""

    country: str = ""
    state: str = ""
    town: Place | None = None


@lru_cache(maxsize=4096)
def home_of(newspaper: str, title: str = "", country: str = "") -> Home:
    """A given country comes first; then the id's; then that of a town in the title, as in “Gazette de Lausanne”."""
    country = country if re.fullmatch("[A-Z]{2}", country) else ""
    country = country or _impresso_countries().get(newspaper, "")
    if not country and _LCCN.fullmatch(newspaper):
        country = "US"
    title = title or newspaper
    imprint = _IMPRINT.search(title)
    if imprint and country in ("", "US") and (american := _american(imprint[1])):
        return american
    for word in _WORD.findall(f"{imprint[1]} {title}" if imprint else title):
        # "Berliner", "Zürcher", "Basler".
        for key in map(name_key, (word, word.removesuffix("er"), re.sub(r"(ch|l)er$", _undeclined, word))):
            if key in names_in(LISTED):
                town = next(entry.place for entry in entries(key) if entry.place.kind == TOWN)
                if country in ("", town.country):
                    return Home(town.country, town.state, town)
    return Home(country)


def _undeclined(ending: re.Match[str]) -> str:
    return "ich" if ending[1] == "ch" else "el"


def _american(imprint: str) -> Home | None:
    """As in “Little Falls, Morrison County, Minn.” and “New York N.Y.”."""
    for word in reversed(list(_INITIALS.finditer(imprint))[1:]):
        for state in (entry.place for entry in entries(name_key(word[0]))):
            if state.kind == STATE and state.country == "US":
                named = entries(name_key(imprint[: word.start()].partition(",")[0]))
                towns = (e.place for e in named if e.place[1:4] == (TOWN, "US", state.state))
                return Home("US", state.state, next(towns, None))
    return None


@cache
def _impresso_countries() -> dict[str, str]:
    with (DATA / "places" / "impresso_newspapers.csv").open(encoding="utf-8") as file:
        return {paper: row["country"] for row in csv.DictReader(file) for paper in row["newspapers"].split()}
