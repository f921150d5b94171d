"""A plain text file as one article."""

import re
from pathlib import PurePosixPath

from analytics.errors import SourceError
from analytics.files.markup import parse
from analytics.files.text import text_of
from analytics.names import split_id
from analytics.sources.articles.article import Contents
from analytics.sources.articles.file_names import NamedFile
from analytics.sources.articles.headings import read_heading
from analytics.sources.articles.words import LARGEST_TEXT, too_long
from analytics.sources.choices import Choices


class TextFile(NamedFile):
    suffixes = (".txt", ".text")

    def read(self, choices: Choices) -> Contents:
        name = self.file.name
        content = self.file.head(LARGEST_TEXT + 1)
        if len(content) > LARGEST_TEXT:
            raise too_long(name)
        text = text_of(name, content)
        if "\0" in text:
            raise SourceError(f"{name} is not a text file.")
        heading = read_heading(text)
        article = self.article(text[heading.end :], choices, heading=heading)
        code = re.sub(r"\..*", "", PurePosixPath(name).name)
        if impresso := split_id(code):
            article = article._replace(id=code, newspaper=impresso.newspaper, edition=impresso.edition, own_id=True)
        yield article


class DelpherText(NamedFile):
    """One article as Delpher gives it: a title and paragraphs."""

    xml_roots = ("text",)

    def read(self, choices: Choices) -> Contents:
        paragraphs = ("".join(part.itertext()).strip() for part in parse(self.file))
        yield self.article("\n".join(filter(None, paragraphs)), choices)
