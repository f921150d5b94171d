"""Handovers and breaks: as marks and as a chart."""

from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.markers import Marker
from analytics.figures.measures import Measure
from analytics.figures.style import ACCENT, INK, SERIES, Spec, drawing, plain, row_axis
from analytics.figures.timeline import time_axis
from analytics.periods import YEARS
from analytics.wording import name_of, say, sentences
from analytics.wording.newspapers import break_words, handover_words

_MOST_ROWS, _MOST_HOVERED = 30, 8
_MOST_WORDED, _MOST_RULES = 3, 12
# Each kind of change: its sign in a label, its mark, its colour, and its place within a row.
_LOOKS = {
    "handover": ("◆", "diamond", INK, 0),
    "jump": ("▲", "triangle-up", SERIES[0], -0.2),
    "fall": ("▼", "triangle-down", ACCENT, 0.2),
}


def _by_kind(handovers: pd.DataFrame, breaks: pd.DataFrame) -> dict[str, pd.DataFrame]:
    rises = breaks["after"] > breaks["before"]
    return {"handover": handovers, "jump": breaks[rises], "fall": breaks[~rises]}


def _words(corpus: Corpus, kind: str, change: Any) -> str:
    return (handover_words if kind == "handover" else break_words)(corpus, change)


def title_markers(
    corpus: Corpus, titles: list[str], handovers: pd.DataFrame, breaks: pd.DataFrame, by: str
) -> list[Marker]:
    """Each title's changes, on its own panel. Those of one year share a rule; many get signs in place of words."""
    rules: dict[tuple[str, int], list[tuple[str, Any]]] = {}
    for kind, changes in _by_kind(handovers, breaks).items():
        for change in changes.itertuples():
            rules.setdefault((change.newspaper, change.year), []).append((kind, change))
    markers = []
    for (title, year), found in rules.items():
        kind, change = found[0]
        label = "".join(dict.fromkeys(_LOOKS[kind][0] for kind, _ in found))
        if len(rules) <= _MOST_WORDED and len(found) == 1:
            pair = (change.from_agency, change.to_agency) if kind == "handover" else ()
            label += " " + (" → ".join(name_of(corpus, "agency", code) for code in pair) or say(f"changes.{kind}_mark"))
        hover = _hover([_words(corpus, *one) for one in found])
        markers.append(Marker(_start(year, by), label + "?" * change.suspect, hover, titles.index(title)))
    return markers


def agency_markers(corpus: Corpus, agency: str, handovers: pd.DataFrame) -> list[Marker]:
    """The years in which an agency won or lost most clients by a handover."""
    years = sorted(handovers.groupby("year"), key=lambda year: -len(year[1]))[:_MOST_RULES]
    markers = []
    for year, changes in years:
        moves = {"+": (changes["to_agency"] == agency), "−": (changes["from_agency"] == agency)}
        label = " ".join(f"{sign}{changes['newspaper'][rows].nunique()}" for sign, rows in moves.items() if rows.any())
        words = [handover_words(corpus, change) for change in changes.head(_MOST_HOVERED + 1).itertuples()]
        markers.append(Marker(_start(year, "year"), label, _hover(words)))
    return markers


def _start(year: int, by: str) -> Any:
    return f"{year}-01-01" if by == "month" else year - 0.5


def _hover(sentences: list[str]) -> str:
    return "<br>".join(map(plain, sentences[:_MOST_HOVERED])) + "<br>…" * (len(sentences) > _MOST_HOVERED)


def changes_chart(corpus: Corpus, handovers: pd.DataFrame, breaks: pd.DataFrame) -> Chart:
    """Every change at its title and year, so that those of the whole press line up."""
    kinds = _by_kind(handovers, breaks)
    table = pd.concat(kinds, names=["change", None]).reset_index("change").reset_index(drop=True)
    if table.empty:
        raise SelectionError(say("changes.none"))
    titles = table["newspaper"].value_counts().index
    rows = sorted(titles[:_MOST_ROWS], key=lambda code: corpus.names["newspaper"][code].casefold())
    traces: list[Spec] = []
    for kind, changes in kinds.items():
        drawn, (_, symbol, colour, shift) = changes[changes["newspaper"].isin(rows)], _LOOKS[kind]
        words = [_words(corpus, kind, change) for change in drawn.itertuples()]
        size = 7 + 14 * drawn["size"] if kind == "handover" else 7 + 1.6 * drawn["size"].clip(upper=30) ** 0.5
        traces.append(
            {"type": "scatter", "mode": "markers", "name": say(f"changes.{kind}"), "x": drawn["year"].tolist(),
             "y": [rows.index(code) + shift for code in drawn["newspaper"]], "hovertext": list(map(plain, words)),
             "hoverinfo": "text", "cliponaxis": False,
             "marker": {"color": colour, "size": size.tolist(), "opacity": 0.85, "line": {"width": 1, "color": colour},
                        "symbol": [symbol + "-open" * suspect for suspect in drawn["suspect"]]}}
        )  # fmt: skip
    labels = [corpus.names["newspaper"][code] for code in rows]
    return Chart(
        say("changes.title"),
        sentences(say("changes.note"), partly_drawn(len(rows), len(titles), "newspaper", "changing")),
        drawing(
            traces,
            xaxis=time_axis([table["year"].min() - 2, table["year"].max() + 2]),
            yaxis=row_axis(labels, showgrid=True),
            height=110 + 30 * len(rows),
            showlegend=True,
        ),
        table.sort_values(["year", "newspaper"], ignore_index=True),
        ("year", "newspaper", "change"),
        [Measure("size", ".2f"), Measure("from_agency"), Measure("to_agency")],
        YEARS,
        pools=(),
    )
