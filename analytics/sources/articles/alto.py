"""ALTO, in which most libraries keep their pages."""

from analytics.files.archives import InputFile
from analytics.files.markup import Element, attributes, events, plain_name
from analytics.sources.articles.page import Page, is_advertisement


def read_alto(file: InputFile, page: Page) -> None:
    words, starts = page.words, []
    advertising_tags = set()
    for event, element in events(file):
        name = plain_name(element.tag)
        if name == "sp":
            continue
        if name == "string":
            if event == "start":
                _add(element, page)
        elif event == "start":
            starts.append(len(words))
        elif name == "hyp":
            starts.pop()
            page.add_hyphen()
        elif name == "elementref":
            starts.pop()
            page.order += attributes(element).get("ref", "").split()
        elif name.endswith("tag"):
            starts.pop()
            tag = attributes(element)
            if is_advertisement(tag.get("label", "")) or is_advertisement(tag.get("type", "")):
                advertising_tags.add(tag.get("id"))
        else:
            span = range(starts.pop(), len(words))
            code = element.get("ID") or element.get("id")
            if code and (code in page.cited or (page.order and name != "glyph")):
                page.spans[code] = span
            if span and name == "textline":
                page.end_line()
            elif span:
                described = attributes(element)
                if name == "textblock":
                    page.end_block(span, described.get("lang") or described.get("language"))
                elif name == "page":
                    page.leaves.append(span)
                tags = described.get("tagrefs", "").split()
                if is_advertisement(described.get("type", "")) or advertising_tags.intersection(tags):
                    page.advertisements.append(span)


def _add(element: Element, page: Page) -> None:
    string = element
    if element.get("CONTENT") is None:
        string = {name.upper(): value for name, value in attributes(element).items()}
    if part := string.get("SUBS_TYPE"):
        page.add_word(string.get("CONTENT", ""), part.lower(), string.get("SUBS_CONTENT", ""))
    else:
        page.add_word(string.get("CONTENT", ""))
    if page.cited and (code := string.get("ID")) in page.cited:
        page.spans[code] = range(len(page.words) - 1, len(page.words))
