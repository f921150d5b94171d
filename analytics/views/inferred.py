"""The switch that adds inferred agencies to a view."""

from dataclasses import replace

from analytics.stories.counting import can_infer, with_inferred
from analytics.stories.crediting import reliability
from analytics.views.address import Address
from analytics.views.blocks import Note
from analytics.views.context import Context
from analytics.wording import say, sentences
from analytics.wording.stories import reliability_words

_HELP = "Also count uncredited dispatches whose text another newspaper credits to an agency. They are drawn apart."


def choose_inferred(address: Address, context: Context) -> Context:
    if can_infer(context.corpus) and address.switch("Inferred", "inferred", help=_HELP):
        return replace(context, corpus=with_inferred(context.corpus))
    return context


def inferred_notes(context: Context) -> list[Note]:
    """What stands under a chart that has them."""
    if not (credited := context.corpus.credited):
        return []
    trial = reliability(getattr(credited, "members", credited), context.selection.but(agencies=(), newspapers=()))
    return [Note(sentences(say("stories.lower_bound"), reliability_words(trial)))]


def as_printed(context: Context) -> Context:
    """For what is said of a newspaper's own habits, which no inference may change."""
    return replace(context, corpus=context.corpus.credited or context.corpus)
