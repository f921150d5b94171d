"""Bytes as text, for tables, JSON, labels and articles alike."""

import io

import chardet

from analytics.errors import SourceError
from analytics.files.archives import InputFile, Stream

SAMPLE_BYTES = 1 << 18
# What spreadsheets save. Offered more than these, the guesser misreads short French and German files.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")


def open_text(file: InputFile, stream: Stream) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedReader(stream, SAMPLE_BYTES), encoding_of(file), errors="replace")


def text_of(name: str, content: bytes) -> str:
    return content.decode(encoding_of(InputFile.holding(name, content)), "replace").removeprefix("\ufeff")


def encoding_of(file: InputFile) -> str:
    """Judged from the first stretch that is not plain ASCII, however far into the file that is."""
    with file.open() as stream:
        while (sample := stream.read(SAMPLE_BYTES)).isascii() and sample and b"\0" not in sample:
            pass
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=SAMPLE_BYTES)["encoding"]
    if encoding is None:
        raise not_text(file)
    return encoding


def not_text(file: InputFile) -> SourceError:
    return SourceError(f"{file.name} is not a table, or mixes text encodings. Save it as “CSV UTF-8” or XLSX.")
