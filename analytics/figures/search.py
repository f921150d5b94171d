"""Charts of what a search finds."""

from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.measures import Measure
from analytics.figures.rankings import MOST_BARS, ranking
from analytics.figures.series import Series
from analytics.figures.style import ACCENT, OTHER
from analytics.figures.timeline import Panel, bars, time_chart
from analytics.periods import TimeScale
from analytics.wording import name_of, say, sentences

_FOUND = Measure("found", name="articles_found")
_SHARE = Measure("share", ".1%", "found", "articles", name="share_found")


def over_time_chart(table: pd.DataFrame, scale: TimeScale) -> Chart:
    traces = [trace | {"meta": None} for trace in bars(table, [Series("", (), _FOUND.label, ACCENT)], _SHARE, scale)]
    chart = time_chart(
        say("search.time_title"), _SHARE.note, table, ["period"], [Panel(traces, _SHARE)], scale, height=280
    )
    return replace(chart, values=[_SHARE, _FOUND, Measure("articles")])


def by_agency_chart(corpus: Corpus, table: pd.DataFrame) -> Chart:
    shown = table.head(MOST_BARS)
    labels = [name_of(corpus, "agency", code) for code in shown["agency"]]
    drawn = ranking(labels, shown, _FOUND, [corpus.colours.get(code, OTHER) for code in shown["agency"]])
    drawn["data"][0]["text"] = [say("search.of_its", **row) for row in shown.to_dict("records")]
    drawn["layout"]["xaxis"]["range"] = [0, shown["found"].max() * 1.3]
    note = sentences(say("search.agency_note"), partly_drawn(len(shown), len(table), "agency"))
    return Chart(say("search.agency_title"), note, drawn, table, ["agency"], [_FOUND, _SHARE])
