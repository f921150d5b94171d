"""The unlabelled newspaper texts from which the model-labelled examples come."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from analytics.sources.hipe import read_hipe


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
        if isinstance(article.text, str) and article.id not in seen:
            seen.add(article.id)
            yield article


def _all_articles(folder: Path) -> Iterator[TrainingText]:
    for path in sorted((folder / "labelled").glob("HIPE-*")):
        for document in read_hipe(path):
            yield TrainingText(document.id, document.year or 0, document.language, document.text, "hipe")
    for pattern, source, column in (
        ("impresso-sample-*", "sample", "ft"),
        ("agency-rich.*", "rich", "ft"),
        ("impartial-1982/*", "impartial", "text"),
    ):
        for path in sorted((folder / "articles").glob(pattern)):
            for row in pd.read_json(path, lines=True, dtype=False).to_dict("records"):
                language = row.get("lg", "fr")
                year = int(row["id"].split("-")[1])
                yield TrainingText(
                    row["id"], year, language if isinstance(language, str) else None, row[column], source
                )
    export = pd.read_csv(folder / "formats/impresso-csv/export-2023.csv", sep=None, engine="python")
    for row in export.to_dict("records"):
        yield TrainingText(row["uid"], int(row["year"]), row["language"], row["content"], "export")
    for row in pd.read_excel(folder / "formats/zeitungsportal-pages.xlsx", engine="calamine").to_dict("records"):
        yield TrainingText(
            row["page_id"], int(str(row["publication_date"])[:4]), "de", row["plainpagefulltext"], "portal"
        )
