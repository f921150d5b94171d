"""Charts of the Network page."""

import networkx as nx
import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.series import Series
from analytics.figures.style import ACCENT, SERIES, SOFT_INK, figure, shortened
from analytics.figures.timeline import Measure, Panel, lines, timeline

_DENSITY = Measure("density", "Density", ".3f", "density")
_NUMBER = Measure("number", "Number", ",", "number")


def network_chart(corpus: Corpus, graph: nx.Graph, links: pd.DataFrame, min_mentions: int) -> Chart:
    traces, places = [], {}
    for x, kind in enumerate(("agency", "newspaper")):
        nodes = sorted((n for n in graph if graph.nodes[n]["kind"] == kind), key=graph.degree(weight="weight"))
        places |= {node: (x, (place + 0.5) / len(nodes)) for place, node in enumerate(nodes)}
        colours = [corpus.colours[graph.nodes[n]["code"]] if kind == "agency" else SOFT_INK for n in nodes]
        traces.append(
            {"type": "scatter", "mode": "markers+text", "x": [x] * len(nodes), "y": [places[n][1] for n in nodes],
             "text": [shortened(graph.nodes[n]["label"]) for n in nodes], "hoverinfo": "text",
             "textposition": "middle right" if x else "middle left", "marker": {"size": 10, "color": colours}}
        )  # fmt: skip
    heaviest = links["mentions"].max()
    edges = [
        {"type": "line", "layer": "below", "opacity": 0.5, "x0": 0, "x1": 1,
         "y0": places[f"agency:{link.agency}"][1], "y1": places[f"newspaper:{link.newspaper}"][1],
         "line": {"color": corpus.colours[link.agency], "width": 0.5 + 6 * link.mentions / heaviest}}
        for link in links.itertuples()
    ]  # fmt: skip
    return Chart(
        "Who supplied whom",
        f"A link is at least {min_mentions} mentions in one year; its width shows all mentions in the period.",
        figure(traces, shapes=edges, xaxis={"visible": False, "range": [-0.3, 1.6]}, yaxis={"visible": False},
               showlegend=False, height=max(460, 20 * links["newspaper"].nunique())),
        links,
    )  # fmt: skip


def density_chart(table: pd.DataFrame, min_mentions: int) -> Chart:
    yearly = table.rename(columns={"year": "period"})
    nodes = yearly.melt("period", ["newspapers", "agencies"], "nodes", "number")
    kinds = [
        Series("nodes", (kind,), kind.capitalize(), SERIES[i]) for i, kind in enumerate(("newspapers", "agencies"))
    ]
    panels = [
        Panel(lines(yearly, [Series("", (), "Density", ACCENT)], _DENSITY, "year"), _DENSITY),
        Panel(lines(nodes, kinds, _NUMBER, "year"), _NUMBER),
    ]
    return Chart(
        "How dense the market was",
        f"Links of at least {min_mentions} mentions, divided by newspapers × agencies in each year.",
        timeline(panels, table["year"], "year"),
        table,
    )
