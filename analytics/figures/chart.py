"""A drawing together with what a reader needs to understand, check and cite it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.figures.measures import Measure
from analytics.figures.plotly_internals import unvalidated
from analytics.figures.style import Spec, styled
from analytics.periods import TimeScale
from analytics.wording import say


class Pool(NamedTuple):
    """The pages on which some drawn values rest: the chart's selection with these changes, split or not."""

    changes: Mapping[str, Any] = {}
    split: str | None = None
    panel: int = 0


@dataclass(frozen=True)
class Chart:
    title: str
    # What is measured, and out of what.
    note: str
    # Plotly's `data`, `layout` and perhaps `frames`. None for a result that is only a table.
    drawing: Spec | None
    table: pd.DataFrame
    # The columns that identify a row, and those that are drawn.
    keys: Sequence[str] = ()
    values: Sequence[Measure] = ()
    scale: TimeScale | None = None
    # Where to look for lost text. A chart that is itself about the corpus's faults has none.
    pools: Sequence[Pool] = (Pool(),)
    # Whether it sets titles, languages or countries against each other, so that the detector's blind spots matter.
    compares: bool = False
    # What it shows, in a sentence or two; and the figures of that sentence which the table does not hold.
    finding: str = ""
    summary: pd.DataFrame | None = None
    # The rest is set by `finished`. Without a corpus, the numbers are the study's published ones.
    corpus: Corpus | None = None
    selection: Selection = EVERYTHING
    scope: str = ""
    cautions: str = ""

    @cached_property
    def figure(self) -> go.Figure:
        assert self.drawing
        return unvalidated(styled(self.drawing))

    @property
    def simulated(self) -> bool:
        return self.corpus is not None and self.corpus.description.simulated


def partly_drawn(drawn: int, held: int, kind: str, which: str = "largest") -> str:
    """A sentence for the note of a chart that draws only some of its table's newspapers, agencies or links."""
    fields = {"things": say(f"plural.{kind}"), "which": say(f"drawn.{which}")}
    return say("chart.partly_drawn", drawn=drawn, held=held, **fields) if drawn < held else ""
