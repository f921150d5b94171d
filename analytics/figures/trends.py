"""Charts of the Trends page."""

from collections.abc import Sequence

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.series import Series, choose_series
from analytics.figures.style import ACCENT, translucent
from analytics.figures.timeline import (
    ARTICLES,
    COUNT,
    OWN_SHARE,
    PER_ISSUE,
    RATE,
    SHARE,
    Measure,
    Panel,
    bars,
    lines,
    timeline,
)
from analytics.uncertainty import FEW_MENTIONS
from analytics.wording import span

MEASURES = {"rate": RATE, "issue": PER_ISSUE, "share": SHARE, "count": COUNT, "articles": ARTICLES}
NOTES = {
    RATE: "Mentions per million digitised words of the same newspapers and periods.",
    PER_ISSUE: "Mentions per digitised issue of the same newspapers and periods.",
    SHARE: "Part of all agency mentions in each period, whichever agencies are selected.",
    OWN_SHARE: "The selected agencies’ part of each one’s own mentions.",
    COUNT: "Raw counts: they rise and fall with the amount of digitised text.",
    ARTICLES: "Part of all digitised articles. An article that credits two agencies counts once for each.",
}
_TITLES = {
    RATE: "How often agencies were credited",
    PER_ISSUE: "Agency credits in an average issue",
    SHARE: "Shares of all agency credits",
    OWN_SHARE: "Reliance on the selected agencies",
    COUNT: "Number of agency credits",
    ARTICLES: "Articles that credit an agency",
}


def default_measure(corpus: Corpus) -> Measure:
    return RATE if corpus.has_words else PER_ISSUE if corpus.has_issues else COUNT


def from_first_mention(
    table: pd.DataFrame, selection: Selection, measure: Measure, by: str
) -> tuple[pd.DataFrame, str]:
    """Unless years were chosen, leave out the opening stretch of zeros, and say so."""
    first = table.loc[table[measure.count] > 0, "period"].min()
    if selection.years or pd.isna(first) or first == table["period"].min():
        return table, ""
    kind = "mention" if selection.keep_implausible else "plausible mention"
    start = f"the {first}s" if by == "decade" else first
    return table[table["period"] >= first], f" No {kind} is earlier than {start}."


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
    note = NOTES[measure]
    series = choose_series(table, split, corpus, measure.count) if split else [Series("", (), "All", ACCENT)]
    adds_up = measure in (COUNT, SHARE) or (split == "agency" and measure is not ARTICLES)
    if not adds_up and len(series[-1].codes) > 1:
        rest = series.pop()
        note += f" The {len(series)} with most mentions are drawn; the table also has the other {len(rest.codes):,}."
    drawn, start = from_first_mention(table, selection, measure, by)
    traces = (bars if adds_up else lines)(drawn, series, measure, by)
    if any("error_y" in trace for trace in traces):
        note += f" Whiskers are 95% intervals, where a point rests on fewer than {FEW_MENTIONS} mentions."
    if any("opacity" in trace["marker"] for trace in traces):
        note += f" Pale bars rest on fewer than {FEW_MENTIONS} mentions."
    return Chart(
        _TITLES[measure] + (f", by {split}" if split else ""),
        note + start,
        timeline([Panel(traces, measure)], drawn["period"].unique(), by, markers=markers, showlegend=bool(split)),
        table,
        keys=("period", split) if split else ("period",),
    )


def published_share_chart(table: pd.DataFrame, markers: Sequence[Marker] = ()) -> Chart:
    curve = table.rename(columns={"year": "period"})
    traces = lines(curve, [Series("", (), "Whole impresso corpus", ACCENT)], ARTICLES, "year")
    traces[0] |= {"fill": "tozeroy", "fillcolor": translucent(ACCENT, 0.1), "meta": None}
    traces[0]["hovertemplate"] = "<b>%{x}</b><br>%{y:.1%} of all articles<extra></extra>"
    return Chart(
        "Articles that credit an agency, as published by the study",
        "Part of all articles in the whole impresso corpus, implausible mentions included. The shares are "
        "read from the study’s Figure 5.6; the table gives each value’s basis and error.",
        timeline([Panel(traces, ARTICLES)], table["year"], "year", markers=markers),
        table,
        selection=f"Whole impresso corpus; {span(table['year'].min(), table['year'].max())}",
        published=True,
    )
