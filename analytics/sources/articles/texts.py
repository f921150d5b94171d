"""A plain text file as one article."""

import re
from pathlib import PurePosixPath

from analytics.errors import SourceError
from analytics.sources.articles.article import Article, Hints, Reading
from analytics.sources.articles.file_names import NamedFile
from analytics.sources.tables.files import InputFile
from analytics.sources.tables.impresso_ids import split_id
from analytics.sources.tables.text import encoding_of

LARGEST_TEXT = 100_000_000


class TextFile(NamedFile):
    def read(self, hints: Hints) -> Reading:
        name = self.file.name
        content = self.file.head(LARGEST_TEXT + 1)
        if len(content) > LARGEST_TEXT:
            raise SourceError(f"{name} is past the limit of {LARGEST_TEXT // 10**6} MB for one text. Split it up.")
        text = content.decode(encoding_of(InputFile.holding(name, content)), "replace").removeprefix("\ufeff")
        if "\0" in text:
            raise SourceError(f"{name} is not a text file.")
        code = re.sub(r"\..*", "", PurePosixPath(name).name)
        if impresso := split_id(code):
            yield Article(code, impresso[0], self.date, text, hints.language, edition=code.split("-")[-2])
        else:
            yield self.article(text, hints)
