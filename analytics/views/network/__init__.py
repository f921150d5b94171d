"""Who credited whom, and how dense was the network?"""

from analytics.exports.network_files import NetworkView
from analytics.network.layout import WIDTH
from analytics.network.links import MIN_MENTIONS
from analytics.views.address import Address
from analytics.views.blocks import Blocks, MinimumWidth
from analytics.views.context import Context, choose_merging
from analytics.views.inferred import choose_inferred, inferred_notes
from analytics.views.network import drawings, metrics

_VIEWS = {
    "graph": ("Graph", drawings.graph),
    "periods": ("Periods", drawings.periods),
    "density": ("Density", metrics.over_time),
    "nodes": ("Centrality", metrics.nodes),
    "communities": ("Communities", metrics.communities),
    "likeness": ("Likeness", metrics.likeness),
}


def view(address: Address, context: Context) -> Blocks:
    context.with_mentions()
    over_time = ("periods", "density") if context.corpus.years[0] == context.corpus.years[1] else ()
    views = {name: label for name, (label, _) in _VIEWS.items()}
    shown = address.choice("Show", "view", address.offered("view", views, over_time))
    hint = f"The mentions in one year that make a link. The study took {MIN_MENTIONS}: two a month."
    threshold = address.number("Threshold", "threshold", MIN_MENTIONS, 1, 100_000, width=130, help=hint)
    if shown in ("graph", "periods"):
        context = choose_inferred(address, context)
    corpus, selection = choose_merging(address, context).with_mentions()
    address.new_row()
    if shown != "density":
        yield MinimumWidth(WIDTH)
    yield from _VIEWS[shown][1](address, NetworkView(corpus, selection, threshold, link=address.link))
    yield from inferred_notes(context)
