"""Files, and the files packed inside them. Nothing is ever unpacked under a name that an archive supplies."""

import bz2
import gzip
import hashlib
import io
import lzma
import os
import shutil
import tarfile
import tempfile
import weakref
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from analytics.errors import SourceError
from analytics.files.folders import is_litter, walk

GIGABYTE = 10**9
LARGEST_FILE = 50 * GIGABYTE
# Tables shrink about tenfold when packed. Only past the first gigabyte is a far higher ratio refused.
HIGHEST_RATIO = 200
MOST_MEMBERS = 200_000
DEEPEST_NESTING = 4
LONGEST_ROW = 4_000_000
# A larger member of an archive is kept on disk while it is needed.
LARGEST_HELD = 8_000_000

_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, NotImplementedError)


class Stream(io.RawIOBase):
    """Bytes that are counted against a limit, and that know how far through their file they are."""

    def __init__(self, content: IO[bytes], file: "InputFile", packed: IO[bytes] | None = None) -> None:
        self._content, self._file, self._packed = content, file, packed
        self._limit = unpacked_limit(file.size)
        self._read = 0

    def readable(self) -> bool:
        return True

    def read(self, size: int = -1) -> bytes:
        if size < 0:
            return b"".join(iter(partial(self.read, 1 << 24), b""))
        with _reading(self._file.name):
            data = self._content.read(size)
        self._read += len(data)
        if self._read > self._limit:
            raise _too_large(self._file.name, self._limit)
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def tell(self) -> int:
        return self._read

    def fraction(self) -> float:
        return min((self._packed or self).tell() / max(self._file.size, 1), 1.0)

    def close(self) -> None:
        for layer in filter(None, (self._content, self._packed)):
            layer.close()
        super().close()


@dataclass(frozen=True)
class InputFile:
    """A file on disk, an upload or a member of an archive. It can be opened any number of times."""

    name: str
    size: int
    stored: Callable[[], IO[bytes]]
    packed_in: str = ""

    @classmethod
    def at(cls, path: Path, name: str = "") -> "InputFile":
        with _reading(path.name):
            return cls(name or path.name, path.stat().st_size, lambda: path.open("rb"))

    @classmethod
    def holding(cls, name: str, content: bytes, packed_in: str = "") -> "InputFile":
        return cls(name, len(content), partial(io.BytesIO, content), packed_in)

    @classmethod
    def copied(cls, name: str, content: IO[bytes], packed_in: str) -> "InputFile":
        """In a temporary file, which lasts as long as anything can open it."""
        handle, path = tempfile.mkstemp()
        stored: Callable[[], Any] = partial(open, path, "rb")
        weakref.finalize(stored, Path(path).unlink, missing_ok=True)
        with _reading(name), os.fdopen(handle, "wb") as copy:
            shutil.copyfileobj(content, copy)
            return cls(name, copy.tell(), stored, packed_in)

    def as_stored(self) -> bytes:
        """The bytes, still compressed if they are."""
        with _reading(self.name), self.stored() as stored:
            return stored.read()

    def _decompressor(self) -> Callable[..., Any] | None:
        with _reading(self.name), self.stored() as stored:
            start = stored.read(6)
        return next((opener for magic, opener in _COMPRESSIONS.items() if start.startswith(magic)), None)

    def open(self) -> Stream:
        """The content, decompressed if it is gz, bz2 or xz."""
        decompress = self._decompressor()
        stored = self.stored()
        return Stream(decompress(stored), self, stored) if decompress else Stream(stored, self)

    def head(self, size: int) -> bytes:
        # Most files are not compressed, and need be opened only once.
        with _reading(self.name), self.stored() as stored:
            start = stored.read(max(size, 6))
        if not start.startswith(tuple(_COMPRESSIONS)):
            return start[:size]
        with self.open() as stream:
            return stream.read(size)

    def seekable(self) -> IO[bytes]:
        """The content, for formats that are read from their end."""
        if not self.packed_in and not self._decompressor():
            return self.stored()
        copy = tempfile.TemporaryFile()  # noqa: SIM115
        with _reading(self.name), self.open() as stream:
            shutil.copyfileobj(stream, copy)
        copy.seek(0)
        return copy

    def sha256(self) -> str:
        digest = hashlib.sha256()
        with _reading(self.name), self.stored() as stored:
            while block := stored.read(1 << 22):
                digest.update(block)
        return digest.hexdigest()


def unpacked_limit(size: int) -> int:
    return min(max(GIGABYTE, size * HIGHEST_RATIO), LARGEST_FILE)


def unpack(source: Path | InputFile, depth: int = 0) -> Iterator[InputFile]:
    """The file itself, or every file in a folder, ZIP or tar archive. A workbook counts as one file."""
    if isinstance(source, Path) and source.is_dir():
        for path in sorted(filter(Path.is_file, walk(source, _unreachable))):
            yield from unpack(InputFile.at(path, path.relative_to(source).as_posix()))
        return
    file = InputFile.at(source) if isinstance(source, Path) else source
    if file.size > LARGEST_FILE:
        raise SourceError(f"{file.name} is larger than the limit of {LARGEST_FILE // GIGABYTE} GB. Split it up.")
    if depth > DEEPEST_NESTING:
        raise SourceError(f"{file.name} lies more than {DEEPEST_NESTING} archives deep. Unpack it first.")
    start = file.head(262)
    if start.startswith(b"PK\x03\x04"):
        members = _zip_members(file)
    elif start[257:] == b"ustar":
        members = _tar_members(file)
    else:
        members = iter([file])
    for member in members:
        yield from [file] if member is file else unpack(member, depth + 1)


def _zip_members(file: InputFile) -> Iterator[InputFile]:
    content = file.seekable()
    with _reading(file.name):
        archive = zipfile.ZipFile(content)
    entries = archive.infolist()
    if len(entries) > MOST_MEMBERS:
        raise SourceError(f"{file.name} holds more than {MOST_MEMBERS:,} files, which is the limit.")
    if sum(entry.file_size for entry in entries) > unpacked_limit(file.size):
        raise _too_large(file.name, unpacked_limit(file.size))
    if _OFFICE_PARTS.intersection(archive.namelist()):
        content.close()
        yield file
        return
    for entry in entries:
        if entry.flag_bits & 1:
            raise SourceError(f"{file.name} is locked with a password. Unpack it first.")
        # Some Windows programs write their own separator.
        name = entry.filename.replace("\\", "/")
        if not name.endswith("/") and not is_litter(name):
            yield InputFile(f"{file.name}/{name}", entry.file_size, partial(archive.open, entry), file.name)


def _tar_members(file: InputFile) -> Iterator[InputFile]:
    """A tar archive can only be read in order, so each member is copied."""
    with _reading(file.name), file.open() as stream, tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            if entry.size > GIGABYTE:
                raise _too_large(f"{file.name}/{entry.name}", GIGABYTE)
            if entry.isfile() and not is_litter(entry.name) and (content := archive.extractfile(entry)):
                name = f"{file.name}/{entry.name}".replace("\\", "/")
                if entry.size > LARGEST_HELD:
                    yield InputFile.copied(name, content, file.name)
                else:
                    yield InputFile.holding(name, content.read(), file.name)


def _unreachable(error: OSError) -> None:
    raise SourceError(f"{error.filename} cannot be read: {error.strerror}.")


def _too_large(name: str, limit: int) -> SourceError:
    return SourceError(f"{name} unpacks to more than {limit / GIGABYTE:.3g} GB, the limit for a file of its size.")


def row_too_long(name: str) -> SourceError:
    return SourceError(
        f"{name} has a row longer than the limit of {LONGEST_ROW // 10**6} MB. "
        "Look for a quotation mark that is never closed."
    )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or "it is damaged or incomplete"
        raise SourceError(f"{name} cannot be read: {cause}.") from error
