"""The list of mentions as a file, which appears whole or not at all."""

import io
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pandas as pd

from analytics.errors import WireAtlasError
from analytics.files.spreadsheets import to_csv, to_xlsx


def check_writable(out: Path) -> None:
    """Find out before the run, and not after it."""
    if out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx"):
        raise WireAtlasError(f"Mentions are written as .csv or .xlsx; not as {out.suffix}.")
    with _writing(out, keep=False):
        pass


def write_mentions(tables: Iterable[pd.DataFrame], out: Path | IO[bytes]) -> None:
    if isinstance(out, Path):
        with _writing(out, keep=True) as file:
            if out.suffix.lower() == ".xlsx":
                file.write(to_xlsx(pd.concat(tables)))
            else:
                write_mentions(tables, file)
        return
    for number, table in enumerate(tables):
        out.write(to_csv(table).partition(b"\n")[2] if number else to_csv(table))


@contextmanager
def _writing(out: Path, keep: bool) -> Iterator[IO[bytes]]:
    try:
        # A pipe or a device can be written to, but never replaced.
        if out.exists() and not out.is_file():
            with out.open("wb") if keep else io.BytesIO() as stream:
                yield stream
            return
        draft = out.resolve().with_name(f".{out.name}.{uuid.uuid4().hex[:8]}")
        try:
            with draft.open("wb") as file:
                yield file
            if keep:
                draft.replace(out.resolve())
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WireAtlasError(f"{out} cannot be written: {error.strerror}.") from error
