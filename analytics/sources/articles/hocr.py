"""hOCR: the HTML that Tesseract, OCRopus and the Internet Archive write."""

import re

from analytics.files.archives import InputFile
from analytics.files.markup import Element, events
from analytics.sources.articles.page import Page

_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"}
_BLOCKS = {"ocr_par", "ocr_carea", "ocrx_block", "ocr_page"}


def is_hocr(start: bytes) -> bool:
    return b"ocr" in start and bool(re.search(rb"""class\s*=\s*["']?ocrx?_(page|line|word|carea)""", start))


def read_hocr(file: InputFile, page: Page) -> None:
    starts = []
    for event, element in events(file, whole=lambda part: _kind(part) in (*_LINES, "ocrx_word"), html=True):
        kind = _kind(element)
        if kind in _LINES:
            words = [_text(word) for word in element.iter() if _kind(word) == "ocrx_word"]
            page.add_lines(" ".join(words or "".join(element.itertext()).split()))
        elif kind == "ocrx_word":
            page.add_lines(_text(element))
        elif kind in _BLOCKS and event == "start":
            starts.append(len(page.words))
        elif kind in _BLOCKS and (span := range(starts.pop(), len(page.words))):
            # Its `lang` is that of the OCR model, which is English unless someone chose another.
            page.end_block(span, None)
            if kind == "ocr_page":
                page.leaves.append(span)


def _kind(element: Element) -> str:
    return str(element.get("class", "")).partition(" ")[0]


def _text(word: Element) -> str:
    """A word may be set letter by letter, each on a line of its own."""
    return "".join(map(str.strip, word.itertext()))
