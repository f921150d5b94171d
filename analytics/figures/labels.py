"""Trends, split by topic or genre."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analytics.accuracy import accuracy
from analytics.corpus import Corpus, Selection
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.measures import OWN_SHARE, RATE, SHARE, Measure
from analytics.figures.series import Series
from analytics.figures.timeline import Panel, lines, time_chart
from analytics.labels import COLOURS, label_name
from analytics.labels.over_time import most_credited
from analytics.periods import TimeScale
from analytics.wording import say, sentences

_MOST_LINES = 7


def label_trends_chart(
    corpus: Corpus,
    selection: Selection,
    table: pd.DataFrame,
    measure: Measure,
    *,
    by: str,
    kind: str,
    markers: Sequence[Marker] = (),
) -> Chart:
    """Lines and not stacked bars, since topics overlap."""
    out_of = say("label_trends.own_words") if measure is RATE else measure.note
    if measure is SHARE and selection.agencies:
        measure, out_of = OWN_SHARE, OWN_SHARE.note
    measure.require(table)
    ranked, scale, measured = most_credited(table, kind), TimeScale.of(corpus, selection, by), accuracy(kind)
    series = [Series(kind, (label,), label_name(label), COLOURS[label]) for label in ranked[kind][:_MOST_LINES]]
    title = say(f"trends_title.{measure.name or measure.column}")
    chart = time_chart(
        say("trends.split", title=title, split=say(f"label_trends.{kind}")),
        sentences(
            out_of,
            say("label_trends.weighted"),
            say("label_trends.largest", count=len(series)) * (len(ranked) > len(series)),
            say(f"label_trends.{kind}_accuracy", share=measured.share, count=measured.sample),
        ),
        table,
        ("period", kind),
        [Panel(lines(table, series, measure, scale), measure)],
        scale,
        markers=markers,
        showlegend=True,
    )
    if ranked["mentions"].max() < 1:
        return chart
    finding = say("label_trends.finding", name=series[0].label, count=round(ranked["mentions"].iloc[0]))
    return replace(chart, finding=finding, summary=ranked)
