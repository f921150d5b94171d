"""Write a corpus aside, then switch it in at once."""

import json
import os
import shutil
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from analytics.corpus.description import MANIFEST, TABLES_FOLDERS, Description, Manifest, read_manifest
from analytics.corpus.progress import Progress
from analytics.corpus.schema import COLUMNS, is_record
from analytics.corpus.tables import Table, write_tables
from analytics.errors import CorpusError

DISK_ERRORS = (OSError, duckdb.IOException, duckdb.OutOfMemoryException)
_CHANGE = "change.json"


class Change(NamedTuple):
    """What made a version, and what it takes to go back."""

    # As in “the addition of 1945.csv”.
    what: str
    # The remembered corrections as they were, if the change could alter them.
    corrections: dict[str, Any] | None = None
    manifest: str = ""


def last_change(folder: Path) -> Change | None:
    """None unless the version before is still there."""
    with suppress(CorpusError, OSError, ValueError, TypeError):
        change = Change(**json.loads((folder / read_manifest(folder).tables_folder / _CHANGE).read_bytes()))
        if change.manifest and (folder / read_manifest(folder, change.manifest).tables_folder).is_dir():
            return change
    return None


def write_version(
    folder: Path, description: Description, given: Mapping[str, Table], progress: Progress, change: Change | None = None
) -> None:
    """The caller holds the corpus's lock. With a `change`, it can be undone."""
    current = None
    # The tables of a damaged or newer corpus stay until others have taken their place.
    with suppress(CorpusError):
        current = read_manifest(folder).tables_folder if (folder / MANIFEST).exists() else None
        last = last_change(folder)
        _sweep(folder, current, last and read_manifest(folder, last.manifest).tables_folder)
    tables = folder / f"tables-{uuid.uuid4().hex[:12]}"
    try:
        tables.mkdir(parents=True)
        time_step, checksum = write_tables(tables, given, progress)
        sizes = {path.stem: path.stat().st_size for path in sorted(tables.glob("*.parquet"))}
        annotations = tuple(sorted(name for name in given.keys() - COLUMNS if not is_record(name)))
        manifest = Manifest(description, time_step, checksum, tables.name, sizes, annotations)
        if change and current:
            manifest = manifest.after(read_manifest(folder))
            change = change._replace(manifest=(folder / MANIFEST).read_text(encoding="utf-8"))
            (tables / _CHANGE).write_text(json.dumps(change._asdict()), encoding="utf-8")
        (tables / MANIFEST).write_text(manifest.to_json(), encoding="utf-8")
        _flush(tables)
    except BaseException as error:
        shutil.rmtree(tables, ignore_errors=True)
        with suppress(OSError):
            folder.rmdir()
        if isinstance(error, DISK_ERRORS):
            raise not_saved(folder.name, error) from error
        raise
    # Outside the clean-up above, which must never run once the new tables are the corpus.
    try:
        (tables / MANIFEST).replace(folder / MANIFEST)
    except OSError as error:
        raise not_saved(folder.name, error) from error
    _sweep(folder, tables.name, current)


def not_saved(name: str, error: BaseException) -> CorpusError:
    return CorpusError(f"The corpus “{name}” could not be saved; nothing changed. {str(error).splitlines()[0]}")


def _sweep(folder: Path, *kept: str | None) -> None:
    """Delete what crashes and older versions left. The version before stays, to be read on or gone back to."""
    for tables in folder.glob(TABLES_FOLDERS):
        if tables.name not in kept:
            shutil.rmtree(tables, ignore_errors=True)


def _flush(tables: Path) -> None:
    """Put the files on disk before the switch, so that a power cut cannot leave them empty."""
    for path in tables.iterdir():
        if path.is_file():
            with path.open("r+b") as file:
                os.fsync(file.fileno())
