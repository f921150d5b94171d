"""What every reader of newspaper text yields."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from analytics.files.dates import Date
from analytics.sources.choices import Choices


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
    # The name of the file that it is read from, or of the one that describes its issue.
    file: str = ""


class Problem(NamedTuple):
    """Something that could not be read, as a sentence that names its file."""

    message: str
    # A disk or a network may work again; a damaged file stays damaged.
    may_pass: bool = False


class PassedOver(NamedTuple):
    """A file of a kind that holds no newspaper text, such as a scan."""

    name: str


class Assumption(NamedTuple):
    """Something that had to be assumed in order to read a file."""

    message: str


Contents = Iterator[Article | Problem | PassedOver | Assumption]


class Piece(Protocol):
    """Something that one process can read by itself, and that can be sent to it."""

    @property
    def size(self) -> int: ...

    def read(self, choices: Choices) -> Contents: ...


@dataclass(frozen=True)
class Remark:
    """A piece with nothing to read, and at most something to say."""

    said: Problem | PassedOver | Assumption | None
    size: int = 0

    def read(self, choices: Choices) -> Contents:
        if self.said:
            yield self.said
