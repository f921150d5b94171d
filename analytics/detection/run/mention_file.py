"""The list of mentions as a file, which appears whole or not at all."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import pandas as pd

from analytics.errors import WireAtlasError
from analytics.exports import to_csv, to_xlsx


def check_writable(out: Path) -> None:
    """Find out before the run, and not after it."""
    if out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx"):
        raise WireAtlasError(f"Mentions are written as .csv or .xlsx; not as {out.suffix}.")
    with _aside(out) as draft:
        draft.touch()


def write_mentions(tables: Iterable[pd.DataFrame], out: Path | IO[bytes]) -> None:
    if not isinstance(out, Path):
        for number, table in enumerate(tables):
            out.write(to_csv(table).partition(b"\n")[2] if number else to_csv(table))
        return
    with _aside(out) as draft:
        with draft.open("wb") as file:
            if out.suffix.lower() == ".xlsx":
                file.write(to_xlsx(pd.concat(tables)))
            else:
                write_mentions(tables, file)
        draft.replace(os.path.realpath(out))


@contextmanager
def _aside(out: Path) -> Iterator[Path]:
    draft = Path(os.path.realpath(out)).with_name(f".{out.name}.{uuid.uuid4().hex[:8]}")
    try:
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise WireAtlasError(f"{out} cannot be written: {error.strerror}.") from error
