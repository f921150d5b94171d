"""Events to mark on a chart: those that ship with Wire Atlas, and the historian's own."""

import re
from typing import NamedTuple

from analytics.corpus.kept_lists import read_list, update_list
from analytics.errors import SelectionError, WireAtlasError
from analytics.files.dates import Date, read_dates
from analytics.names import tidy

_DOCUMENT = "own-events"
LONGEST_LABEL, MOST_EVENTS = 60, 200
_WRITTEN = re.compile(r"(\d{4}(?:-\d\d){0,2})(?:/(\d{4}(?:-\d\d){0,2}))?:(.+)")


class OwnEvent(NamedTuple):
    start: Date
    # The last year, month or day of a span.
    end: Date | None
    label: str

    @property
    def address(self) -> str:
        """All of it, so that a link draws it on any machine."""
        return f"{self.start}{f'/{self.end}' if self.end else ''}:{self.label}"

    @property
    def dates(self) -> str:
        return f"{self.start} – {self.end}" if self.end else str(self.start)


def own_event(label: str, start: str, end: str = "") -> OwnEvent:
    """From what was typed. A date is a year, a month or a day."""
    label = tidy(label)
    if not 0 < len(label) <= LONGEST_LABEL:
        raise SelectionError(f"Give the event a name of at most {LONGEST_LABEL} letters.")
    if years := re.fullmatch(r"(\d{4})\s*[-–—/]\s*(\d{4})", "" if tidy(end) else tidy(start)):
        start, end = years.groups()
    first, last = _date(start), _date(end) if tidy(end) else None
    if last and (first.year, first.month or 1, first.day or 1) > (last.year, last.month or 12, last.day or 31):
        raise SelectionError(f"“{label}” would end before it begins.")
    return OwnEvent(first, None if last == first else last, label)


def _date(typed: str) -> Date:
    typed = tidy(typed)
    how = "Write it as 1940, 1940-06 or 1940-06-22."
    try:
        date = read_dates([typed])[typed] if re.search(r"\d{4}", typed) else None
    except WireAtlasError as error:
        raise SelectionError(f"“{typed}” can be read as more than one date. {how}") from error
    if not date or str(date.year) not in typed:
        raise SelectionError(f"“{typed}” is not a date. {how}" if typed else f"The event needs a date. {how}")
    return date


def event_at(address: str) -> OwnEvent:
    if not (found := _WRITTEN.fullmatch(address)):
        raise SelectionError(f"There is no event “{address[:LONGEST_LABEL]}”.")
    return own_event(found[3], found[1], found[2] or "")


def own_events(corpus: str) -> list[OwnEvent]:
    return [event_at(address) for address in sorted(read_list(corpus, _DOCUMENT))]


def add_event(corpus: str, event: OwnEvent) -> None:
    def change(kept: list[str]) -> list[str]:
        if len(kept) >= MOST_EVENTS:
            raise SelectionError(f"A corpus keeps at most {MOST_EVENTS} events of your own.")
        return sorted({*kept, event.address})

    update_list(corpus, _DOCUMENT, change)


def remove_event(corpus: str, event: OwnEvent) -> None:
    update_list(corpus, _DOCUMENT, lambda kept: [one for one in kept if one != event.address])
