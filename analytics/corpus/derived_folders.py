"""Folders beside a corpus's tables that follow from them, as its search index and its stories do.

They are made when first needed, and go when their version of the corpus does.
"""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from analytics.corpus.reading import Corpus
from analytics.corpus.store import locked

Fill = Callable[[Path], object]

# Those that could not be written in their place, each in a folder that lasts as long as the process.
_temporary: dict[Path, tempfile.TemporaryDirectory[str]] = {}


def derived_folder(corpus: Corpus, name: str) -> Path:
    """Where it is, or will be."""
    place = corpus.original.folder / name
    return Path(_temporary[place].name) if place in _temporary else place


def build_in_place(corpus: Corpus, name: str, lock: str, fill: Fill) -> None:
    """Unless it is there. It is filled aside and renamed, so nobody sees half of it."""
    place = corpus.original.folder / name
    draft = place.with_name(f"{name}.unfinished")
    with locked(corpus.name, lock):
        shutil.rmtree(draft, ignore_errors=True)
        if place.is_dir():
            return
        try:
            draft.mkdir()
            fill(draft)
            draft.rename(place)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def build_elsewhere(corpus: Corpus, name: str, fill: Fill) -> None:
    """For a corpus whose folder cannot be written."""
    if (place := corpus.original.folder / name) not in _temporary:
        scratch = tempfile.TemporaryDirectory(prefix="wireatlas-")
        fill(Path(scratch.name))
        _temporary.setdefault(place, scratch)
