"""The words that are kept on either side of a credit."""

CONTEXT = 120


def context_of(text: str, start: int, end: int) -> str:
    """A window around a credit in which the first occurrence of its surface is the credit itself."""
    left, right = max(start - CONTEXT, 0), end + CONTEXT
    earlier = text.rfind(text[start:end], left, end - 1)
    if earlier >= 0:
        left = min(earlier + end - start, start)
    elif left:
        left = text.find(" ", left, start) + 1 or left
    if right < len(text):
        right = max(text.rfind(" ", end, right), end)
    return text[left:right].strip()
