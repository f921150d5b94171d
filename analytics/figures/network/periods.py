"""Several periods of a network, with every node staying in its place."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart, Pool
from analytics.figures.measures import Measure
from analytics.figures.network.drawing import FAINT, Canvas, Frame, Line, key_line
from analytics.figures.network.widths import coloured, how_to_read, left_out, link_line, link_measures, widths_of
from analytics.figures.style import INK, SERIES, SERIF, SOFT_INK, Spec
from analytics.network.graph import NEWSPAPER, as_edges, merged
from analytics.network.layout import ROW, arrange, column_headings, two_columns
from analytics.network.links import no_links
from analytics.network.periods import Periods
from analytics.network.strongest import strongest
from analytics.wording import say, sentences

_CHANGES = {"kept": FAINT, "lost": SERIES[1], "gained": SERIES[0], "unknown": "#ACA6D0"}
_KEYS = ("period", "newspaper", "agency")


def _canvas(
    corpus: Corpus,
    periods: Periods,
    paint: Callable[[Corpus, Any], Line] = link_line,
    *,
    layout: str = "columns",
    silent: bool = False,
    row: float = ROW,
) -> tuple[Canvas, str]:
    """A frame for each period, and a note on how to read them."""
    whole = merged(corpus, periods, silent=silent)
    drawn = strongest(whole)
    edges = as_edges(periods.links)
    degrees: defaultdict[str, dict[str, int]] = defaultdict(dict)
    present = periods.digitised[periods.digitised["newspaper"].isin(drawn.of_kind(NEWSPAPER)["code"])]
    for period, newspaper in zip(present["period"].tolist(), present["newspaper"].tolist(), strict=True):
        degrees[period][f"{NEWSPAPER}:{newspaper}"] = 0
    for end in ("source", "target"):
        for (period, node), degree in edges[edges[end].isin(drawn.nodes.index)].groupby(["period", end]).size().items():
            degrees[period][node] = degree
    lines = defaultdict(list)
    for link in edges.merge(drawn.links[["source", "target"]]).itertuples():
        lines[link.period].append(paint(corpus, link))
    totals = edges["period"].value_counts().to_dict()
    digitised = set(periods.digitised["period"].unique())
    frames = []
    for period, (first, last) in periods.years.items():
        held = say("counted.link" if period in digitised else "periods.nothing", count=totals.get(period, 0))
        title = f'{period}<br><span style="font-size:12px;color:{SOFT_INK}">{held}</span>'
        frames.append(Frame(lines[period], degrees[period], title, {"years": [f"{first}-{last}"]}))
    places = (
        two_columns(drawn, column_headings(corpus, drawn), row)
        if layout == "columns"
        else arrange(corpus, drawn, layout)
    )
    note = sentences(how_to_read(corpus, periods.min_mentions), say("periods.hollow"), left_out(whole, drawn))
    return Canvas(coloured(corpus, drawn.nodes), places, frames, row), note


def _pools(periods: Periods) -> list[Pool]:
    return [Pool({"years": years}) for years in periods.years.values()]


def periods_chart(corpus: Corpus, periods: Periods, title: str, *, silent: bool = False) -> Chart:
    """Small multiples of the two-column network, three to a row, for the result of `links_by_period`."""
    canvas, note = _canvas(corpus, periods, silent=silent, row=17)
    drawn = canvas.draw(widths_of(corpus).key(canvas.row / ROW), across=min(3, len(periods.years)))
    return Chart(title, note, drawn, periods.links, _KEYS, link_measures(corpus), pools=_pools(periods))


def link_changes_chart(corpus: Corpus, periods: Periods, changes: pd.DataFrame, *, silent: bool = False) -> Chart:
    """Two periods side by side, for the result of `link_changes`."""
    pairs = changes.set_index(["newspaper", "agency"])
    change = pairs["change"].where(pairs["digitised_in_both"], "unknown").to_dict()

    def paint(corpus: Corpus, link: Any) -> Line:
        fate, drawn = change[link.newspaper, link.agency], link_line(corpus, link)
        hover = f"{drawn.hover}<br>{say(f'periods.{fate}')}"
        return drawn._replace(colour=_CHANGES[fate], opacity=0.4 if fate in ("kept", "unknown") else 0.7, hover=hover)

    canvas, note = _canvas(corpus, periods, paint, silent=silent)
    key = [key_line(say(f"periods.{fate}"), 4, colour) for fate, colour in _CHANGES.items() if fate in change.values()]
    values = list(map(Measure, ("change", "digitised_in_both", "mentions_before", "mentions_after")))
    drawn = canvas.draw([*key, *widths_of(corpus).key()], across=2)
    return Chart(say("periods.changes_title"), note, drawn, changes, _KEYS[1:], values, pools=_pools(periods))


def linked_periods(periods: Periods) -> dict[str, tuple[int, int]]:
    """The periods from the first with a link."""
    if periods.links.empty:
        raise no_links(periods.min_mentions)
    return {period: ends for period, ends in periods.years.items() if periods.links["period"].iat[0] <= period}


def animation_chart(
    corpus: Corpus, periods: Periods, *, layout: str = "columns", silent: bool = False, at: str | None = None
) -> Chart:
    """The periods one after another, opening `at` one of them. The browser plays them without the server."""
    years = linked_periods(periods)
    opening = list(years).index(at) if at else 0
    canvas, note = _canvas(corpus, replace(periods, years=years), layout=layout, silent=silent)
    pens = sorted({one.pen for frame in canvas.frames for one in frame.lines})
    shots = [[*canvas.traces(frame, pens), canvas.labels([frame])] for frame in canvas.frames]
    still = canvas.draw(
        widths_of(corpus).key(), first=shots[opening], meta={"at": list(years)[opening], "labels": list(years)}
    )
    headings = [[*still["layout"]["annotations"], _heading(period)] for period in years]
    still["layout"]["annotations"] = headings[opening]
    moves = [
        # A link's trace keeps its pen, so a frame need only move it.
        {"name": period, "data": [{"x": line["x"], "y": line["y"]} for line in shot[: len(pens)]] + shot[len(pens) :],
         "layout": {"annotations": notes}}
        for period, shot, notes in zip(years, shots, headings, strict=True)
    ]  # fmt: skip
    return Chart(
        say("periods.play_title"), note, still | {"frames": moves}, periods.links, _KEYS, link_measures(corpus)
    )


def _heading(period: str) -> Spec:
    return {"text": period, "xref": "paper", "yref": "paper", "x": 0.5, "y": 1, "yanchor": "bottom",
            "font": {"family": SERIF, "size": 22, "color": INK}}  # fmt: skip
