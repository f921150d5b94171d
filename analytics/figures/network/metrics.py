"""The network in numbers: over the years, node by node, and against chance."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.measures import COUNT, VARIETY, Measure
from analytics.figures.network.widths import coloured
from analytics.figures.series import Series
from analytics.figures.style import ACCENT, INK, OTHER, RULE, SERIES, SOFT_INK, Spec, drawing, plain, row_axis
from analytics.figures.timeline import Panel, lines, time_axis, time_chart
from analytics.network.communities import Division
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.periods import YEARS
from analytics.wording import name_of, say, sentences

NODE_MEASURES = (Measure("degree"), Measure("strength"), Measure("centrality", ".2f"))
_DENSITY, _MODULARITY = Measure("density", ".3f"), Measure("modularity", ".3f")
_NEWSPAPERS, _AGENCIES, _LINKS, _COMPONENTS = map(Measure, ("newspapers", "agencies", "links", "components"))
_MOST_ROWS = 30


def _yearly(table: pd.DataFrame, measure: Measure, colour: str) -> list[Spec]:
    curve = table.rename(columns={"year": "period"})
    traces = lines(curve, [Series("", (), measure.label, colour)], replace(measure, count=measure.column))
    return [
        trace | {"hovertemplate": f"%{{x}}: %{{y:{measure.number_format}}}<extra>{measure.label}</extra>"}
        for trace in traces
    ]


def density_chart(table: pd.DataFrame, min_mentions: int, method: str = "default") -> Chart:
    counts = [*_yearly(table, _NEWSPAPERS, SERIES[0]), *_yearly(table, _AGENCIES, SERIES[4])]
    panels = [Panel(_yearly(table, _DENSITY, ACCENT), _DENSITY), Panel(counts, Measure("number"))]
    note = say(f"density.note_{method}", least=min_mentions)
    chart = time_chart(say(f"density.title_{method}"), note, table, ["year"], panels, periods=table["year"])
    return replace(chart, values=[_DENSITY, _LINKS, _NEWSPAPERS, _AGENCIES], pools=chart.pools[:1])


def structure_chart(table: pd.DataFrame, min_mentions: int) -> Chart:
    colours = {_LINKS: ACCENT, VARIETY: SERIES[0], _COMPONENTS: SOFT_INK}
    panels = [Panel(_yearly(table, measure, colour), measure) for measure, colour in colours.items()]
    title, note = say("density.structure_title"), say("density.structure_note", least=min_mentions)
    chart = time_chart(title, note, table, ["year"], panels, periods=table["year"], showlegend=False, height=680)
    if chart.drawing and table["components"].max() < 6:
        chart.drawing["layout"]["yaxis3"]["dtick"] = 1
    return chart


def nodes_chart(corpus: Corpus, network: Snapshot, kind: str, by: str) -> Chart:
    """The three measures side by side, for the nodes of one kind that rank highest `by` one of them."""
    table = network.of_kind(kind).sort_values([by, "strength"], ascending=False, kind="stable")
    top = coloured(corpus, table.head(_MOST_ROWS))
    rows = list(range(len(top)))
    traces: list[Spec] = []
    axes: Spec = {}
    for place, measure in enumerate(NODE_MEASURES):
        suffix = str(place + 1) if place else ""
        traces.append(
            {"type": "bar", "orientation": "h", "x": top[measure.column].tolist(), "y": rows, "xaxis": f"x{suffix}",
             "marker": {"color": top["colour"].tolist()}, "texttemplate": f"%{{x:{measure.number_format}}}",
             "textposition": "outside", "textfont": {"size": 11}, "width": 0.62, "hoverinfo": "text",
             "hovertext": [plain(label) for label in top["label"]], "constraintext": "none", "cliponaxis": False}
        )  # fmt: skip
        axes[f"xaxis{suffix}"] = {
            "domain": [place / 3, (place + 1) / 3], "range": [0, max(top[measure.column].max(), 1) * 1.7],
            "side": "top", "ticks": "", "showline": False, "tickvals": [0], "ticklabelposition": "outside right",
            "ticktext": [f"<b>{measure.label}</b>"], "anchor": "y",
        }  # fmt: skip
    return Chart(
        say(f"nodes.title_{kind}"),
        sentences(*(measure.note for measure in NODE_MEASURES), partly_drawn(len(top), len(table), kind, "first")),
        drawing(traces, yaxis=row_axis(top["label"].tolist(), 30), height=70 + 24 * len(top), showlegend=False, **axes),
        table.dropna(axis="columns", how="all").reset_index(),
        ["label"],
        NODE_MEASURES,
        compares=True,
    )


def history_chart(corpus: Corpus, kind: str, label: str, history: pd.DataFrame, digitised: list[int]) -> Chart:
    """The years in which a node was linked with each of its partners."""
    partner = AGENCY if kind == NEWSPAPER else NEWSPAPER
    partners = history.groupby(partner).agg(since=("year", "min"), mentions=("mentions", "sum"))
    shown = partners.nlargest(_MOST_ROWS, "mentions").sort_values("since", kind="stable").index
    marks = history[history[partner].isin(shown)]
    years = digitised if kind == NEWSPAPER else history["year"].tolist()
    heights = 0.12 + 0.76 * np.sqrt(marks["mentions"] / marks["mentions"].max())
    traces = [
        {"type": "bar", "x": marks["year"].tolist(), "y": heights.round(3).tolist(), "width": 1,
         "base": (shown.get_indexer(marks[partner]) - heights / 2).round(3).tolist(),
         "marker": {"color": marks["agency"].map(corpus.colours).tolist(), "line": {"width": 0}},
         "customdata": marks[["newspaper", "agency", "year", "mentions"]].to_numpy().tolist(),
         "hovertemplate": f"%{{x}}: {say('hover.mentions', number='%{customdata[3]:,}')}<extra></extra>",
         "meta": {"filters": {}, "customdata": ["newspaper", "agency", "years"]}, "showlegend": False}
    ]  # fmt: skip
    labels = [name_of(corpus, partner, code) for code in shown]
    if kind == NEWSPAPER:
        traces.append({"type": "bar", "x": years, "y": [0.3] * len(years), "base": len(labels) - 0.15, "width": 1,
                       "marker": {"color": OTHER, "line": {"width": 0}}, "hoverinfo": "x",
                       "showlegend": False})  # fmt: skip
        labels.append(say("nodes.digitised"))
    return Chart(
        say("nodes.history_title", node=label),
        sentences(say(f"nodes.history_note_{partner}"), partly_drawn(len(shown), len(partners), partner, "strongest")),
        drawing(traces, xaxis=time_axis(years), yaxis=row_axis(labels, 30, showgrid=True, gridcolor=RULE),
                height=80 + 26 * len(labels), showlegend=False, barmode="overlay"),
        history, ("year", "newspaper", "agency"), [COUNT], YEARS,
    )  # fmt: skip


def chance_chart(division: Division) -> Chart:
    """The network's modularity among those of its shuffled copies."""
    scores = np.sort(division.shuffled)
    step = max(*scores, division.modularity, 0.1) / 110
    heaps = pd.Series(scores // step)
    levels = (heaps.groupby(heaps).cumcount() + 1).tolist()
    dots = {"type": "scatter", "mode": "markers", "cliponaxis": False, "hovertemplate": "%{x:.3f}"}
    traces = [
        {**dots, "name": say("chance.shuffled"), "x": scores.tolist(), "y": levels,
         "marker": {"color": SOFT_INK, "size": 7, "opacity": 0.5}},
        {**dots, "name": say("chance.this"), "x": [division.modularity], "y": [max(levels) + 2],
         "marker": {"color": ACCENT, "size": 13, "symbol": "triangle-down"}},
    ]  # fmt: skip
    rule = {"type": "line", "x0": division.modularity, "x1": division.modularity, "y0": 0, "y1": max(levels) + 2,
            "line": {"color": ACCENT, "width": 1.5}}  # fmt: skip
    axis = {"title": {"text": _MODULARITY.label, "font": {"color": INK}}, "range": [0, step * 120]}
    networks = [say("chance.this"), *[say("chance.shuffled")] * len(scores)]
    table = pd.DataFrame({"network": networks, "modularity": [division.modularity, *scores]})
    return Chart(
        say("chance.title"),
        say("chance.note"),
        drawing(traces, xaxis=axis, yaxis={"visible": False, "range": [0, max(levels) + 3]}, shapes=[rule], height=280),
        table,
        ["network"],
        [_MODULARITY],
        pools=(),
    )
