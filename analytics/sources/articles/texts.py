"""A plain text file as one article."""

import re
from pathlib import PurePosixPath

from analytics.errors import SourceError
from analytics.files.text import text_of
from analytics.names import split_id
from analytics.sources.articles.article import Article, Contents
from analytics.sources.articles.file_names import NamedFile
from analytics.sources.choices import Choices

LARGEST_TEXT = 100_000_000


class TextFile(NamedFile):
    suffixes = (".txt", ".text")

    def read(self, choices: Choices) -> Contents:
        name = self.file.name
        content = self.file.head(LARGEST_TEXT + 1)
        if len(content) > LARGEST_TEXT:
            raise SourceError(f"{name} is past the limit of {LARGEST_TEXT // 10**6} MB for one text. Split it up.")
        text = text_of(name, content)
        if "\0" in text:
            raise SourceError(f"{name} is not a text file.")
        code = re.sub(r"\..*", "", PurePosixPath(name).name)
        if impresso := split_id(code):
            yield Article(code, impresso.newspaper, self.date, text, choices.language, edition=impresso.edition)
        else:
            yield self.article(text, choices)
