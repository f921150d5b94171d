"""What a worker does: read some pieces, find their credits, and hand back one Parquet file."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from analytics.detection.detector import Detector
from analytics.detection.run.settings import Settings, program_version
from analytics.errors import WireAtlasError
from analytics.files.archives import InputFile
from analytics.files.questions import Question
from analytics.names import fold, split_id
from analytics.sources.articles.article import Article, Kind, Note, PassedOver, Piece, Problem
from analytics.sources.articles.sorting import as_problem
from analytics.sources.choices import Choices
from analytics.sources.context import context_of

_ROWS_AT_ONCE = 20_000
OUTCOMES = b"outcomes"
_TEXT, _NUMBER = pa.string(), pa.int32()
_CREDIT = pa.struct(
    {"agency": _TEXT, "surface": _TEXT, "start": _NUMBER, "end": _NUMBER, "confidence": pa.float64(), "context": _TEXT}
)
_ARTICLES = pa.schema(
    {
        **dict.fromkeys(("task", "article_id", "newspaper", "title", "country", "language", "edition", "kind"), _TEXT),
        **dict.fromkeys(("position", "year", "month", "day", "words"), _NUMBER),
        "identity": pa.int64(),
        "credits": pa.list_(_CREDIT),
    }
)


class Task(NamedTuple):
    key: str
    name: str
    piece: Piece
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
    try_again: bool = False

    def note(self, problem: Problem) -> None:
        self.problems.append(problem.message)
        self.try_again |= problem.may_pass


@lru_cache(maxsize=2)
def _detector(settings: Settings) -> Detector:
    if settings.version and settings.version != program_version():
        raise WireAtlasError("A worker has another version of Wire Atlas. Install the same one everywhere.")
    return Detector(settings.agencies)


def search(tasks: Sequence[Task], settings: Settings) -> bytes | tuple[str, str, dict[str, str]]:
    """The tasks' articles, or else the parts of a question for the user."""
    detector = _detector(settings)
    outcomes = {task.key: Outcome(task.after) for task in tasks}
    rows = (
        _row(task.key, position, article, detector, settings.advertisements)
        for task in tasks
        for position, article in enumerate(_articles(task, settings.choices, outcomes[task.key]))
    )
    part = pa.BufferOutputStream()
    try:
        with pq.ParquetWriter(part, _ARTICLES) as writer:
            while batch := list(islice(rows, _ROWS_AT_ONCE)):
                writer.write_table(pa.table(list(map(_array, zip(*batch, strict=True), _ARTICLES.types)), _ARTICLES))
            notes = json.dumps({key: asdict(outcome) for key, outcome in outcomes.items()})
            writer.add_key_value_metadata({OUTCOMES: notes})
    except Question as question:
        return question.text, question.choice, dict(question.answers)
    return part.getvalue().to_pybytes()


def _articles(task: Task, choices: Choices, outcome: Outcome) -> Iterator[Article]:
    try:
        outcome.checksums = [file.sha256() for file in task.sources]
        for found in task.piece.read(choices):
            if isinstance(found, Problem):
                outcome.note(found)
            elif isinstance(found, PassedOver):
                outcome.passed_over.append(found.name)
            elif isinstance(found, Note):
                outcome.notes.append(found.message)
            else:
                yield found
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


def _row(task: str, position: int, article: Article, detector: Detector, advertisements: bool) -> tuple[Any, ...]:
    text, kind = article.text, article.kind
    year, month, day = article.date or (None, None, None)
    if advertisements and kind == Kind.ADVERTISEMENT:
        kind = Kind.ARTICLE
    credits = detector.find(text, year, article.language) if text and kind != Kind.ADVERTISEMENT else []
    if credits:
        kind = Kind.ARTICLE
    return (
        task, article.id, article.newspaper or None, article.newspaper_title or None, article.country or None,
        article.language, article.edition, kind.value, position, year, month, day, len(text.split()),
        _identity(article), [(*credit, context_of(text, credit.start, credit.end)) for credit in credits],
    )  # fmt: skip


def _identity(article: Article) -> int:
    """The same for two copies of an article. An impresso id is enough; other ids may start again in each file."""
    if split_id(article.id):
        marks = article.id
    else:
        code = article.id if article.own_id or not article.text else ""
        marks = f"{fold(article.newspaper)}\n{article.date}\n{code}\n{article.text}"
    return int.from_bytes(hashlib.sha1(marks.encode(errors="replace"), usedforsecurity=False).digest()[:8], signed=True)
