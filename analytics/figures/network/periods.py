"""Several periods of a network, with every node staying in its place."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from analytics.corpus import Corpus, Selection
from analytics.figures.chart import Chart
from analytics.figures.network.drawing import FAINT, Plate, Sheet, Stroke, key_line
from analytics.figures.network.ink import coloured, gauge_of, how_to_read, left_out, stroke
from analytics.figures.style import ACCENT, INK, PAPER, RULE, SERIES, SERIF, SOFT_INK, Spec
from analytics.network.graph import NEWSPAPER, as_edges, merged
from analytics.network.layout import ROW, arrange, homelands, two_columns
from analytics.network.links import no_links
from analytics.network.periods import Periods
from analytics.network.strongest import strongest
from analytics.wording import counted, describe, listed

_UNKNOWN = "title digitised in one period only"
_CHANGES = {"kept": FAINT, "lost": SERIES[1], "gained": SERIES[0], _UNKNOWN: "#B7A6C9"}
_HOLLOW = " A hollow title was digitised but had no link; a title without a mark was not digitised."


class Film(go.Figure):
    """A figure with frames. Plotly would validate and copy each of them, which takes seconds."""

    def __init__(self, still: go.Figure, frames: list[Spec]) -> None:
        super().__init__(still.to_dict(), _validate=False)
        self._film = frames

    def to_dict(self) -> Spec:
        return {**super().to_dict(), "frames": self._film}


def _sheet(
    corpus: Corpus,
    periods: Periods,
    paint: Callable[[Corpus, Any], Stroke] = stroke,
    *,
    layout: str = "columns",
    silent: bool = False,
    row: float = ROW,
) -> tuple[Sheet, str]:
    """A plate for each period, and a note on how to read them."""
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
    strokes = defaultdict(list)
    for link in edges.merge(drawn.links[["source", "target"]]).itertuples():
        strokes[link.period].append(paint(corpus, link))
    totals = edges["period"].value_counts().to_dict()
    digitised = set(periods.digitised["period"].unique())
    plates = []
    for period, (first, last) in periods.years.items():
        held = counted(totals.get(period, 0), "link") if period in digitised else "nothing digitised"
        title = f'{period}<br><span style="font-size:12px;color:{SOFT_INK}">{held}</span>'
        plates.append(Plate(strokes[period], degrees[period], title, {"years": [f"{first}-{last}"]}))
    places = (
        two_columns(drawn, homelands(corpus, drawn), row) if layout == "columns" else arrange(corpus, drawn, layout)
    )
    note = how_to_read(corpus, periods.min_mentions) + _HOLLOW + left_out(whole, drawn)
    return Sheet(coloured(corpus, drawn.nodes), places, plates, row), note


def _scope(corpus: Corpus, selection: Selection, periods: Periods) -> str:
    """The selection's caption, with the periods in place of its years."""
    return describe(corpus, selection.but(years=(0, 0))).replace("; 0", f"; {listed(periods.years)}", 1)


def periods_chart(
    corpus: Corpus, selection: Selection, periods: Periods, *, title: str = "", silent: bool = False
) -> Chart:
    """Small multiples of the two-column network, three to a row, for the result of `links_by_period`."""
    sheet, note = _sheet(corpus, periods, silent=silent, row=17)
    return Chart(
        title or f"The network in {counted(len(periods.years), 'period')}",
        note,
        sheet.draw(gauge_of(corpus).key(sheet.row / ROW), across=min(3, len(periods.years))),
        periods.links,
        selection=_scope(corpus, selection, periods),
    )


def changes_chart(
    corpus: Corpus, selection: Selection, periods: Periods, changes: pd.DataFrame, *, silent: bool = False
) -> Chart:
    """Two periods side by side, for the result of `link_changes`."""
    pairs = changes.set_index(["newspaper", "agency"])
    change = pairs["change"].where(pairs["digitised_in_both"], _UNKNOWN).to_dict()

    def paint(corpus: Corpus, link: Any) -> Stroke:
        fate, drawn = change[link.newspaper, link.agency], stroke(corpus, link)
        opacity = 0.4 if fate in ("kept", _UNKNOWN) else 0.7
        return drawn._replace(colour=_CHANGES[fate], opacity=opacity, hover=f"{drawn.hover}<br>{fate.capitalize()}")

    sheet, note = _sheet(corpus, periods, paint, silent=silent)
    key = [key_line(fate.capitalize(), 4, colour) for fate, colour in _CHANGES.items() if fate in change.values()]
    return Chart(
        "Links gained and lost",
        note,
        sheet.draw([*key, *gauge_of(corpus).key()], across=2),
        changes,
        selection=_scope(corpus, selection, periods),
    )


def film_periods(periods: Periods) -> dict[str, tuple[int, int]]:
    """The periods from the first with a link."""
    if periods.links.empty:
        raise no_links(periods.min_mentions)
    return {period: ends for period, ends in periods.years.items() if periods.links["period"].iat[0] <= period}


def film_chart(
    corpus: Corpus, periods: Periods, *, layout: str = "columns", silent: bool = False, at: str | None = None
) -> Chart:
    """The periods one after another, opening `at` one of them. The browser plays them without the server."""
    years = film_periods(periods)
    opening = list(years).index(at) if at else 0
    sheet, note = _sheet(corpus, replace(periods, years=years), layout=layout, silent=silent)
    pens = sorted({one.pen for plate in sheet.plates for one in plate.strokes})
    shots = [[*sheet.traces(plate, pens), sheet.labels([plate])] for plate in sheet.plates]
    frames = [
        # A link's trace keeps its pen, so a frame need only move it.
        {"name": period, "data": [{"x": line["x"], "y": line["y"]} for line in shot[: len(pens)]] + shot[len(pens) :]}
        for period, shot in zip(years, shots, strict=True)
    ]
    still = sheet.draw(gauge_of(corpus).key(), first=shots[opening], **_player(list(years), sheet, opening))
    return Chart("The network over time", note, Film(still, frames), periods.links)


def _player(periods: Sequence[str], sheet: Sheet, opening: int) -> Spec:
    def show(frames: Any, pause: int = 0) -> list[Any]:
        timing = {"frame": {"duration": pause, "redraw": True}, "transition": {"duration": 0}}
        return [frames, {**timing, "mode": "immediate", "fromcurrent": True}]

    top = {"y": 1, "yanchor": "bottom", "bordercolor": SOFT_INK, "borderwidth": 0}
    buttons = [
        {"label": "Play", "method": "animate", "args": show(None, 300 if len(periods) > 40 else 1000)},
        {"label": "Pause", "method": "animate", "args": show([None])},
    ]
    return {
        "updatemenus": [
            {**top, "type": "buttons", "direction": "right", "buttons": buttons, "showactive": False, "x": 1,
             "xanchor": "left" if sheet.layout.columns else "right", "bgcolor": PAPER, "borderwidth": 1,
             "pad": {"b": 22, "r": 4}, "font": {"color": ACCENT}}
        ],
        "sliders": [
            {**top, "active": opening, "x": 0,
             "len": 1 if sheet.layout.columns else 0.76, "pad": {"b": 0, "t": 0}, "bgcolor": RULE,
             "activebgcolor": ACCENT, "borderwidth": 1, "ticklen": 0, "minorticklen": 0, "tickwidth": 0,
             "font": {"color": PAPER, "size": 1}, "transition": {"duration": 0},
             "currentvalue": {"font": {"family": SERIF, "size": 22, "color": INK}, "offset": 6},
             "steps": [{"label": period, "method": "animate", "args": show([period])} for period in periods]}
        ],
    }  # fmt: skip
