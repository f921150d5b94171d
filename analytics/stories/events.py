"""Reports of the same happening, in any words, grouped into events (after SYNC3: Sarris and others, 2011)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analytics.stories.event_linkage import link
from analytics.stories.event_words import weighted_words

# The reports of one event first appear within this many days, so that running news falls into episodes.
EVENT_DAYS = 3
_LEAST_SIMILARITY = 0.15
_BLOCK = 256


class Report(NamedTuple):
    """A story, given by its best printing and its first day as an ordinal, or a lone dispatch."""

    text: str
    day: int
    newspaper: str
    printings: int = 1


def group_events(reports: Sequence[Report]) -> np.ndarray:
    """The number of each report's event, or -1 if it stands alone. The order of the reports changes nothing."""
    events = np.full(len(reports), -1)
    if len(reports) < 2:
        return events
    order = sorted(range(len(reports)), key=lambda index: (reports[index].day, reports[index]))
    days = np.array([reports[index].day for index in order])
    words = weighted_words([reports[index].text for index in order])
    blocks = []
    for start in range(0, len(days), _BLOCK):
        block = words[start : start + _BLOCK] @ words.T
        block.data[block.data < 0.03] = 0
        block.eliminate_zeros()
        blocks.append(block)
    groups = link(sparse.vstack(blocks), days, least=_LEAST_SIMILARITY, span=EVENT_DAYS)
    shared = np.bincount(groups)[groups] > 1
    events[np.array(order)[shared]] = np.unique(groups[shared], return_inverse=True)[1]
    return events
