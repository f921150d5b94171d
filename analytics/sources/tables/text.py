"""Bytes as text, for tables, JSON, labels and articles alike."""

import codecs
import io
import re

import charset_normalizer

from analytics.errors import SourceError
from analytics.sources.tables.files import InputFile, Stream

SAMPLE_BYTES = 1 << 18
# Excel saves CSV in the first on Windows and in the second on a Mac. A tie goes to the first.
_WESTERN = ("cp1252", "mac_roman")
_USUAL_SIGNS = "àâäçéèêëîïôöùûüßœÄÇÉÈÖÜŒ’“”„«»–—…°"


def open_text(file: InputFile, stream: Stream) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BufferedReader(stream, SAMPLE_BYTES), encoding_of(file), errors="replace")


def encoding_of(file: InputFile) -> str:
    """Judged from the first stretch that is not plain ASCII, however far into the file that is."""
    with file.open() as stream:
        while (sample := stream.read(SAMPLE_BYTES)).isascii() and sample and b"\0" not in sample:
            pass
        if len(sample) == SAMPLE_BYTES and b"\0" not in sample:
            # Up to the end of a character.
            sample += re.split(rb"[^\x80-\xbf]", stream.read(3))[0]
    guess = charset_normalizer.from_bytes(sample, cp_isolation=_candidates(sample), threshold=10.0).best()
    if guess is None:
        raise not_text(file)
    return guess.encoding


def _candidates(sample: bytes) -> list[str]:
    """Offered more than these, the guesser misreads short French and German files."""
    if sample.count(0) > len(sample) / 10 or sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
    # Valid as UTF-8, or with its typical accents: read in any other way, those would be garbled silently.
    if sample.decode(errors="ignore").encode() == sample or re.search(rb"\xc3[\xa0-\xbc]|\xe2\x80", sample):
        return ["utf_8"]
    return [max(_WESTERN, key=lambda name: sum(map(sample.decode(name, "ignore").count, _USUAL_SIGNS)))]


def not_text(file: InputFile) -> SourceError:
    return SourceError(f"{file.name} is not a table, or mixes text encodings. Save it as “CSV UTF-8” or XLSX.")
