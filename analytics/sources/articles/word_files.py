"""A Word document as one article."""

import zipfile

from lxml import etree

from analytics.errors import SourceError
from analytics.files.markup import LARGEST_TREE, name_of
from analytics.sources.articles.article import Contents
from analytics.sources.articles.file_names import NamedFile
from analytics.sources.articles.headings import read_heading
from analytics.sources.choices import Choices

# The library holds a document's pictures in memory.
LARGEST_DOCUMENT = 150_000_000


class WordFile(NamedFile):
    suffixes = (".docx",)

    def read(self, choices: Choices) -> Contents:
        text = self._text()
        heading = read_heading(text)
        yield self.article(text[heading.end :], choices, heading=heading) if text else self.without_text()

    def _text(self) -> str:
        # Imported here, so that only Word files pay for loading it.
        import docx
        from docx.oxml.ns import qn

        name = self.file.name
        try:
            with self.file.seekable() as content:
                parts = zipfile.ZipFile(content).infolist()
                markup = sum(part.file_size for part in parts if part.filename.endswith(".xml"))
                if markup > LARGEST_TREE or sum(part.file_size for part in parts) > LARGEST_DOCUMENT:
                    raise SourceError(
                        f"{name} unpacks to more than the limit of {LARGEST_TREE // 10**6} MB, or "
                        f"{LARGEST_DOCUMENT // 10**6} MB with its pictures. Save it as plain text, or split it up."
                    )
                body = docx.Document(content).element.body
        except (zipfile.BadZipFile, KeyError, ValueError, etree.XMLSyntaxError) as error:
            raise SourceError(f"{name} is damaged or locked. Open it in Word, and save it again as .docx.") from error
        # Text boxes are stored a second time for old versions of Word, and moved text also where it was.
        for twice in [part for part in body.iter() if name_of(part) in ("fallback", "movefrom", "del")]:
            twice.getparent().remove(twice)
        # Runs, and not the library's paragraphs, which leave out tables, text boxes and tracked insertions.
        parts_of_text = ("\n" if part.tag == qn("w:p") else part.text for part in body.iter(qn("w:p"), qn("w:r")))
        return "".join(parts_of_text).strip()
