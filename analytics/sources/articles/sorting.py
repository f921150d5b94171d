"""Tell files apart, and turn them into pieces that can be read independently."""

import io
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import PurePosixPath
from typing import IO

from analytics.errors import SourceError
from analytics.files.archives import InputFile, unpack
from analytics.files.columns import match_columns
from analytics.files.formats import TABLE_FORMATS, table_format
from analytics.files.markup import root_name
from analytics.files.questions import Question
from analytics.files.sheet import Advance
from analytics.names import fold
from analytics.sources.articles.article import Assumption, Contents, PassedOver, Piece, Problem
from analytics.sources.articles.file_names import NamedFile, dates_of
from analytics.sources.articles.issues import Issue, LonePage
from analytics.sources.articles.mets import Mets
from analytics.sources.articles.mets_pages import comparable, match_pages
from analytics.sources.articles.rows import BLOCK_BYTES, known_columns, table_pieces
from analytics.sources.articles.texts import TextFile
from analytics.sources.choices import Choices

# The formats in which a file is one article or page.
DOCUMENT_FORMATS: tuple[type[NamedFile], ...] = (LonePage, TextFile)
_TABLES = tuple(suffix for form in TABLE_FORMATS for suffix in form.suffixes)
_ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".txz")
_PICTURES = (".tif", ".tiff", ".jp2", ".jpg", ".jpeg", ".png", ".gif", ".pdf")
_ABOUT_THE_FILES = re.compile(r"read_?me|licen[cs]e|lisez_?moi|liesmich|bagit|bag-info|(tag)?manifest-\w+", re.I)
_XML_START = 16_384


@dataclass(frozen=True)
class Remark:
    """A piece with nothing to read, and at most something to say."""

    said: Problem | PassedOver | Assumption | None
    size: int = 0

    def read(self, choices: Choices) -> Contents:
        if self.said:
            yield self.said


@dataclass(frozen=True)
class Container:
    """A table or an archive. It may be read whole, or cut into pieces for several processes."""

    file: InputFile

    @property
    def size(self) -> int:
        return self.file.size

    def read(self, choices: Choices) -> Contents:
        for piece in self.pieces(choices):
            yield from read_or_report(piece, choices)

    def pieces(self, choices: Choices, advance: Advance = lambda done: None) -> Iterator[Piece]:
        opened: list[IO[bytes]] = []

        def watched() -> IO[bytes]:
            opened[:] = [self.file.stored()]
            return opened[0]

        def advance_by(sent: float) -> None:
            advance(sent * (1.0 if opened[0].closed else opened[0].tell() / self.size))

        file = replace(self.file, stored=watched)
        members = iter([file]) if _suffix(file) in _TABLES else unpack(file)
        first = next(members, None)
        if first is file:
            yield from table_pieces(self.file, choices, advance)
        elif first is None:
            raise SourceError(f"{self.file.name} is an archive without files.")
        else:
            yield from _archive_pieces(chain([first], members), choices, advance_by)


def read_or_report(piece: Piece, choices: Choices) -> Contents:
    """What a piece holds, ending with a problem where it cannot be read to its end."""
    try:
        yield from piece.read(choices)
    except SourceError as error:
        yield as_problem(error)


def as_problem(error: Exception, name: str = "A file") -> Problem:
    # Carrying on past a question would quietly lose the first twelve days of every month.
    if isinstance(error, Question):
        raise error
    if not isinstance(error, SourceError):
        # One file that nobody foresaw must not end a night's run.
        return Problem(f"{name} cannot be read: {type(error).__name__}: {error}", may_pass=True)
    return Problem(str(error), may_pass=getattr(error.__cause__, "errno", None) is not None)


def _suffix(file: InputFile) -> str:
    return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", file.name.lower())).suffix


def kind_of(file: InputFile, choices: Choices) -> type | None:
    """`Mets`, `Container`, one of `DOCUMENT_FORMATS`, or nothing. XML is told by its root, whatever its name."""
    suffix = _suffix(file)
    if suffix in (*_TABLES, *_ARCHIVES):
        return Container
    named = next((form for form in DOCUMENT_FORMATS if suffix in form.suffixes), None)
    if (suffix in _PICTURES and not named) or _ABOUT_THE_FILES.fullmatch(PurePosixPath(file.name).stem):
        return None
    # Only a text file's name is not to be trusted.
    if named and named is not TextFile:
        return named
    start = file.head(_XML_START)
    if re.match(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<[?!\w\0]", start) or suffix == ".xml":
        root = root_name(start)
        if suffix == ".xml" and not root:
            raise SourceError(f"{file.name} is not XML." if start else f"{file.name} is empty.")
        rooted = Mets if root == "mets" else next((form for form in DOCUMENT_FORMATS if form.xml_root == root), None)
        if rooted or suffix != ".txt":
            return rooted
    packed = start[257:262] == b"ustar" or (start.startswith(b"PK\x03\x04") and not suffix)
    form = table_format(InputFile.holding(file.name, start)).name
    if packed or form in ("json", "parquet") or _has_header(start, choices):
        return Container
    return TextFile if named or (not suffix and b"\0" not in start) else None


def _has_header(start: bytes, choices: Choices) -> bool:
    """Spreadsheets save tables as .txt too."""
    lines = start[:2000].replace(b"\0", b"").decode("utf-8", "ignore").splitlines()[:8]
    rows = (re.split(r"[\t;,|]", line) for line in lines)
    known = known_columns(choices.text_column)
    names = set(map(fold, known["text"]))
    short = (cells for cells in rows if len(cells) > 1 and max(map(len, cells)) < 32)
    return any(names.intersection(map(fold, cells)) and len(match_columns(cells, known)) > 1 for cells in short)


def sort_files(
    files: Iterable[tuple[str, InputFile]], choices: Choices, keep: Callable[[InputFile], InputFile] = lambda file: file
) -> Iterator[tuple[Piece, list[str]]]:
    """Pieces, each with the places of its files. Pages and texts wait, through `keep`, until every file is seen."""
    waiting: dict[object, dict[str, InputFile]] = {kind: {} for kind in (Mets, *DOCUMENT_FORMATS)}
    for place, file in files:
        try:
            kind = kind_of(file, choices)
            if kind in waiting:
                waiting[kind][place] = keep(file)
            else:
                yield Container(file) if kind is Container else Remark(PassedOver(file.name)), [place]
        except Exception as error:
            yield Remark(as_problem(error, file.name)), [place]
    pages, texts = waiting[LonePage], waiting[TextFile]
    # Libraries often ship a page's plain text beside its ALTO; reading both would count it twice.
    twins = set(map(comparable, pages))
    for place in [place for place in texts if comparable(place) in twins]:
        yield Remark(PassedOver(texts.pop(place).name)), [place]
    for bound in match_pages(waiting[Mets], dict(pages)) if waiting[Mets] else ():
        if isinstance(bound, Problem | PassedOver):
            yield Remark(bound), []
        else:
            yield bound
            for place in bound[1]:
                pages.pop(place, None)
    notes: list[str] = []
    documents = [(form, place, file) for form in DOCUMENT_FORMATS for place, file in waiting[form].items()]
    dates = dates_of((file.name for _, _, file in documents), choices, notes.append)
    yield from ((Remark(Assumption(note)), []) for note in notes)
    yield from ((form(file, dates[file.name]), [place]) for form, place, file in documents)


def _archive_pieces(members: Iterator[InputFile], choices: Choices, advance: Advance) -> Iterator[Piece]:
    """An archive is read in its own order, so what has to wait is set aside on disk and not in memory."""
    damage: list[Problem] = []

    seen, sent = 1, 0

    def readable() -> Iterator[tuple[str, InputFile]]:
        nonlocal seen
        try:
            for member in members:
                seen += 0 if _suffix(member) in _PICTURES else member.size
                yield member.name, member
        except SourceError as error:
            damage.append(as_problem(error))

    with tempfile.SpooledTemporaryFile(max_size=16 * BLOCK_BYTES) as aside:
        for piece, _ in sort_files(readable(), choices, partial(_set_aside, aside)):
            try:
                if isinstance(piece, Container) and piece.size > BLOCK_BYTES:
                    yield from piece.pieces(choices)
                else:
                    yield _portable(piece)
            except SourceError as error:
                yield Remark(as_problem(error))
            sent += piece.size
            advance(min(sent / seen, 1.0))
    yield from map(Remark, damage)


def _set_aside(aside: IO[bytes], file: InputFile) -> InputFile:
    start = aside.seek(0, io.SEEK_END)
    length = aside.write(_content(file))

    def stored() -> IO[bytes]:
        aside.seek(start)
        return io.BytesIO(aside.read(length))

    return InputFile(file.name, length, stored, file.packed_in)


def _content(file: InputFile) -> bytes:
    with file.open() as stream:
        return stream.read()


def _portable(piece: Piece) -> Piece:
    """The piece with its files in memory, since another process cannot reach into this one's archive."""

    def held(file: InputFile) -> InputFile:
        return InputFile.holding(file.name, _content(file), file.packed_in)

    if isinstance(piece, Issue):
        return Issue(tuple(map(held, piece.pages)), tuple((held(file), pages) for file, pages in piece.descriptions))
    return replace(piece, file=held(piece.file)) if isinstance(piece, Container | NamedFile) else piece
