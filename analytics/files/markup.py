"""XML as libraries write it: any namespace or letter case, and never a look outside the file."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import TypeAlias

from lxml import etree

from analytics.errors import SourceError
from analytics.files.archives import InputFile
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


def events(
    file: InputFile, whole: Callable[[Element], bool] = lambda element: False, html: bool = False
) -> Iterator[tuple[str, Element]]:
    """The “start” and “end” of each element. Only one that is wanted `whole` still has its children at its end."""
    if html:
        parser = etree.HTMLPullParser(("start", "end"), encoding=encoding_of(file).removesuffix("-sig"), **_PLAIN)
    else:
        parser = etree.XMLPullParser(("start", "end"), collect_ids=False, **_PLAIN, **_CLOSED)
    root, held = None, 0
    try:
        with file.open() as stream:
            for number, block in enumerate(iter(partial(stream.read, _BLOCK), b"")):
                if number == LARGEST_TREE // _BLOCK // 4:
                    _check_size(file)
                parser.feed(block if number else block.lstrip())
                batch = list(parser.read_events())
                yield from batch
                root = batch[0][1] if root is None and batch else root
                batch.clear()
                held = 0 if _prune(root, whole) else held + len(block)
                if held > LARGEST_TREE:
                    raise _too_large(file, LARGEST_TREE)
        parser.close()
        yield from parser.read_events()
    except etree.XMLSyntaxError as error:
        raise _malformed(file, error.msg) from error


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
    parser = etree.XMLPullParser(events=("start",), recover=True, **_CLOSED)
    start = start.lstrip()
    with suppress(etree.XMLSyntaxError):
        for place in range(0, len(start), 1024):
            parser.feed(start[place : place + 1024])
            for _, element in parser.read_events():
                return name_of(element)
    return ""


@lru_cache(maxsize=1024)
def plain_name(tag: object) -> str:
    return str(tag).rpartition("}")[2].rpartition(":")[2].lower()


def name_of(element: Element) -> str:
    return plain_name(element.tag)


def attributes(element: Element) -> dict[str, str]:
    return {plain_name(name): value.strip() for name, value in element.items()}


def children(element: Element, name: str) -> list[Element]:
    return [child for child in element if name_of(child) == name]


def descendants(element: Element, *names: str) -> Iterator[Element]:
    return (found for found in element.iter() if name_of(found) in names)


def texts(element: Element, *path: str) -> list[str]:
    """The texts at the end of a path of child names."""
    level = [element]
    for name in path:
        level = [child for parent in level for child in children(parent, name)]
    return [text for found in level if (text := " ".join((found.text or "").split()))]
