"""Where a dispatch's own words begin. Its headline, byline and dateline are each newspaper's."""


def body_start(text: str, head: str) -> int:
    """`head` is those three on one line, so the text has at least as many characters before their last word."""
    if not (words := head.split()):
        return 0
    found = text.find(words[-1], max(len(" ".join(words[:-1])) - 2, 0))
    return min(len(head), len(text)) if found < 0 else found + len(words[-1])
