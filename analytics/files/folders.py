"""The files of a folder."""

import os
import stat
from collections.abc import Callable, Iterator
from itertools import filterfalse
from pathlib import Path


def walk(folder: Path, unreachable: Callable[[OSError], object]) -> Iterator[Path]:
    """In order of their names. Links are followed, but no folder is entered twice."""
    seen = set()
    for parent, folders, names in os.walk(folder, onerror=unreachable, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_litter(name))
        here = Path(parent)
        yield from filterfalse(_is_channel, (here / name for name in sorted(names) if not is_litter(name)))


def _is_channel(path: Path) -> bool:
    """Reading a pipe or a socket may never end. A file that cannot be reached is reported when it is read."""
    try:
        return stat.S_IFMT(path.stat().st_mode) in (stat.S_IFIFO, stat.S_IFSOCK)
    except OSError:
        return False


def is_litter(name: str) -> bool:
    """What macOS, Windows and Office leave beside people's files."""
    parts = name.rstrip("/").split("/")
    return "__MACOSX" in parts or parts[-1].startswith((".", "~$")) or parts[-1] in ("Thumbs.db", "desktop.ini")
