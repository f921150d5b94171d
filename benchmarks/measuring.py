"""Clocks, corpora and the printed tables."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import psutil

from analytics.corpus import Corpus, corpus_names, open_corpus
from analytics.paths import home

SIZES = {"medium": 4_500_000, "big": 45_000_000}
COMMAND = (sys.executable, "-m", "analytics.cli")


@cache
def corpora() -> dict[str, Corpus]:
    """The simulated corpora, built once and kept, and impresso where it is present."""
    for name, mentions in SIZES.items():
        if name not in corpus_names():
            subprocess.run([*COMMAND, "example", f"--name={name}", f"--mentions={mentions}", "--seed=7"], check=True)
    return {name: open_corpus(name) for name in ("impresso", *SIZES) if name in corpus_names()}


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median of several runs; of one run if that takes over three seconds."""
    times: list[float] = []
    while len(times) < repeats and sum(times[:1]) < 3:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*words: str | Path, corpora_in: Path | None = None) -> tuple[float, float]:
    """Seconds and peak megabytes of a whole `wireatlas` process, with its workers."""
    environment = {**os.environ, "WIREATLAS_HOME": str(corpora_in or home())}
    start, peak = time.perf_counter(), 0.0
    process = psutil.Popen(
        [*COMMAND, *map(str, words)], env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while process.poll() is None:
        peak = max(peak, megabytes(process))
        time.sleep(0.02)
    if process.returncode:
        raise RuntimeError(f"wireatlas {' '.join(map(str, words))} failed")
    return time.perf_counter() - start, peak


def megabytes(process: psutil.Process) -> float:
    try:
        return sum(one.memory_info().rss for one in (process, *process.children(recursive=True))) / 1e6
    except psutil.Error:
        return 0.0


def ms(duration: float) -> str:
    return f"{duration * 1000:,.0f}"


def table(title: str, *columns: str) -> Callable[[Sequence[object]], None]:
    """Print a Markdown table's head, and return the function that prints a row."""

    def row(cells: Sequence[object]) -> None:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)

    print(f"\n### {title}\n")
    row(columns)
    row(["---", *["---:"] * (len(columns) - 1)])
    return row
