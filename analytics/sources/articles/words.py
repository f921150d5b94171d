"""What counts as a word, and as running text."""

import re

import numpy as np

from analytics.errors import SourceError

# A whole issue of a large daily is about 2 MB.
LARGEST_TEXT = 10_000_000
HYPHENS = "-¬⸗\u00ad\u2010"

_STRETCH = 1 << 18
# Each UTF-16 unit as a letter or digit (a), a space, or anything else (a full stop).
_CLASSES = np.frombuffer(
    bytearray(97 if c.isalnum() else 32 if c.isspace() else 46 for c in map(chr, range(1 << 16))), "B"
)
# Past the first plane, all but the pictographs are taken for letters.
_CLASSES[0xD800:0xD83C] = _CLASSES[0xD840:0xD8C0] = 97
_BROKEN = re.compile(rf"[{HYPHENS}](?<=[^\W\d_].)\n(?=[a-zß-öø-ÿſ])")
_REFERENCE = re.compile(
    r"(https?://|www\.)\S+|(\w+:)?(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{8,128}"
    r"|\S*\w\.(txt|xml|pdf|docx?|html?|hocr|json|csv|tiff?|jpe?g|jp2|png)",
    re.IGNORECASE,
)
_FIVE_WORDS, _FILE_NAME = re.compile(r"( [^\W\d]+){5} "), re.compile(r"\.[a-z]{2}")
_PATH = re.compile(r"[^\n!?;]*\w\.(txt|xml|pdf|docx?|html?|hocr|tiff?|jpe?g|jp2|png)(\.gz)?", re.IGNORECASE)


def count_words(text: str) -> int:
    """Runs of characters between spaces that hold a letter or a digit. Some suppliers set every comma apart."""
    count, last = 0, b" "
    for start in range(0, len(text), _STRETCH):
        units = np.frombuffer(text[start : start + _STRETCH].encode("utf-16-le", "surrogatepass"), "<u2")
        classes = last + _CLASSES.take(units).tobytes().translate(None, b".")
        count, last = count + classes.count(b" a"), classes[-1:]
    return count


def rejoined(text: str) -> str:
    """With words that a hyphen splits at the end of a line made whole, where a small letter follows."""
    return _BROKEN.sub("", text)


def is_reference(cell: str) -> bool:
    """Whether a cell holds only a path, a web address or a checksum."""
    cell = cell.strip() if len(cell) < 300 else ""
    return bool(_REFERENCE.fullmatch(cell) or (cell.count(" ") < 8 and _PATH.fullmatch(cell)))


def is_listing(start: str) -> bool:
    """Whether the start of a text is file names, checksums or bare figures, as libraries ship beside their pages."""
    if _FIVE_WORDS.search(start, 0, 200) and not _FILE_NAME.search(start, 0, 200):
        return False
    tokens = re.findall(r"[^\s,;=|()]+", start[:400])
    words = [token for token in tokens if not token.replace(".", "").lstrip("-").isdigit()]
    if not words:
        return len(tokens) > 3
    references = sum(1 for word in words if not word.isalpha() and _REFERENCE.fullmatch(word))
    return references > 1 and 2 * references >= len(words)


def too_long(name: str) -> SourceError:
    limit = LARGEST_TEXT // 10**6
    return SourceError(
        f"{name} is past the limit of {limit} MB of text for one article. Split it into issues or pages."
    )
