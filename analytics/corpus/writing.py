"""Write a corpus aside, then switch it in at once."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

import duckdb

from analytics.corpus.description import MANIFEST, Description, Manifest, read_manifest
from analytics.corpus.reading import Corpus
from analytics.corpus.store import TABLES_FOLDERS, check_name_is_free, corpus_folder, locked, open_corpus
from analytics.corpus.tables import Progress, Table, write_tables
from analytics.errors import CorpusError


def write_corpus(
    name: str,
    description: Description,
    *,
    mentions: Table | None = None,
    counts: Table | None = None,
    coverage: Table | None = None,
    newspapers: Table | None = None,
    agencies: Table | None = None,
    replace: bool = False,
    progress: Progress = lambda fraction, step: None,
) -> Corpus:
    """Store tables with the columns of `schema.COLUMNS` as a corpus. Counts are added to the mentions."""
    given = {
        "mentions": mentions,
        "counts": counts,
        "coverage": coverage,
        "newspapers": newspapers,
        "agencies": agencies,
    }
    with locked(name):
        folder = corpus_folder(name)
        if not replace:
            check_name_is_free(name)
        _sweep(folder)
        tables = folder / f"tables-{uuid.uuid4().hex[:12]}"
        try:
            tables.mkdir(parents=True)
            time_step, checksum = write_tables(tables, given, progress)
            sizes = {path.stem: path.stat().st_size for path in sorted(tables.glob("*.parquet"))}
            manifest = Manifest(description, time_step, checksum, tables.name, sizes)
            (tables / MANIFEST).write_text(manifest.to_json(), encoding="utf-8")
            _flush(tables)
        except BaseException as error:
            shutil.rmtree(tables, ignore_errors=True)
            with suppress(OSError):
                folder.rmdir()
            if isinstance(error, OSError | duckdb.IOException | duckdb.OutOfMemoryException):
                raise _not_saved(name, error) from error
            raise
        # Outside the clean-up above, which must never run once the new tables are the corpus.
        try:
            (tables / MANIFEST).replace(folder / MANIFEST)
        except OSError as error:
            raise _not_saved(name, error) from error
        return open_corpus(name)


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
