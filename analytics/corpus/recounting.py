"""A corpus counted again from changed mentions. Its tables are in a temporary folder, for as long as it is in use."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping
from itertools import chain
from pathlib import Path

import pandas as pd
import pyarrow as pa

from analytics.corpus.description import read_manifest
from analytics.corpus.progress import unreported
from analytics.corpus.reading import Corpus
from analytics.corpus.schema import COLUMNS
from analytics.corpus.tables import Table
from analytics.corpus.writing import write_version


def counted_tables(corpus: Corpus) -> dict[str, str]:
    """A query for each table that the counts are made from."""
    return {name: query for name, query in corpus.given_tables().items() if name in COLUMNS and name != "articles"}


def in_schema(rows: pd.DataFrame, schema: pa.Schema) -> pa.Table:
    """The columns that the rows lack stay empty."""
    return pa.Table.from_pandas(rows.reindex(columns=schema.names).astype(object), schema, preserve_index=False)


def followed_by(rows: pa.RecordBatchReader, added: pa.Table) -> pa.RecordBatchReader:
    return pa.RecordBatchReader.from_batches(rows.schema, chain(rows, added.to_batches()))


def recounted(corpus: Corpus, tables: Mapping[str, Table], decisions: int) -> Corpus:
    folder = Path(tempfile.mkdtemp(prefix="wireatlas-"))
    write_version(folder, corpus.description, tables, unreported)
    copy = Corpus(folder, read_manifest(folder), corpus.original, decisions)
    weakref.finalize(copy, shutil.rmtree, folder, ignore_errors=True)
    return copy


def recounted_part(corpus: Corpus, tables: Mapping[str, Table]) -> Corpus:
    """It is cited as the whole is, and an agency that it never credits is still one of the corpus's."""
    part = recounted(corpus, tables, corpus.decisions)
    part.role, part.checksum = corpus.role, corpus.checksum
    part.names, part.colours, part.plausible_years = corpus.names, corpus.colours, corpus.plausible_years
    return part
