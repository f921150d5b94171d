"""An article cut into dispatches."""

from functools import lru_cache
from typing import NamedTuple

import pyarrow as pa

from analytics.reading.datelines import under_headline
from analytics.reading.headings import Heading, first_heading, heading_above, lone_headings
from analytics.reading.openings import is_english, openings, signature_ends
from analytics.sources.runner import Annotate, Annotator


class Dispatch(NamedTuple):
    """Offsets count characters in the text as given. The rest is as printed, on one line, or empty."""

    start: int
    end: int
    headline: str
    byline: str
    dateline: str


# Less text than this between two heads makes them one: "London, May 3.—Berlin, May 2, by wireless."
_SHORTEST_TEXT = 25
# Within one article a heading with no dateline is a crosshead. French and German articles have more of them.
_SHORTEST_ENGLISH_PAGE = 4000
_SHORTEST_PAGE = 20_000


class _Head(NamedTuple):
    heading: Heading
    dateline: str
    text_start: int


def cut(text: str) -> list[Dispatch]:
    """The dispatches in order. They do not overlap and they cover the text; even an empty text is one."""
    return list(_cut(text))


# An article's credits and its dispatches are asked for one after the other.
@lru_cache(maxsize=1)
def _cut(text: str) -> tuple[Dispatch, ...]:
    heads = _heads(text)
    starts = [0, *(head.heading.start for head in heads[1:]), len(text)]
    return tuple(
        Dispatch(start, end, _one_line(text[top:byline]), _one_line(text[byline:bottom]), dateline)
        for start, end, ((top, byline, bottom), dateline, _) in zip(starts, starts[1:], heads, strict=False)
    )


def _heads(text: str) -> list[_Head]:
    found = _opened(text)
    if len(text) >= _SHORTEST_PAGE or (is_english(text) and (found or len(text) >= _SHORTEST_ENGLISH_PAGE)):
        floors = [0, *(head.text_start for head in found)]
        ceilings = [*(head.heading.start for head in found), len(text)]
        for floor, ceiling in zip(floors, ceilings, strict=True):
            for heading in lone_headings(text, floor, ceiling):
                dateline = under_headline(text, heading.end)
                found.append(_Head(heading, _one_line(dateline), heading.end + len(dateline)))
    for start in (0, *signature_ends(text)):
        datelines = (head.heading.end for head in found if head.dateline and head.heading.end >= start)
        heading = first_heading(text, start, min(datelines, default=len(text)))
        found.append(_Head(heading, "", heading.end))

    heads: list[_Head] = []
    for head in sorted(found, key=lambda head: (head.heading.start, -head.text_start)):
        if not heads or head.heading.start - heads[-1].text_start >= _SHORTEST_TEXT:
            heads.append(head)
        elif head.text_start > heads[-1].text_start and not heads[-1].dateline:
            heads[-1] = head._replace(heading=head.heading._replace(start=heads[-1].heading.start))
    if len(heads) > 1 and len(text) - heads[-1].heading.start < _SHORTEST_TEXT:
        heads.pop()
    return heads


def _opened(text: str) -> list[_Head]:
    heads = []
    floor = 0
    for start, end, is_dateline in openings(text):
        heading = heading_above(text, floor, start)
        if is_dateline:
            heads.append(_Head(heading, _one_line(text[start:end]), end))
        else:
            heads.append(_Head(heading._replace(end=end), "", end))
        floor = end
    return heads


def _one_line(printed: str) -> str:
    return " ".join(printed.split()) if any(map(str.isalpha, printed)) else ""


def _start() -> Annotate:
    return lambda article: list(cut(article.text))


ANNOTATOR = Annotator(
    "dispatches",
    {"start": pa.int32(), "end": pa.int32(), "headline": pa.string(), "byline": pa.string(), "dateline": pa.string()},
    _start,
)
