"""The groupings that a historian keeps with a corpus."""

from typing import Any

from analytics.corpus import Corpus
from analytics.corpus.grouping import Grouping
from analytics.corpus.kept_lists import read_list, update_list
from analytics.errors import SelectionError

_DOCUMENT = "groupings"
# Browsers and servers refuse far longer addresses.
LONGEST_LINK = 30_000


def own_groupings(corpus: Corpus) -> list[Grouping]:
    kept = map(Grouping.from_document, read_list(corpus.name, _DOCUMENT))
    return [one.among(corpus.names[one.kind]) for one in kept]


def save_grouping(corpus: Corpus, grouping: Grouping, replacing: Grouping | None = None) -> None:
    """Nothing else is overwritten, not even what another tab has made of the one that it is `replacing`."""
    if len(grouping.address) > LONGEST_LINK:
        raise SelectionError("This grouping is too long for a link. Give it fewer members, or use it with --groups.")

    def change(kept: list[Any]) -> list[Any]:
        others = _without(kept, replacing)
        if any(one["name"].casefold() == grouping.name.casefold() for one in others):
            raise SelectionError(f"You already have a grouping called “{grouping.name}”. Choose another name.")
        return [*others, grouping.as_document()]

    update_list(corpus.name, _DOCUMENT, change)


def remove_grouping(corpus: Corpus, grouping: Grouping) -> None:
    update_list(corpus.name, _DOCUMENT, lambda kept: _without(kept, grouping))


def _without(kept: list[Any], grouping: Grouping | None) -> list[Any]:
    return [one for one in kept if not grouping or one != grouping.as_document()]
