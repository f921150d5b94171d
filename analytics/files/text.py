"""Bytes as text, for tables, JSON, labels and articles alike."""

import io
import re

import chardet

from analytics.errors import SourceError
from analytics.files.archives import InputFile, Stream

SAMPLE_BYTES = 1 << 18
# What spreadsheets save. Offered more than these, the guesser misreads short French and German files.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
# On a lone accent the guesser's scores differ by chance. Within this factor they tie, and Windows wins.
_TIE = 1.07
# Accented letters and curly quotes in UTF-8, which make no sense in any other encoding.
_UTF_8 = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x93-\xa6]|\xc5[\x92\x93]")


def open_text(file: InputFile, stream: Stream) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedReader(stream, SAMPLE_BYTES), encoding_of(file), errors="replace")


def text_of(name: str, content: bytes) -> str:
    return content.decode(encoding_of(InputFile.holding(name, content)), "replace").removeprefix("\ufeff")


def encoding_of(file: InputFile) -> str:
    """Judged from the first stretch that is not plain ASCII, however far into the file that is."""
    with file.open() as stream:
        while (sample := stream.read(SAMPLE_BYTES)).isascii() and sample and b"\0" not in sample:
            pass
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=SAMPLE_BYTES)
    best = max(guesses, key=lambda guess: guess["confidence"] * (_TIE if guess["encoding"] == "Windows-1252" else 1))
    if best["encoding"] is None:
        raise not_text(file)
    return best["encoding"]


def refuse_mixed(file: InputFile) -> None:
    """For a file that is not UTF-8 as a whole: lines that are would be garbled."""
    first: dict[bool, int] = {}
    with file.open() as stream:
        for number, line in enumerate(io.TextIOWrapper(io.BufferedReader(stream, SAMPLE_BYTES), "latin-1"), 1):
            if not line.isascii():
                first.setdefault(bool(_UTF_8.search(line.encode("latin-1"))), number)
            if len(first) == 2:
                break
    if True in first:
        other = f"row {first[False]}" if False in first else "part of that row"
        raise SourceError(
            f"{file.name} mixes text encodings: row {first[True]} is UTF-8, and {other} is not. "
            "Retype the accents that look wrong, and save it as “CSV UTF-8”."
        )


def not_text(file: InputFile) -> SourceError:
    return SourceError(f"{file.name} is not a table, or mixes text encodings. Save it as “CSV UTF-8” or XLSX.")
