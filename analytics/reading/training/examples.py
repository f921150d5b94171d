"""What the model learns from: historical dispatches that a language model labelled, and other labelled text."""

import gzip
import re
import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from analytics.labels.catalogue import ADVERT, FOLDER
from analytics.reading.dispatches import cut
from analytics.reading.training.texts import Text

# What an example counts for if it is modern, or its label was meant for another scheme.
_BORROWED = 0.05
_MODERN = {
    "business": "economy", "sports": "sport", "politics": "politics", "health": "health", "entertainment": "arts",
    "Wirtschaft": "economy", "Sport": "sport", "Inland": "politics", "Wissenschaft": "science", "Kultur": "arts",
}  # fmt: skip
_VIRAL_TEXTS = {"ads": ADVERT, "literary": "literary", "poetry": "literary", "news": "news"}
# Libraries mark these as advertisements, since they were paid for. Here they are notices.
_FAMILY_NOTICE = re.compile(
    r"faire part|font part|deuil|décès|décédé|ont la (grande )?joie|Todesanzeige|Trauer|Beerdig"
)
_SHORTEST, _EVERY_NTH_PAGE = 150, 3


class Example(NamedTuple):
    text: str
    # The main one first. Either these or the genre may be unknown.
    topics: tuple[str, ...] = ()
    genre: str = ""
    worth: float = 1.0
    id: str = ""
    language: str = ""


def is_held_back(article_id: str) -> bool:
    """A fifth of the articles is never learnt from, with or without labels."""
    return zlib.crc32(article_id.encode()) % 5 == 0


def model_labelled(texts: Mapping[str, Text]) -> Iterator[Example]:
    for row in pd.read_csv(FOLDER / "model_labels.csv").itertuples():
        article, topics = texts[row.article_id], tuple(row.topics.split("|"))
        text = article.text[row.start : row.end]
        yield Example(text, topics, row.genre, 1.0, article.id, article.language)


def unlabelled(texts: Mapping[str, Text]) -> Iterator[str]:
    """Dispatches that show which words go together."""
    for place, article in enumerate(texts.values()):
        if not is_held_back(article.id) and (article.source != "us-1916" or place % _EVERY_NTH_PAGE == 0):
            dispatches = (article.text[one.start : one.end] for one in cut(article.text))
            yield from (text for text in dispatches if len(text) >= _SHORTEST)


def borrowed(shared: Path, texts: Mapping[str, Text]) -> Iterator[Example]:
    for article in texts.values():
        if article.source == "ad" and not is_held_back(article.id):
            genre = "notice" if _FAMILY_NOTICE.search(article.text) else ADVERT
            yield Example(article.text, (), genre, _BORROWED / 3, article.id)
    folder = shared / "labelled"
    for name, genre in _VIRAL_TEXTS.items():
        rows = pd.read_csv(folder / "genres" / f"viraltexts-{name}.csv.gz", encoding_errors="ignore")
        checked = rows[rows["correct"] == "yes"] if "correct" in rows else rows
        yield from (Example(text, (), genre, 2 * _BORROWED) for text in checked["text"].dropna())
    for category, text in _modern_news(folder / "topics"):
        if category in _MODERN:
            yield Example(text, (_MODERN[category],), "", _BORROWED)


def _modern_news(folder: Path) -> Iterator[tuple[str, str]]:
    for path in sorted(folder.glob("masakhanews-*")):
        rows = pd.read_csv(path, sep="\t").dropna()
        yield from zip(rows["category"], rows["headline"] + ". " + rows["text"], strict=True)
    with gzip.open(folder / "10kgnad-test.csv.gz", "rt", encoding="utf-8") as lines:
        yield from (line.partition(";")[::2] for line in lines)
