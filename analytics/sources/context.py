"""The words that are kept on either side of a credit."""

import re

CONTEXT = 120


def context_of(text: str, start: int, end: int) -> str:
    """A window in which the first occurrence of a credit's surface, as a word if it is one, is the credit itself."""
    left, right = max(start - CONTEXT, 0), end + CONTEXT
    surface, earlier = text[start:end], text.rfind(text[start:end], left, end - 1)
    while earlier >= 0 and _is_word(text, start, end) and not _is_word(text, earlier, earlier + len(surface)):
        earlier = text.rfind(surface, left, earlier + len(surface) - 1)
    if earlier >= 0:
        left = min(earlier + end - start, start)
    elif left:
        left = text.find(" ", left, start) + 1 or left
    if right < len(text):
        right = max(text.rfind(" ", end, right), end)
    return text[left:right].strip()


def _is_word(text: str, start: int, end: int) -> bool:
    return not re.search(r"\w", text[max(start - 1, 0) : start] + text[end : end + 1])
