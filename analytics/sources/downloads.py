"""Fetch pinned files. Nothing else in Wire Atlas reaches the internet."""

import csv
import tempfile
from pathlib import Path
from typing import NamedTuple

from analytics.corpus.tables import Progress
from analytics.errors import SourceError
from analytics.paths import DATA

_BY_HAND = "Nothing was changed. Try again, or download the two files in a browser and load them from there."


class Pin(NamedTuple):
    file: str
    sha256: str
    url: str


def pins() -> list[Pin]:
    with (DATA / "downloads.csv").open(encoding="utf-8") as rows:
        return [Pin(**row) for row in csv.DictReader(rows)]


class _Bar:
    """The part of a tqdm bar that pooch drives, passed on as a fraction of the whole download."""

    def __init__(self, progress: Progress, file: str, place: int, files: int) -> None:
        self.total = self.received = 0
        self._report = lambda part: progress((place + part) / files, f"Downloading {file}")

    def update(self, size: int) -> None:
        self.received += size
        self._report(min(self.received / self.total, 1.0) if self.total else 0.0)

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        self._report(1.0)


def download(files: list[Pin], progress: Progress) -> dict[str, bytes]:
    """Each file's checked content, by name."""
    import pooch  # Slow to import, and needed once in a user's life.

    pooch.get_logger().setLevel("WARNING")
    contents = {}
    with tempfile.TemporaryDirectory() as folder:
        for place, pin in enumerate(files):
            bar = _Bar(progress, pin.file, place, len(files))
            downloader = pooch.HTTPDownloader(progressbar=bar, chunk_size=128 * 1024, timeout=30)
            try:
                path = pooch.retrieve(pin.url, pin.sha256, pin.file, folder, downloader=downloader)
            except OSError as error:
                raise SourceError(f"{pin.file} could not be downloaded: {_cause(error)}. {_BY_HAND}") from error
            except ValueError as error:
                raise SourceError(f"{pin.file} arrived with the wrong checksum. {_BY_HAND}") from error
            contents[pin.file] = Path(path).read_bytes()
    return contents


def _cause(error: OSError) -> str:
    from requests import exceptions

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        return f"the server answered {error.response.status_code} {error.response.reason}"
    if isinstance(error, exceptions.ChunkedEncodingError):
        return "the transfer was cut short"
    if isinstance(error, exceptions.RequestException):
        return "the server cannot be reached, so the network may be down or behind a firewall"
    return str(error.strerror)
