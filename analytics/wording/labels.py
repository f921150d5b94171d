"""Topics, genres and the historian's own labels in plain words."""

from analytics.corpus import Corpus
from analytics.wording.messages import listed, say, section


def label_name(label: str) -> str:
    """What a figure calls a topic or a genre. One of the historian's own is called by its name."""
    return say(f"label.{label}") if label in section("label") else label


def filter_words(corpus: Corpus) -> str:
    """The part of a caption that says which dispatches are counted; empty if all are."""
    filters = corpus.label_filters
    parts = [
        say(f"by_labels.{kind}", names=listed(map(_marked, filters[kind]), "or"))
        for kind in ("topic", "genre")
        if filters.get(kind)
    ]
    if filters.get("left_out"):
        parts.append(say("by_labels.no_adverts"))
    if any(filters.get(kind) for kind in ("topic", "genre")):
        parts.append(say("by_labels.denominators"))
    return "; ".join(parts)


def _marked(label: str) -> str:
    return label_name(label) if label in section("label") else say("by_labels.own", name=label)
