"""Which words were read rightly, judged without a dictionary: a misreading seldom comes out the same way twice."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

OPENING = 500
_WORD = re.compile(r"[^\W\d_]+")
_HYPHENATION = re.compile(r"[-¬\xad]\s*\n\s*(?=[a-zß-ÿ])")
# Letters or a number between ordinary marks. Its capitals are checked apart.
_WELL_FORMED = re.compile(
    r"[\"'“‘„«(¿¡]?(?:[^\W\d_]+(?:[-'’.][^\W\d_]+)*|[$£€]?\d[\d,.:-]*[^\W\d_]{0,4}%?|[&%«»:;!?—–-])[.,;:!?\"'”“’»)]{0,2}"
)
_ONLY_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]{4,}")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def count_words(texts: Iterable[str]) -> Counter[str]:
    """How many of the texts use each word in their opening."""
    uses: Counter[str] = Counter()
    for text in texts:
        uses.update(set(words_of(text[:OPENING])))
    return uses


@lru_cache(maxsize=50_000)
def is_well_formed(printed: str) -> bool:
    """Whether something between spaces has the shape of a word or a number, as "McLean's" has and "Ia>NDoN" has not."""
    if not printed.isalpha() and not _WELL_FORMED.fullmatch(printed):
        return False
    return all(
        (word[1:].islower() or word.isupper() or word.lower() == word or word.startswith(("Mc", "Mac")))
        and not _ONLY_CONSONANTS.fullmatch(word.lower())
        for word in _WORD.findall(printed)
    )


def rejoined(text: str, uses: Mapping[str, int]) -> list[str]:
    """What stands between spaces, with broken words made whole, as in "Con vention". OCR often loses the hyphen."""
    pieces: list[str] = []
    for piece in _HYPHENATION.sub("", text).split():
        if pieces and not piece.istitle() and _is_one_word(pieces[-1].rstrip("-\xad¬"), piece.rstrip(".,;:"), uses):
            pieces[-1] = pieces[-1].rstrip("-\xad¬") + piece
        else:
            pieces.append(piece)
    return pieces


def _is_one_word(start: str, end: str, uses: Mapping[str, int]) -> bool:
    whole = uses.get((start + end).lower(), 0)
    if whole < 2 or len(start) < 2 or not (end.islower() or (start + end).isupper()):
        return False
    return 2 * whole > min(uses.get(start.lower(), 0), uses.get(end.lower(), 0))
