"""Tell files apart, and turn them into pieces that can be read independently."""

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
from analytics.sources.articles.article import Article, Assumption, Contents, PassedOver, Piece, Problem, Remark
from analytics.sources.articles.article_columns import known_columns
from analytics.sources.articles.catalogues import Catalogue, may_describe_files, read_catalogue
from analytics.sources.articles.file_names import NamedFile, dates_of, suffix_of
from analytics.sources.articles.issues import DESCRIPTION_ROOTS, Issue
from analytics.sources.articles.mets_pages import match_pages
from analytics.sources.articles.page_files import XML_START, AltoPage, HocrPage, LonePage, XmlPage
from analytics.sources.articles.pdf import PdfFile
from analytics.sources.articles.portable import ReadPiece, held, set_aside
from analytics.sources.articles.rows import BLOCK_BYTES, table_pieces
from analytics.sources.articles.texts import DelpherText, TextFile
from analytics.sources.articles.twins import beside_issues, lesser_copies
from analytics.sources.articles.unread import UnreadFile
from analytics.sources.articles.word_files import WordFile
from analytics.sources.articles.words import is_listing
from analytics.sources.choices import Choices

# The formats in which a file is an article or some pages. Of a file that comes in several, the first is read.
DOCUMENT_FORMATS: tuple[type[NamedFile], ...] = (
    AltoPage, XmlPage, HocrPage, DelpherText, TextFile, WordFile, PdfFile, UnreadFile,
)  # fmt: skip
_TABLES = tuple(suffix for form in TABLE_FORMATS for suffix in form.suffixes)
_ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".txz")
_PICTURES = (".tif", ".tiff", ".jp2", ".jpg", ".jpeg", ".png", ".gif")
# A larger file in an archive is read where it lies.
_LARGEST_SENT = 30_000_000
_SEPARATOR = re.compile(r"[\t;,|]")
_ABOUT_THE_FILES = re.compile(r"read_?me|licen[cs]e|lisez_?moi|liesmich|bagit|bag-info|(tag)?manifest-\w+", re.I)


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
        members = iter([file]) if suffix_of(file.name) in _TABLES else unpack(file)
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


def kind_of(file: InputFile, choices: Choices) -> type | None:
    """`Issue` for its description, `Container`, one of `DOCUMENT_FORMATS`, or nothing. XML is told by its root."""
    suffix = suffix_of(file.name)
    if suffix in (*_TABLES, *_ARCHIVES):
        return Container
    named = next((form for form in DOCUMENT_FORMATS if suffix in form.suffixes), None)
    if (suffix in _PICTURES and not named) or _ABOUT_THE_FILES.fullmatch(PurePosixPath(file.name).stem):
        return None
    # Only the name of a text file or a web page is not to be trusted.
    if named and named is not TextFile and not suffix.startswith(".htm"):
        return named
    start = file.head(XML_START)
    if signed := next((form for form in DOCUMENT_FORMATS if form.magic and start.startswith(form.magic)), None):
        return signed
    if re.match(rb"[\xef\xbb\xbf\xfe\xff\0\s]*<[?!\w\0]", start) or suffix == ".xml":
        root = root_name(start)
        if root in DESCRIPTION_ROOTS:
            return Issue
        rooted = next((form for form in DOCUMENT_FORMATS if form.recognises(root, start)), None)
        if suffix == ".xml" and not (root or rooted):
            raise SourceError(f"{file.name} is not XML." if start else f"{file.name} is empty.")
        if rooted or named is not TextFile:
            return rooted or named
    packed = start[257:262] == b"ustar" or (start.startswith(b"PK\x03\x04") and not suffix)
    form = table_format(InputFile.holding(file.name, start)).name
    if packed or form in ("json", "parquet") or _has_header(start, choices):
        return Container
    if is_listing(start[:800].replace(b"\0", b"").decode(errors="replace")):
        return None
    return named or (TextFile if not suffix and b"\0" not in start else None)


def _has_header(start: bytes, choices: Choices) -> bool:
    """Spreadsheets save tables as .txt too."""
    lines = start[:2000].replace(b"\0", b"").decode("utf-8", "ignore").splitlines()[:8]
    rows = (_SEPARATOR.split(line) for line in lines)
    short = [cells for cells in rows if len(cells) > 1 and max(map(len, cells)) < 32]
    if not short:
        return False
    known = known_columns(choices.text_column)
    names = set(map(fold, known["text"]))
    return any(names.intersection(map(fold, cells)) and len(match_columns(cells, known)) > 1 for cells in short)


def sort_files(
    files: Iterable[tuple[str, InputFile]], choices: Choices, keep: Callable[[InputFile], InputFile] = lambda file: file
) -> Iterator[tuple[Piece, list[str]]]:
    """Pieces, each with the places of its files. Pages and texts wait, through `keep`, until every file is seen."""
    waiting: dict[type, dict[str, InputFile]] = {kind: {} for kind in (Issue, Container, *DOCUMENT_FORMATS)}
    for place, file in files:
        try:
            kind = kind_of(file, choices)
            if kind is Container and (suffix_of(file.name) in _ARCHIVES or not may_describe_files(file, choices)):
                yield Container(file), [place]
            elif kind:
                waiting[kind][place] = keep(file)
            else:
                yield Remark(PassedOver(file.name)), [place]
        except Exception as error:
            yield Remark(as_problem(error, file.name)), [place]
    descriptions, tables = waiting.pop(Issue), waiting.pop(Container)
    forms = {place: form for form in waiting for place in waiting[form]}
    documents = {place: file for found in waiting.values() for place, file in found.items()}
    copies = set(lesser_copies(list(waiting.values())))
    pages = {place: file for place, file in documents.items() if issubclass(forms[place], LonePage)}
    issues = {}
    for bound in match_pages(descriptions, {p: pages[p] for p in pages if p not in copies}) if descriptions else ():
        if isinstance(bound, Problem | PassedOver):
            yield Remark(bound), []
        else:
            yield bound
            issues[bound[1][0]] = bound[0]
            for place in bound[1]:
                documents.pop(place, None)
    copies.update(beside_issues(issues, {place: file for place, file in documents.items() if place not in pages}))
    yield from ((Remark(PassedOver(documents.pop(place).name)), [place]) for place in sorted(copies))
    labels: dict[str, Article] = {}
    for place, file in tables.items():
        try:
            catalogue = read_catalogue(place, file, documents, choices)
        except SourceError as error:
            catalogue = Catalogue({}, [as_problem(error)])
        labels = catalogue.labels | labels
        yield ReadPiece(tuple(catalogue.problems), file.size), [place]
    notes: list[str] = []
    unlisted = (file.name for place, file in documents.items() if not (place in labels and labels[place].date))
    dates = dates_of(unlisted, choices, notes.append)
    yield from ((Remark(Assumption(note)), []) for note in notes)
    for place, file in documents.items():
        yield forms[place](file, dates.get(file.name), labels.get(place)), [place]


def _archive_pieces(members: Iterator[InputFile], choices: Choices, advance: Advance) -> Iterator[Piece]:
    """An archive is read in its own order, so what has to wait is set aside on disk and not in memory."""
    damage: list[Problem] = []

    seen, sent = 1, 0

    def readable() -> Iterator[tuple[str, InputFile]]:
        nonlocal seen
        try:
            for member in members:
                seen += 0 if suffix_of(member.name) in _PICTURES else member.size
                yield member.name, member
        except SourceError as error:
            damage.append(as_problem(error))

    with tempfile.SpooledTemporaryFile(max_size=16 * BLOCK_BYTES) as aside:
        for piece, _ in sort_files(readable(), choices, partial(set_aside, aside)):
            try:
                if isinstance(piece, Container) and piece.size > BLOCK_BYTES:
                    yield from piece.pieces(choices)
                else:
                    yield _portable(piece, choices)
            except SourceError as error:
                yield Remark(as_problem(error))
            sent += piece.size
            advance(min(sent / seen, 1.0))
    yield from map(Remark, damage)


def _portable(piece: Piece, choices: Choices) -> Piece:
    """The piece with its files in memory, since another process cannot reach into this one's archive."""
    sizes = [file.size for file in piece.files] if isinstance(piece, Issue) else [piece.size]
    if max(sizes) > _LARGEST_SENT:
        return ReadPiece(tuple(read_or_report(piece, choices)), piece.size)
    if isinstance(piece, Issue):
        return Issue(tuple(map(held, piece.pages)), tuple((held(file), pages) for file, pages in piece.descriptions))
    return replace(piece, file=held(piece.file)) if isinstance(piece, Container | NamedFile) else piece
