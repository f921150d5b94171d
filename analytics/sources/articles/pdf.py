"""A PDF with a text layer, each page as one article."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.sources.articles.article import Contents, Problem
from analytics.sources.articles.file_names import RECOGNISE_IT, NamedFile
from analytics.sources.articles.headings import read_cover
from analytics.sources.articles.words import count_words, rejoined
from analytics.sources.choices import Choices

MOST_PAGES, LARGEST_PDF_TEXT = 5_000, 50_000_000
# PDFium keeps what it has read of a document until that is closed.
_PAGES_AT_ONCE = 20
# PDFium serves one thread at a time, and the dashboard has one for each visitor.
_PDFIUM = threading.Lock()
# What libraries print on every page of a scan, whether or not it has a text layer.
_STAMP = re.compile(
    r"^(Source gallica\.bnf\.fr|National Library of Australia|Digiti[sz]ed by|Reproduced with permission|https?://).*\n?",
    re.MULTILINE,
)


class PdfFile(NamedFile):
    suffixes = (".pdf",)
    magic = b"%PDF-"

    def read(self, choices: Choices) -> Contents:
        name, blank, read = self.file.name, [], 0
        pages = _pages(self.file) or [""]
        heading, covers = read_cover(pages)
        pages[0] = pages[0][heading.end :]
        for number, page in enumerate(pages[covers:], covers + 1):
            text = _STAMP.sub("", page).strip()
            if count_words(text):
                read += 1
                yield self.article(text, choices, f", page {number}", heading)
            else:
                blank.append(number)
        if not read:
            yield Problem(f"{name} is a scan without text. {RECOGNISE_IT}")
        elif blank:
            more = f" and {len(blank) - 1:,} more" if len(blank) > 1 else ""
            yield Problem(f"{name} has no text on page {blank[0]}{more}. If there is print there: {RECOGNISE_IT}")


def _pages(file: InputFile) -> list[str]:
    # Imported here, so that only PDFs pay for loading it.
    import pypdfium2 as pdfium

    def texts() -> Iterator[str]:
        done, count = 0, 1
        while done < count:
            with closing(pdfium.PdfDocument(content)) as document:
                if (count := len(document)) > MOST_PAGES:
                    raise SourceError(f"{file.name} is past the limit of {MOST_PAGES:,} pages. Split it up.")
                for number in range(done, min(done + _PAGES_AT_ONCE, count)):
                    with closing(document[number]) as page, closing(page.get_textpage()) as layer:
                        yield layer.get_text_range()
            done += _PAGES_AT_ONCE

    pages, size = [], 0
    try:
        with _PDFIUM, file.seekable() as content, closing(texts()) as unread:  # type: ignore[type-var]
            for text in unread:
                if (size := size + len(text)) > LARGEST_PDF_TEXT:
                    limit = LARGEST_PDF_TEXT // 10**6
                    raise SourceError(f"{file.name} is past the limit of {limit} MB of text. Split it up.")
                # PDFium marks a hyphen at the end of a line, which may also be that of “Paris-Soir”.
                pages.append(rejoined(re.sub("[\ufffe\x02]", "-\n", text.replace("\r\n", "\n"))))
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise SourceError(f"{file.name} is locked with a password. Save a copy without one.") from error
        raise SourceError(f"{file.name} cannot be read as a PDF: it is damaged. Download it again.") from error
    return pages
