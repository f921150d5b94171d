"""The day of a dateline, read against the day of printing."""

import re
from contextlib import suppress
from datetime import date, timedelta
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from analytics.files.dates import Date
from analytics.names import fold
from analytics.reading.calendar_words import MONTHS, WEEKDAYS
from analytics.reading.places.misreadings import errors_between

_WEEKDAY_NUMBERS = {name: number for number, names in enumerate(WEEKDAYS) for name in names.split()}
# What a character may have been in print, the likeliest first.
_DIGITS = {
    **dict.fromkeys("Iilj!|]", "1"), "J": "123", **dict.fromkeys("OoQ", "0"), "S": "8352", "s": "8352", "B": "853",
    "R": "85", "C": "6", "G": "6", "b": "6", "T": "7", "Z": "2", "z": "2", "A": "4", "g": "9", "t": "14", "L": "12",
    "D": "09",
}  # fmt: skip
_WHOLE_DAYS = {"fi": "6", "ti": "6", "t": "1", "L": "1"}
_MISREAD_DIGITS = {"8": "36502", "3": "852", "5": "362", "6": "50", "0": "69", "9": "0", "7": "1"}
# A damaged day is only trusted if it makes a usual delay.
_USUAL_DAYS = 4
# The longest delay that is believed: of a dateline with a known place and a whole month's name, and of any other.
_LONGEST_DAYS, _LONGEST_IN_DOUBT = 300, 18

_TOKEN = re.compile(
    r"\d+(?:st|nd|rd|th| ?er)\b|"
    r"\d{3,}|(?<= )[123Il][ .-]\d$|(?<!\w)(?:\d[^\W\d]|[^\W\d]\d)(?!\w)|\d+|[^\W\d]+|[!|\]]"
)
_NO_DIGIT = re.compile(r"\D")
_SPLIT = re.compile(r"[ .-]")
_HOUR = re.compile(r"[:.]\d\d(?!\d)| ?(?:[ap]\. ?m|h\b|Uhr|heures)", re.IGNORECASE)
# "24 mai/6 juin", "24. Mai (6. Juni)" and "11/24 juin" give the Julian day first.
_OLD_STYLE = re.compile(r"\b\d\d?(?:er|\.)?(?: \w{3,9}\.?)? ?[/(](?=\d\d?(?:er|\.)?\)? (\w{3,9}))")
_YEAR = re.compile(r"\W{1,3}((?:1[6-9]|20)\d\d)\b")


class WrittenDay(NamedTuple):
    """`start` is where the date begins in the dateline, and so where its place ends."""

    start: int
    day: str = ""
    # Those that the word may mean.
    months: tuple[int, ...] = ()
    year: int | None = None
    weekday: int | None = None
    is_month_whole: bool = False


@lru_cache(maxsize=20_000)
def _months(word: str) -> tuple[float, tuple[int, ...]]:
    """How far a word is from a month's name, and the months that are about as near."""
    word = fold(word)
    if len(word) < 3:
        return 9, ()
    errors = [min(errors_between(word, name) for name in names.split()) for names in MONTHS]
    best = min(errors)
    if best > (2 if len(word) > 5 or word[0] == "j" else 1):
        return 9, ()
    return best, tuple(month for month, count in enumerate(errors, 1) if count <= best + (0.6 if best else 0))


@lru_cache(maxsize=20_000)
def written_day(dateline: str) -> WrittenDay:
    """The first date, which is the sender's where a relay adds another."""
    if (old := _OLD_STYLE.search(dateline)) and not _months(old[1])[0]:
        return written_day(dateline[: old.start()] + dateline[old.end() :])
    tokens = list(_TOKEN.finditer(dateline))
    found: list[tuple[float, WrittenDay]] = []
    for at, token in enumerate(tokens):
        if not at or not token[0].isalpha() or not (months := _months(token[0]))[1]:
            continue
        before, after = tokens[at - 1], tokens[at + 1] if at + 1 < len(tokens) else None
        follows = after is not None and after.start() - token.end() < 4 and _is_day(after[0])
        if at > 1 and _is_day(before[0]) and (before[0][0].isdigit() or before[0] in ("ler", "Ier") or not follows):
            day, start, end = before[0], before.start(), token.end()
            doubt = 0 if day[0].isdigit() else 1.5
        elif after and follows:
            day, start, end, doubt = after[0], token.start(), after.end(), 0 if after[0][0].isdigit() else 0.5
        else:
            day, start, end, doubt = "", token.start(), token.end(), 2
        year = _YEAR.match(dateline, end)
        found.append(
            (months[0] + doubt, WrittenDay(start, day, months[1], int(year[1]) if year else None, None, not months[0]))
        )
    weekday = next((token for token in tokens[1:] if fold(token[0]) in _WEEKDAY_NUMBERS), None)
    number = next((t for t in tokens[1:] if t[0][0].isdigit() and _is_day(t[0]) and _stands_apart(t)), None)
    doubt, best = min(found, key=lambda one: one[0] > 1 and one[0], default=(9, WrittenDay(len(dateline))))
    if doubt > (2.5 if best.day[:1].isdigit() or not number else 1.5):
        best = (
            WrittenDay(number.start(), number[0]) if number else WrittenDay(best.start if doubt < 4 else len(dateline))
        )
    if weekday and (weekday.start() < best.start or not best.day):
        return best._replace(start=min(best.start, weekday.start()), weekday=_WEEKDAY_NUMBERS[fold(weekday[0])])
    return best


def _is_day(word: str) -> bool:
    return len(_bare(word)) <= 2


def _bare(day: str) -> str:
    return _NO_DIGIT.sub("", day) if len(day) > 2 and day[0].isdigit() else _SPLIT.sub("", day)


def _stands_apart(number: re.Match[str]) -> bool:
    """Not an hour, nor a damaged letter of the place."""
    text = number.string
    return (
        text[number.start() - 1] in " ,." and not _HOUR.match(text, number.end()) and "(" not in text[: number.start()]
    )


def day_sent(written: WrittenDay, printed: Date | None, *, is_placed: bool = True) -> date | None:
    """The latest such day that is not after the printing, or None if the dateline does not make one certain."""
    day = _bare(written.day)
    year, month, day_printed = printed or (0, None, None)
    if not month:
        whole = written.year and len(written.months) == 1 and day.isdecimal()
        return _date(written.year or 0, written.months[0], int(day)) if whole else None
    if not day_printed:
        # Any day of the month may be that of printing.
        if not (day.isdecimal() and len(written.months) == 1):
            return None
        return _date(year - (written.months[0] > month), written.months[0], int(day))
    if not (last := _date(year, month, day_printed)):
        return None
    if not day:
        return None if written.weekday is None else last - timedelta((last.weekday() - written.weekday) % 7)
    if day.isdecimal() and (sent := _latest(int(day), written.months, last)):
        # Old news reprinted, or a misread year.
        if written.year not in (None, sent.year):
            return None
        if (last - sent).days <= (_LONGEST_DAYS if written.is_month_whole and is_placed else _LONGEST_IN_DOUBT):
            return sent
    # East of the paper it may be tomorrow already, so tomorrow's day is not taken for a misread earlier one.
    most = 0 if written.is_month_whole and day == str(last.day + 1) else _USUAL_DAYS
    days = (_latest(int(number), written.months, last) for number in _misread(day) if number.isdecimal())
    return max((sent for sent in days if sent and (last - sent).days <= most), default=None)


def _misread(day: str) -> list[str]:
    """What may have been printed: a number with one other digit, or the digits that letters look like."""
    if day.isdecimal():
        return [day[:at] + digit + day[at + 1 :] for at, c in enumerate(day) for digit in _MISREAD_DIGITS.get(c, "")]
    if day in _WHOLE_DAYS:
        return [_WHOLE_DAYS[day]]
    # A speck after the day may have been read as a letter.
    return ["".join(digits) for digits in product(*(_DIGITS.get(c, c) for c in day))] + [day[0]] * day[1:].isalpha()


def _date(year: int, month: int, day: int) -> date | None:
    with suppress(ValueError):
        return date(year, month, day)
    return None


def _latest(day: int, months: tuple[int, ...], last: date) -> date | None:
    before = (last.month - 2) % 12 + 1
    days = (_date(year, month, day) for month in months or (last.month, before) for year in (last.year, last.year - 1))
    return max((one for one in days if one and one <= last), default=None)
