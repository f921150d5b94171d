"""A study as a small file to pass to a colleague. It holds addresses and notes, and none of the corpus."""

import codecs
import zipfile
import zlib
from contextlib import nullcontext
from typing import IO, Literal

import msgspec

from analytics.corpus import corpus_names, open_corpus
from analytics.errors import SourceError
from analytics.studies import Study
from analytics.studies.store import Studies
from analytics.studies.study import Heading
from analytics.views.visits import PAGES

IN_ARCHIVE, MOST_MEGABYTES = "study.json", 20
_VERSION = 1


class _Head(msgspec.Struct):
    kind: Literal["Wire Atlas study"]
    version: int


class StudyFile(_Head):
    # The corpus on which it was made.
    corpus: Heading
    checksum: Heading
    study: Study


def study_file(corpus: str, study: Study) -> bytes:
    content = StudyFile("Wire Atlas study", _VERSION, corpus, open_corpus(corpus).checksum, study)
    return msgspec.json.format(msgspec.json.encode(content))


def read_study_file(file: IO[bytes], name: str) -> StudyFile:
    """From the file itself, or from the ZIP of a study."""
    content = _content(file, name).removeprefix(codecs.BOM_UTF8)
    try:
        version = msgspec.json.decode(content, type=_Head).version
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise SourceError(f"“{name}” is not a study from Wire Atlas, or it is incomplete.") from error
    if version > _VERSION:
        raise SourceError(f"“{name}” comes from a newer Wire Atlas. Update yours to open it.")
    try:
        found = msgspec.json.decode(content, type=StudyFile)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise SourceError(f"The study in “{name}” is damaged: {error}.") from error
    for number, view in enumerate(found.study.views, 1):
        if view.page not in PAGES:
            raise SourceError(f"“{name}” was not opened: its view {number} does not lead to a page of Wire Atlas.")
    return found


def _content(file: IO[bytes], name: str) -> bytes:
    most, is_archive = MOST_MEGABYTES * 10**6, file.read(2) == b"PK"
    file.seek(0)
    try:
        with zipfile.ZipFile(file).open(IN_ARCHIVE) if is_archive else nullcontext(file) as opened:
            content = opened.read(most + 1)
    except (KeyError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        raise SourceError(f"“{name}” holds no study that can be read. Ask for the study’s own file.") from error
    if len(content) > most:
        raise SourceError(f"“{name}” is too large to be a study, which has at most {MOST_MEGABYTES} MB.")
    return content


def receive(found: StudyFile, corpus: str | None) -> tuple[str, str, str]:
    """Add it to a corpus, by default the one that it names. Returns the corpus, the study's id and any warning."""
    corpus = corpus or found.corpus
    if corpus not in corpus_names():
        raise SourceError(f"This study needs the corpus “{corpus}”. Load that first, or choose another for it.")
    studies = Studies(corpus)
    known = [key for key, study in studies.all()[0].items() if study == found.study]
    warning = (
        f"This study was made on “{found.corpus}”, whose data differ from those of your “{corpus}”. "
        "Its notes may not fit what you see; each view says if its numbers have changed."
    )
    is_same = open_corpus(corpus).checksum == found.checksum
    return corpus, known[0] if known else studies.add(found.study), "" if is_same else warning
