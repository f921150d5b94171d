"""Run a list of annotators over files, on every core or on a cluster, and resume where a run was stopped."""

import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import duckdb

from analytics.corpus import Source
from analytics.corpus.progress import Progress
from analytics.corpus.source_files import SourceFile, combined
from analytics.errors import SourceError, WireAtlasError
from analytics.sources.articles.listing import READS, Unit
from analytics.sources.articles.sorting import Container
from analytics.sources.runner.jobs import annotate
from analytics.sources.runner.journal import Journal, open_journal
from analytics.sources.runner.plan import Job, Plan
from analytics.sources.runner.report import Report
from analytics.sources.runner.results import Results
from analytics.sources.runner.settings import Settings, digest
from analytics.sources.runner.workers import cluster_workers, core_count, open_workers

# Below this many bytes the work is done before a second process has started.
_WORTH_PROCESSES = 2_000_000
# How much of the progress bar the annotating takes.
ANNOTATING = 0.9


class NoText(SourceError):
    def __init__(self, problems: list[str]) -> None:
        others = f" {len(problems) - 1:,} more could not be read either." if len(problems) > 1 else ""
        super().__init__(problems[0] + others if problems else f"There is no text in these files. {READS}")
        self.problems = problems


@contextmanager
def run_annotators(
    units: list[Unit],
    settings: Settings,
    destination: object,
    workers: int | None,
    scheduler: str | None,
    tell: Progress,
) -> Iterator[tuple[Results, Report]]:
    """The work is kept until the block ends well, for another run with the same destination and settings."""
    with open_journal(digest(destination), settings.key) as journal:
        plan = _annotate(units, journal, settings, workers, scheduler, tell)
        tell(ANNOTATING, "Counting")
        tasks = {task: journal.outcomes[task] for key in plan.units for task in plan.finished_tasks(key)}
        problems = [problem for outcome in tasks.values() for problem in outcome.problems]
        passed_over = [file for outcome in tasks.values() for file in outcome.passed_over]
        notes = sorted({note for outcome in tasks.values() for note in outcome.notes})
        unplaced = {file: known for outcome in tasks.values() for file, known in outcome.unplaced.items()}
        sources = _sources(plan, journal)
        try:
            with tempfile.TemporaryDirectory(dir=journal.folder) as scratch:
                results = Results({task: journal.parts[task] for task in tasks}, Path(scratch))
                with results.db:
                    if has_text := results.has_text():
                        yield results, Report(
                            problems, passed_over, notes, plan.resumed_files, sources,
                            files=_files(plan, journal, results.placed_files()) if settings.keep_text else (),
                            unplaced_files=unplaced, **results.totals(placed_only=settings.keep_text),
                        )  # fmt: skip
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise WireAtlasError(f"The results could not be put together. {str(error).splitlines()[0]}") from error
        # After a problem the work is kept, so that mending one file does not mean reading them all again.
        if not (problems and has_text):
            journal.discard()
    if not has_text:
        raise NoText(problems)


def _annotate(
    units: list[Unit], journal: Journal, settings: Settings, count: int | None, scheduler: str | None, tell: Progress
) -> Plan:
    with ExitStack() as stack:
        if scheduler:
            tell(0.0, "Waiting for the cluster")
            workers = stack.enter_context(cluster_workers(scheduler))
            plan = Plan(units, journal, settings, workers.size())
        else:
            plan = Plan(units, journal, settings, count or core_count())
            workers = stack.enter_context(open_workers(count, None, worth_processes=plan.open_bytes > _WORTH_PROCESSES))
        done = 0.0
        for job, result in workers.run(partial(_work, settings=settings), plan.jobs()):
            journal.add(result)
            done += job.share
            tell(ANNOTATING * min(done / max(plan.open_bytes, 1), 1.0), "Finding credits")
    return plan


def _work(job: Job, settings: Settings) -> bytes:
    return annotate(job.tasks, settings)


def _sources(plan: Plan, journal: Journal) -> tuple[Source, ...]:
    """One checksum for each path that was named."""
    checksums: dict[Path, dict[str, str]] = defaultdict(dict)
    for key, unit in plan.units.items():
        for listed, checksum in zip(unit.files, journal.outcomes[key].checksums, strict=False):
            checksums[listed.given][listed.stamp] = checksum
    return tuple(Source(path.name, combined(sums.values())) for path, sums in checksums.items())


def _files(plan: Plan, journal: Journal, placed: set[str]) -> list[SourceFile]:
    """The files that gave articles. One that gave none must not take the place of an earlier one that did."""
    files: dict[str, SourceFile] = {}
    for key, unit in plan.units.items():
        if unit.files and unit.files[0].source_file in placed:
            outcomes = [journal.outcomes[task] for task in plan.finished_tasks(key)]
            whole = not any(outcome.problems or outcome.unplaced for outcome in outcomes)
            for listed, checksum in zip(unit.files, journal.outcomes[key].checksums, strict=False):
                own = SourceFile(listed.source_file, listed.given.name, [], not isinstance(unit.piece, Container))
                file = files.get(own.name, own)
                files[own.name] = file._replace(
                    checksums=sorted({*file.checksums, checksum}), whole=file.whole and whole
                )
    return list(files.values())
