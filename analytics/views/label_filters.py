"""The sidebar's filters by topic and genre."""

from analytics.corpus import Corpus
from analytics.corpus.names import Names
from analytics.labels.catalogue import KINDS, TOPIC
from analytics.labels.filters import by_labels, has_labels, label_choices
from analytics.search.index import DISPATCHES, is_indexed
from analytics.views.address import Address

_COUNTED = "Only these dispatches are counted: their credits, and their words and articles as denominators."
_ADVERTS = "Take what reads as an advert, and what the source marks as one, out of the credits, words and articles."


def read_label_filters(address: Address, corpus: Corpus, *, visitor: bool = False) -> Corpus:
    """Note the controls that the corpus supports, and narrow it by them."""
    chosen = {}
    for kind in KINDS:
        options = label_choices(corpus, kind)
        if kind == TOPIC and visitor and not is_indexed(corpus, DISPATCHES):
            # An own label needs this index, and a visitor may not have it built.
            options = Names(kind, {label: options[label] for label in options if label in KINDS[kind]})
        chosen[kind] = address.codes(kind, options)
        if options:
            looks = {"placeholder": f"All {kind}s", "help": _COUNTED}
            address.add("several", kind.capitalize(), kind, chosen[kind], options, **looks)
    if has_labels(corpus):
        left_out = address.switch("Leave out adverts", "adverts", on="out", help=_ADVERTS)
    else:
        left_out = bool(address.codes("adverts", {}))
    return by_labels(corpus, *chosen.values(), adverts=not left_out)
