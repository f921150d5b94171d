"""Run annotators over articles that a corpus or an export already holds."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from analytics.corpus.schema import arrow_schema
from analytics.files.dates import Date
from analytics.sources.articles.article import Article, Kind
from analytics.sources.runner.annotators import Annotator
from analytics.sources.runner.jobs import annotations_of, started
from analytics.sources.runner.settings import Settings
from analytics.sources.runner.workers import Workers

_ABOUT = ("newspaper", "language", "year", "month", "day", "article_id", "article_key")


def annotate_stored(
    articles: Iterable[pa.RecordBatch],
    settings: Settings,
    workers: Workers,
    folder: Path,
    tell: Callable[[int], object],
) -> dict[str, Path]:
    """Each annotator's table as a Parquet file in a new folder. `tell` hears how many more articles are done."""
    folder.mkdir()
    paths = {one.table: folder / f"{one.table}.parquet" for one in settings.annotators}
    with ExitStack() as files:
        writers = [files.enter_context(pq.ParquetWriter(paths[one.table], _schema(one))) for one in settings.annotators]
        for batch, tables in workers.run(partial(_annotate, settings=settings), articles):
            for writer, table in zip(writers, tables, strict=True):
                writer.write_table(table)
            tell(len(batch))
    return paths


def _schema(annotator: Annotator) -> pa.Schema:
    articles = arrow_schema("articles")
    return pa.schema([*map(articles.field, _ABOUT), *annotator.columns.items(), articles.field("source_file")])


def _annotate(articles: pa.RecordBatch, settings: Settings) -> list[pa.Table]:
    annotators = started(settings)
    tables: list[list[tuple[Any, ...]]] = [[] for _ in annotators]
    for row in articles.to_pylist():
        date, about = Date(row["year"], row["month"], row["day"]), [row[column] for column in _ABOUT]
        article = Article(
            row["article_id"] or "", row["newspaper"], date, row["text"] or "", row["language"],
            Kind(row["kind"] or Kind.ARTICLE), row["edition"] or "",
        )  # fmt: skip
        for table, found in zip(tables, annotations_of(article, annotators, settings), strict=True):
            table += ((*about, *cells, row["source_file"]) for cells in found)
    return [
        pa.table(list(zip(*rows, strict=True)), schema) if rows else schema.empty_table()
        for rows, schema in zip(tables, map(_schema, settings.annotators), strict=True)
    ]
