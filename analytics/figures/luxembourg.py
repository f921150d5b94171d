"""Charts of the Luxembourg story."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from analytics.corpus import Corpus
from analytics.corpus.names import COUNTRIES, LANGUAGES
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker, event_markers
from analytics.figures.series import Series, choose_series
from analytics.figures.style import ACCENT, SERIES, Spec, hatching, translucent
from analytics.figures.timeline import ARTICLES, COUNT, Measure, Panel, bars, lines, timeline
from analytics.figures.trends import NOTES
from analytics.luxembourg import OCCUPATION
from analytics.published import events
from analytics.wording import span

_NAMES = {"language": LANGUAGES, "country": COUNTRIES}
_LANGUAGES = [Series("language", ("de",), "German", SERIES[1]), Series("language", ("fr",), "French", SERIES[0])]
_PRINTED = Measure("articles", "Articles", ",", "articles")
_CREDITING = Measure("articles_with_agency", "Articles crediting an agency", ",", "articles_with_agency")
VARIETY = Measure("effective_agencies", "Effective number of agencies", ".1f")
THICKNESS = Measure("found", "Words per issue", ",.0f", "found")
_READ = " Read from the study’s charts, so not exact: the table gives each value’s error."
_OCCUPIED: Spec = {
    "type": "rect", "x0": OCCUPATION[0] - 0.5, "x1": OCCUPATION[1] + 0.5, "y0": 0, "y1": 1, "yref": "paper",
    "fillcolor": translucent(ACCENT, 0.06), "line": {"width": 0}, "layer": "below",
}  # fmt: skip


def _dated_events() -> list[Marker]:
    known = events()
    return event_markers(known[known["country"] == "LU"], "month")


def _yearly(panels: Sequence[Panel], table: pd.DataFrame) -> go.Figure:
    label = [Marker(OCCUPATION[0] - 0.5, "Occupation, 1940–44")]
    return timeline(panels, table["period"].unique(), "year", markers=label, shapes=[_OCCUPIED])


def articles_chart(table: pd.DataFrame, *, with_counts: bool = False) -> Chart:
    panels = [Panel(lines(table, _LANGUAGES, ARTICLES, "year"), ARTICLES)]
    if with_counts:
        panels.append(Panel(lines(table, _LANGUAGES, _CREDITING, "year"), _CREDITING))
    return Chart(
        "Luxembourg’s articles that credit an agency, by language",
        "Part of all articles in that language, implausible mentions included, as printed in the study’s Figure 5.15.",
        table=table,
        keys=("period", "language"),
        selection=f"Luxembourg; {span(table['period'].min(), table['period'].max())}",
        published=True,
        figure=_yearly(panels, table),
    )


def monthly_articles_chart(table: pd.DataFrame, corpus: Corpus | None) -> Chart:
    series = choose_series(table, "language", corpus, "articles") if corpus else _LANGUAGES
    panel = Panel(lines(table, series, _PRINTED, "month"), _PRINTED)
    return Chart(
        "Luxembourg’s articles in 1940, by language",
        "All digitised articles, with or without an agency" + ("." if corpus else ", as printed in the study."),
        timeline([panel], ["1940-01", "1940-12"], "month", markers=_dated_events()),
        table,
        keys=("period", "language"),
        selection="Luxembourg; 1940",
        published=corpus is None,
    )


def monthly_chart(title: str, scope: str, table: pd.DataFrame, measure: Measure, corpus: Corpus | None) -> Chart:
    """Agencies month by month, with a panel per country or language if the table has that column."""
    series = choose_series(table[table["plausible"]], "agency", corpus)
    misdated = table[~table["plausible"] & (table["mentions"] > 0)]
    ranked = misdated.groupby("agency")["mentions"].sum().sort_values(ascending=False).index
    errors = [Series("agency", tuple(ranked), f"Implausible, mainly “{code}”", ACCENT) for code in ranked[:1]]
    kind = next((kind for kind in _NAMES if kind in table), None)
    panels = []
    for code, rows in table.groupby(kind) if kind else [("", table)]:
        traces = bars(rows[rows["plausible"]], series, measure, "month")
        for trace in bars(rows[rows.index.isin(misdated.index)], errors, measure, "month"):
            trace["marker"]["pattern"] = hatching()
            trace["meta"]["filters"]["implausible"] = ("keep",)
            traces.append({**trace, "legendrank": 99})
        panels.append(_panel(traces, measure, kind, code))
    year_ends = [f"{table['period'].min()[:4]}-01", f"{table['period'].max()[:4]}-12"]
    note = "Number of mentions in each month." if measure is COUNT else "Part of all mentions in each month."
    return Chart(
        title,
        note + " Implausible mentions are included, and hatched." + ("" if corpus else _READ),
        timeline(panels, year_ends, "month", markers=_dated_events(), showlegend=True),
        table,
        keys=(*filter(None, [kind]), "period", "agency"),
        selection=scope,
        published=corpus is None,
    )


def _panel(traces: list[Spec], measure: Measure, kind: str | None, code: str) -> Panel:
    for trace in traces if kind else []:
        trace["meta"]["filters"][kind] = (code,)
    return Panel(traces, measure, _NAMES[kind].get(code, code) if kind else "")


def agencies_chart(corpus: Corpus, title: str, table: pd.DataFrame, kind: str, measure: Measure) -> Chart:
    """Agencies year by year, with a panel per country or language."""
    series = choose_series(table, "agency", corpus)
    parts = table.groupby(kind, sort=False)
    panels = [_panel(bars(rows, series, measure, "year"), measure, kind, code) for code, rows in parts]
    return Chart(title, NOTES[measure], table=table, keys=(kind, "period", "agency"), figure=_yearly(panels, table))


def lines_chart(corpus: Corpus, title: str, note: str, table: pd.DataFrame, kind: str, measure: Measure) -> Chart:
    """One line per country or newspaper."""
    series = [one for one in choose_series(table, kind, corpus, measure.count) if len(one.codes) == 1]
    panel = Panel(lines(table, series, measure, "year"), measure)
    return Chart(title, note, table=table, keys=("period", kind), figure=_yearly([panel], table))
