"""XML as libraries write it: any namespace or letter case, and never a look outside the file."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import TypeAlias

from lxml import etree

from analytics.errors import SourceError
from analytics.files.archives import InputFile, Stream
from analytics.files.text import encoding_of

Element: TypeAlias = etree._Element
_CLOSED = {"resolve_entities": False, "no_network": True, "load_dtd": False}
_PLAIN = {"remove_comments": True, "remove_pis": True}
# A tree takes up to twenty times the size of its file; a stream takes only time.
LARGEST_TREE, LARGEST_STREAM = 15_000_000, 120_000_000
_BLOCK = 1 << 16


def parse(file: InputFile) -> Element:
    content = file.head(LARGEST_TREE + 1)
    if len(content) > LARGEST_TREE:
        raise _too_large(file, LARGEST_TREE)
    parser = etree.XMLParser(collect_ids=False, recover=True, **_PLAIN, **_CLOSED)
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise _malformed(file, error.msg) from error
    # Delpher's files use prefixes that they never declare, which loses nothing.
    for fault in parser.error_log.filter_from_errors():
        if fault.domain != etree.ErrorDomains.NAMESPACE:
            raise _malformed(file, f"{fault.message}, line {fault.line}")
    return root


def events(file: InputFile, whole: Callable[[Element], bool], html: bool = False) -> Iterator[tuple[str, Element]]:
    """The “start” and “end” of each element. One that is wanted `whole` comes once, at its end, with its children."""
    try:
        with file.open() as stream:
            tree = _GrowingTree(file, stream, whole, html)
            yield from tree.events_from(tree.root)
    except etree.XMLSyntaxError as error:
        raise _malformed(file, error.msg) from error


class _GrowingTree:
    """Parsed only as far as it is walked. The parser's own events would cost more than the parsing, for every word."""

    def __init__(self, file: InputFile, stream: Stream, whole: Callable[[Element], bool], html: bool) -> None:
        self._file, self._whole = file, whole
        self._blocks = enumerate(iter(partial(stream.read, _BLOCK), b""))
        if html:
            encoding = encoding_of(file).removesuffix("-sig")
            self._parser = etree.HTMLPullParser(("start",), tag="html", encoding=encoding, **_PLAIN)
        else:
            tag = _root_tag(file.head(_BLOCK))
            self._parser = etree.XMLPullParser(("start",), tag=tag, collect_ids=False, **_PLAIN, **_CLOSED)
        self.root: Element | None = None
        self._ended, self._held = False, 0
        while self.root is None and not self._ended:
            self._grow()

    def events_from(self, element: Element | None) -> Iterator[tuple[str, Element]]:
        """Of an element and its later siblings."""
        while element is not None:
            whole = self._whole(element)
            while self._may_grow(element) and (whole or not len(element)):
                self._grow()
            if not whole:
                yield "start", element
                yield from self.events_from(element[0] if len(element) else None)
            yield "end", element
            element = element.getnext()

    def _may_grow(self, element: Element | None) -> bool:
        while element is not None and element.getnext() is None:
            element = element.getparent()
        return element is None and not self._ended

    def _grow(self) -> None:
        number, block = next(self._blocks, (0, b""))
        self._held = 0 if _prune(self.root, self._whole) else self._held + len(block)
        if self._held > LARGEST_TREE:
            raise _too_large(self._file, LARGEST_TREE)
        if number == LARGEST_TREE // _BLOCK // 4:
            _check_size(self._file)
        if block:
            self._parser.feed(block if number else block.lstrip())
        else:
            self._parser.close()
            self._ended = True
        for _, element in self._parser.read_events():
            self.root = element if self.root is None else self.root


def _prune(element: Element | None, whole: Callable[[Element], bool]) -> bool:
    """Forget the elements that have ended, and say whether there were any."""
    pruned = False
    while element is not None and len(element) and not whole(element):
        pruned |= len(element) > 1
        del element[:-1]
        element = element[0]
    return pruned


def _check_size(file: InputFile) -> None:
    """Unpacking is far quicker than parsing, so a file that is too large is refused at once."""
    with file.open() as stream:
        while stream.read(1 << 20):
            if stream.tell() > LARGEST_STREAM:
                raise _too_large(file, LARGEST_STREAM)


def _too_large(file: InputFile, limit: int) -> SourceError:
    return SourceError(f"{file.name} is past the limit of {limit // 10**6} MB of XML. Split it into issues or pages.")


def _malformed(file: InputFile, fault: str) -> SourceError:
    return SourceError(f"{file.name} is not well-formed XML: {fault}.")


def root_name(start: bytes) -> str:
    """The name of the first element in the start of a file, or nothing if it is not XML."""
    return plain_name(_root_tag(start) or "")


def _root_tag(start: bytes) -> str | None:
    parser = etree.XMLPullParser(events=("start",), recover=True, **_CLOSED)
    start = start.lstrip()
    with suppress(etree.XMLSyntaxError):
        for place in range(0, len(start), 1024):
            parser.feed(start[place : place + 1024])
            for _, element in parser.read_events():
                return str(element.tag)
    return None


@lru_cache(maxsize=1024)
def plain_name(tag: object) -> str:
    return str(tag).rpartition("}")[2].rpartition(":")[2].lower()


def name_of(element: Element) -> str:
    return plain_name(element.tag)


def attributes(element: Element) -> dict[str, str]:
    return {plain_name(name): value.strip() for name, value in element.items()}


def children(element: Element, name: str) -> list[Element]:
    return [child for child in element if plain_name(child.tag) == name]


def descendants(element: Element, *names: str) -> Iterator[Element]:
    return (found for found in element.iter() if plain_name(found.tag) in names)


def texts(element: Element, *path: str) -> list[str]:
    """The texts at the end of a path of child names."""
    level = [element]
    for name in path:
        level = [child for parent in level for child in children(parent, name)]
    return [text for found in level if (text := " ".join((found.text or "").split()))]
