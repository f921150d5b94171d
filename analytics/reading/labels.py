"""The topics and the genre of each dispatch."""

from collections.abc import Iterator

import pyarrow as pa

from analytics.labels.catalogue import ADVERT, GENRE
from analytics.labels.model import shipped_model, version
from analytics.reading.dispatches import cut
from analytics.sources.articles.article import Article, Kind
from analytics.sources.runner import Annotate, Annotator


def label(article: Article) -> Iterator[tuple[int, str, str, float]]:
    dispatches = cut(article.text)
    texts = [article.text[dispatch.start : dispatch.end] for dispatch in dispatches]
    for dispatch, labels in zip(dispatches, shipped_model().labels(texts), strict=True):
        for one in labels:
            # What the library marked as an advertisement needs no guess.
            known = one.kind == GENRE and article.kind == Kind.ADVERTISEMENT
            yield (dispatch.start, GENRE, ADVERT, 1.0) if known else (dispatch.start, *one)


def _start() -> Annotate:
    return label


ANNOTATOR = Annotator(
    "labels",
    {"start": pa.int32(), "kind": pa.string(), "label": pa.string(), "probability": pa.float64()},
    _start,
    version(),
)
