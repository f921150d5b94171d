"""What one printing has and another lacks, leaving aside what is only the OCR's."""

import re
from difflib import SequenceMatcher
from itertools import islice, pairwise

from rapidfuzz.fuzz import ratio

from analytics.names import fold

Span = tuple[int, int]
# Comparing takes time with the square of the length.
MOST_WORDS = 4000
_FEWEST_WORDS_IN_COMMON = 2
# Two stretches between common words are the same if they are this alike, or have no more letters than this.
_ALIKE, _STRAY_LETTERS = 65, 3


def differences(one: str, other: str) -> tuple[list[Span], list[Span]]:
    """The spans that only the first text has, and those that only the second has."""
    words = [list(islice(re.finditer(r"\w+", text), MOST_WORDS)) for text in (one, other)]
    folded = [[fold(word[0]) for word in some] for some in words]
    blocks = SequenceMatcher(None, folded[0], folded[1], autojunk=False).get_matching_blocks()
    common = [(0, 0, 0), *(block for block in blocks[:-1] if block.size >= _FEWEST_WORDS_IN_COMMON), blocks[-1]]
    found: tuple[list[Span], list[Span]] = [], []
    for before, after in pairwise(common):
        gaps = [slice(before[side] + before[2], after[side]) for side in (0, 1)]
        letters = ["".join(folded[side][gaps[side]]) for side in (0, 1)]
        if ratio(*letters) < _ALIKE:
            for side in 0, 1:
                if len(letters[side]) > _STRAY_LETTERS:
                    found[side].append((words[side][gaps[side]][0].start(), words[side][gaps[side]][-1].end()))
    return found
