"""Share the files out: small ones travel together, large ones are cut up, finished ones are left alone."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analytics.sources.articles.listing import Unit
from analytics.sources.articles.sorting import Container, Remark, as_problem
from analytics.sources.runner.jobs import Task
from analytics.sources.runner.journal import Journal
from analytics.sources.runner.settings import Settings, digest

SMALLEST_JOB, LARGEST_JOB = 100_000, 4_000_000
MOST_TASKS = 500
# Between these sizes a file is cut up only if it would keep one worker busy while the others wait.
ALWAYS_WHOLE, NEVER_WHOLE = 1_000_000, 1_000_000_000
# A job's result is held in memory.
NEVER_WHOLE_WITH_TEXT = 30_000_000


class Job(NamedTuple):
    tasks: list[Task]
    # How many of the bytes on disk it stands for.
    share: float


class Plan:
    def __init__(self, units: Sequence[Unit], journal: Journal, settings: Settings, workers: int) -> None:
        self._journal, self._hints = journal, settings.choices
        self.units = {_key(unit): unit for unit in units}
        total = sum(unit.piece.size for unit in units)
        self._job_size = min(max(total // (8 * workers), SMALLEST_JOB), LARGEST_JOB)
        largest = NEVER_WHOLE_WITH_TEXT if settings.keep_text else NEVER_WHOLE
        self._largest_whole = min(max(total // (4 * workers), ALWAYS_WHOLE), largest)
        self._begun = {key.partition("/")[0] for key in journal.outcomes}
        self._open = {key: unit for key, unit in self.units.items() if not self.finished_tasks(key)}
        self.open_bytes = sum(unit.piece.size for unit in self._open.values())
        self.resumed_files = sum(len(unit.files) for key, unit in self.units.items() if key not in self._open)

    def finished_tasks(self, key: str) -> list[str]:
        """The tasks of a unit in the order of its content, once all of them are in the journal."""
        done = self._journal.outcomes
        if key not in done:
            return []
        tasks = [*(f"{key}/{number}" for number in range(done[key].after)), key]
        return tasks if all(task in done for task in tasks) else []

    def jobs(self) -> Iterator[Job]:
        tasks: list[Task] = []
        size, share = 0, 0.0
        for task, part in self._tasks():
            share += part
            if task.key not in self._journal.outcomes:
                tasks.append(task)
                size += task.piece.size
            if size >= self._job_size or len(tasks) >= MOST_TASKS:
                yield Job(tasks, share)
                tasks, size, share = [], 0, 0.0
        if tasks:
            yield Job(tasks, share)

    def _tasks(self) -> Iterator[tuple[Task, float]]:
        for key, (piece, files) in self._open.items():
            whole = Task(
                key,
                files[0].file.name if files else "",
                piece,
                files[0].source_file if files else "",
                [listed.file for listed in files],
            )
            if isinstance(piece, Remark):
                yield whole._replace(sources=()), 0
            elif isinstance(piece, Container) and (piece.size > self._largest_whole or key in self._begun):
                yield from self._cut(whole, piece)
            else:
                yield whole, piece.size

    def _cut(self, whole: Task, container: Container) -> Iterator[tuple[Task, float]]:
        fractions, counted, number, last = [0.0], 0.0, 0, Remark(None)
        try:
            for piece in container.pieces(self._hints, fractions.append):
                fraction = max(fractions[-1], counted)
                del fractions[:-1]
                yield (
                    Task(f"{whole.key}/{number}", whole.name, piece, whole.source_file),
                    (fraction - counted) * container.size,
                )
                counted, number = fraction, number + 1
        except Exception as error:
            last = Remark(as_problem(error, whole.name))
        yield whole._replace(piece=last, after=number), (1 - counted) * container.size


def _key(unit: Unit) -> str:
    # How a name's date is read may depend on the other names, and what is said of a file on its neighbours.
    settled = getattr(unit.piece, "date", None) or getattr(unit.piece, "said", None)
    return digest(type(unit.piece).__name__, settled, *(listed.stamp for listed in unit.files))
