"""A corpus counted again from changed mentions. Its tables are in a temporary folder, for as long as it is in use."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path

from analytics.corpus.description import read_manifest
from analytics.corpus.reading import Corpus
from analytics.corpus.schema import COLUMNS
from analytics.corpus.tables import Table
from analytics.corpus.writing import write_version


def counted_tables(corpus: Corpus) -> dict[str, str]:
    """A query for each table that the counts are made from."""
    return {name: query for name, query in corpus.given_tables().items() if name in COLUMNS and name != "articles"}


def recounted(corpus: Corpus, tables: Mapping[str, Table], decisions: int) -> Corpus:
    folder = Path(tempfile.mkdtemp(prefix="wireatlas-"))
    write_version(folder, corpus.description, tables, lambda fraction, step: None)
    copy = Corpus(folder, read_manifest(folder), corpus.original, decisions)
    weakref.finalize(copy, shutil.rmtree, folder, ignore_errors=True)
    return copy
