"""Dates as people write them. What is not given stays unknown: 1940 never becomes 1 January."""

import datetime
import re
from collections.abc import Callable, Collection, Iterable
from functools import cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from analytics.files.numbers import plain_digits
from analytics.files.questions import Question
from analytics.names import fold, is_empty

FIRST_YEAR, LAST_YEAR = 1500, 2100
ORDERS = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
CENTURIES = {"1800": "1800–1899", "1900": "1900–1999", "2000": "2000–2099"}
DAY_FIRST = "Dates with dots do not show their order here, and are read day first: 03.04.1941 is 3 April 1941."

# The cells that can give a row's date are joined by a character that no cell holds.
DATE_PARTS, JOINT = ("date", "id_date", "year", "month", "day"), "\x1f"

_LOCALES = ("en", "fr", "de", "de_AT", "it", "lb", "nl")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_FILLERS = {"le", "the", "of", "den", "der", "am", "vom", "du", "er", "st", "nd", "rd", "th", "ter", "ten", "sonnabend"}
_ISO = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:[T ]\d\d:.*)?")
_TIME = re.compile(r"(?:t|\s+|,\s*)\d{1,2}[:h]\d\d.*$")
_TWO_DAYS = re.compile(r"^(\D*)(\d\d?)(?:er|\.)? ?[-–/] ?(\d\d?)(?=\.? ?[^\W\d_]|\.\d\d?\.|, \d{4})")
EXCEL_EPOCH = datetime.date(1899, 12, 30)
_LAST_SERIAL = 73_415
# A day and a month, whose numbers must not be taken for a year.
_NO_YEAR = re.compile(r"\d\d?\.\d\d?\.|(?:[12]?\d|3[01]|0\d)(?:er|st|nd|rd|th|\.)?[ -]?[^\W\d_]+\.?")


class Date(NamedTuple):
    year: int
    month: int | None = None
    day: int | None = None

    def __str__(self) -> str:
        return "-".join(f"{part:02}" for part in self if part)


class _Written(NamedTuple):
    """The year, month and day under each order that could apply; a year may still lack its century."""

    readings: dict[str, tuple[str, int, int]]
    dotted: bool = False


def read_dates(
    values: Iterable[str],
    order: str | None = None,
    century: int | None = None,
    *,
    where: str = "The table",
    tell: Callable[[str], None] = lambda note: None,
) -> dict[str, Date | None]:
    """The date meant by each distinct value of a column, or None where it is not a date.

    The order of day and month is settled from all the values; a `Question` is raised if they leave it open,
    or if years have two digits. `century` is the first of the hundred years in which those fall.
    Dates with dots are not asked about, but `tell` gets a note if their order had to be assumed.
    """
    distinct = set(values)
    serials = _excel_serials(distinct)
    written = {value: _written(serials.get(value, value)) for value in distinct}
    if century is None:
        short = [value for value, date in written.items() if any(len(r[0]) == 2 for r in date.readings.values())]
        if short:
            text = f"{where} has years of two digits, such as “{min(short).strip()}”, which could be in any century."
            raise Question(text, "century", CENTURIES)
    possible = {
        value: {name: date for name, parts in form.readings.items() if (date := _valid(*parts, century))}
        for value, form in written.items()
    }
    open_to_order = {value: dates for value, dates in possible.items() if dates and "any" not in dates}
    try:
        order = order or _settle(open_to_order, where)
    except Question:
        # With dots, the day comes first in every country that writes them.
        if not all(written[value].dotted and "dmy" in dates for value, dates in open_to_order.items()):
            raise
        order = "dmy"
        tell(DAY_FIRST)
    return {value: dates.get("any") or dates.get(order) for value, dates in possible.items()}


def _settle(possible: dict[str, dict[str, Date]], where: str) -> str:
    """The one order that fits every value."""
    fitting = [order for order in ORDERS if all(order in dates for dates in possible.values())]
    if not fitting:
        fits = {order: sorted(value for value, dates in possible.items() if order in dates) for order in ORDERS}
        likeliest = max(fits, key=lambda order: len(fits[order]))
        odd = min(set(possible) - set(fits[likeliest]))
        usual = next((value for value in fits[likeliest] if len(possible[value]) == 1), fits[likeliest][0])
        text = f"{where} has dates in two orders, such as “{usual.strip()}” and “{odd.strip()}”."
        raise Question(text, "date_order", {order: ORDERS[order] for order in ORDERS if fits[order]})
    for value in sorted(possible):
        if len({possible[value][order] for order in fitting}) > 1:
            answers = {order: f"{ORDERS[order]}: {_in_words(possible[value][order])}" for order in fitting}
            meanings = " or ".join(dict.fromkeys(_in_words(possible[value][order]) for order in fitting))
            raise Question(
                f"{where} has dates such as “{value.strip()}”, which could be {meanings}.", "date_order", answers
            )
    return fitting[0]


def _in_words(date: Date) -> str:
    month = date.month and get_month_names(locale="en")[date.month]
    return " ".join(str(part) for part in (date.day, month, date.year) if part)


def _valid(year: str, month: int, day: int, century: int | None) -> Date | None:
    number = int(year) if len(year) != 2 or century is None else century + (int(year) - century) % 100
    try:
        datetime.date(number, month or 1, day or 1)
    except ValueError:
        return None
    return (
        Date(number, month or None, day or None) if FIRST_YEAR <= number <= LAST_YEAR and (month or not day) else None
    )


def _excel_serials(values: Collection[str]) -> dict[str, str]:
    """Days since 1900, as Excel shows dates that lost their format. A lone 19400 is a slip, not one of them."""
    numbers = {
        value: int(found[1]) for value in values if (found := re.fullmatch(r"\s*(\d{3,5})(?:[.,]\d+)?\s*", value))
    }
    early = (value for value in values if re.fullmatch(r"-\d{3,5}", value))
    before_1900 = {value: str(EXCEL_EPOCH + datetime.timedelta(int(value))) for value in early}
    serials = {value: n for value, n in numbers.items() if LAST_YEAR < n <= _LAST_SERIAL}
    if len(serials) <= len(numbers) - len(serials) or (len(serials) == 1 and len(values) > 2):
        return before_1900
    # 1940 is a year, unless the column's days run through 1905, when it is one of them.
    if min(serials.values()) < 2 * LAST_YEAR:
        serials = {value: n for value, n in numbers.items() if n <= _LAST_SERIAL}
    return before_1900 | {value: str(EXCEL_EPOCH + datetime.timedelta(n)) for value, n in serials.items()}


@cache
def _months() -> dict[str, int]:
    names = {"sept": 9, "fev": 2, "juill": 7, "maerz": 3, "mrz": 3, "hornung": 2, "febr": 2}
    for locale in _LOCALES:
        for width in ("wide", "abbreviated"):
            names |= {fold(name): month for month, name in get_month_names(width, locale=locale).items()}
    return names | {numeral: month for month, numeral in enumerate(_ROMAN, 1)}


def month_number(name: str) -> int | None:
    """Roman numerals are not taken for months here, since they number much else."""
    return None if fold(name) in _ROMAN else _months().get(fold(name))


def written_months() -> str:
    """A pattern for the name of a month, in any language that dates are read in."""
    names = {name for name in _months() if name not in _ROMAN}
    for locale in _LOCALES:
        names |= {name.casefold() for name in get_month_names(locale=locale).values()}
    return f"(?:{'|'.join(sorted(names, key=lambda name: (-len(name), name)))})"


@cache
def _weekdays() -> frozenset[str]:
    names = (get_day_names(width, locale=locale) for locale in _LOCALES for width in ("wide", "abbreviated"))
    return frozenset(fold(name) for days in names for name in days.values())


def _written(value: str) -> _Written:
    if iso := _ISO.fullmatch(value):
        return _Written({"any": (iso[1], int(iso[2]), int(iso[3]))})
    if len(value) > 80 or _NO_YEAR.fullmatch(value.strip()):
        return _Written({})
    text = _TIME.sub("", plain_digits(value).casefold())
    # A weekend's issue, as in 3–4 May, goes by its first day.
    text = _TWO_DAYS.sub(lambda days: days[1] + days[2] if int(days[3]) == int(days[2]) + 1 else days[0], text)
    # A year that a spreadsheet took for a quantity: 1940.0 or 1,940.
    text = re.sub(r"^([12])[,.'’ ]?(\d{3})(?:[.,]0+)?$", r"\1\2", text)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)?$", r"\1-\2-\3", text)
    numbers = re.findall(r"[0-9]+", text)
    words = [word for word in map(fold, re.findall(r"[^\W\d_]+", text)) if word not in _FILLERS and word != "xx"]
    # “Mar” is Tuesday in French and March in English.
    if words and words[0] in _weekdays() and (len(words) > 1 or len(numbers) == 3):
        words = words[1:]
    if any(len(number) not in (1, 2, 4) for number in numbers) or not numbers:
        return _Written({})
    if words:
        return _with_month_name(numbers, _months().get(words[0]) if len(words) == 1 else None)
    return _in_figures(numbers, dotted="." in text)


def _with_month_name(numbers: list[str], month: int | None) -> _Written:
    if month is None or len(numbers) > 2:
        return _Written({})
    year, *day = numbers if len(numbers[0]) == 4 else numbers[::-1]
    return _Written({"any": (year, month, int(day[0]) if day else 0)})


def _in_figures(numbers: list[str], dotted: bool) -> _Written:
    if len(numbers) > 3:
        return _Written({})
    if len(numbers) < 3 or len(numbers[0]) == 4:
        year, month, day = [*(numbers if len(numbers[0]) == 4 else numbers[::-1]), "0", "0"][:3]
        return _Written({"any": (year, int(month), int(day))})
    first, second, third = numbers
    readings = {"dmy": (third, int(second), int(first)), "mdy": (third, int(first), int(second))}
    if len(first) == len(third) == 2:
        readings["ymd"] = (first, int(second), int(third))
    return _Written(readings, dotted)


def date_text(joined: str) -> str:
    """A row's date from its date column, its impresso id, or its year, month and day columns, in that order."""
    date, from_id, year, month, day = map(str.strip, joined.split(JOINT)[:5])
    if date[:4].isdigit():
        return date
    if date and not is_empty(date):
        lacks_year = year and not re.search(r"\d{3}", date) and len(re.findall(r"\w+", date)) < 3
        return f"{date} {year}" if lacks_year and date != year else date
    if from_id or not year or not (month or day) or not year[0].isdigit():
        return from_id or year
    year, month, day = (part if part.isdigit() else _date_part(part) for part in (year, month, day))
    # A month column may hold the year too, as in 1940-05.
    return month if year in month and len(year) == 4 else f"{year}-{month:0>2}-{day:0>2}"


def _date_part(text: str) -> str:
    return "0" if is_empty(text) else re.sub(r"[.,]0*$|[,.'’ ](?=\d{3}$)", "", plain_digits(text))
