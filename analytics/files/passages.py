"""The words on either side of a credit or a hit."""

import re

CONTEXT = 120


def window(text: str, start: int, end: int, around: int = CONTEXT) -> tuple[int, int]:
    """The ends of a passage around a span, between words."""
    first, last = max(start - around, 0), end + around
    first = first and (text.find(" ", first, start) + 1 or first)
    return first, len(text) if last >= len(text) else max(text.rfind(" ", end, last), end)


def context_of(text: str, start: int, end: int) -> str:
    """A window in which the first occurrence of a credit's surface, as a word if it is one, is the credit itself."""
    left, right = window(text, start, end)
    surface, earlier = text[start:end], text.rfind(text[start:end], left, end - 1)
    while earlier >= 0 and _is_word(text, start, end) and not _is_word(text, earlier, earlier + len(surface)):
        earlier = text.rfind(surface, left, earlier + len(surface) - 1)
    if earlier >= 0:
        left = min(earlier + end - start, start)
    return text[left:right].strip()


def _is_word(text: str, start: int, end: int) -> bool:
    return not re.search(r"\w", text[max(start - 1, 0) : start] + text[end : end + 1])


def run_on(text: str) -> str:
    """A line that ends in mid-sentence, and is no headline, runs on. Offsets stay as they are."""
    return re.sub(r"(?<=[a-zà-ÿ,;-])\n(?=\S)", " ", text)
