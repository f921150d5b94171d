"""Members of an archive, kept until they are read."""

import io
from dataclasses import dataclass
from typing import IO

from analytics.files.archives import LARGEST_HELD, InputFile
from analytics.sources.articles.article import Article, Assumption, Contents, PassedOver, Problem
from analytics.sources.choices import Choices


@dataclass(frozen=True)
class ReadPiece:
    """A piece that is read already. What it held is far smaller than its markup or its pictures."""

    contents: tuple[Article | Problem | PassedOver | Assumption, ...]
    size: int

    def read(self, choices: Choices) -> Contents:
        return iter(self.contents)


def set_aside(aside: IO[bytes], file: InputFile) -> InputFile:
    if file.size > LARGEST_HELD:
        # It is on disk already: in its ZIP archive, or copied from its tar archive.
        return file
    start = aside.seek(0, io.SEEK_END)
    length = aside.write(file.as_stored())

    def stored() -> IO[bytes]:
        aside.seek(start)
        return io.BytesIO(aside.read(length))

    return InputFile(file.name, length, stored, file.packed_in)


def held(file: InputFile) -> InputFile:
    return InputFile.holding(file.name, file.as_stored(), file.packed_in)
