"""Datelines that give a place and a day: where they start and end, not what they mean."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from analytics.names import fold
from analytics.names.gazetteer import LISTED, name_key, names_in
from analytics.reading.calendar_words import MONTHS

UPPER = "A-ZÀ-ÖØ-ÞŒ"
LOWER = "a-zß-öø-ÿœſ"
_LETTER = f"[{UPPER}{LOWER}\u0300-\u036f]"
_MONTHS = " ".join(MONTHS).split()
_WEEKDAY = re.compile(
    r"(?i)(?:\w{3,6}da[yv]|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche|mittwoch|\w{3,7}tag|\w{4}abend|\w*morning"
    r"|evening|night|\w*mittag)\W*$"
)
# Words that lead on to a town within a sentence.
_LEADS_ON = re.compile(
    r"(?i)(?<![\w'’-])(?:à|de|du|et|en|près|pour|in|im|zu|aus|nach|von|bei|und|at|of|to|on|from|near|and|the|rue|mrs?\.?)"
    r"\s+$"
)
NO_PLACE = re.compile(
    r"(?i)(?:on|in|at|of|to|from|for|and|by|mrs?|dr|miss|no|nr|vol|page|art|am|vom|bis|uhr|fr|dated?|born|died|[xvi]{2,6}|mo|di|mi|do|sa|so)\b"
)

_DAY = r"(?:[0-3Il]?\d|[12][IlOS]|[Il](?=\.))(?!\d|[.,:]\d)"
# Each search begins at a mark or a capital, which the regular expression engine skips to quickly.
_MONTH_FIRST = re.compile(
    r"[A-Z](?<![A-Za-z].)[A-Za-z]{2,8}"
    r"(?=[ .,\r\n]{1,3}(?:([123Il][ .-]\d(?=[.,][\s?—-]{1,2}[A-Z])|\d\d?(?:st|nd|rd|th|[a-zA-Z])?)(?!\w|:\d)"
    r"|([^\s\d]{1,2}?\d?)(?:,?[.?—-]| [A-Z][a-z]|, \d\d?:)))"
)
_DAY_FIRST = re.compile(
    rf"[,.](?<=[^\d\s].)[ :]{{0,2}}\s?(?:(?:le|den|[db]e[nu]) )?{_DAY}(?: ?er\b|(?:st|nd|rd|th)\b)?(?:/\d\d?)?"
)
_WEEKDAY_AFTER = re.compile(
    r", ?(?:le |ce |am )?(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:lun|mar|mercre|jeu|vendre|same)di|dimanche"
    r"|(?:mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend)"
    r"(?: ?(?i:night|evening|morning|afternoon|soir|matin|abend|früh))?\b"
    rf"(?P<day>,? (?:den |le )?\d\d?(?:er)?(?:\.? (?i:{'|'.join(sorted(_MONTHS, key=len, reverse=True))}"
    r"|août|févr\w*|déc\w*|märz)\b)?"
    r"|,? [A-Z][a-z]{2,8}\.? \d\d?\b)?"
)
_SENTENCE_FOLLOWS = re.compile(rf"\.\s{{1,2}}[\"«„]?[{UPPER}]")
_SENTENCE_GOES_ON = re.compile(rf"\s?[-–/)]\s?\w|,?\s[{LOWER}]{{2}}|,?\s\d|\)")
_ROUTE = re.compile(r"\(?(?:via|[bB]y [wW]ireless)\b.*")
_MONTH_AFTER = re.compile(rf"[.,]?[\s«»]{{0,3}}({_LETTER}{{3,10}})")
_THIS_MONTH = re.compile(r"\.? (?:courant|cr?t|d(?:s|ies|\. ?M|s\. ?Mts))\b")
_NEW_STYLE = re.compile(rf" ?/ ?\d\d?(?:er|\.)? {_LETTER}{{3,9}}")
_YEAR = re.compile(r"\.?,? ?(?:1[6-9]|20)\d\d\b")
_HOUR = re.compile(
    r"\.?,?\s{0,2}(?:(?P<route>\(?(?:via,?|(?:[bB]y |via )?(?:[wW]ireless|[rR]adio)(?:\sto)?)\s[A-Z]\w+\)?)"
    r"(?:,\s[A-Z]\w+\.? \d\d?)?"
    r"|\d\d?[:.-]?\s?\d{0,2}\s?(?:[apAP]\.\s?[mMin]{1,2}|[ap] m\b|noon|Uhr(?=\.)|h\b\.?(?: \d\d)?)"
    r"|(?:abends|morgens|nachts|\w{0,4}mittags|soir|matin|midi)\b)"
)
_SOURCE = re.compile(r"[\s.,;:«»—–-]{0,6}(?:\([^()]{2,50}\)|(?:ag|sda)\.)")
_TEXT_FOLLOWS = re.compile(
    rf"(?![—–-]\d)\s?[.,]?\s{{0,2}}[—–?-]|\s?[.:][\W_]{{0,6}}[{UPPER}\d]|[\s,;»*]{{1,4}}(?:\w?['\"«„])?[{UPPER}]|,?\.\s|\s?\("
)
_DASH_FOLLOWS = re.compile(r"(?![—–-]\d)\s?[.,]?\s{0,2}[—–-]")

_PREFIX = (
    r"(?:(?:N[ec]w|NEW|S[at]n|SAN|Santa|S[tT][eE]?\.?|Saint|Sankt|L[aeo]s?|L[AEO]S?|E[lL]|Den|Fort|Bad|Buenos|BUENOS"
    r"|Rio de|RIO DE|Tel|TEL"
    r"|Lake|Port|PORT|Corpus|Mount|Kap|Cap|Hong|Addis|Phnom|Kuala|Santo|S[aã]o|Gro(?:ß|ss)es)[ -]{1,2})"
)
_NAME = rf"[{UPPER}](?:{_LETTER}|['’-](?={_LETTER})){{2,28}}"
_SPACED_NAME = rf"[{UPPER}][{LOWER}]?(?: [{LOWER}]{{1,2}}){{3,12}}"
_REGION = (
    r"(?:\s?\([^()\n]{2,24}\)| (?:[ai]\.[ d.]{0,4}|s/ ?)[A-Z]\w*"
    r"|,\s(?:[A-Z]\. ?[A-Z]|[A-Z][a-z]{1,4}(?=\.)|(?<=[A-Z],\s)[A-Z][a-z]{3,11}))"
)
_RELAY = rf"(?:,\s(?:via|über|par)\s{_PREFIX}?{_NAME})"
_PLACE = re.compile(rf"(?<![^\W_])(?<!\w-){_PREFIX}?(?:{_NAME}|{_SPACED_NAME}){_REGION}?{_RELAY}?[ .,]{{0,4}}\s?$")
# A number, or the day before in a list of engagements.
_LIST_ITEM = re.compile(r"\w?[\d\W]+\w?\W*$|[A-Z][a-z]+\.? \d\d?;")
_DAMAGED_PLACE = re.compile(r"(?<=[.!?] )[^\s\d][^.,\d]{3,18}$")
_PLAIN_WORDS = re.compile(rf"{_LETTER}{{4}} {_LETTER}{{2,}} |{_LETTER}{{2}} {_LETTER}{{6}}")
_PLACE_LINE = re.compile(r"[^\w\n]{0,6}(?:\w[^\w\n]{1,3}(?=\w{3}))?(?P<place>\w[^\n]{2,70})")
_UNDER_HEADLINE = re.compile(
    r"\W{0,3}([A-Z][\w ]{2,20}(?:[,.] ?[A-Z][\w. ]{1,8})?[,.]{1,2} ?([A-Z][a-z]{2,3})[ .]{0,2}\w{1,2}\b"
    r"|[A-Z][\w ]{2,18}, (?:[A-Z]\. ?[A-Z]|[A-Z][a-z]{1,4})(?=\.[ ?—-]{1,2}[A-Z])(?<!Mr)(?<!Mrs)(?<!Dr))"
)
_FIRST_PART = re.compile(r",|(?<=\w{4})\.")
_PLAIN_WORD = re.compile(rf"(?<!\S)(?!via\b|sur\b|wireless\b|by\b|to\b|de\b|in\b|the\b|l[an]d?\.)[{LOWER}]{{2,}}\b")


def with_dates(text: str) -> list[tuple[int, int]]:
    """The start and end of each, in no order. They may overlap."""
    return [*_month_first(text), *_day_first(text), *_with_weekday(text)]


@lru_cache(maxsize=50_000)
def _month_errors(word: str) -> int:
    """How many letters part a word from a month's name; 9 if it resembles none."""
    word = fold(word)
    allowed = 2 if len(word) > 6 or word[:1] == "j" else 1
    nearest = process.extractOne(word, _MONTHS, scorer=Levenshtein.distance, score_cutoff=allowed)
    return int(nearest[1]) if nearest else 9


def _month_first(text: str) -> Iterator[tuple[int, int]]:
    """As in "EL PASO, Tex., June 3.—"."""
    for match in _MONTH_FIRST.finditer(text):
        errors = _month_errors(match[0])
        if errors > (2 if match[1] else match[0][0] == "J"):
            continue
        end = match.end(1 if match[1] else 2)
        end, has_year, has_source = _extended(text, end)
        marked = has_source or _DASH_FOLLOWS.match(text, end) is not None
        if not marked and (has_year or not _TEXT_FOLLOWS.match(text, end)):
            if not (has_year or errors) and (start := _centre_before(text, match.start(), end)) is not None:
                yield start, end
            continue
        lead = text[max(0, match.start() - 75) : match.start()].rstrip()
        if not (marked or any(mark in lead[-4:] for mark in ",.)") or lead[-4:].isupper()):
            continue
        start = _place_on_line(text, match.start(), marked=marked and not errors)
        if start is None and (match[1] or len(match[0]) > 3):
            start = place_before(text, match.start())
            if start is not None and not (marked or text[start : start + 3].isupper() or _after_stop(text, start)):
                continue
        if start is not None:
            yield start, end


def _day_first(text: str) -> Iterator[tuple[int, int]]:
    """As in "Bern, 3. Mai." and "PARIS, 14 (Havas). —"."""
    for match in _DAY_FIRST.finditer(text):
        month = _MONTH_AFTER.match(text, match.end())
        # "Les", "Der" and "Man" are a letter away from a month.
        dated = month is not None and _month_errors(month[1]) <= (0 if len(month[1]) < 4 else 2)
        if not dated and (this_month := _THIS_MONTH.match(text, match.end())):
            start, end = place_before(text, match.start() + 1), _extended(text, this_month.end())[0]
            text_follows = _TEXT_FOLLOWS.match(text, end) and prose_follows(text, end)
            if start is not None and _after_stop(text, start) and text_follows:
                yield start, end
            continue
        if not dated and text[match.end() : match.end() + 1] not in (".", " ", "(", ","):
            continue
        end, has_year, has_source = _extended(text, month.end() if month and dated else match.end())
        marked = has_source or _DASH_FOLLOWS.match(text, end) is not None
        if not marked and (not _TEXT_FOLLOWS.match(text, end) or (has_year and match.start() > 100)):
            # With "le" or "den" and a year, it is as likely to close a notice.
            opens = not has_year or (_SENTENCE_FOLLOWS.match(text, end) and not match[0][1:].strip()[0].isalpha())
            if dated and opens and (start := _centre_before(text, match.start() + 1, end)) is not None:
                yield start, end
            continue
        if not dated and not marked and not (match[0][0] == "," and text[match.start() - 4 : match.start()].isupper()):
            continue
        start = place_before(text, match.start() + 1, in_sentence=not (dated and has_source))
        if start is None and month and not _month_errors(month[1]) and (marked or text[end : end + 1] == "."):
            start = _damaged_place_before(text, match.start())
        if start is None:
            continue
        if match[0][0] == "." and not (
            (month and not _month_errors(month[1])) or text[start : match.start()].isupper()
        ):
            continue
        if (month and dated and (marked or not _month_errors(month[1]))) or prose_follows(text, end):
            yield start, end


def _with_weekday(text: str) -> Iterator[tuple[int, int]]:
    """As in "LONDON, Tuesday night.—" and "Paris, mardi 14. (Havas.)"."""
    for match in _WEEKDAY_AFTER.finditer(text):
        end, has_year, has_source = _extended(text, match.end())
        start = place_before(text, match.start() + 1)
        if start is None or has_year or not prose_follows(text, end):
            continue
        marked = has_source or _DASH_FOLLOWS.match(text, end)
        # Mastheads and lists of meetings have a place and a weekday too.
        opens = text[start : start + 3].isupper() or (not match["day"] and _after_stop(text, start))
        if marked or (opens and _SENTENCE_FOLLOWS.match(text, end)):
            yield start, end


def _extended(text: str, end: int) -> tuple[int, bool, bool]:
    """The end of a dateline with the year, route, hour and sources that follow its day; whether it has a year; and
    whether it has a source or a route."""
    end = new_style.end() if (new_style := _NEW_STYLE.match(text, end)) else end
    year = _YEAR.match(text, end)
    end = year.end() if year else end
    has_source = False
    for _ in range(3):
        if source := _SOURCE.match(text, end):
            end, has_source = source.end(), has_source or sum(map(str.isdigit, source[0])) < 2
        elif hour := _HOUR.match(text, end):
            end, has_source = hour.end(), has_source or bool(hour["route"])
        else:
            break
    return end, year is not None, has_source


def _place_on_line(text: str, at: int, *, marked: bool) -> int | None:
    """The start of a place that fills its line up to `at`, however damaged. A `marked` date, with a dash or a
    source after it, makes up for a place in lower case or with a weekday."""
    floor = max(0, at - 75)
    stop = floor + len(text[floor:at].rstrip())
    line = text.rfind("\n", floor, stop) + 1
    match = _PLACE_LINE.fullmatch(text, line, stop) if line or not floor else None
    if not match:
        return None
    place = _ROUTE.sub("", match["place"]) or match["place"]
    words = _FIRST_PART.split(place, maxsplit=1)[0].split()
    if len(words) > (3 if "," in place else 2) or NO_PLACE.match(place) or _WEEKDAY.match(place):
        return None
    if _LIST_ITEM.match(place):
        return None
    if name_key(place) not in centres() and not (
        marked and len(words) < 3 and len(place) < 30 and len(_PLAIN_WORD.findall(place)) < 2
    ):
        damaged = _PLAIN_WORD.search(place) or not any(map(str.isupper, place[:4]))
        if _WEEKDAY.search(place) or (damaged and not place[:4].isupper()):
            return None
    # A headline may break off at "of".
    is_sure = marked and name_key(place) in centres()
    return None if not is_sure and _LEADS_ON.search(text, max(0, line - 8), line) else match.start("place")


def place_before(text: str, at: int, *, in_sentence: bool = True) -> int | None:
    """If it may be `in_sentence`, a word such as "from" before the place shows that it is."""
    match = _PLACE.search(text, max(0, at - 45), at)
    if not match or _WEEKDAY.match(match[0]) or NO_PLACE.match(match[0]) or not _month_errors(match[0]):
        return None
    return None if in_sentence and _LEADS_ON.search(text, max(0, match.start() - 8), match.start()) else match.start()


def _centre_before(text: str, at: int, end: int) -> int | None:
    """A centre of news, or a place in capitals, makes a dateline of a date whose closing mark is damaged."""
    start = place_before(text, at)
    if start is None or _SENTENCE_GOES_ON.match(text, end) or not prose_follows(text, end):
        return None
    place = text[start:at].partition(",")[0]
    return start if name_key(place) in centres() or (place.isupper() and text[start - 1 : start] == "\n") else None


@cache
def centres() -> frozenset[str]:
    return frozenset(names_in(LISTED))


def _damaged_place_before(text: str, at: int) -> int | None:
    match = _DAMAGED_PLACE.search(text, max(0, at - 24), at)
    if not match or _WEEKDAY.search(match[0]) or _PLAIN_WORDS.search(match[0]):
        return None
    return None if NO_PLACE.match(match[0]) else match.start()


def _after_stop(text: str, at: int) -> bool:
    return text[max(0, at - 3) : at].rstrip()[-1:] in ("", ".", "!", "?", ")")


def prose_follows(text: str, at: int) -> bool:
    """Results and price lists have figures where a dispatch has words."""
    following = text[at : at + 70]
    return len(_PLAIN_WORD.findall(following)) >= 2 and sum(map(str.isdigit, following)) < 8


def under_headline(text: str, at: int) -> str:
    """A dateline too damaged or too bare to cut at, which a headline above it makes likely; or nothing."""
    match = _UNDER_HEADLINE.match(text, at)
    if not match or NO_PLACE.match(match[1]) or _WEEKDAY.match(match[1].partition(",")[0]):
        return ""
    return match[1] if not match[2] or _month_errors(match[2]) < 2 else ""
