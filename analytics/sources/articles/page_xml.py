"""PAGE XML, as Transkribus and eScriptorium write it. Its text may stand three times: in words, lines and regions."""

from collections.abc import Iterator

from analytics.files.archives import InputFile
from analytics.files.markup import Element, children, events, name_of
from analytics.sources.articles.page import Page, is_advertisement


def read_page_xml(file: InputFile, page: Page) -> None:
    starts = []
    for event, element in events(file, whole=lambda part: name_of(part) in ("textline", "textequiv", "readingorder")):
        name = name_of(element)
        if event == "start":
            if name.endswith("region") or name == "tablecell":
                starts.append(len(page.words))
        elif name == "readingorder":
            page.order += _order(element)
        elif name == "textline":
            page.add_lines(_text(element) or " ".join(map(_text, children(element, "word"))))
        elif name == "textequiv" and name_of(element.getparent()) == "textregion":
            for reading in children(element, "unicode"):
                if starts[-1] == len(page.words):
                    page.add_lines(reading.text or "")
        elif name.endswith("region") or name == "tablecell":
            span = page.spans[element.get("id", "")] = range(starts.pop(), len(page.words))
            if span:
                page.end_block(span, element.get("primaryLanguage"))
                if is_advertisement(f"{name} {element.get('type', '')} {element.get('custom', '')}"):
                    page.advertisements.append(span)


def _text(element: Element) -> str:
    """Of several readings, the first is the best."""
    readings = sorted(children(element, "textequiv"), key=_index)
    return "".join(part.text or "" for reading in readings[:1] for part in children(reading, "unicode")).strip()


def _order(group: Element) -> Iterator[str]:
    for member in sorted(group, key=_index):
        yield from _order(member) if len(member) else [member.get("regionRef", "?")]


def _index(element: Element) -> int:
    index = element.get("index", "")
    return int(index) if index.isdecimal() else 0
