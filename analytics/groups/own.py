"""The groupings that a historian keeps with a corpus."""

from typing import Any

from analytics.corpus import Corpus, Workspace
from analytics.corpus.grouping import Grouping
from analytics.errors import SelectionError

_DOCUMENT = "groupings"
# Browsers and servers refuse far longer addresses.
LONGEST_LINK = 30_000


def own_groupings(corpus: Corpus) -> list[Grouping]:
    kept = (Grouping.from_document(one) for one in Workspace(corpus.name).read(_DOCUMENT, []))
    return [one.among(corpus.names[one.kind]) for one in kept]


def save_grouping(corpus: Corpus, grouping: Grouping, replacing: str = "") -> None:
    """Another grouping of the same name is never overwritten."""
    if len(grouping.address) > LONGEST_LINK:
        raise SelectionError("This grouping is too long for a link. Give it fewer members, or use it with --groups.")

    def change(kept: list[Any]) -> list[Any]:
        others = [one for one in kept if one["name"] != replacing]
        if any(one["name"].casefold() == grouping.name.casefold() for one in others):
            raise SelectionError(f"You already have a grouping called “{grouping.name}”. Choose another name.")
        return [*others, grouping.as_document()]

    Workspace(corpus.name).update(_DOCUMENT, change, [])


def remove_grouping(corpus: Corpus, name: str) -> None:
    Workspace(corpus.name).update(_DOCUMENT, lambda kept: [one for one in kept if one["name"] != name], [])
