"""The unlabelled newspaper texts from which the model-labelled examples come."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from analytics.sources.articles.article import Article
from analytics.sources.articles.listing import read_articles
from analytics.sources.hipe import read_hipe

_SOURCES = {
    "sample": "articles/impresso-sample-*",
    "rich": "articles/agency-rich.*",
    "impartial": "articles/impartial-1982",
    "export": "formats/impresso-csv/export-2023.csv",
    "portal": "formats/zeitungsportal-pages.xlsx",
}


class TrainingText(NamedTuple):
    id: str
    year: int
    language: str | None
    text: str
    source: str

    @property
    def held_back(self) -> bool:
        """A fifth of the impresso samples, never trained on and not read while the rules were written."""
        return self.source in ("sample", "rich", "impartial") and zlib.crc32(self.id.encode()) % 5 == 0


def articles(folder: Path) -> Iterator[TrainingText]:
    """Each article under `folder` once."""
    seen: set[str] = set()
    for article in _all_articles(folder):
        if article.id not in seen:
            seen.add(article.id)
            yield article


def _all_articles(folder: Path) -> Iterator[TrainingText]:
    for path in sorted((folder / "labelled").glob("HIPE-*")):
        for document in read_hipe(path):
            yield TrainingText(document.id, document.year or 0, document.language, document.text, "hipe")
    for source, pattern in _SOURCES.items():
        for found in read_articles(sorted(folder.glob(pattern))):
            if isinstance(found, Article) and found.date and found.text:
                language = found.language or ("fr" if source == "impartial" else None)
                yield TrainingText(found.id, found.date.year, language, found.text, source)
