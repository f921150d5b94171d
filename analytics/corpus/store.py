"""The folder of corpora: name, list, open and remove them."""

import re
import shutil
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from filelock import FileLock

from analytics.corpus.description import MANIFEST, read_manifest
from analytics.corpus.reading import Corpus
from analytics.errors import CorpusError
from analytics.paths import home

REAL, EXAMPLE = "impresso", "example"
TABLES_FOLDERS = "tables-" + "[0-9a-f]" * 12

_NAME = re.compile(r"\w([\w .-]{0,62}\w)?")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
_load = lru_cache(maxsize=4)(Corpus)
# Without it, twenty sessions arriving together would each load their own copy.
_loading = threading.Lock()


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
def locked(name: str) -> Iterator[None]:
    """Let one process at a time change a corpus."""
    lock = FileLock(home() / ".locks" / f"{corpus_folder(name).name.casefold()}.lock")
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


def open_corpus(name: str | None = None) -> Corpus:
    """The current version of a stored corpus; by default `impresso`, or else `example`."""
    name = name or default_corpus_name()
    folder = _existing(name)
    with _loading:
        return _load(folder, read_manifest(folder))


def remove_corpus(name: str) -> None:
    with locked(name):
        folder = _existing(name)
        # Once the manifest is gone so is the corpus, however far the deletion gets.
        try:
            (folder / MANIFEST).unlink()
        except OSError as error:
            raise CorpusError(f"The corpus “{name}” cannot be removed: {error.strerror}.") from error
        # Anything else in the folder is the user's.
        for tables in folder.glob(TABLES_FOLDERS):
            shutil.rmtree(tables, ignore_errors=True)
        with suppress(OSError):
            folder.rmdir()


def _existing(name: str) -> Path:
    folder = corpus_folder(name)
    if not (folder / MANIFEST).exists():
        advice = {REAL: " Load it with “wireatlas fetch”.", EXAMPLE: " Build it with “wireatlas example”."}
        others = f" There is: {', '.join(corpus_names())}." if corpus_names() else ""
        raise CorpusError(f"There is no corpus named “{name}”.{advice.get(name, others)}")
    return folder


def stored_paths() -> list[Path]:
    """What the corpora are made of, which no output may replace."""
    return [path for part in (MANIFEST, TABLES_FOLDERS, "workspace") for path in home().glob(f"*/{part}")]
