"""The inferred agencies that are left to judge, each beside the printing that it rests on."""

from typing import Any, NamedTuple

from analytics.corpus import Corpus, Selection
from analytics.stories.attribution import CREDITED, INFERRED, attribution_of
from analytics.stories.judgements import DispatchKey, judgements
from analytics.stories.listings import selected_inferences


class Case(NamedTuple):
    # Rows of `Attribution.dispatches`, with an `agency` and a `basis`.
    inferred: Any
    shares_with: Any
    # The credited printings behind it, the closest first.
    sources: list[Any]
    confidence: float
    left: int

    @property
    def key(self) -> DispatchKey:
        return self.inferred.article_key, int(self.inferred.start)


def next_case(corpus: Corpus, selection: Selection, first: DispatchKey | None = None) -> Case | None:
    """The one that is asked for `first`, or else the least certain that has not been judged."""
    judged, rows = (
        judgements(corpus.name),
        selected_inferences(corpus, selection).sort_values(["confidence", "dispatch"]),
    )
    keys = list(zip(rows["article_key"].tolist(), rows["start"].tolist(), strict=True))
    waiting = [at for at, key in enumerate(keys) if key not in judged]
    if not waiting and first not in keys:
        return None
    row = rows.iloc[keys.index(first) if first in keys else waiting[0]]
    found = attribution_of(corpus)
    evidence = found.evidence[
        (found.evidence["dispatch"] == row["dispatch"]) & (found.evidence["agency"] == row["agency"])
    ]

    def printings(numbers: Any, basis: str) -> list[Any]:
        return list(found.dispatches.loc[list(numbers)].assign(agency=row["agency"], basis=basis).itertuples())

    (inferred,), (other,) = (
        printings([row["dispatch"]], INFERRED),
        printings(evidence["other"][:1], CREDITED if row["steps"] == 1 else INFERRED),
    )
    return Case(inferred, other, printings(evidence["source"], CREDITED), row["confidence"], len(waiting))
