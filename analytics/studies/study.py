"""A study and its views, and the limits on both."""

import re
from datetime import date
from typing import Annotated, Literal
from urllib.parse import parse_qs, urlencode

from msgspec import Meta, Struct

from analytics.errors import WireAtlasError

LONGEST_HEADING, LONGEST_NOTE, LONGEST_ADDRESS, MOST_VIEWS = 200, 20_000, 60_000, 100
Heading = Annotated[str, Meta(max_length=LONGEST_HEADING)]
Note = Annotated[str, Meta(max_length=LONGEST_NOTE)]
_NOT_IN_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class KeptView(Struct, frozen=True, omit_defaults=True):
    # Its `step` in the address of its study.
    id: Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,40}\Z")]
    # Without host or corpus, so that the study follows its corpus to another name or machine.
    address: Annotated[str, Meta(max_length=LONGEST_ADDRESS)]
    heading: Heading = ""
    note: Note = ""
    # Which of the charts at that address, from 0.
    chart: Annotated[int, Meta(ge=0, le=99)] = 0
    # The run of steps that it belongs to.
    part: Heading = ""
    # As it was when kept: the day, its own title and sentence, and a checksum of its numbers.
    kept: date | None = None
    title: Heading = ""
    finding: Note = ""
    checksum: Heading = ""

    @property
    def label(self) -> str:
        return self.heading or self.title or self.page.capitalize()

    @property
    def page(self) -> str:
        return self.address.partition("?")[0]

    def parameters(self, corpus: str) -> dict[str, list[str]]:
        return {"corpus": [corpus]} | _without_corpus(parse_qs(self.address.partition("?")[2]))

    def link(self, corpus: str) -> str:
        return f"{self.page}?{urlencode(self.parameters(corpus), doseq=True)}"


class Look(Struct, frozen=True):
    """How a study is meant to be printed."""

    language: Literal["en", "fr", "de"]
    ink: Literal["colour", "black"]

    def unless_plain(self) -> "Look | None":
        """A study in English and in colour needs no look of its own."""
        return None if (self.language, self.ink) == ("en", "colour") else self


class Study(Struct, frozen=True, omit_defaults=True):
    title: Annotated[str, Meta(min_length=1, max_length=LONGEST_HEADING)]
    introduction: Note = ""
    author: Heading = ""
    views: Annotated[tuple[KeptView, ...], Meta(max_length=MOST_VIEWS)] = ()
    look: Look | None = None

    def __post_init__(self) -> None:
        if len({view.id for view in self.views}) < len(self.views):
            raise ValueError("Two views have the same id")


def address_of(page: str, parameters: dict[str, list[str]]) -> str:
    address = f"{page}?{urlencode(_without_corpus(parameters), doseq=True)}"
    if len(address) > LONGEST_ADDRESS:
        raise WireAtlasError(f"This view cannot be kept: its address has over {LONGEST_ADDRESS:,} characters.")
    return address


def _without_corpus(parameters: dict[str, list[str]]) -> dict[str, list[str]]:
    return {name: values for name, values in parameters.items() if name != "corpus"}


def paragraphs(text: str) -> list[str]:
    """Its lines, less the control characters that pasting brings along and that no document can hold."""
    return [line.strip() for line in _NOT_IN_XML.sub("", text).splitlines() if line.strip()]


def one_line(text: str) -> str:
    return " ".join(paragraphs(text))
