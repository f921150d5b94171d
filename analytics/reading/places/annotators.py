"""The tables `origins` and `places`."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import pyarrow as pa

from analytics.names.gazetteer import TOWN, Home, Place, home_of, place_cells
from analytics.reading.dispatches import cut
from analytics.reading.places.days import day_sent, written_day
from analytics.reading.places.resolving import place_named, place_of_dateline
from analytics.reading.places.tagger import find_places, language_of
from analytics.sources.articles.article import Article
from analytics.sources.runner import Annotate, Annotator

_ROUTE = re.compile(
    r"(?i)[\s,.(]+(?:v[il]a|by (?:wireless|mail|courier|radio|cable)|über|par|per)\b.*|(?<=\w{3})[\s,.]*\([^)]*$"
)
_TRIMMED = re.compile(r"(?i)^\W+|(?:[\s,.]+(?:le|de[nur]|vom|am|ce|ag|sda))*[^\w)]*$")
_SOURCE = re.compile(r"[\s.,]*\(.*")
_PLAIN_NAME = re.compile(r"(?:[A-Z][a-z]{2,}|St\.|of)(?:[ -](?:[A-Z][a-z]+|of|street|road|avenue|county|river))*")
_PART_OF_NAME = re.compile(r"(?i)St\.?|New|San|Fort|North|South|East|West|City|County|Island|Street|Lake|River")
_OPENING = 1000
_AFTER_COMMA = re.compile(r", ?([A-Z]\. ?[A-Z]\b|[A-ZÀ-Þ]\w+)")


class NamedPlace(NamedTuple):
    start: int
    end: int
    written: str
    place: Place | None


def _home(article: Article) -> Home:
    return home_of(article.newspaper, article.newspaper_title, article.country)


# Both annotators ask, one after the other.
@lru_cache(maxsize=1)
def places_named(text: str, home: Home, language: str) -> list[NamedPlace]:
    found = []
    for start, end in find_places(text, language):
        written, following = " ".join(text[start:end].split()), _AFTER_COMMA.match(text, end)
        place = place_named(written, home, language, following[1] if following else "")
        # The tagger has seen little English in capitals or in poor OCR, and takes too much of it for names.
        if language != "en" or ((place or _PLAIN_NAME.fullmatch(written)) and not _PART_OF_NAME.fullmatch(written)):
            found.append(NamedPlace(start, end, written, place))
    return found


def written_place(dateline: str) -> str:
    """A dateline without its day, route and sources."""
    start = written_day(dateline).start
    place = _ROUTE.sub("", dateline[:start] if start < len(dateline) else _SOURCE.sub("", dateline))
    return _TRIMMED.sub("", place)


def _origins(article: Article) -> Iterator[tuple[Any, ...]]:
    home, language = _home(article), language_of(article.text, article.language)
    named = [one for one in places_named(article.text, home, language) if one.place]
    starts = [one.start for one in named]
    for dispatch in cut(article.text):
        written, day = written_place(dispatch.dateline), written_day(dispatch.dateline)
        place, guessed = place_of_dateline(written, home, language)
        sent = day_sent(day, article.date, is_placed=place is not None)
        is_full = day.is_month_whole or (day.months and sent) or day.weekday is not None or "(" in dispatch.dateline
        # A word and a number alone, as in "Parkstr, 16", are a dateline only if the word is surely a place.
        if written and (is_full or (place and (not guessed or (sent and written.isupper())))):
            yield dispatch.start, written, *place_cells(place), "dateline", sent and sent.isoformat(), guessed
        elif chief := _chief(
            named[bisect_left(starts, dispatch.start) : bisect_left(starts, dispatch.end)], dispatch.start
        ):
            yield dispatch.start, chief.written, *place_cells(chief.place), "text", None, False


def _chief(named: list[NamedPlace], start: int) -> NamedPlace | None:
    """Of the places in a dispatch's opening, the one that it names earliest and most. A town counts double."""
    weights: dict[Place | None, float] = defaultdict(float)
    for one in named:
        weights[one.place] += (2 if one.place and one.place.kind == TOWN else 1) / (one.start - start + _OPENING / 4)
    return max((one for one in named if one.start - start < _OPENING), key=lambda one: weights[one.place], default=None)


def _places(article: Article) -> list[tuple[Any, ...]]:
    named = places_named(article.text, _home(article), language_of(article.text, article.language))
    return [(start, end, written, *place_cells(place)) for start, end, written, place in named]


def _start_origins() -> Annotate:
    return _origins


def _start_places() -> Annotate:
    return _places


_PLACE = {
    "written": pa.string(), "place": pa.string(), "place_country": pa.string(),
    "latitude": pa.float64(), "longitude": pa.float64(),
}  # fmt: skip
ORIGINS = Annotator(
    "origins",
    {"start": pa.int32(), **_PLACE, "located_by": pa.string(), "sent": pa.string(), "guessed": pa.bool_()},
    _start_origins,
)
PLACES = Annotator("places", {"start": pa.int32(), "end": pa.int32(), **_PLACE}, _start_places)
