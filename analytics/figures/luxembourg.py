"""Charts of the Luxembourg story."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.markers import Marker, event_markers
from analytics.figures.measures import ARTICLES, COUNT, Measure
from analytics.figures.series import Series, choose_series
from analytics.figures.style import ACCENT, Spec, translucent
from analytics.figures.timeline import Panel, bars, hatched, lines, time_chart
from analytics.luxembourg import OCCUPATION
from analytics.periods import MONTHS
from analytics.published import events
from analytics.wording import name_of, say, sentences

_PRINTED = Measure("articles", count="articles")
_CREDITING = Measure("articles_with_agency", count="articles_with_agency")
_OCCUPIED: Spec = {
    "type": "rect", "x0": OCCUPATION[0] - 0.5, "x1": OCCUPATION[1] + 0.5, "y0": 0, "y1": 1, "yref": "paper",
    "fillcolor": translucent(ACCENT, 0.06), "line": {"width": 0}, "layer": "below",
}  # fmt: skip


def _monthly(title: str, note: str, table: pd.DataFrame, keys: Sequence[str], panels: Sequence[Panel]) -> Chart:
    year_ends = [f"{table['period'].min()[:4]}-01", f"{table['period'].max()[:4]}-12"]
    markers = event_markers(events().query("country == 'LU'"), "month")
    return time_chart(title, note, table, keys, panels, MONTHS, periods=year_ends, markers=markers, showlegend=True)


def _yearly(title: str, note: str, table: pd.DataFrame, keys: Sequence[str], panels: Sequence[Panel]) -> Chart:
    label = Marker(OCCUPATION[0] - 0.5, say("luxembourg.occupation"))
    return time_chart(title, note, table, keys, panels, markers=[label], shapes=[_OCCUPIED])


def articles_chart(table: pd.DataFrame, *, with_counts: bool = False) -> Chart:
    series = choose_series(table, "language", None, "articles")
    panels = [Panel(lines(table, series, measure), measure) for measure in (ARTICLES, _CREDITING)[: 1 + with_counts]]
    return _yearly(
        say("luxembourg.articles_title"), say("luxembourg.articles_note"), table, ("period", "language"), panels
    )


def monthly_articles_chart(table: pd.DataFrame, corpus: Corpus | None) -> Chart:
    panel = Panel(lines(table, choose_series(table, "language", corpus, "articles"), _PRINTED, MONTHS), _PRINTED)
    note = say("luxembourg.printed_note" if corpus else "luxembourg.printed_note_published")
    return _monthly(say("luxembourg.printed_title"), note, table, ("period", "language"), [panel])


def monthly_chart(title: str, table: pd.DataFrame, measure: Measure, corpus: Corpus | None) -> Chart:
    """Agencies month by month, with a panel per country or language if the table has that column."""
    series = choose_series(table[table["plausible"]], "agency", corpus)
    misdated = table[~table["plausible"] & (table["mentions"] > 0)]
    ranked = misdated.groupby("agency")["mentions"].sum().sort_values(ascending=False).index
    errors = [Series("agency", tuple(ranked), say("luxembourg.misdated", agency=code), ACCENT) for code in ranked[:1]]
    kind = next((kind for kind in ("language", "country") if kind in table), None)
    panels = []
    for code, rows in table.groupby(kind) if kind else [("", table)]:
        traces = bars(rows[rows["plausible"]], series, measure, MONTHS)
        traces += hatched(bars(rows[rows.index.isin(misdated.index)], errors, measure, MONTHS))
        panels.append(
            Panel(traces, measure, name_of(corpus, kind, code), {kind: (code,)}) if kind else Panel(traces, measure)
        )
    note = sentences(
        say("luxembourg.month_count" if measure is COUNT else "luxembourg.month_share"),
        say("luxembourg.hatched"),
        "" if corpus else say("luxembourg.read"),
    )
    return _monthly(title, note, table, (*filter(None, [kind]), "period", "agency"), panels)


def agencies_chart(corpus: Corpus, title: str, table: pd.DataFrame, kind: str, measure: Measure) -> Chart:
    """Agencies year by year, with a panel per country or language."""
    series = choose_series(table, "agency", corpus)
    panels = [
        Panel(bars(rows, series, measure), measure, name_of(corpus, kind, code), {kind: (code,)})
        for code, rows in table.groupby(kind, sort=False)
    ]
    return _yearly(title, measure.note, table, (kind, "period", "agency"), panels)


def lines_chart(corpus: Corpus, title: str, table: pd.DataFrame, kind: str, measure: Measure) -> Chart:
    """One line per country or newspaper."""
    series = [one for one in choose_series(table, kind, corpus, measure.count) if len(one.codes) == 1]
    note = sentences(measure.note, partly_drawn(len(series), table[kind].nunique(), kind))
    chart = _yearly(title, note, table, ("period", kind), [Panel(lines(table, series, measure), measure, apart=series)])
    return replace(chart, compares=kind == "country")
