"""The words of an ALTO page, with hyphenation rejoined."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from analytics.files.archives import InputFile
from analytics.files.markup import Element, attributes, name_of, parse, plain_name

_HYPHENS = "-¬⸗\u00ad\u2010"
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
    """Words in reading order. Each can be taken once, so overlapping areas never count a word twice."""

    def __init__(self, file: InputFile) -> None:
        root = parse(file)
        # Each word carries the space or line break that follows it; the second half of a split word is empty.
        self.words: list[str] = []
        self.spans: dict[str, range] = {}
        self.advertisements: list[range] = []
        self._languages: Counter[str] = Counter()
        self._advertising_tags = {
            tag.get("id")
            for tags in root
            if name_of(tags) == "tags"
            for tag in map(attributes, tags)
            if is_advertisement(tag.get("label", "")) or is_advertisement(tag.get("type", ""))
        }
        self._split: _Split | None = None
        for layout in (child for child in root if name_of(child) == "layout"):
            self._read(layout)
        self._taken = bytearray(len(self.words))

    @property
    def language(self) -> str | None:
        return max(self._languages, key=self._languages.__getitem__, default=None)

    def area(self, begin: str | None, end: str | None) -> range:
        """The words from one element to another; all of them without a beginning, none for an unknown one."""
        if begin is None:
            return range(len(self.words))
        first = self.spans.get(begin, range(0))
        return range(first.start, self.spans.get(end or begin, first).stop) if begin in self.spans else first

    def take(self, areas: Iterable[range]) -> str:
        """The text of these areas, less whatever was taken before."""
        words = []
        for area in areas:
            words += [self.words[place] for place in area if not self._taken[place]]
            self._taken[area.start : area.stop] = b"\1" * len(area)
        return "".join(words)

    def _read(self, parent: Element) -> None:
        words = self.words
        for element in parent:
            name, start = plain_name(element.tag), len(words)
            if name == "sp":
                continue
            if name == "string":
                self._add(element if element.get("CONTENT") is not None else _in_capitals(element))
            elif name == "hyp":
                if words and not self._split:
                    self._split = _Split(self._last(), words[self._last()].rstrip(), "", certain=True)
            else:
                self._read(element)
                if len(words) > start:
                    self._close(name, element, range(start, len(words)))
            if code := element.get("ID") or element.get("id"):
                self.spans[code] = range(start, len(words))

    def _add(self, string: Element | dict[str, str]) -> None:
        content, part = string.get("CONTENT", ""), string.get("SUBS_TYPE", "").lower()
        whole = string.get("SUBS_CONTENT", "") if part else ""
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
        self.words.append(content and content + " ")

    def _last(self) -> int:
        return next((place for place in range(len(self.words) - 1, 0, -1) if self.words[place]), 0)

    def _close(self, name: str, element: Element, span: range) -> None:
        last = self._last()
        word = self.words[last].rstrip()
        if name == "textline":
            if not self._split and len(word) > 1 and word[-1] in _HYPHENS and word[-2].isalpha():
                self._split = _Split(last, word, "", certain=word[-1] != "-")
            return
        described = attributes(element)
        if name == "textblock":
            self.words[last] = word and word + "\n"
            # The next block may belong to another article, so only a marked second half joins across blocks.
            if self._split and not self._split.whole:
                self._split = None
            if language := described.get("lang") or described.get("language"):
                self._languages[language] += len(span)
        tags = described.get("tagrefs", "").split()
        if is_advertisement(described.get("type", "")) or self._advertising_tags.intersection(tags):
            self.advertisements.append(span)


def _in_capitals(string: Element) -> dict[str, str]:
    return {name.upper(): value for name, value in attributes(string).items()}


def _joined(first: str, second: str, whole: str) -> str:
    """A split word. Its given whole form wins, unless that only drops punctuation or keeps the line's hyphen."""
    joined = first.rstrip(_HYPHENS) + second
    return joined if whole in joined or (whole == first + second and second[:1].islower()) else whole
