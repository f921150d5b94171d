"""Fetch pinned files. Nothing else in Wire Atlas reaches the internet."""

import csv
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from analytics.corpus.progress import Progress, portion
from analytics.errors import SourceError
from analytics.paths import DATA

_BY_HAND = "Nothing was changed. Try again, or download it in a browser and load it from there."


class Pin(NamedTuple):
    file: str
    # Empty where the origin does not promise the same bytes, and the content is checked instead.
    sha256: str
    url: str


def pins() -> list[Pin]:
    with (DATA / "downloads.csv").open(encoding="utf-8") as rows:
        return [Pin(**row) for row in csv.DictReader(rows)]


class _Bar:
    """The part of a tqdm bar that pooch drives, passed on as a fraction. A server need not say the total."""

    def __init__(self, report: Callable[[float], object], expected_bytes: int) -> None:
        self.total = self.received = 0
        self._report, self._expected = report, expected_bytes

    def update(self, size: int) -> None:
        self.received += size
        self._report(min(self.received / (self.total or self._expected), 1.0))

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        self._report(1.0)


def download_to(folder: Path, pin: Pin, report: Callable[[float], object], expected_bytes: int = 1) -> Path:
    """The file appears whole or not at all, and one that is already there is not fetched again."""
    import pooch  # Slow to import, and needed once in a user's life.

    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=_Bar(report, expected_bytes), chunk_size=128 * 1024, timeout=30)
    try:
        return Path(pooch.retrieve(pin.url, pin.sha256 or None, pin.file, folder, downloader=downloader))
    except OSError as error:
        raise SourceError(f"{pin.file} could not be downloaded: {_cause(error)}. {_BY_HAND}") from error
    except ValueError as error:
        raise SourceError(f"{pin.file} arrived with the wrong checksum. {_BY_HAND}") from error


def download(files: list[Pin], progress: Progress) -> dict[str, bytes]:
    """Each file's checked content, by name."""
    contents = {}
    with tempfile.TemporaryDirectory() as folder:
        for place, pin in enumerate(files):
            report = portion(progress, place / len(files), (place + 1) / len(files))
            path = download_to(Path(folder), pin, partial(report, step=f"Downloading {pin.file}"))
            contents[pin.file] = path.read_bytes()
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
