"""What every reader yields, and what the user may tell the readers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from analytics.errors import SourceError
from analytics.sources.tables.cells import tidy
from analytics.sources.tables.dates import Date, read_dates
from analytics.sources.tables.places import language_code


class Kind(StrEnum):
    ARTICLE = "article"
    # Mastheads too: both name agencies as sellers of advertising space, not as sources.
    ADVERTISEMENT = "advertisement"
    # Text of a segmented page that belongs to no article, such as a caption.
    REMAINDER = "remainder"
    WITHHELD = "withheld"


class Article(NamedTuple):
    """A newspaper or date that the file does not give stays empty."""

    id: str
    newspaper: str
    date: Date | None
    text: str
    language: str | None = None
    kind: Kind = Kind.ARTICLE
    # Tells the issues of one day apart.
    edition: str = ""
    newspaper_title: str = ""
    country: str = ""
    # False where the id is only the place in a file, which says nothing about which article it is.
    own_id: bool = True


class Problem(NamedTuple):
    """Something that could not be read, as a sentence that names its file."""

    message: str
    # A disk or a network may work again; a damaged file stays damaged.
    may_pass: bool = False


class PassedOver(NamedTuple):
    """A file of a kind that holds no newspaper text, such as a scan."""

    name: str


class Note(NamedTuple):
    """Something that had to be assumed in order to read a file."""

    message: str


Reading = Iterator[Article | Problem | PassedOver | Note]


@dataclass(frozen=True)
class Hints:
    """The newspaper, date and language of articles whose files do not say; and how to read ambiguous dates."""

    newspaper: str = ""
    date: Date | None = None
    language: str | None = None
    date_order: str | None = None
    century: int | None = None
    text_column: str | None = None

    @classmethod
    def typed(cls, newspaper: str = "", date: str | None = None, language: str | None = None, **rest: Any) -> "Hints":
        """From a date and a language as a person types them."""
        day = date and read_dates([date], rest.get("date_order"), rest.get("century"), where="The command")[date]
        if date and not day:
            raise SourceError(f"“{date}” is not a date. Write it like 1938-05-22.")
        if language and not first_language(language):
            raise SourceError(f"“{language}” is not a language. Write it like fr or German.")
        return cls(tidy(newspaper), day or None, first_language(language or ""), **rest)


class Piece(Protocol):
    """Something that one process can read by itself, and that can be sent to it."""

    @property
    def size(self) -> int: ...

    def read(self, hints: Hints) -> Reading: ...


@lru_cache(maxsize=256)
def first_language(written: str) -> str | None:
    """`de` for de-CH, Deutsch or a list such as ['ger', 'fre']."""
    first = re.search(r"[^\W\d_]{2,}", written)
    code = language_code(first[0]) if first else None
    return code if code and len(code) == 2 else None
