"""Charts of the time around a date."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from analytics.changes.turning_point import Turn
from analytics.corpus import Corpus, Selection
from analytics.figures.chart import Chart
from analytics.figures.compare import difference_chart
from analytics.figures.markers import Marker
from analytics.figures.measures import Measure
from analytics.figures.series import Series
from analytics.figures.style import ACCENT, SERIES
from analytics.figures.timeline import Panel, lines, time_chart
from analytics.periods import TimeScale
from analytics.wording import say, sentences
from analytics.wording.turning_point import turn_words


def lines_chart(title: str, table: pd.DataFrame, measure: Measure, turn: Turn) -> Chart:
    """A line for each of the `newspapers` that the table names, and a shade over what belongs to neither side."""
    scale, names = TimeScale(turn.by), table["newspapers"].unique()
    series = [
        Series("newspapers", (name,), name, colour) for name, colour in zip(names, (ACCENT, SERIES[0]), strict=False)
    ]
    # A line is no filter that a click could follow.
    traces = [trace | {"meta": None} for trace in lines(table, series, measure, scale)]
    first, *_, last = turn.periods("between") * 2
    edges: Sequence[Any] = (first - 0.5, last + 0.5) if turn.by == "year" else (first, pd.Period(last) + 1)
    start, end = (f"{pd.Period(edge).start_time:%Y-%m-%d}" if scale.days else edge for edge in edges)
    return time_chart(
        title,
        sentences(measure.note, say("turning.shaded")),
        table,
        ("period", "newspapers"),
        [Panel(traces, measure)],
        scale,
        markers=[Marker(start, turn_words(turn), until=end)],
        showlegend=True,
    )


def gains_chart(
    corpus: Corpus, table: pd.DataFrame, labels: Mapping[str, str], sides: Mapping[str, Selection]
) -> Chart:
    """`labels` and `sides` are by `before` and `after`."""
    difference = table["gain"].where(table["side"] == "after", -table["gain"])
    named = table.assign(side=table["side"].map(labels), difference=difference)
    chart = difference_chart(corpus, {labels[side]: selection for side, selection in sides.items()}, named)
    return replace(chart, title=say("turning.gains_title", **labels), table=named.drop(columns="difference"))
