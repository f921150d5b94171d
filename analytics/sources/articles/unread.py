"""Formats that hold text but are not read. Each gets a sentence that says what to do."""

from analytics.files.markup import root_name
from analytics.sources.articles.article import Contents, Problem
from analytics.sources.articles.file_names import NamedFile, suffix_of
from analytics.sources.articles.page_files import XML_START
from analytics.sources.choices import Choices

_SAVE = "Open it, and save it as .docx, PDF or plain text."
_ASK = "Ask its supplier for ALTO, plain text or a PDF with text."
_BY_SUFFIX = {
    ".doc": ("an old Word document", _SAVE),
    ".rtf": ("an RTF document", _SAVE),
    ".odt": ("an OpenDocument text", _SAVE),
    ".pages": ("a Pages document", _SAVE),
    ".epub": ("an e-book", _ASK),
    ".djvu": ("a DjVu scan", _ASK),
    ".mhtml": ("a web page", "Copy the article's text into a .txt or .docx file."),
    **dict.fromkeys((".7z", ".rar"), ("a kind of archive", "Unpack it first.")),
}
_BY_ROOT = {
    **dict.fromkeys(("xmd-entity", "xmd-page"), ("Olive XML", _ASK)),
    **dict.fromkeys(("tei", "tei.2", "teicorpus"), ("TEI XML", "Export it as plain text.")),
    "document": ("a kind of XML", _ASK),
    "html": _BY_SUFFIX[".mhtml"],
}


class UnreadFile(NamedFile):
    suffixes = (*_BY_SUFFIX, ".htm", ".html")
    xml_roots = tuple(_BY_ROOT)

    def read(self, choices: Choices) -> Contents:
        known = _BY_SUFFIX.get(suffix_of(self.file.name))
        what, advice = known or _BY_ROOT.get(root_name(self.file.head(XML_START)), _BY_ROOT["html"])
        yield Problem(f"{self.file.name} is {what}, a format that is not read. {advice}")
