from analytics.network.layout import WIDTH
from analytics.network.links import MIN_MENTIONS
from analytics.snapshots.export import Export
from pages.components import address, charts, network_graphs, network_measures, prose
from pages.components.view import selected

VIEWS = {
    "graph": ("Graph", network_graphs.graph),
    "periods": ("Periods", network_graphs.periods),
    "density": ("Density", network_measures.over_time),
    "nodes": ("Centrality", network_measures.nodes),
    "communities": ("Communities", network_measures.communities),
    "likeness": ("Likeness", network_graphs.likeness),
}

prose.heading("Network", "Who supplied whom, and how dense was the market?")
corpus, selection = selected()

with address.controls():
    view = address.choice("Show", "view", {name: label for name, (label, _) in VIEWS.items()})
    threshold = address.number(
        "Threshold",
        "threshold",
        MIN_MENTIONS,
        1,
        100_000,
        width=130,
        help=f"The mentions in one year that make a link. The study took {MIN_MENTIONS}: two a month.",
    )

if view != "density":
    charts.keep_wide(width=WIDTH)
_, show = VIEWS[view]
show(Export(corpus, selection, threshold, link=address.link()))
