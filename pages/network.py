import streamlit as st

from analytics.errors import SelectionError
from analytics.figures.network import density_chart, network_chart
from analytics.network.density import density
from analytics.network.export import to_gexf
from analytics.network.graph import links, network
from analytics.network.links import MIN_MENTIONS
from pages.components import address, charts, prose
from pages.components.view import selected

prose.heading("Network", "Who supplied whom, and how dense was the market?")
corpus, selection = selected()

row = address.controls()
with row:
    view = address.choice("Show", "view", {"graph": "Graph", "density": "Density"})
    threshold = address.number("Mentions a year for a link", "threshold", MIN_MENTIONS, 1, 100_000, width=200)

if view == "graph":
    table = links(corpus, selection, min_mentions=threshold)
    if table.empty:
        raise SelectionError("No newspaper credits an agency this often. Lower the threshold or widen the selection.")
    graph = network(corpus, selection, min_mentions=threshold)
    charts.show(network_chart(corpus, graph, table, threshold))
    name = charts.filename("network", corpus)
    st.download_button("Network for Gephi (GEXF)", lambda: to_gexf(graph), f"{name}.gexf", on_click="ignore")
else:
    with row:
        method = address.choice("Method", "method", {"default": "All digitised titles", "thesis": "As in the study"})
    charts.show(density_chart(density(corpus, selection, min_mentions=threshold, method=method), threshold))
