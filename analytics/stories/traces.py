"""What tracing found, in memory."""

from functools import lru_cache
from typing import NamedTuple

import pandas as pd

from analytics.corpus import Corpus
from analytics.stories.tracing import traced_folder


class Traces(NamedTuple):
    """Dispatches go by their numbers, and a story or event by that of its first dispatch."""

    # `dispatch` and a later `other`, with the columns of `reprints.find_repetitions`.
    reprints: pd.DataFrame
    # Each `dispatch` with an `event`: its `day`, `story`, and the columns of `likeness.with_likeness`.
    printings: pd.DataFrame
    # By `kind` and `number`: a `headline` and `sentence`, from the `central` dispatch.
    labels: pd.DataFrame
    # Each `dispatch` that its newspaper prints issue after issue.
    standing: pd.DataFrame


def traces_of(corpus: Corpus) -> Traces:
    """They are traced first if need be."""
    return _read(corpus.original)


@lru_cache(maxsize=2)
def _read(corpus: Corpus) -> Traces:
    folder = traced_folder(corpus)
    return Traces(*(pd.read_parquet(folder / f"{name}.parquet") for name in Traces._fields))
