"""What one printing has and another lacks, leaving aside what is only the OCR's."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby, islice, pairwise

from rapidfuzz.fuzz import ratio

from analytics.names import fold

Span = tuple[int, int]
# Comparing takes time with the square of the length.
MOST_WORDS = 4000
_FEWEST_WORDS_IN_COMMON = 2
# Two stretches between common words are the same if they are this alike, or have no more letters than this.
_ALIKE, _STRAY_LETTERS = 65, 3
# So many words in a row have only moved, as OCR moves them; fewer letters than this among them are misread.
_PHRASE, _BETWEEN_MOVED = 4, 14


def differences(one: str, other: str) -> tuple[list[Span], list[Span]]:
    """The spans that only the first text has, and those that only the second has."""
    words = [list(islice(re.finditer(r"\w+", text), MOST_WORDS)) for text in (one, other)]
    folded = [[fold(word[0]) for word in some] for some in words]
    blocks = SequenceMatcher(None, folded[0], folded[1], autojunk=False).get_matching_blocks()
    common = [(0, 0, 0), *(block for block in blocks[:-1] if block.size >= _FEWEST_WORDS_IN_COMMON), blocks[-1]]
    phrases = [set(_phrases(some)) for some in folded]
    found: tuple[list[Span], list[Span]] = [], []
    for before, after in pairwise(common):
        gaps = [slice(before[side] + before[2], after[side]) for side in (0, 1)]
        letters = ["".join(folded[side][gaps[side]]) for side in (0, 1)]
        if ratio(*letters) < _ALIKE:
            for side in 0, 1:
                for first, last in _unmoved(folded[side], gaps[side], phrases[1 - side]):
                    found[side].append((words[side][first].start(), words[side][last].end()))
    return found


def _phrases(words: list[str]) -> list[tuple[str, ...]]:
    return list(zip(*(words[shift:] for shift in range(_PHRASE)), strict=False))


def _unmoved(words: list[str], gap: slice, elsewhere: set[tuple[str, ...]]) -> Iterator[Span]:
    """The first and last word of each part of a gap that the other text does not have in another place."""
    moved = {
        at + n
        for at, phrase in enumerate(_phrases(words[gap]), gap.start)
        if phrase in elsewhere
        for n in range(_PHRASE)
    }
    for is_moved, run in groupby(range(gap.start, gap.stop), moved.__contains__):
        places = list(run)
        if not is_moved and sum(len(words[at]) for at in places) > (_BETWEEN_MOVED if moved else _STRAY_LETTERS):
            yield places[0], places[-1]
