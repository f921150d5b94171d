"""Titles entering and leaving, and what that does to a curve."""

from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.measures import COUNT, Measure
from analytics.figures.series import Series
from analytics.figures.style import ACCENT, OTHER, SERIES
from analytics.figures.timeline import Panel, bars, time_chart
from analytics.turnover import ENTERING, INCOMPLETE, LEAVING, OTHERS, STAYING
from analytics.wording import say

_COLOURS = {STAYING: "#8E979C", INCOMPLETE: SERIES[4], LEAVING: ACCENT, ENTERING: SERIES[2], OTHERS: OTHER}


def turnover_chart(corpus: Corpus, table: pd.DataFrame, year: int) -> Chart:
    text = Measure("amount", count="amount", name=corpus.text_unit)
    labels = {group: say(f"group.{group}", before=year - 1, year=year) for group in _COLOURS}
    series = [Series("group", (group,), labels[group], colour) for group, colour in _COLOURS.items()]
    # A group is no filter of the sidebar's, so a click on it leads nowhere.
    panels = [Panel([trace | {"meta": None} for trace in bars(table, series, one)], one) for one in (text, COUNT)]
    chart = time_chart(
        say("turnover.title", year=year),
        say("turnover.note", unit=say(f"unit.{corpus.text_unit}")),
        table.assign(group=table["group"].map(labels)),
        ("period", "group"),
        panels,
        periods=[*table["period"], year - 1, year],
        markers=[Marker(year - 0.5, str(year))],
        showlegend=True,
    )
    if chart.drawing:
        chart.drawing["layout"]["yaxis"]["tickformat"] = "~s"
    return replace(chart, pools=chart.pools[:1])
