"""An annotator that worker processes can import."""

import pyarrow as pa

from analytics.sources.runner import Annotator


def start():
    return lambda article: [(word, place) for place, word in enumerate(article.text.split()) if word.isupper()]


CAPITALS = Annotator("capitals", {"word": pa.string(), "position": pa.int32()}, start)
