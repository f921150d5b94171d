"""What any cell may be: empty, a total, a name or a whole number."""

import re
import unicodedata
from collections.abc import Iterable

from analytics.sources.tables.columns import fold

_NOTHING = {"", "na", "nan", "null", "none", "nil", "aucun", "aucune", "keine", "kein"}
_TOTALS = "total|totals|totaux|totale|subtotal|sum|somme|summe|gesamt|gesamtsumme|zwischensumme|gesamtergebnis"
_TOTAL = re.compile(rf"({_TOTALS})\b.*|.*\b({_TOTALS}|ergebnis)|all|alle|tous|toutes|insgesamt|zusammen|overall|σ")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}(?P<mark>[.,'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:(?!(?P=mark))[.,]0*)?")
_PLAIN = re.compile(r"([0-9]+)(?:[.,]0*)?")
_LARGEST_COUNT = 10**12


def tidy(text: str) -> str:
    """A name with single spaces, composed accents and no invisible characters."""
    return "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", text).split())))


def is_empty(text: str) -> bool:
    """True also for a dash, “n/a” and the like."""
    return fold(text) in _NOTHING


def is_total(text: str) -> bool:
    return len(text) < 100 and bool(_TOTAL.fullmatch(tidy(text).casefold().strip(":.*()")))


def plain_digits(text: str) -> str:
    """A number without its sign or exponent: Excel saves large ones as 1.5E+06."""
    text = tidy(unicodedata.normalize("NFKC", text)).removeprefix("+")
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


def _count(text: str, decimal_marks: set[str]) -> int | None:
    found = _GROUPED.fullmatch(text)
    if not found or found["mark"] in decimal_marks:
        found = _PLAIN.fullmatch(text)
    number = int(re.sub(r"\D", "", found[1])) if found else None
    return number if number is not None and number <= _LARGEST_COUNT else None
