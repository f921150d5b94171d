"""Whole numbers and ticks, as people write them in cells."""

import re
import unicodedata
from collections.abc import Iterable

from analytics.names import is_empty, tidy

_GROUPED = re.compile(r"([1-9][0-9]{0,2}(?P<mark>[.,'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:(?!(?P=mark))[.,]0*)?")
_PLAIN = re.compile(r"([0-9]+)(?:[.,]0*)?")
_LARGEST_COUNT = 10**12
_TICKS = dict.fromkeys(("x", "×", "✓", "✔", "yes", "oui", "ja", "true", "vrai", "wahr"), 1)
_TICKS |= dict.fromkeys(("no", "non", "nein", "false", "faux", "falsch", "0"), 0)


def plain_digits(text: str) -> str:
    """A number without its sign, footnote star or exponent: Excel saves large ones as 1.5E+06."""
    text = tidy(unicodedata.normalize("NFKC", text)).removeprefix("+").rstrip("* ")
    if (
        re.fullmatch(r"[0-9]+([.,][0-9]+)?[eE]\+?[0-9]{1,2}", text)
        and (n := float(text.replace(",", "."))).is_integer()
    ):
        return str(int(n))
    return text


def read_counts(values: Iterable[str]) -> dict[str, int | None]:
    """The whole number meant by each distinct value of a column, or None.

    1.234 and 1,234 are thousands, unless the column shows elsewhere that this mark sets off decimals.
    """
    texts = {value: plain_digits(value) for value in set(values)}
    fractions = (re.fullmatch(r"[0-9]+([.,])[0-9]+", text) for text in texts.values() if not _GROUPED.fullmatch(text))
    decimal_marks = {found[1] for found in fractions if found}
    return {value: _count(text, decimal_marks) if len(text) < 30 else None for value, text in texts.items()}


def read_ticks(values: Iterable[str]) -> dict[str, int | None] | None:
    """One for each “x” or “yes”, if the cells hold only such marks: among numbers, an x means “not known”."""
    ticks = {value: _TICKS.get(value.strip().casefold()) for value in values}
    return ticks if all(tick is not None or is_empty(value) for value, tick in ticks.items()) else None


def _count(text: str, decimal_marks: set[str]) -> int | None:
    found = _GROUPED.fullmatch(text)
    if not found or found["mark"] in decimal_marks:
        found = _PLAIN.fullmatch(text)
    number = int(re.sub(r"\D", "", found[1])) if found else None
    return number if number is not None and number <= _LARGEST_COUNT else None
