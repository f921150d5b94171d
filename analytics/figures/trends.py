"""Charts of the Trends page."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.markers import Marker
from analytics.figures.measures import ARTICLES, COUNT, DISPATCHES, OWN_SHARE, SHARE, Measure
from analytics.figures.series import Series, choose_series
from analytics.figures.style import ACCENT, translucent
from analytics.figures.timeline import Panel, bars, lines, time_chart
from analytics.periods import TimeScale
from analytics.trends import highest
from analytics.wording import say, sentences
from analytics.wording.trends import highest_words


def from_first_mention(
    table: pd.DataFrame, selection: Selection, measure: Measure, scale: TimeScale
) -> tuple[pd.DataFrame, str]:
    """Unless years were chosen, leave out the opening stretch of zeros, and say so."""
    first = table.loc[table[measure.count] > 0, "period"].min()
    if selection.years or pd.isna(first) or first == table["period"].min():
        return table, ""
    words = say(
        "trends.starts_as_detected" if selection.keep_implausible else "trends.starts", period=scale.label(first)
    )
    return table[table["period"] >= first], words


def trends_chart(
    corpus: Corpus,
    selection: Selection,
    table: pd.DataFrame,
    measure: Measure,
    *,
    by: str,
    split: str | None,
    markers: Sequence[Marker] = (),
) -> Chart:
    if measure is SHARE and selection.agencies and split not in ("agency", None):
        measure = OWN_SHARE
    measure.require(table)
    scale, rest = TimeScale.of(corpus, selection, by), ""
    series = choose_series(table, split, corpus, measure.count) if split else [Series("", (), say("chart.all"), ACCENT)]
    adds_up = measure in (COUNT, SHARE) or (split == "agency" and measure not in (ARTICLES, DISPATCHES))
    if not adds_up and split and len(series[-1].codes) > 1:
        others = series.pop()
        rest = partly_drawn(len(series), len(series) + len(others.codes), split)
    drawn, start = from_first_mention(table, selection, measure, scale)
    panel = Panel((bars if adds_up else lines)(drawn, series, measure, scale), measure, apart=() if adds_up else series)
    title = say(f"trends_title.{measure.name or measure.column}")
    chart = time_chart(
        say("trends.split", title=title, split=say(f"singular.{split}")) if split else title,
        sentences(measure.note, rest, start),
        table,
        ("period", split) if split else ("period",),
        [panel],
        scale,
        periods=drawn["period"].unique(),
        markers=markers,
        showlegend=bool(split),
    )
    top = highest(corpus, selection, table, measure.column, by)
    finding = highest_words(corpus, top, scale, measure.name or measure.column, split)
    finding = sentences(finding, say("stories.counted_in") if finding and corpus.credited else "")
    return replace(chart, finding=finding, compares=split == "language" and not selection.agencies)


def published_share_chart(table: pd.DataFrame, markers: Sequence[Marker] = ()) -> Chart:
    curve = table.rename(columns={"year": "period"})
    (trace,) = lines(curve, [Series("", (), say("scope.study"), ACCENT)], ARTICLES)
    trace |= {"fill": "tozeroy", "fillcolor": translucent(ACCENT, 0.1), "meta": None,
              "hovertemplate": f"<b>%{{x}}</b><br>{ARTICLES.label}: %{{y:.1%}}<extra></extra>"}  # fmt: skip
    title, note, years = say("trends.published"), say("trends.published_note"), table["year"]
    chart = time_chart(title, note, table, ["year"], [Panel([trace], ARTICLES)], periods=years, markers=markers)
    return replace(chart, scope=say("scope.study_years", years=(years.min(), years.max())))
