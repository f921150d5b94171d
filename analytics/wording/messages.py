"""Fill in a message from a language's folder, with the plurals, numbers and lists of its language.

A message is a string with `{fields}`, or a table of plural forms that is chosen by the field `count`.
A field's format is one of Python's for a number (`,`, `.1f`, `.0%`), a name in `_FORMATS`, or `#noun`.
"""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale
from babel.dates import format_date
from babel.numbers import NumberPattern, parse_pattern

FOLDER = Path(__file__).parent
# French sets a space inside guillemets and before tall punctuation, at which no line may break.
_UNBROKEN = re.compile(r"(?<=«) | (?=[:;?!%»])")
_language = ContextVar("language", default="en")


@contextmanager
def in_language(code: str) -> Iterator[None]:
    """Word everything from the files of this language, on this thread."""
    token = _language.set(code)
    try:
        yield
    finally:
        _language.reset(token)


_parse_locale = cache(Locale.parse)


def locale() -> Locale:
    return _parse_locale(_language.get())


@cache
def _messages(language: str) -> dict[str, dict[str, Any]]:
    """A section may be spread over the files of several subjects. What is not yet translated stays English."""
    merged = {} if language == "en" else {part: dict(names) for part, names in _messages("en").items()}
    for path in sorted((FOLDER / language).glob("*.toml")):
        text = path.read_text(encoding="utf-8")
        for part, names in tomllib.loads(_UNBROKEN.sub("\xa0", text) if language == "fr" else text).items():
            merged.setdefault(part, {}).update(names)
    return merged


def section(name: str) -> dict[str, Any]:
    return _messages(_language.get())[name]


def say(key: str, /, **fields: Any) -> str:
    """The message `section.name`."""
    part, _, name = key.partition(".")
    message = section(part)[name]
    if isinstance(message, dict):
        message = message.get(locale().plural_form(int(fields["count"])), message["other"])
    return _FORMATTER.vformat(message, (), fields)


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *first, last = list(words) or [""]
    return say(f"list.{conjunction}", first=", ".join(first), last=last) if first else last


def number(value: float, spec: str = ",") -> str:
    pattern = _pattern(_language.get(), spec)
    return str(pattern.apply(round(float(value), pattern.frac_prec[1] + pattern.scale), locale()))


@cache
def _pattern(language: str, spec: str) -> NumberPattern:
    forms = _parse_locale(language).percent_formats if spec.endswith("%") else _parse_locale(language).decimal_formats
    pattern, decimals = parse_pattern(forms[None].pattern), int(re.sub(r"\D", "", spec) or 0)
    pattern.frac_prec = decimals, decimals
    return pattern


def percent(share: float) -> str:
    """A whole percentage that never rounds something down to nothing."""
    return f"<{number(0.01, '.0%')}" if 1e-9 < share < 0.005 else number(abs(share), ".0%")


def significant(value: float, digits: int = 2) -> str:
    kept = float(f"{value:.{digits}g}")
    return number(kept, f".{len(f'{kept:f}'.rstrip('0').partition('.')[2])}f")


def rounded(value: float) -> str:
    """11.8 billion, 4.42 million or 600,716."""
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if value >= size:
            return say(f"number.{word}", number=significant(value / size, 3))
    return number(value)


def month_name(month: int, width: str = "wide") -> str:
    return str(locale().months["stand-alone"][width][month])


def written_date(when: object) -> str:
    """A day, or a month as 1940-05, as the language writes it. A year stays as it is."""
    return _written_date(str(when), _language.get())


@cache
def _written_date(text: str, language: str) -> str:
    try:
        day = date.fromisoformat(text + "-01" * (len(text) == 7))
    except ValueError:
        return text
    written = format_date(day, "LLLL y" if len(text) == 7 else say("date.day"), language)
    return re.sub("^1(?= )", say("date.first"), written)


def _credit(text: str) -> str:
    """A corpus stores its credit in English."""
    for name, phrase in _messages("en")["credit_phrase"].items():
        text = text.replace(phrase, section("credit_phrase")[name])
    return text


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


_FORMATS: dict[str, Callable[[Any], str]] = {
    "": str,
    "%": percent,
    "about": significant,
    "clauses": lambda text: text.replace("; ", say("list.semicolon")),
    "credit": _credit,
    "date": written_date,
    "list": listed,
    "span": lambda years: span(*years),
}


class _Formatter(Formatter):
    def format_field(self, value: Any, spec: str) -> str:
        if spec.startswith("#"):
            # A noun that does not change in the dative is given once.
            noun = spec[1:] if spec[1:] in section("counted") else spec[1:].removesuffix("_dative")
            return say(f"counted.{noun}", count=value)
        return _FORMATS[spec](value) if spec in _FORMATS else number(value, spec)


_FORMATTER = _Formatter()


def written_span(first: object, last: object) -> str:
    ends = dict.fromkeys(map(written_date, (first, last)))
    return ("–" if len(str(first)) == 4 else " – ").join(ends)
