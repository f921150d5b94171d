"""The folder of corpora: name, list, open and remove them."""

import re
import shutil
import tempfile
import threading
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from analytics.corpus.description import (
    FORMAT_VERSION,
    MANIFEST,
    TABLES_FOLDERS,
    WORKSPACE,
    Description,
    Manifest,
    read_manifest,
)
from analytics.corpus.migration import migrate
from analytics.corpus.progress import Progress, unreported
from analytics.corpus.reading import Corpus
from analytics.corpus.schema import ASIDE, COLUMNS, FILES, NAMINGS
from analytics.corpus.tables import Table
from analytics.corpus.writing import Change, write_version
from analytics.errors import CorpusError
from analytics.paths import home

REAL, US_1916, EXAMPLE = "impresso", "us-1916", "example"
REPLACEMENT = "the replacement of the whole corpus"

_NAME = re.compile(r"\w([\w .-]{0,62}\w)?")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_DERIVED = re.compile(
    f"({'|'.join(COLUMNS)})(_by_.*)?|combinations|credits|credited|numbered|digitised.*|{FILES}|{NAMINGS}|{ASIDE}.*"
)
_load = lru_cache(maxsize=4)(Corpus)
# Without it, twenty visitors arriving together would each load their own copy.
_loading = threading.Lock()
# Old corpora whose folder cannot be written, each migrated in a temporary folder that lasts as long as the process.
_copies: dict[tuple[Path, Manifest], tuple[Corpus, object]] = {}


def corpus_folder(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise CorpusError(
            f"“{name}” cannot name a corpus. Use up to 64 letters, digits, spaces, dots, hyphens or "
            "underscores, beginning and ending with a letter or digit."
        )
    if _DEVICE.fullmatch(name):
        raise CorpusError(f"“{name}” cannot name a corpus, because Windows reserves that name.")
    return home() / name


def name_after(file: str) -> str:
    """A name for a corpus made from this file."""
    stem = re.sub(r"(\.[A-Za-z]\w{1,6})+$", "", unicodedata.normalize("NFC", file))
    return " ".join(re.sub(r"[^\w.-]", " ", stem).split())[:64].strip(" .-") or "imported"


def check_name_is_free(name: str) -> None:
    if (corpus_folder(name) / MANIFEST).exists():
        raise CorpusError(f"There is already a corpus named “{name}”. Choose another name, or replace it.")


@contextmanager
def locked(name: str, part: str = "") -> Iterator[None]:
    """Let one thread or process at a time change a corpus's tables, or another part of it."""
    lock = FileLock(home() / ".locks" / part / f"{corpus_folder(name).name.casefold()}.lock")
    try:
        lock.acquire()
    except OSError as error:
        raise CorpusError(f"Wire Atlas cannot write to {home()}: {error.strerror}.") from error
    try:
        yield
    finally:
        lock.release()


def corpus_names() -> list[str]:
    """Every stored corpus, whether or not it can be opened."""
    return sorted((path.parent.name for path in home().glob(f"*/{MANIFEST}")), key=str.casefold)


def default_corpus_name() -> str:
    return REAL if REAL in corpus_names() else EXAMPLE


def open_stored(name: str | None = None) -> Corpus:
    """The current version of a corpus as it is stored, without the decisions of its review."""
    name = name or default_corpus_name()
    folder = existing_folder(name)
    with _loading:
        manifest = read_manifest(folder)
        if manifest.format_version == FORMAT_VERSION:
            return _load(folder, manifest)
    if (folder, manifest) not in _copies:
        try:
            with locked(name):
                # Another process may have migrated it in the meantime.
                if (manifest := read_manifest(folder)).format_version < FORMAT_VERSION:
                    migrate(folder, manifest, folder)
            return open_stored(name)
        except CorpusError:
            scratch = tempfile.TemporaryDirectory()
            migrate(folder, manifest, copy := Path(scratch.name) / folder.name)
            _copies.setdefault((folder, manifest), (Corpus(copy, read_manifest(copy)), scratch))
    return _copies[folder, manifest][0]


def write_corpus(
    name: str,
    description: Description,
    *,
    replace: bool = False,
    progress: Progress = unreported,
    annotations: Mapping[str, Table] | None = None,
    **tables: Table | None,
) -> Corpus:
    """Store tables, given under the names and with the columns of `schema.COLUMNS`. Counts are added to the mentions.

    `annotations` are further tables, which are stored as they are.
    """
    given = checked_tables(tables, annotations)
    with locked(name):
        if not replace:
            check_name_is_free(name)
        write_version(corpus_folder(name), description, given, progress, Change(REPLACEMENT))
        return open_stored(name)


def checked_tables(tables: Mapping[str, Table | None], annotations: Mapping[str, Table] | None) -> dict[str, Table]:
    if unknown := tables.keys() - COLUMNS:
        raise TypeError(f"A corpus has no table {unknown.pop()}; it has {', '.join(COLUMNS)}.")
    if taken := next((kind for kind in annotations or () if _DERIVED.fullmatch(kind) or not kind.isidentifier()), None):
        raise CorpusError(f"“{taken}” cannot name a table of annotations.")
    return {kind: table for kind, table in {**(annotations or {}), **tables}.items() if table is not None}


def remove_corpus(name: str) -> None:
    with locked(name), locked(name, WORKSPACE):
        folder = existing_folder(name)
        # Once the manifest is gone so is the corpus, however far the deletion gets.
        try:
            (folder / MANIFEST).unlink()
        except OSError as error:
            raise CorpusError(f"The corpus “{name}” cannot be removed: {error.strerror}.") from error
        # Anything else in the folder is the user's.
        for tables in (folder / WORKSPACE, *folder.glob(TABLES_FOLDERS)):
            shutil.rmtree(tables, ignore_errors=True)
        with suppress(OSError):
            folder.rmdir()


def existing_folder(name: str) -> Path:
    folder = corpus_folder(name)
    if not (folder / MANIFEST).exists():
        advice = {
            REAL: " Load it with “wireatlas fetch”.",
            US_1916: " Load it with “wireatlas fetch us-1916”.",
            EXAMPLE: " Build it with “wireatlas example”.",
        }
        others = f" There is: {', '.join(corpus_names())}." if corpus_names() else ""
        raise CorpusError(f"There is no corpus named “{name}”.{advice.get(name, others)}")
    return folder


def stored_paths() -> list[Path]:
    """What the corpora are made of, which no output may replace."""
    return [path for part in (MANIFEST, TABLES_FOLDERS, WORKSPACE) for path in home().glob(f"*/{part}")]
