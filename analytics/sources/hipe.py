"""HIPE TSV: newspaper articles with one token to a line, labelled by people."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.text import open_text
from analytics.names import split_id

AGENCY_LABEL = "org.ent.pressagency"
_COARSE_LABEL, _FINE_LABEL = 1, 3
# HIPE-2020 counts streets and buildings as places; other sets name them apart.
_PLACE_LABELS = ("loc", "building", "street")
_FIRST_FLAG = 9
_METADATA = re.compile(r"# *(?:\w+:)?([\w.-]+) *= *(.*)")
_NOISE = re.compile(r"LED(\d+(?:\.\d+)?)")


class Span(NamedTuple):
    """A labelled run of whole tokens. `noise` is its edit distance from the printed words, from 0 to 1, if known."""

    start: int
    end: int
    label: str
    noise: float | None = None

    @property
    def agency(self) -> str | None:
        """The agency's id; "" for an agency that the file does not name; None for any other label."""
        return self.label[len(AGENCY_LABEL) + 1 :] if self.label.lower().startswith(AGENCY_LABEL) else None


class Document(NamedTuple):
    """An article. `spans` and `tokens` are character offsets into `text`; `date` is as the file gives it."""

    id: str
    newspaper: str | None
    date: str | None
    language: str | None
    text: str
    spans: list[Span]
    tokens: list[tuple[int, int]]
    # Those of the second column.
    places: Sequence[Span] = ()

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date and self.date[:4].isdecimal() else None


def read_hipe(source: Path | InputFile) -> Iterator[Document]:
    """Each document of a plain or compressed file, repeats included, with the labels of its fourth column."""
    file = InputFile.at(source) if isinstance(source, Path) else source
    with file.open() as stream:
        for number, (metadata, rows) in enumerate(_blocks(open_text(file, stream), file.name), start=1):
            yield _document(metadata, rows, number)


def _blocks(lines: Iterable[str], name: str) -> Iterator[tuple[dict[str, str], list[list[str]]]]:
    metadata: dict[str, str] = {}
    rows: list[list[str]] = []
    for number, line in enumerate(lines, start=1):
        line = line.removeprefix("\ufeff")
        fields = line.rstrip("\r\n").split("\t")
        if not line.strip() or fields[:2] == ["TOKEN", "NE-COARSE-LIT"]:
            continue
        # A token can be "#" too, but then it has labels after it.
        if line.startswith("#") and not "".join(fields[1:]):
            found = _METADATA.match(fields[0])
            if found and found[1] in ("document_id", "language", "newspaper", "publication_title", "date"):
                if rows:
                    yield metadata, rows
                    metadata, rows = {}, []
                metadata[found[1]] = found[2].strip()
        elif len(fields) > _FINE_LABEL:
            rows.append(fields)
        else:
            raise SourceError(f"{name} is not HIPE TSV: line {number} has fewer than four columns separated by tabs.")
    if rows:
        yield metadata, rows


def _document(metadata: dict[str, str], rows: list[list[str]], number: int) -> Document:
    pieces: list[str] = []
    tokens: list[tuple[int, int]] = []
    start = 0
    for fields in rows:
        tokens.append((start, start + len(fields[0])))
        pieces.append(fields[0] if "NoSpaceAfter" in "|".join(fields[_FIRST_FLAG:]) else fields[0] + " ")
        start += len(pieces[-1])
    identifier = metadata.get("document_id", f"document-{number}")
    parts = split_id(identifier)
    newspaper = metadata.get("newspaper") or metadata.get("publication_title") or (parts.newspaper if parts else None)
    date = metadata.get("date") or (parts.date if parts else None)
    text = "".join(pieces)[: tokens[-1][1]]
    spans = _spans(rows, tokens, _FINE_LABEL)
    places = [span for span in _spans(rows, tokens, _COARSE_LABEL) if span.label.lower() in _PLACE_LABELS]
    return Document(identifier, newspaper, date, metadata.get("language"), text, spans, tokens, places)


def _spans(rows: list[list[str]], tokens: list[tuple[int, int]], column: int) -> list[Span]:
    spans: list[Span] = []
    open_label = None
    for fields, (start, end) in zip(rows, tokens, strict=True):
        position, _, label = fields[column].partition("-")
        if position == "I" and label == open_label:
            spans[-1] = spans[-1]._replace(end=end)
        elif label:
            noise = _NOISE.search("|".join(fields[_FIRST_FLAG:]))
            spans.append(Span(start, end, label, float(noise[1]) if noise else None))
        open_label = label or None
    return spans
