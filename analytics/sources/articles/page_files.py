"""Files of recognised pages: ALTO, PAGE XML and hOCR."""

from collections.abc import Container, Iterator

from analytics.files.archives import InputFile
from analytics.files.markup import root_name
from analytics.names import first_language
from analytics.sources.articles.alto import read_alto
from analytics.sources.articles.article import Contents, Kind
from analytics.sources.articles.file_names import NamedFile
from analytics.sources.articles.hocr import is_hocr, read_hocr
from analytics.sources.articles.page import Page
from analytics.sources.articles.page_xml import read_page_xml
from analytics.sources.articles.words import rejoined
from analytics.sources.choices import Choices

# Enough to hold the root element, below any comments.
XML_START = 16_384


def read_page(file: InputFile, cited: Container[str] = ()) -> Page:
    page = Page(file.name, cited)
    {"alto": read_alto, "pcgts": read_page_xml}.get(root_name(file.head(XML_START)), read_hocr)(file, page)
    return page


def rest_of(page: Page) -> Iterator[tuple[Kind, str]]:
    """What no article has taken. It counts as one article if it is most of its page."""
    for leaf in page.leaves if len(page.leaves) > 1 else [range(len(page.words))]:
        if advertisements := page.take(span for span in page.advertisements if span.start in leaf).strip():
            yield Kind.ADVERTISEMENT, advertisements
        if text := page.take(page.in_order(leaf)).strip():
            most = 2 * len(text) > sum(map(len, page.words[leaf.start : leaf.stop])) - len(advertisements)
            yield Kind.ARTICLE if most else Kind.REMAINDER, rejoined(text)


class LonePage(NamedFile):
    """A page that no METS or DIDL file names."""

    def read(self, choices: Choices) -> Contents:
        page = read_page(self.file)
        if not any(page.words):
            yield self.without_text()
        language = first_language(page.language or "")
        for number, (kind, text) in enumerate(rest_of(page), 1):
            article = self.article(text, choices, f", part {number}" if len(page.leaves) > 1 else "")
            yield article._replace(language=language or article.language, kind=kind)


class AltoPage(LonePage):
    xml_roots = ("alto",)


class XmlPage(LonePage):
    xml_roots = ("pcgts",)


class HocrPage(LonePage):
    @classmethod
    def recognises(cls, root: str, start: bytes) -> bool:
        return is_hocr(start)
