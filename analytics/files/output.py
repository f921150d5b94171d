"""Every file that Wire Atlas writes appears whole or not at all, and never in the place of an input."""

import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from analytics.errors import WireAtlasError
from analytics.files.folders import walk


def check_output(
    out: Path, inputs: Iterable[Path] = (), is_earlier_output: Callable[[Path], bool] = lambda out: False
) -> None:
    """Refuse, before any work is done, a file that is among the inputs under any name, or has no folder to go in.

    Inside an input folder, only the same command's earlier output may be replaced.
    """
    if not os.access(out if os.access(out, os.F_OK) else out.parent, os.W_OK):
        raise WireAtlasError(f"{out} cannot be written: its folder is missing, or it is read-only.")
    for given in (path.expanduser() for path in inputs if out.is_file()):
        in_folder = given.is_dir() and any(_is_same(out, path) for path in walk(given, lambda error: None))
        if _is_same(out, given) or (in_folder and not is_earlier_output(out)):
            raise WireAtlasError(f"{out} is one of the files to read, and was left as it is. Write to another file.")


def _is_same(one: Path, other: Path) -> bool:
    with suppress(OSError):
        return one.samefile(other)
    return False


@contextmanager
def writing(out: Path, inputs: Iterable[Path] = ()) -> Iterator[IO[bytes]]:
    """A file that takes the place of `out` once it is complete, so a full disk leaves the last good one."""
    check_output(out, inputs)
    try:
        # A pipe or a device can be written to, but never replaced.
        if out.exists() and not out.is_file():
            with out.open("wb") as stream:
                yield stream
            return
        target = out.resolve()
        aside = target.with_name(f".{uuid.uuid4().hex}.unfinished")
        try:
            with aside.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, aside)
            aside.replace(target)
        finally:
            aside.unlink(missing_ok=True)
    except OSError as error:
        raise WireAtlasError(f"{out} cannot be written: {error.strerror}.") from error
