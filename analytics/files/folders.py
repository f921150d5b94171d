"""The files of a folder."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath


def walk(folder: Path, unreachable: Callable[[OSError], object]) -> Iterator[Path]:
    """In order of their names. Links are followed, but no folder is entered twice."""
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=unreachable, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_litter(name))
        paths = (Path(parent, name) for name in sorted(names) if not is_litter(name))
        yield from (path for path in paths if not (path.is_fifo() or path.is_socket()))


def is_litter(name: str) -> bool:
    """What macOS, Windows and Office leave beside people's files."""
    path = PurePosixPath(name)
    return "__MACOSX" in path.parts or path.name.startswith((".", "~$")) or path.name in ("Thumbs.db", "desktop.ini")
