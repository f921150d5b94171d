"""Write a corpus aside, then switch it in at once."""

import os
import shutil
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import duckdb

from analytics.corpus.description import MANIFEST, TABLES_FOLDERS, Description, Manifest, read_manifest
from analytics.corpus.schema import COLUMNS
from analytics.corpus.tables import Progress, Table, write_tables
from analytics.errors import CorpusError


def write_version(folder: Path, description: Description, given: Mapping[str, Table], progress: Progress) -> None:
    """The caller holds the corpus's lock."""
    _sweep(folder)
    tables = folder / f"tables-{uuid.uuid4().hex[:12]}"
    try:
        tables.mkdir(parents=True)
        time_step, checksum = write_tables(tables, given, progress)
        sizes = {path.stem: path.stat().st_size for path in sorted(tables.glob("*.parquet"))}
        manifest = Manifest(description, time_step, checksum, tables.name, sizes, tuple(sorted(given.keys() - COLUMNS)))
        (tables / MANIFEST).write_text(manifest.to_json(), encoding="utf-8")
        _flush(tables)
    except BaseException as error:
        shutil.rmtree(tables, ignore_errors=True)
        with suppress(OSError):
            folder.rmdir()
        if isinstance(error, OSError | duckdb.IOException | duckdb.OutOfMemoryException):
            raise _not_saved(folder.name, error) from error
        raise
    # Outside the clean-up above, which must never run once the new tables are the corpus.
    try:
        (tables / MANIFEST).replace(folder / MANIFEST)
    except OSError as error:
        raise _not_saved(folder.name, error) from error


def _not_saved(name: str, error: BaseException) -> CorpusError:
    return CorpusError(f"The corpus “{name}” could not be saved; nothing changed. {str(error).splitlines()[0]}")


def _sweep(folder: Path) -> None:
    """Delete what crashes and older versions left. The current version stays: a dashboard may be reading it."""
    current = None
    if (folder / MANIFEST).exists():
        try:
            current = read_manifest(folder).tables_folder
        except CorpusError:
            return
    for tables in folder.glob(TABLES_FOLDERS):
        if tables.name != current:
            shutil.rmtree(tables, ignore_errors=True)


def _flush(tables: Path) -> None:
    """Put the files on disk before the switch, so that a power cut cannot leave them empty."""
    for path in tables.iterdir():
        if path.is_file():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
