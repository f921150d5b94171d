"""The events that begin in each stretch of days, and a headline for each of its events and stories."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from analytics.stories.events.clustering import EVENT_DAYS, Report, group_events
from analytics.stories.events.headlines import lead_of
from analytics.stories.events.legibility import count_words
from analytics.stories.heads import body_start

# Stretches are fixed on the calendar, so that new days move no other.
STRETCH_DAYS, MARGIN = 14, EVENT_DAYS - 1
OPENING = 1000
_VOCABULARY_TEXTS = 12_000
COLUMNS = {"stamp": "uint64", "kind": "str", "id": "uint64", "other_id": "uint64", "headline": "str", "sentence": "str"}


def find_events(dispatches: pd.DataFrame) -> pd.DataFrame:
    """Rows of three kinds: a `story` or an `event` with its most central dispatch, and a `report` with its event.

    Each has the id of its first dispatch. The dispatches are in order of `day`; `report` is the id of a dispatch's
    story, or else its own.
    """
    days, rows = dispatches["day"].to_numpy(), []
    wanted = dispatches.loc[dispatches["stamp"] > 0, ["stamp"]].assign(
        first=dispatches["day"] // STRETCH_DAYS * STRETCH_DAYS
    )
    listed = list(dispatches.itertuples())
    for stamp, first in wanted.drop_duplicates().itertuples(index=False):
        near = listed[slice(*days.searchsorted([first - MARGIN, first + STRETCH_DAYS + MARGIN]))]
        rows += [(stamp, *row) for row in _of_stretch(near, range(first, first + STRETCH_DAYS))]
    return pd.DataFrame(rows, columns=list(COLUMNS), dtype=object).astype(COLUMNS)


def _of_stretch(dispatches: Sequence[Any], days: range) -> Iterator[tuple[Any, ...]]:
    printings: dict[int, list[Any]] = {}
    for dispatch in dispatches:
        # A story that began earlier belongs to that stretch.
        if dispatch.report == dispatch.id or dispatch.report in printings:
            printings.setdefault(dispatch.report, []).append(dispatch)
    vocabulary = count_words(dispatch.text for dispatch in dispatches[:: 1 + len(dispatches) // _VOCABULARY_TEXTS])
    reports = []
    for report, some in printings.items():
        central, *words = _with_lead(some, vocabulary) if some[0].in_story else (some[0],)
        reports.append(Report(central.text, some[0].day, central.newspaper, len(some)))
        if words and some[0].day in days:
            yield "story", report, central.id, *words
    events: dict[int, list[int]] = {}
    for report, number in zip(printings, group_events(reports).tolist(), strict=True):
        events.setdefault(number, []).append(report)
    events.pop(-1, None)
    for members in events.values():
        if printings[members[0]][0].day in days:
            central, *words = _with_lead([dispatch for report in members for dispatch in printings[report]], vocabulary)
            yield "event", members[0], central.id, *words
            yield from (("report", report, members[0], "", "") for report in members)


def _with_lead(dispatches: Sequence[Any], vocabulary: Mapping[str, int]) -> tuple[Any, str, str]:
    member, headline, sentence = lead_of(
        [(one.headline, one.text[body_start(one.text, one.head) :]) for one in dispatches], vocabulary
    )
    return dispatches[member], headline, sentence
