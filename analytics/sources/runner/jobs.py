"""What a worker does: read some pieces, annotate their articles, and hand back one Parquet file."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from analytics.errors import WireAtlasError
from analytics.files.archives import InputFile
from analytics.names import fold, split_id
from analytics.sources.articles.article import Article, Assumption, Kind, PassedOver, Piece, Problem
from analytics.sources.articles.placing import is_placed, placed
from analytics.sources.articles.sorting import as_problem
from analytics.sources.articles.words import LARGEST_TEXT, count_words, too_long
from analytics.sources.choices import Choices
from analytics.sources.runner.annotators import Annotate
from analytics.sources.runner.settings import Settings, program_version

_ROWS_AT_ONCE, _CHARACTERS_AT_ONCE = 2_000, 4_000_000
# The detector needs twenty times the memory of its text, and looks only a few lines around a name.
_STRETCH, _MARGIN = 500_000, 5_000
OUTCOMES = b"outcomes"
_TEXT, _NUMBER = pa.string(), pa.int32()
_ARTICLES = {
    **dict.fromkeys(("task", "source_file", "article_id", "newspaper", "title", "country", "language"), _TEXT),
    **dict.fromkeys(("edition", "kind", "text"), _TEXT),
    **dict.fromkeys(("position", "year", "month", "day", "words"), _NUMBER),
    "identity": pa.uint64(),
}


class Task(NamedTuple):
    key: str
    name: str
    piece: Piece
    source_file: str
    # Files whose checksums the corpus will cite.
    sources: Sequence[InputFile] = ()
    # On the last task of a file that was cut up: how many came before it.
    after: int = 0


@dataclass
class Outcome:
    """What became of a task, apart from its articles."""

    after: int = 0
    checksums: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Files with articles that lack a newspaper or a date, and the two as far as they are known.
    unplaced: dict[str, list[str]] = field(default_factory=dict)
    try_again: bool = False

    def note(self, problem: Problem) -> None:
        self.problems.append(problem.message)
        self.try_again |= problem.may_pass


@lru_cache(maxsize=2)
def started(settings: Settings) -> list[Annotate]:
    if settings.version and settings.version != program_version():
        raise WireAtlasError("A worker has another version of Wire Atlas. Install the same one everywhere.")
    return [
        partial(_in_stretches, one.start(), list(one.columns)) if one.table == "mentions" else one.start()
        for one in settings.annotators
    ]


def _in_stretches(annotate: Annotate, columns: list[str], article: Article) -> Iterable[tuple[Any, ...]]:
    """A very long text is searched a stretch at a time. Offsets still count in the whole."""
    if len(article.text) <= _STRETCH:
        return annotate(article)
    rows = []
    for start in range(0, len(article.text), _STRETCH):
        shift = max(start - _MARGIN, 0)
        for row in annotate(article._replace(text=article.text[shift : start + _STRETCH + _MARGIN])):
            cells = dict(zip(columns, row, strict=True))
            if start <= cells["start"] + shift < start + _STRETCH:
                rows.append(tuple((cells | {end: cells[end] + shift for end in ("start", "end")}).values()))
    return rows


def annotate(tasks: Sequence[Task], settings: Settings) -> bytes:
    """A row for each article, with a list of rows from each annotator."""
    annotators = started(settings)
    found = {f"found_{one.table}": pa.list_(pa.struct(one.columns)) for one in settings.annotators}
    schema = pa.schema(_ARTICLES | found)
    outcomes = {task.key: Outcome(task.after) for task in tasks}
    rows = (
        _row(task, position, article, annotators, settings)
        for task in tasks
        for position, article in enumerate(_articles(task, settings.choices, outcomes[task.key]))
    )
    part = pa.BufferOutputStream()
    with pq.ParquetWriter(part, schema, use_dictionary=False, write_statistics=False) as writer:
        while batch := _next_batch(rows):
            writer.write_table(pa.table(list(map(_array, zip(*batch, strict=True), schema.types)), schema))
        notes = json.dumps({key: vars(outcome) for key, outcome in outcomes.items()})
        writer.add_key_value_metadata({OUTCOMES: notes})
    return part.getvalue().to_pybytes()


def _next_batch(rows: Iterator[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    batch, characters, text = [], 0, list(_ARTICLES).index("text")
    for row in rows:
        batch.append(row)
        characters += len(row[text] or "")
        if len(batch) >= _ROWS_AT_ONCE or characters >= _CHARACTERS_AT_ONCE:
            break
    return batch


def _articles(task: Task, choices: Choices, outcome: Outcome) -> Iterator[Article]:
    try:
        outcome.checksums = [file.sha256() for file in task.sources]
        for found in task.piece.read(choices):
            if isinstance(found, Problem):
                outcome.note(found)
            elif isinstance(found, PassedOver):
                outcome.passed_over.append(found.name)
            elif isinstance(found, Assumption):
                outcome.notes.append(found.message)
            elif len(found.text) > LARGEST_TEXT:
                outcome.note(as_problem(too_long(found.id)))
            elif is_placed(found):
                yield found
            else:
                article = placed(found, choices)
                if article.text.strip() and not is_placed(article):
                    known = [found.newspaper_title or found.newspaper, str(found.date or "")]
                    outcome.unplaced.setdefault(found.file, known)
                yield article
    except Exception as error:
        outcome.note(as_problem(error, task.name))


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:
        # JSON can spell half a character, which UTF-8 cannot store.
        return pa.array(map(_storable, values), kind)


def _storable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_storable, value))
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def annotations_of(article: Article, annotators: list[Annotate], settings: Settings) -> list[list[tuple[Any, ...]]]:
    if not article.text or article.kind == Kind.ADVERTISEMENT:
        return [[] for _ in annotators]
    title, country = settings.newspapers.get(fold(article.newspaper), ("", ""))
    described = article._replace(newspaper_title=title or article.newspaper_title, country=country or article.country)
    return [list(annotate(described)) for annotate in annotators]


def _row(
    task: Task, position: int, article: Article, annotators: list[Annotate], settings: Settings
) -> tuple[Any, ...]:
    text, kind = article.text, article.kind
    if settings.advertisements and kind == Kind.ADVERTISEMENT:
        kind = Kind.ARTICLE
    found = annotations_of(article._replace(kind=kind), annotators, settings)
    # Text outside a page's articles counts as one if it has a credit.
    if found[0]:
        kind = Kind.ARTICLE
    return (
        task.key, task.source_file, article.id, article.newspaper or None, article.newspaper_title or None,
        article.country or None, article.language, article.edition, kind.value, text if settings.keep_text else None,
        position, *(article.date or (None, None, None)), count_words(text), _identity(article), *found,
    )  # fmt: skip


def _identity(article: Article) -> int:
    """The same for two copies of an article. An impresso id is enough; other ids may start again in each file."""
    if split_id(article.id):
        marks = article.id
    else:
        code = article.id if article.own_id or not article.text else ""
        marks = f"{fold(article.newspaper)}\n{article.date}\n{code}\n{article.text}"
    return int.from_bytes(hashlib.sha1(marks.encode(errors="replace"), usedforsecurity=False).digest()[:8])
