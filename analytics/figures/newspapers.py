"""Charts of one or two newspapers over time."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.measures import SHARE, VARIETY, Measure
from analytics.figures.series import choose_series
from analytics.figures.timeline import Panel, bars, lines, time_chart
from analytics.network.links import MIN_MENTIONS
from analytics.periods import TimeScale
from analytics.wording import say, sentences


def mix_chart(
    corpus: Corpus, table: pd.DataFrame, measure: Measure, scale: TimeScale, markers: Sequence[Marker] = ()
) -> Chart:
    """Each title's agencies over time; two titles stand side by side on the same scales."""
    measure.require(table)
    credited = table.loc[table["mentions"] > 0, "period"]
    if credited.empty:
        raise SelectionError(say("newspaper.no_credits"))
    drawn, series = table[table["period"] >= credited.min()], choose_series(table, "agency", corpus)
    titles = {code: corpus.names["newspaper"][code] for code in table["newspaper"].unique()}
    panels = [
        Panel(
            bars(drawn[drawn["newspaper"] == code], series, measure, scale),
            measure,
            title * (len(titles) > 1),
            {"newspaper": (code,)},
        )
        for code, title in titles.items()
    ]
    return time_chart(
        say("newspaper.mix_title", titles=titles.values()),
        sentences(say("newspaper.share_note") if measure is SHARE else measure.note, _marks(markers)),
        table,
        ("newspaper", "period", "agency"),
        panels,
        scale,
        periods=drawn["period"].unique(),
        across=True,
        markers=markers,
        showlegend=True,
    )


def variety_chart(corpus: Corpus, table: pd.DataFrame, scale: TimeScale, markers: Sequence[Marker] = ()) -> Chart:
    drawn = table[table["mentions"] >= MIN_MENTIONS]
    if drawn.empty:
        raise SelectionError(say("newspaper.no_variety", least=MIN_MENTIONS))
    series = choose_series(drawn, "newspaper", corpus)
    chart = time_chart(
        say("newspaper.variety_title", titles=[one.label for one in series]),
        sentences(VARIETY.note, say("newspaper.variety_note", least=MIN_MENTIONS), _marks(markers)),
        table,
        ("period", "newspaper"),
        [Panel(lines(drawn, series, VARIETY, scale), VARIETY, apart=series)],
        scale,
        periods=drawn["period"].unique(),
        markers=markers,
    )
    return replace(chart, compares=True)


def _marks(markers: Sequence[Marker]) -> str:
    return say("newspaper.marks") if markers else ""
