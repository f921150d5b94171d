"""Run a list of annotators over files, on every core or on a cluster, and resume where a run was stopped."""

import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import duckdb

from analytics.corpus import Source
from analytics.corpus.tables import Progress
from analytics.errors import SourceError, WireAtlasError
from analytics.sources.articles.listing import READS, Unit
from analytics.sources.runner.journal import Journal, open_journal
from analytics.sources.runner.plan import Plan
from analytics.sources.runner.report import Report
from analytics.sources.runner.results import Results
from analytics.sources.runner.settings import Settings, digest
from analytics.sources.runner.workers import cluster_workers, core_count, local_workers

# Below this many bytes the work is done before a second process has started.
_WORTH_PROCESSES = 2_000_000
# How much of the progress bar the annotating takes.
ANNOTATING = 0.9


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
        sources = _sources(plan, journal)
        try:
            with tempfile.TemporaryDirectory(dir=journal.folder) as scratch:
                results = Results({task: journal.parts[task] for task in tasks}, Path(scratch))
                with results.db:
                    if has_text := results.has_text():
                        yield (
                            results,
                            Report(problems, passed_over, notes, plan.resumed_files, sources, **results.totals()),
                        )
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise WireAtlasError(f"The results could not be put together. {str(error).splitlines()[0]}") from error
        # After a problem the work is kept, so that mending one file does not mean reading them all again.
        if not (problems and has_text):
            journal.discard()
    if not has_text:
        others = f" {len(problems) - 1:,} more could not be read either." if len(problems) > 1 else ""
        raise SourceError(problems[0] + others if problems else f"There is no text in these files. {READS}")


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
            needed = count or (core_count() if plan.open_bytes > _WORTH_PROCESSES else 1)
            workers = stack.enter_context(local_workers(needed))
        done = 0.0
        for job, result in workers.run(plan.jobs(), settings):
            journal.add(result)
            done += job.share
            tell(ANNOTATING * min(done / max(plan.open_bytes, 1), 1.0), "Finding credits")
    return plan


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
