"""Work on a corpus's dispatches some days at a time, and only on the days whose result is not known yet."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds

from analytics.corpus import Corpus

# Like `map`, but it may use other processes or machines, and give the results in any order.
Map = Callable[[Callable[[pd.DataFrame], pd.DataFrame], Iterable[pd.DataFrame]], Iterable[pd.DataFrame]]
_CHARACTERS_IN_A_BATCH = 30_000_000


class Step(NamedTuple):
    """A result for each span of so many `days` that rests on those, and on some `before` and `after` them."""

    work: Callable[[pd.DataFrame], pd.DataFrame]
    days: int
    before: int
    after: int
    # How much of each dispatch it reads.
    characters: int = 2**31 - 1

    def reach(self, dispatches: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
        """For each dispatch, the first row on which its result rests, and the row after the last."""
        days = dispatches["day"].to_numpy()
        first = days // self.days * self.days
        return days.searchsorted(first - self.before), days.searchsorted(first + self.days + self.after)

    def stamps(self, dispatches: pd.DataFrame) -> np.ndarray:
        """For each dispatch, a digest of all that its result rests on; never 0."""
        digests = pd.util.hash_pandas_object(dispatches.drop(columns="dispatch"), index=False).to_numpy()
        sums = np.append(np.uint64(0), digests.cumsum())
        first, last = self.reach(dispatches)
        span = pd.util.hash_array(dispatches["day"].to_numpy() // self.days)
        return (sums[last] - sums[first] + span) | np.uint64(1)


def run(step: Step, corpus: Corpus, dispatches: pd.DataFrame, scratch: Path, each: Map) -> Iterator[pd.DataFrame]:
    """The step's results for the dispatches whose `stamp` is not 0."""
    if not dispatches["stamp"].any():
        return
    batches = list(_batches(step, dispatches))
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        # The text is stored in any order, so one pass sorts it into a file for each batch.
        wanted = pd.concat(
            batch[["dispatch", "article_key", "start", "end"]].assign(batch=n) for n, batch in enumerate(batches)
        )
        texts = _texts(
            corpus, wanted.assign(end=wanted["start"] + (wanted["end"] - wanted["start"]).clip(upper=step.characters))
        )
        ds.write_dataset(
            texts,
            folder,
            format="arrow",
            partitioning=["batch"],
            schema=_TEXTS,
            use_threads=False,
            max_partitions=len(batches),
        )
        yield from each(step.work, (_with_text(batch, Path(folder) / str(n)) for n, batch in enumerate(batches)))


def _with_text(batch: pd.DataFrame, folder: Path) -> pd.DataFrame:
    # Arrow would hold on to the memory of the texts that have gone to the workers.
    pa.default_memory_pool().release_unused()
    return batch.merge(ds.dataset(folder, format="arrow").to_table(use_threads=False).to_pandas(), "left")


def _batches(step: Step, dispatches: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Each with the days that its results rest on, where the `stamp` is 0."""
    first, last = step.reach(dispatches)
    stamps = dispatches["stamp"].to_numpy()
    lengths = (dispatches["end"] - dispatches["start"]).clip(upper=step.characters).to_numpy(np.int64) * (stamps > 0)
    # A span of days is never split.
    before = pd.Series(lengths.cumsum() - lengths).groupby(dispatches["day"].to_numpy() // step.days).transform("min")
    numbers = np.where(stamps > 0, before // _CHARACTERS_IN_A_BATCH, -1)
    for number in np.unique(numbers[numbers >= 0]):
        own = numbers == number
        opened, closed = (np.bincount(ends[own], minlength=len(own) + 1) for ends in (first, last))
        yield dispatches.assign(stamp=stamps * own)[(opened - closed).cumsum()[:-1] > 0]


_TEXTS = pa.schema({"dispatch": pa.int32(), "batch": pa.int32(), "text": pa.large_string()})


def _texts(corpus: Corpus, wanted: pd.DataFrame) -> Iterator[pa.RecordBatch]:
    places = wanted.groupby("article_key").indices
    spans = wanted[["dispatch", "batch", "start", "end"]].to_numpy()
    for articles in corpus.batches("SELECT article_key, text FROM articles WHERE kind = 'article'", rows=64):
        rows = [
            (dispatch, batch, whole[start:end])
            for key, text in zip(articles["article_key"].to_pylist(), articles["text"], strict=True)
            if key in places and (whole := text.as_py())
            for dispatch, batch, start, end in spans[places[key]].tolist()
        ]
        if rows:
            yield pa.record_batch(list(zip(*rows, strict=True)), _TEXTS)
