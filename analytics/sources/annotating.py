"""Give text that was stored without them the tables that annotators make."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa

from analytics.corpus import Corpus, open_stored
from analytics.corpus.namings import records
from analytics.corpus.progress import Progress, portion, unreported
from analytics.corpus.schema import ASIDE, UNKNOWN, is_record
from analytics.corpus.store import corpus_folder, locked
from analytics.corpus.tables import Table
from analytics.corpus.writing import DISK_ERRORS, Change, not_saved, write_version
from analytics.errors import CorpusError
from analytics.names import fold
from analytics.reading import dispatches, labels, places
from analytics.sources.choices import Choices
from analytics.sources.runner import Annotator, Settings
from analytics.sources.runner.stored import annotate_stored
from analytics.sources.runner.workers import open_workers
from analytics.stories.tracing import is_traced, trace

# Run after the credits whenever a corpus is made.
ANNOTATORS: tuple[Annotator, ...] = (dispatches.ANNOTATOR, places.ORIGINS, places.PLACES, labels.ANNOTATOR)
# How much of the progress bar comes before the stories.
BEFORE_STORIES = 0.7
# With fewer words the work is done before a second process has started.
_WORTH_PROCESSES = 1_000_000
_TEXTS_AT_ONCE = 128


def missing_annotations(corpus: Corpus, annotators: Sequence[Annotator] = ANNOTATORS) -> list[str]:
    """The tables that a corpus's text could give it. Invented text has those that were invented with it."""
    if not corpus.has_text or corpus.description.simulated:
        return []
    return [one.table for one in annotators if one.table not in corpus.tables]


def annotate_corpus(
    name: str,
    *,
    again: bool = False,
    annotators: Sequence[Annotator] = ANNOTATORS,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = unreported,
) -> Corpus:
    """Add the tables that are missing, as one new version that can be undone, and trace the stories.

    The credits and the workspace stay as they are. With `again`, the text is read even if nothing is missing.
    """
    corpus = complete_annotations(
        name, annotators, workers, scheduler, portion(progress, 0, BEFORE_STORIES), again=again
    )
    trace_stories(corpus, workers, scheduler, portion(progress, BEFORE_STORIES, 1))
    return corpus


def complete_annotations(
    name: str,
    annotators: Sequence[Annotator],
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
    *,
    again: bool = False,
) -> Corpus:
    """If one table is missing all are made, since an earlier release may have cut the dispatches otherwise."""
    # Migration takes the lock for itself.
    open_stored(name)
    with locked(name):
        corpus = open_stored(name)
        possible = corpus.has_text and not corpus.description.simulated
        if not (missing_annotations(corpus, annotators) or (again and possible)):
            return corpus
        try:
            # Among the old tables, with which it is swept away if this process is killed.
            with tempfile.TemporaryDirectory(prefix=".annotating-", dir=corpus.folder) as scratch:
                made = _annotated(corpus, annotators, Path(scratch), workers, scheduler, portion(progress, 0, 0.9))
                kept: dict[str, Table] = {n: corpus.folder / f"{n}.parquet" for n in corpus.tables if is_record(n)}
                for table, query in corpus.given_tables().items():
                    if table not in made:
                        kept[table] = corpus.batches(query, _TEXTS_AT_ONCE if table == "articles" else 100_000)
                change = Change("the annotation of the text")
                write_version(corpus_folder(name), corpus.description, kept | made, portion(progress, 0.9, 1), change)
        except DISK_ERRORS as error:
            raise not_saved(name, error) from error
        return open_stored(name)


def _annotated(
    corpus: Corpus,
    annotators: Sequence[Annotator],
    scratch: Path,
    count: int | None,
    scheduler: str | None,
    progress: Progress,
) -> dict[str, Table]:
    """Second copies of articles are annotated too: they count once the file with the first is removed."""
    sides = [side for side in ("", ASIDE) if side + "articles" in corpus.tables]
    left = total = sum(corpus.sql(f"SELECT count(*) FROM {side}articles").iat[0, 0] for side in sides)

    def tell(done: int) -> None:
        nonlocal left
        left -= done
        progress(float(1 - left / total), "Reading the text")

    settings = _settings(annotators, known_newspapers(None, corpus), scheduler)
    made: dict[str, Table] = {}
    with open_workers(count, scheduler, worth_processes=_is_large(corpus)) as workers:
        for side in sides:
            articles = corpus.batches(f"FROM {side}articles", _TEXTS_AT_ONCE)
            paths = annotate_stored(articles, settings, workers, scratch / f"{side}tables", tell)
            made |= {side + table: path for table, path in paths.items()}
    return made


def annotate_articles(
    articles: Iterable[pa.RecordBatch], newspapers: Mapping[str, tuple[str, str]], folder: Path, *, is_large: bool
) -> dict[str, Path]:
    """Every annotator's table for rows of `articles` that are about to join a corpus."""
    with open_workers(None, None, worth_processes=is_large) as workers:
        return annotate_stored(articles, _settings(ANNOTATORS, newspapers, None), workers, folder, lambda done: None)


def _settings(
    annotators: Sequence[Annotator], newspapers: Mapping[str, tuple[str, str]], scheduler: str | None
) -> Settings:
    return Settings.of(
        Choices(), annotators, advertisements=False, keep_text=False, cluster=bool(scheduler), newspapers=newspapers
    )


def trace_stories(corpus: Corpus, count: int | None, scheduler: str | None, progress: Progress) -> None:
    """The corpus is whole without them, and the Stories page traces them if they could not be saved here."""
    if corpus.has_dispatches and not is_traced(corpus):
        large = _is_large(corpus)
        with suppress(CorpusError), open_workers(count if large else 1, scheduler, worth_processes=large) as workers:
            trace(corpus, workers.map, progress)


def known_newspapers(listed: pd.DataFrame | None, stored: Corpus | None) -> dict[str, tuple[str, str]]:
    """The title and country, or "", under each folded id and title. The user's list comes before the corpus."""
    known: dict[str, tuple[str, str]] = {}
    for entry in (*records(stored.newspapers.reset_index() if stored else None), *records(listed)):
        given = [entry.get(field, UNKNOWN) for field in ("title", "country")]
        for name in (fold(entry[column]) for column in ("title", "newspaper") if column in entry):
            title, country = (
                old if new == UNKNOWN else new for new, old in zip(given, known.get(name, ("", "")), strict=True)
            )
            known[name] = title, country
    return known


def _is_large(corpus: Corpus) -> bool:
    return bool(corpus.sql("SELECT coalesce(sum(words), 0) FROM articles").iat[0, 0] > _WORTH_PROCESSES)
