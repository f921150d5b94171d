"""Whole numbers and ticks, as people write them in cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal

from analytics.names import is_empty, tidy

_GROUPED = re.compile(r"([1-9][0-9]{0,2}(?P<mark>[.,'’ ])[0-9]{3}(?:(?P=mark)[0-9]{3})*)(?:(?!(?P=mark))[.,]0*)?")
_PLAIN, _FRACTION = re.compile(r"[0-9]+(?:[.,][0-9]*)?"), re.compile(r"[0-9]+([.,])([0-9]+)")
_LARGEST_COUNT = 10**12
_TICKS = dict.fromkeys(("x", "×", "✓", "✔", "yes", "oui", "ja", "true", "vrai", "wahr"), 1)
_TICKS |= {"x" * marks: marks for marks in range(2, 10)}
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


def read_counts(values: Iterable[str], unit: int = 1) -> dict[str, int | None]:
    """The whole number meant by each distinct value of a column that counts in ones, thousands or millions, or None.

    1.234 and 1,234 are thousands, unless the column shows as often that this mark sets off decimals.
    """
    texts = {value: plain_digits(value) if len(value) < 60 else "?" for value in set(values)}
    marked = [found for text in texts.values() if (found := _FRACTION.fullmatch(text))]
    grouped = Counter(found[1] for found in marked if _GROUPED.fullmatch(found[0]))
    fractions = [found for found in marked if not _GROUPED.fullmatch(found[0])]
    doubtful = {mark for mark, uses in Counter(found[1] for found in fractions).items() if uses >= grouped[mark]}
    # Only a column written with three decimals throughout makes 3.000 a three.
    decimal = {found[1] for found in fractions if len(found[2]) == 3 or unit > 1} & doubtful
    decimal |= {".", ","} if unit >= 10**6 else set()
    return {value: _count(text, decimal, doubtful, unit) for value, text in texts.items()}


def read_ticks(values: Iterable[str]) -> dict[str, int | None] | None:
    """One for each “x” or “yes”, if the cells hold only such marks: among numbers, an x means “not known”."""
    ticks = {value: _TICKS.get(value.strip().casefold()) for value in values}
    return ticks if all(tick is not None or is_empty(value) for value, tick in ticks.items()) else None


def _count(text: str, decimal: set[str], doubtful: set[str], unit: int) -> int | None:
    grouped = _GROUPED.fullmatch(text)
    if grouped and grouped["mark"] not in decimal:
        number = Decimal(re.sub(r"\D", "", grouped[1])) if grouped["mark"] not in doubtful else None
    else:
        number = Decimal(text.replace(",", ".")) if _PLAIN.fullmatch(text) else None
    if number is None or number * unit > _LARGEST_COUNT or number * unit % 1:
        return None
    return int(number * unit)
