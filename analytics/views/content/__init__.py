"""What did each agency supply, from where, and how fast?"""

from analytics.views.address import Address
from analytics.views.blocks import Blocks
from analytics.views.content.comparisons import delays_view, foreign_view, topics_view
from analytics.views.content.maps import map_view
from analytics.views.context import Context

_VIEWS = {
    "map": ("Map", map_view),
    "delays": ("Days to print", delays_view),
    "foreign": ("Home and foreign", foreign_view),
    "topics": ("Topics", topics_view),
}


def view(address: Address, context: Context) -> Blocks:
    context.with_pages()
    chosen = address.choice("Show", "view", {name: label for name, (label, _) in _VIEWS.items()})
    yield from _VIEWS[chosen][1](address, context)
