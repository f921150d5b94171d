"""The files under the paths that a user names, and the pieces that they make."""

import hashlib
import json
import os
import posixpath
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.folders import walk
from analytics.sources.articles.article import Article, Contents, PassedOver, Piece, Problem, Remark
from analytics.sources.articles.catalogues import files_named, may_describe_files
from analytics.sources.articles.file_names import NamedFile
from analytics.sources.articles.issues import Issue, addresses_in
from analytics.sources.articles.mets_pages import local_path
from analytics.sources.articles.sorting import Container, kind_of, read_or_report, sort_files
from analytics.sources.choices import Choices

READS = (
    "Wire Atlas reads PDF, Word and .txt files, tables, JSON, METS/ALTO, PAGE XML and hOCR, and folders or archives "
    "of them. A scan needs text recognition (OCR) first, for instance with OCRmyPDF or Transkribus."
)


class Listed(NamedTuple):
    file: InputFile
    # The file or folder that the user named.
    given: Path
    # Changes whenever the file does.
    stamp: str
    # Its path, from the name of the file or folder that the user named.
    source_file: str


class Unit(NamedTuple):
    """A piece, and the files on disk that it is made of."""

    piece: Piece
    files: list[Listed]


@dataclass(frozen=True, kw_only=True)
class _LabelledFile(InputFile):
    """Its checksum covers what a table says of it, so that a corrected table corrects the corpus."""

    label: Article

    def sha256(self) -> str:
        said = self.label._replace(id=self.label.id if self.label.own_id else "", file="")
        return hashlib.sha256(json.dumps([super().sha256(), *said]).encode()).hexdigest()


def read_articles(paths: Iterable[Path], choices: Choices = Choices()) -> Contents:  # noqa: B008
    """Every article in these files and folders, and every problem met on the way, in one process."""
    for unit in list_units(paths, choices):
        yield from read_or_report(unit.piece, choices)


def list_units(paths: Iterable[Path], choices: Choices, leave_out: Collection[Path] = ()) -> Iterator[Unit]:
    listed: dict[str, Listed] = {}
    problems: list[Problem] = []
    named, unwanted = set(), {_whole(path).as_posix() for path in leave_out}
    for given in map(_whole, paths):
        if not given.exists():
            raise SourceError(f"There is no file or folder {given}.")
        if given.is_dir():
            top, found = given, list(walk(given, lambda error: problems.append(_unreachable(error))))
        else:
            top, found = given.parent, [given, *_pages_of(given, choices)]
            named.add(given.as_posix())
        above = _above(top)
        for path in found:
            place = path.as_posix()
            try:
                if place not in listed and place not in unwanted:
                    listed[place] = _listed(path, place.removeprefix(above).lstrip("/"), given)
            except OSError as error:
                problems.append(_unreachable(error))
    yield from (Unit(Remark(problem), []) for problem in problems)
    for piece, places in sort_files(((place, entry.file) for place, entry in listed.items()), choices):
        if isinstance(piece, Remark) and isinstance(piece.said, PassedOver) and len(named) == 1 == len(listed):
            piece = Remark(Problem(f"{piece.said.name} holds no text that can be read. {READS}"))
        files = [listed[place] for place in places]
        # What a table says of a file, or misses, may change while the file does not.
        if said := getattr(piece, "label", None) or getattr(piece, "contents", None):
            files = [entry._replace(stamp=f"{entry.stamp}|{said}") for entry in files]
        if isinstance(piece, NamedFile) and piece.label:
            files = [files[0]._replace(file=_LabelledFile(**vars(piece.file), label=piece.label))]
        yield Unit(piece, files)


def _whole(path: Path) -> Path:
    return Path(os.path.abspath(path.expanduser()))  # noqa: PTH100 (a link keeps the name that the user gave it)


def _listed(path: Path, name: str, given: Path) -> Listed:
    state = path.stat()
    stamp = f"{path}|{given}|{name}|{state.st_size}|{state.st_mtime_ns}|{state.st_ctime_ns}"
    place, top = path.as_posix(), given.as_posix().rstrip("/")
    source = (given.name + place.removeprefix(top)).lstrip("/") if place.startswith(f"{top}/") else given.name
    # A name that is not valid Unicode, as old archives leave them, could be neither stored nor shown.
    name, source = (text.encode(errors="replace").decode() for text in (name, source))
    return Listed(InputFile.at(path, name), given, stamp, source)


def _above(top: Path) -> str:
    """Where names begin. They reach up to a folder with a word in it, which may be the newspaper's."""
    while not re.search(r"[^\W\d_]", top.name) and top.parent != top:
        top = top.parent
    return top.parent.as_posix()


def _unreachable(error: OSError) -> Problem:
    return Problem(f"{error.filename} cannot be read: {error.strerror}.", may_pass=True)


def _pages_of(path: Path, choices: Choices) -> list[Path]:
    """A METS or DIDL file that is named alone brings its pages with it, and a table the texts that it lists."""
    try:
        file = InputFile.at(path)
        kind = kind_of(file, choices)
        if kind is Container and may_describe_files(file, choices):
            return [text for name in files_named(file, choices) if (text := path.parent / name).is_file()]
        addresses = addresses_in(file).values() if kind is Issue else ()
    except (SourceError, OSError):
        return []
    pages = [page for page in map(local_path, addresses) if page.lower().endswith(".xml")]
    places = ((page, "/".join(page.split("/")[-2:]), posixpath.basename(page)) for page in pages)
    near = ([_whole(path.parent / place.lstrip("/")) for place in group] for group in places)
    return [page for group in near for page in [page for page in group if page.is_file()][:1]]
