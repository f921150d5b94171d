"""From files to a corpus and a list of mentions."""

import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import replace as changed
from functools import partial
from pathlib import Path
from typing import IO

import duckdb
import pandas as pd

from analytics import __version__
from analytics.corpus import Corpus, Description, Source, write_corpus
from analytics.corpus.store import check_name_is_free, corpus_folder, stored_paths
from analytics.corpus.tables import Progress
from analytics.detection.run.journal import Journal, open_journal
from analytics.detection.run.lists import describe_newspapers
from analytics.detection.run.plan import Plan
from analytics.detection.run.report import Report
from analytics.detection.run.results import OUT_COLUMNS, Results
from analytics.detection.run.settings import Settings, digest
from analytics.detection.run.workers import cluster_workers, core_count, local_workers
from analytics.errors import SourceError, WireAtlasError
from analytics.files.formats import has_columns
from analytics.files.output import check_output, writing
from analytics.files.questions import Question
from analytics.files.spreadsheets import to_csv, to_xlsx
from analytics.sources.articles.listing import READS, Unit, list_units
from analytics.sources.choices import Choices

# Below this many bytes the work is done before a second process has started.
_WORTH_PROCESSES = 2_000_000
_SEARCHING = 0.9


def detect_files(
    paths: Sequence[Path],
    name: str | None = None,
    *,
    out: Path | IO[bytes] | None = None,
    replace: bool = False,
    choices: Choices | None = None,
    agencies: pd.DataFrame | None = None,
    newspapers: pd.DataFrame | None = None,
    advertisements: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    leave_out: Collection[Path] = (),
    progress: Progress = lambda fraction, step: None,
) -> Report:
    """Find the credits in files and folders; store them as the corpus `name`, list them in `out`, or both.

    A run that was stopped goes on where it was, as long as it has the same destination and options.
    """
    if name is not None:
        (corpus_folder if replace else check_name_is_free)(name)
    settings = Settings.of(choices or Choices(), agencies, advertisements, cluster=bool(scheduler))
    if isinstance(out, Path):
        if out.suffix.lower() not in ("", ".csv", ".txt", ".xlsx"):
            raise WireAtlasError(f"Mentions are written as .csv or .xlsx; not as {out.suffix}.")
        check_output(out, [*paths, *leave_out, *stored_paths()], partial(has_columns, OUT_COLUMNS))
        leave_out = [*leave_out, out]
    progress(0.0, "Listing files")
    units = list(list_units(paths, settings.choices, leave_out))
    if not units:
        raise SourceError(f"There are no files to read. {READS}")
    destination = name or [path.resolve() for path in ([out] if isinstance(out, Path) else paths)]
    with open_journal(digest(destination), settings.key) as journal:
        plan = _search(units, journal, settings, workers, scheduler, progress)
        progress(_SEARCHING, "Counting")
        tasks = [task for key in plan.units for task in plan.finished_tasks(key)]
        with tempfile.TemporaryDirectory(dir=journal.folder) as scratch:
            try:
                results = Results({task: journal.parts[task] for task in tasks}, Path(scratch))
                with results.db:
                    titles = describe_newspapers(results.newspapers(), newspapers)
                    report = Report(
                        **results.totals(),
                        newspapers=sorted(titles["title"].fillna(titles["newspaper"])),
                        problems=[problem for task in tasks for problem in journal.outcomes[task].problems],
                        passed_over=[file for task in tasks for file in journal.outcomes[task].passed_over],
                        notes=sorted({note for task in tasks for note in journal.outcomes[task].notes}),
                        resumed_files=plan.resumed_files,
                    )
                    _refuse_if_empty(report, journal)
                    if out is not None:
                        _write_list(results.listed(), out)
                    if name is not None:
                        description = Description(
                            name, f"Credits detected by Wire Atlas {__version__}", _sources(plan, journal)
                        )
                        corpus = _store(name, description, results, report, titles, agencies, replace, progress)
                        report = changed(report, corpus=corpus)
            except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
                raise WireAtlasError(f"The results could not be put together. {str(error).splitlines()[0]}") from error
        # After a problem the work is kept, so that mending one file does not mean reading them all again.
        if not report.problems:
            journal.discard()
    return report


def _search(
    units: list[Unit], journal: Journal, settings: Settings, count: int | None, scheduler: str | None, tell: Progress
) -> Plan:
    with ExitStack() as stack:
        if scheduler:
            tell(0.0, "Waiting for the cluster")
            workers = stack.enter_context(cluster_workers(scheduler))
            plan = Plan(units, journal, settings.choices, workers.size())
        else:
            plan = Plan(units, journal, settings.choices, count or core_count())
            needed = count or (core_count() if plan.open_bytes > _WORTH_PROCESSES else 1)
            workers = stack.enter_context(local_workers(needed))
        done = 0.0
        for job, result in workers.run(plan.jobs(), settings):
            if isinstance(result, tuple):
                raise Question(*result)
            journal.add(result)
            done += job.share
            tell(_SEARCHING * min(done / max(plan.open_bytes, 1), 1.0), "Finding credits")
    return plan


def _refuse_if_empty(report: Report, journal: Journal) -> None:
    if report.words or report.withheld:
        return
    journal.discard()
    if not report.problems:
        raise SourceError(f"There is no text in these files. {READS}")
    others = f" {len(report.problems) - 1:,} more could not be read either." if len(report.problems) > 1 else ""
    raise SourceError(report.problems[0] + others)


def _store(
    name: str,
    description: Description,
    results: Results,
    report: Report,
    newspapers: pd.DataFrame,
    agencies: pd.DataFrame | None,
    replace: bool,
    progress: Progress,
) -> Corpus:
    coverage = results.coverage()
    if coverage.empty:
        advice = "Add a column for it, name text files like “Le Temps 1938-05-22.txt”, or give --newspaper or --date."
        raise SourceError(" ".join([*report.problems[:1], *report.unplaced(), advice]))
    return write_corpus(
        name,
        description,
        mentions=results.mentions_file(),
        coverage=coverage,
        newspapers=newspapers,
        agencies=agencies,
        replace=replace,
        progress=lambda fraction, step: progress(_SEARCHING + (1 - _SEARCHING) * fraction, step),
    )


def _sources(plan: Plan, journal: Journal) -> tuple[Source, ...]:
    """One checksum for each path that was named. A folder's is the SHA-256 of its files' checksums, sorted."""
    checksums = defaultdict(list)
    for key, unit in plan.units.items():
        for listed, checksum in zip(unit.files, journal.outcomes[key].checksums, strict=False):
            checksums[listed.given].append(checksum)
    return tuple(
        Source(path.name, sums[0] if len(sums) == 1 else hashlib.sha256("\n".join(sorted(sums)).encode()).hexdigest())
        for path, sums in checksums.items()
    )


def _write_list(tables: Iterable[pd.DataFrame], out: Path | IO[bytes]) -> None:
    with writing(out) if isinstance(out, Path) else nullcontext(out) as file:
        if isinstance(out, Path) and out.suffix.lower() == ".xlsx":
            file.write(to_xlsx(pd.concat(tables)))
            return
        for number, table in enumerate(tables):
            file.write(to_csv(table).partition(b"\n")[2] if number else to_csv(table))
