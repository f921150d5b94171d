"""The network in numbers: over the years, node by node, and against chance."""

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.network.ink import coloured
from analytics.figures.series import Series
from analytics.figures.style import ACCENT, INK, OTHER, RULE, SERIES, SOFT_INK, Spec, figure, plain, shortened
from analytics.figures.timeline import Measure, Panel, lines, time_axis, timeline
from analytics.network.communities import Division
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.wording import counted

NODE_MEASURES = {
    "degree": "Degree is the number of partners with which a node is linked.",
    "strength": "Strength is the number of mentions on all its links.",
    "centrality": "Centrality is high for a node whose partners are many and are themselves well linked; "
    "the first newspaper and the first agency score 1.",
}
_MOST_ROWS = 30
_DENOMINATORS = {
    "default": "newspapers with issues × named agencies in their plausible years",
    "thesis": "newspapers × agencies, counted as in the study (Marxen 2023, Figure 5.14)",
}


def _yearly(table: pd.DataFrame, column: str, label: str, number_format: str, colour: str) -> Panel:
    measure = Measure(column, label, number_format, column)
    traces = lines(table.rename(columns={"year": "period"}), [Series("", (), label, colour)], measure, "year")
    hover = f"%{{x}}: %{{y:{number_format}}}<extra>{label}</extra>"
    return Panel([{**trace, "hovertemplate": hover} for trace in traces], measure)


def density_chart(table: pd.DataFrame, min_mentions: int, method: str = "default") -> Chart:
    counts = [
        trace
        for kind, colour in (("newspapers", SERIES[0]), ("agencies", SERIES[4]))
        for trace in _yearly(table, kind, kind.capitalize(), ",", colour).traces
    ]
    panels = [_yearly(table, "density", "Density", ".3f", ACCENT), Panel(counts, Measure("", "Number", ","))]
    return Chart(
        "How dense the market was",
        f"Links of at least {counted(min_mentions, 'mention')} in a year, divided by {_DENOMINATORS[method]}.",
        timeline(panels, table["year"], "year"),
        table,
    )


def structure_chart(table: pd.DataFrame, min_mentions: int) -> Chart:
    panels = [
        _yearly(table, "links", "Links", ",", ACCENT),
        _yearly(table, "effective_agencies", "Effective agencies", ".1f", SERIES[0]),
        _yearly(table, "components", "Components", ",", SOFT_INK),
    ]
    drawn = timeline(panels, table["year"], "year", showlegend=False, height=620)
    if table["components"].max() < 6:
        drawn.layout["yaxis3"]["dtick"] = 1
    return Chart(
        "Links, concentration and components",
        f"A link is at least {counted(min_mentions, 'mention')} in a year. The effective number of agencies is how "
        "many equal ones would make a market this concentrated; 1 is a monopoly. Components are the pieces of the "
        "network that no link joins.",
        drawn,
        table,
    )


def nodes_chart(corpus: Corpus, network: Snapshot, kind: str, by: str) -> Chart:
    """The three measures side by side, for the nodes of one kind that rank highest `by` one of them."""
    table = network.of_kind(kind).sort_values([by, "strength"], ascending=False, kind="stable")
    top = coloured(corpus, table.head(_MOST_ROWS))
    rows = list(range(len(top)))
    traces: list[Spec] = []
    axes: Spec = {}
    for place, (measure, number) in enumerate(zip(NODE_MEASURES, (",", ",", ".2f"), strict=True)):
        suffix = str(place + 1) if place else ""
        traces.append(
            {"type": "bar", "orientation": "h", "x": top[measure].tolist(), "y": rows, "xaxis": f"x{suffix}",
             "marker": {"color": top["colour"].tolist()}, "texttemplate": f"%{{x:{number}}}", "cliponaxis": False,
             "textposition": "outside", "textfont": {"size": 11}, "width": 0.62, "hoverinfo": "text",
             "hovertext": [plain(label) for label in top["label"]], "constraintext": "none"}
        )  # fmt: skip
        axes[f"xaxis{suffix}"] = {
            "domain": [place / 3, (place + 1) / 3], "range": [0, max(top[measure].max(), 1) * 1.7], "anchor": "y",
            "side": "top", "ticks": "", "showline": False, "tickvals": [0], "ticklabelposition": "outside right",
            "ticktext": [f"<b>{measure.capitalize()}</b>"],
        }  # fmt: skip
    cut = f" Only the first {len(top)} of {len(table):,} are drawn; the table has all." if len(top) < len(table) else ""
    return Chart(
        f"{'Newspapers' if kind == NEWSPAPER else 'Agencies'} by their place in the network",
        " ".join(NODE_MEASURES.values()) + cut,
        figure(traces, yaxis=_rows(top["label"].tolist()), height=70 + 24 * len(top), showlegend=False, **axes),
        table.dropna(axis="columns", how="all").reset_index(),
    )


def _rows(labels: list[str]) -> Spec:
    return {"tickvals": list(range(len(labels))), "ticktext": [shortened(label, 30) for label in labels],
            "range": [len(labels) - 0.4, -0.6], "showgrid": False, "tickfont": {"size": 12}}  # fmt: skip


def history_chart(corpus: Corpus, node: pd.Series, history: pd.DataFrame, digitised: list[int]) -> Chart:
    """The years in which a node was linked with each of its partners."""
    partner = AGENCY if node["kind"] == NEWSPAPER else NEWSPAPER
    partners = history.groupby(partner).agg(since=("year", "min"), mentions=("mentions", "sum"))
    shown = partners.nlargest(_MOST_ROWS, "mentions").sort_values("since", kind="stable").index
    marks = history[history[partner].isin(shown)]
    years = digitised if node["kind"] == NEWSPAPER else history["year"].tolist()
    heights = 0.12 + 0.76 * np.sqrt(marks["mentions"] / marks["mentions"].max())
    traces = [
        {"type": "bar", "x": marks["year"].tolist(), "y": heights.round(3).tolist(), "width": 1,
         "base": (shown.get_indexer(marks[partner]) - heights / 2).round(3).tolist(),
         "marker": {"color": marks["agency"].map(corpus.colours).tolist(), "line": {"width": 0}},
         "customdata": marks[["newspaper", "agency", "year", "mentions"]].to_numpy().tolist(),
         "hovertemplate": "%{x}: %{customdata[3]:,} mentions<extra></extra>", "showlegend": False,
         "meta": {"filters": {}, "customdata": ["newspaper", "agency", "years"]}}
    ]  # fmt: skip
    labels = [corpus.names[partner][code] for code in shown]
    if node["kind"] == NEWSPAPER:
        traces.append({"type": "bar", "x": years, "y": [0.3] * len(years), "base": len(labels) - 0.15, "width": 1,
                       "marker": {"color": OTHER, "line": {"width": 0}}, "hoverinfo": "x",
                       "showlegend": False})  # fmt: skip
        labels.append("Digitised")
    cut = f" Only the {len(shown)} strongest of {len(partners):,} are drawn." if len(shown) < len(partners) else ""
    return Chart(
        f"The history of {node['label']}",
        f"The years in which it was linked with each {partner}; a taller mark has more mentions.{cut}",
        figure(traces, xaxis=time_axis(years, "year"), yaxis={**_rows(labels), "showgrid": True, "gridcolor": RULE},
               height=80 + 26 * len(labels), showlegend=False, barmode="overlay", meta={"by": "year"}),
        history,
    )  # fmt: skip


def chance_chart(division: Division) -> Chart:
    """The network's modularity among those of its shuffled copies."""
    scores = np.sort(division.shuffled)
    step = max(*scores, division.modularity, 0.1) / 110
    heaps = pd.Series(scores // step)
    levels = (heaps.groupby(heaps).cumcount() + 1).tolist()
    dots = {"type": "scatter", "mode": "markers", "cliponaxis": False, "hovertemplate": "%{x:.3f}"}
    traces = [
        {**dots, "name": "Shuffled networks", "x": scores.tolist(), "y": levels,
         "marker": {"color": SOFT_INK, "size": 7, "opacity": 0.5}},
        {**dots, "name": "This network", "x": [division.modularity], "y": [max(levels) + 2],
         "marker": {"color": ACCENT, "size": 13, "symbol": "triangle-down"}},
    ]  # fmt: skip
    rule = {"type": "line", "x0": division.modularity, "x1": division.modularity, "y0": 0, "y1": max(levels) + 2,
            "line": {"color": ACCENT, "width": 1.5}}  # fmt: skip
    axis = {"title": {"text": "Modularity", "font": {"color": INK}}, "range": [0, step * 120]}
    return Chart(
        "Would chance divide it as well?",
        "Modularity says how much more of the links’ weight stays inside the groups than their sizes would suggest. "
        "In a shuffled network every node keeps its number of links, but its partners are drawn at random.",
        figure(traces, xaxis=axis, yaxis={"visible": False, "range": [0, max(levels) + 3]}, shapes=[rule], height=280),
        pd.DataFrame({"network": ["this"] + ["shuffled"] * len(scores), "modularity": [division.modularity, *scores]}),
    )  # fmt: skip
