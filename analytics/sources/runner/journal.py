"""Finished work, kept on disk so that a stopped run can go on."""

import json
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import FileLock, Timeout

from analytics.errors import WireAtlasError
from analytics.files.output import writing
from analytics.paths import home
from analytics.sources.runner.jobs import OUTCOMES, Outcome

KEPT_DAYS = 30


class Journal:
    """One Parquet file for each finished job. A file appears whole or not at all, and names its own tasks."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.outcomes: dict[str, Outcome] = {}
        self.parts: dict[str, Path] = {}
        for part in sorted(folder.glob("*.parquet")):
            with suppress(pa.ArrowException, OSError):
                self._learn(part, resuming=True)

    def _learn(self, part: Path, resuming: bool = False) -> None:
        for key, fields in json.loads(pq.read_metadata(part).metadata[OUTCOMES]).items():
            if not (resuming and fields["try_again"]):
                self.outcomes[key], self.parts[key] = Outcome(**fields), part

    def add(self, content: bytes) -> None:
        part = self.folder / f"{uuid.uuid4().hex}.parquet"
        with writing(part) as file:
            file.write(content)
        self._learn(part)

    def discard(self) -> None:
        shutil.rmtree(self.folder.parent, ignore_errors=True)


@contextmanager
def open_journal(run: str, settings: str) -> Iterator[Journal]:
    """The journal of the run to one destination. Work done under other settings is never mixed in."""
    runs = home() / ".detection"
    lock = FileLock(home() / ".locks" / f"detection-{run}.lock")
    try:
        with lock.acquire(timeout=0):
            for old in runs.glob("*/*"):
                with suppress(OSError):
                    if old.stat().st_mtime < time.time() - KEPT_DAYS * 86_400:
                        shutil.rmtree(old)
            (runs / run / settings).mkdir(parents=True, exist_ok=True)
            journal = Journal(runs / run / settings)
            try:
                yield journal
            finally:
                if not journal.parts:
                    with suppress(OSError):
                        journal.folder.rmdir()
                        journal.folder.parent.rmdir()
    except BrokenPipeError:
        raise
    except Timeout as error:
        raise WireAtlasError("The same detection is already running. Wait for it, or stop it first.") from error
    except OSError as error:
        raise WireAtlasError(
            f"Wire Atlas cannot keep its work in {home()}: {error.strerror or error}. Mend that, then run it again."
        ) from error
