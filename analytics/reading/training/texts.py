"""The newspaper texts that the model learns from. They are other people's, and are read in place."""

import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from analytics.detection.training.english import pages
from analytics.sources.articles.article import Article
from analytics.sources.articles.listing import read_articles
from analytics.sources.hipe import read_hipe

_ARTICLES = (
    ("sample", "fr", "articles/impresso-sample-fr.*"),
    ("sample", "de", "articles/impresso-sample-de.*"),
    ("impartial", "fr", "articles/impartial-1982"),
    ("berlin", "de", "articles/berlin-1918-*"),
)


class Text(NamedTuple):
    source: str
    id: str
    language: str
    text: str


def historical_texts(shared: Path) -> Iterator[Text]:
    for source, language, pattern in _ARTICLES:
        for found in read_articles(sorted(shared.glob(pattern))):
            if isinstance(found, Article) and found.text:
                yield Text(source, found.id, language, found.text)
    for path in sorted((shared / "labelled").rglob("*.tsv.gz")):
        if path.name.startswith(("HIPE", "newsagency")):
            language = path.name.removesuffix(".tsv.gz")[-2:]
            yield from (Text("hipe", document.id, language, document.text) for document in read_hipe(path))
    for path in sorted((shared / "labelled" / "genres").glob("impresso-*")):
        with gzip.open(path) as lines:
            for row in map(json.loads, lines):
                yield Text(row["type"], row["id"], row["lg"] or "", row["ft"])
    yield from (Text("us-1916", page.id, "en", page.text) for page in pages(shared))
