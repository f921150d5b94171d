"""Who printed the same dispatch, who was first, and who left out the credit?"""

from analytics.stories.queries import require_comparison
from analytics.views.address import Address
from analytics.views.blocks import Blocks
from analytics.views.context import Context
from analytics.views.stories import one, questions

_VIEWS = {
    "credits": ("Credits", questions.credits),
    "spread": ("Spread", questions.widest),
    "habits": ("Cuts and delays", questions.cuts_and_delays),
    "disputed": ("Rival credits", questions.rival_credits),
    "network": ("Shared copy", questions.network),
}


def view(address: Address, context: Context) -> Blocks:
    require_comparison(context.with_pages()[0])
    labels = {name: label for name, (label, _) in _VIEWS.items()}
    default = "spread" if address.typed("story") else None
    shown = address.choice("Show", "view", labels, default, changes=lambda new: {"view": new, **one.CLOSED})
    yield from _VIEWS[shown][1](address, context)
