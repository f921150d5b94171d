"""What the runner asks of an annotator."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import pyarrow as pa

from analytics.sources.articles.article import Article

# The rows that an article gives, each with a value for every column.
Annotate = Callable[[Article], Iterable[tuple[Any, ...]]]


class Annotator(NamedTuple):
    """Reads one article at a time. Its rows become a table of the corpus, with their article's columns before them."""

    table: str
    columns: Mapping[str, pa.DataType]
    # Called once in each process, to load what the annotator needs. It is pickled on its way there.
    start: Callable[[], Annotate]
    # Whatever its results depend on besides the article. When this changes, a stopped run starts afresh.
    version: str = ""
