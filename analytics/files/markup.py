"""XML as libraries write it: any namespace or letter case, and never a look outside the file."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from lxml import etree

from analytics.errors import SourceError
from analytics.files.archives import InputFile

Element: TypeAlias = etree._Element
_CLOSED = {"resolve_entities": False, "no_network": True, "load_dtd": False}


def parse(file: InputFile) -> Element:
    parser = etree.XMLParser(remove_comments=True, remove_pis=True, collect_ids=False, **_CLOSED)
    try:
        with file.open() as stream:
            return etree.fromstring(stream.read().lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise SourceError(f"{file.name} is not well-formed XML: {error.msg}.") from error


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
