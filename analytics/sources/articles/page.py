"""The words of a recognised page, whatever its format, with hyphenation rejoined."""

import re
import sys
from collections import Counter
from collections.abc import Container, Iterable
from itertools import compress
from typing import NamedTuple

from analytics.errors import SourceError
from analytics.sources.articles.words import HYPHENS

MOST_WORDS = 3_000_000
_ADVERTISEMENT = re.compile(r"^ads?$|advert|anzeige|annonce|inserat|publicit|r[eé][ck]lame", re.IGNORECASE)


def is_advertisement(kind: str) -> bool:
    return bool(_ADVERTISEMENT.search(kind))


class _Split(NamedTuple):
    """The first half of a word at the end of a line."""

    place: int
    half: str
    whole: str
    certain: bool

    def goes_on_with(self, word: str) -> bool:
        if self.whole:
            return self.whole.endswith(word)
        return self.certain or word[:1].islower()


class Page:
    """A reader adds the words. Each can then be taken once, so overlapping areas never count a word twice."""

    def __init__(self, name: str, cited: Container[str] = ()) -> None:
        """Of the ids of single words, only those are kept that are `cited` by an article."""
        self.name, self.cited = name, cited
        # Each word carries the space or line break that follows it; the second half of a split word is empty.
        self.words: list[str] = []
        self.spans: dict[str, range] = {}
        # The ids of blocks, where the file says in which order they are read.
        self.order: list[str] = []
        self.advertisements: list[range] = []
        # One for each printed page, since a file may hold a whole issue.
        self.leaves: list[range] = []
        self._languages: Counter[str] = Counter()
        self._split: _Split | None = None
        self._free = bytearray()

    @property
    def language(self) -> str | None:
        return max(self._languages, key=self._languages.__getitem__, default=None)

    def area(self, begin: str | None, end: str | None) -> list[range]:
        """The words from one element to another; all of them without a beginning, none for an unknown one."""
        if begin is None:
            return self.in_order(range(len(self.words)))
        if begin not in self.spans:
            return []
        return [range(self.spans[begin].start, self.spans.get(end or begin, self.spans[begin]).stop)]

    def in_order(self, area: range) -> list[range]:
        return [*(span for span in map(self.spans.get, self.order) if span and span.start in area), area]

    def take(self, areas: Iterable[range]) -> str:
        """The text of these areas, less whatever was taken before."""
        self._free += b"\1" * (len(self.words) - len(self._free))
        parts = []
        for area in areas:
            parts.append("".join(compress(self.words[area.start : area.stop], self._free[area.start : area.stop])))
            self._free[area.start : area.stop] = bytes(len(area))
        return "".join(parts)

    def add_word(self, content: str, part: str = "", whole: str = "") -> None:
        """`part` and `whole` are what ALTO says of a split word."""
        split, self._split = self._split, None
        if split and (part == "hyppart2" or split.goes_on_with(content)):
            self.words[split.place] = _joined(split.half, content, split.whole or whole) + " "
            content = ""
        elif part == "hyppart1":
            self._split = _Split(len(self.words), content, whole, certain=True)
            content = whole or content
        elif part == "hyppart2" and whole:
            # The first half, on another page or in another column, stands for the whole word.
            content = ""
        # Words recur, so sharing them keeps a whole volume small.
        self.words.append(content and sys.intern(content + " "))

    def add_hyphen(self) -> None:
        if self.words and not self._split:
            self._split = _Split(self._last(), self.words[self._last()].rstrip(), "", certain=True)

    def add_lines(self, text: str) -> None:
        for words in filter(None, map(str.split, text.splitlines())):
            for word in words:
                self.add_word(word)
            self.end_line()

    def end_line(self) -> None:
        if len(self.words) > MOST_WORDS:
            raise SourceError(f"{self.name} is past the limit of {MOST_WORDS:,} words. Split it into issues or pages.")
        last = self._last()
        word = self.words[last].rstrip()
        if not self._split and len(word) > 1 and word[-1] in HYPHENS and word[-2].isalpha():
            self._split = _Split(last, word, "", certain=word[-1] != "-")

    def end_block(self, span: range, language: str | None) -> None:
        last = self._last()
        word = self.words[last].rstrip()
        self.words[last] = word and word + "\n"
        # The next block may belong to another article, so only a marked second half joins across blocks.
        if self._split and not self._split.whole:
            self._split = None
        if language:
            self._languages[language] += len(span)

    def _last(self) -> int:
        place = len(self.words) - 1
        while place and not self.words[place]:
            place -= 1
        return place


def _joined(first: str, second: str, whole: str) -> str:
    """A split word. Its given whole form wins, unless that only drops punctuation or keeps the line's hyphen."""
    joined = first.rstrip(HYPHENS) + second
    return joined if whole in joined or (whole == first + second and second[:1].islower()) else whole
