"""ALTO, in which most libraries keep their pages."""

from analytics.files.archives import InputFile
from analytics.files.markup import Element, attributes, events, plain_name
from analytics.sources.articles.page import Page, is_advertisement

_WORDS = {"textline", "string", "sp", "hyp"}


def read_alto(file: InputFile, page: Page) -> None:
    words, starts = page.words, []
    advertising_tags = set()
    for event, element in events(file, whole=lambda part: plain_name(part.tag) in _WORDS):
        name = plain_name(element.tag)
        if event == "start":
            starts.append(len(words))
        elif name in _WORDS:
            first = len(words)
            _add_words(element, page)
            if name == "textline":
                _name_span(element, range(first, len(words)), page)
                if len(words) > first:
                    page.end_line()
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
            _name_span(element, span, page)
            if span:
                described = attributes(element)
                if name == "textblock":
                    page.end_block(span, described.get("lang") or described.get("language"))
                elif name == "page":
                    page.leaves.append(span)
                tags = described.get("tagrefs", "").split()
                if is_advertisement(described.get("type", "")) or advertising_tags.intersection(tags):
                    page.advertisements.append(span)


def _name_span(element: Element, span: range, page: Page) -> None:
    code = element.get("ID") or element.get("id")
    if code and (code in page.cited or page.order):
        page.spans[code] = span


def _add_words(line: Element, page: Page) -> None:
    cited = page.cited
    for part in line.iter():
        name = plain_name(part.tag)
        if name == "string":
            if (content := part.get("CONTENT")) is None:
                part = {name.upper(): value for name, value in attributes(part).items()}
                content = part.get("CONTENT", "")
            if half := part.get("SUBS_TYPE"):
                page.add_word(content, half.lower(), part.get("SUBS_CONTENT", ""))
            else:
                page.add_word(content)
            if cited and (code := part.get("ID")) in cited:
                page.spans[code] = range(len(page.words) - 1, len(page.words))
        elif name == "hyp":
            page.add_hyphen()
