"""Languages and countries, written as codes or as English, French or German words."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from babel import Locale
from babel.core import get_global

from analytics.names.folding import fold, tidy
from analytics.names.placeholders import is_empty

_NOT_GIVEN = {"unknown", "inconnu", "inconnue", "unbekannt", "und"}
# Forms that people use and that Unicode's lists lack, the letters on car plates among them.
_OTHER_LANGUAGES = {
    "d": "de",
    "dt": "de",
    "f": "fr",
    "frz": "fr",
    "franzoesisch": "fr",
    "e": "en",
    "i": "it",
    "lux": "lb",
}
_OTHER_COUNTRIES = {
    "uk": "GB", "greatbritain": "GB", "grandebretagne": "GB", "grossbritannien": "GB", "oesterreich": "AT",
    "a": "AT", "b": "BE", "d": "DE", "f": "FR", "i": "IT", "l": "LU",
}  # fmt: skip
_OTHER_CITIES = """Bern Berne Genève Genf Geneva Basel Bâle Lausanne Vichy Lyon Bordeaux Marseille Washington Milan
    Mailand Munich München Hamburg Frankfurt Köln Bonn Petrograd Pétersbourg Petersburg Constantinople Ankara Haag"""


def language_code(text: str) -> str | None:
    """“Allemand”, “ger” and “de-CH” are all `de`. A language that is not recognised stays as written."""
    return _code(text, _languages()) if text[2:3] not in ("-", "_") else _code(text[:2], _languages())


def country_code(text: str) -> str | None:
    return _code(text, _countries())


def _code(text: str, codes: dict[str, str]) -> str | None:
    return None if is_empty(text) or fold(text) in _NOT_GIVEN else codes.get(fold(text), tidy(text))


@cache
def _languages() -> dict[str, str]:
    aliases = {old: new for old, new in get_global("language_aliases").items() if len(old) == 3 and len(new) == 2}
    return aliases | _by_name("languages") | _OTHER_LANGUAGES


@cache
def _countries() -> dict[str, str]:
    aliases = {fold(old): new[0] for old, new in get_global("territory_aliases").items() if len(new) == 1}
    return {old: new for old, new in aliases.items() if len(old) == 3} | _by_name("territories") | _OTHER_COUNTRIES


def _by_name(kind: str) -> dict[str, str]:
    codes: dict[str, str] = {}
    for locale in ("it", "lb", "de", "fr", "en"):
        for code, name in getattr(Locale(locale), kind).items():
            if code.isalpha():
                codes |= {fold(name): code, fold(code): code}
    return codes


@lru_cache(maxsize=256)
def first_language(written: str) -> str | None:
    """`de` for de-CH, Deutsch or a list such as ['ger', 'fre']."""
    first = re.search(r"[^\W\d_]{2,}", written)
    code = language_code(first[0]) if first else None
    return code if code and len(code) == 2 else None


def is_place(text: str) -> bool:
    """Whether it is a country or a city from which dispatches were commonly dated."""
    return fold(text) in _places()


@cache
def _places() -> frozenset[str]:
    locales = [Locale(code) for code in ("en", "fr", "de", "it")]
    cities = [zone.get("city", "") for locale in locales for zone in locale.time_zones.values()]
    cities += [zone.rpartition("/")[2] for zone in get_global("zone_territories")]
    countries = [name for locale in locales for name in locale.territories.values()]
    return frozenset(map(fold, (*cities, *countries, *_OTHER_CITIES.split()))) - {""}


def english_names(kind: str) -> Mapping[str, str]:
    """Each code of a `country` or a `language`, with its name."""
    return Locale("en").territories if kind == "country" else Locale("en").languages
