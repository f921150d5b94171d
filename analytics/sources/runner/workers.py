"""Where jobs run: in this process, on every core, or on a Dask cluster. The job itself is the same."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, TypeVar

import loky
import psutil

from analytics.errors import WireAtlasError

Job = TypeVar("Job")
Result = TypeVar("Result")
_RESUME = "Run the same command again to go on from here."
# Each worker has a core to itself, so its libraries need no threads of their own.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Workers(NamedTuple):
    """Without an executor, jobs run in this process."""

    executor: Executor | None
    size: Callable[[], int]

    def run(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], waiting: int | None = None
    ) -> Iterator[tuple[Job, Result]]:
        """Each job with its result, as they finish. Few are under way at once, which bounds the memory."""
        if self.executor is None:
            yield from ((job, work(job)) for job in jobs)
            return
        running: dict[Future[Result], Job] = {}
        for job in jobs:
            running[self.executor.submit(work, job)] = job
            full = len(running) >= self.size() + (self.size() + 1 if waiting is None else waiting)
            for future in wait(running, timeout=None if full else 0, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()

    def map(self, work: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """The results alone, in any order. These jobs carry their text with them, so none waits for a worker."""
        return (result for _, result in self.run(work, jobs, waiting=0))


def open_workers(count: int | None, scheduler: str | None, *, worth_processes: bool) -> AbstractContextManager[Workers]:
    """The cluster, or so many processes; by default one for each core, if the work is worth starting them."""
    return cluster_workers(scheduler) if scheduler else local_workers(count or (core_count() if worth_processes else 1))


def core_count() -> int:
    return int(loky.cpu_count())


@contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    if count == 1:
        yield Workers(None, lambda: 1)
        return
    # Unlike the standard library's, these processes start afresh without running the main script again.
    executor = loky.ProcessPoolExecutor(count, initializer=_end_with, initargs=(os.getpid(),), env=_ONE_THREAD)
    try:
        yield Workers(executor, lambda: count)
    except BrokenExecutor as error:
        raise WireAtlasError(f"A worker process was stopped, perhaps for lack of memory. {_RESUME}") from error
    finally:
        executor.shutdown(kill_workers=True)


def _end_with(parent: int) -> None:
    """A run that is killed cannot stop its workers, so they watch it. Ctrl+C is for the run to handle."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch(process: psutil.Process) -> None:
        try:
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        finally:
            os._exit(1)

    threading.Thread(target=watch, args=(psutil.Process(parent),), daemon=True).start()


@contextmanager
def cluster_workers(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError as error:
        raise WireAtlasError("A cluster needs Dask. Install it with: pip install 'wireatlas[cluster]'") from error

    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WireAtlasError(f"No Dask scheduler answers at {address}.") from error
    try:
        yield Workers(client.get_executor(pure=False), lambda: max(sum(client.nthreads().values()), 1))
    except (distributed.KilledWorker, distributed.comm.CommClosedError, CancelledError) as error:
        raise WireAtlasError(f"The cluster at {address} could not finish the work. {_RESUME}") from error
    except ImportError as error:
        raise WireAtlasError(f"Install Wire Atlas on every worker of the cluster: {error}.") from error
    finally:
        client.close()
