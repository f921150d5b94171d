"""Reports of the same happening, in any words, grouped into events (after SYNC3: Sarris and others, 2011).

Each report borrows the words of its nearest neighbours, and the results are grouped by average linkage. Groups that
are alike as wholes are then joined, and a report left over goes to a large event that it resembles.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from analytics.stories.events.linkage import link
from analytics.stories.events.pairs import largest, similar_pairs
from analytics.stories.events.words import read_words, unit_rows

# The reports of one event first appear within this many days, so that running news falls into episodes.
EVENT_DAYS = 3
_PER_DAY_APART = 0.9

_NEIGHBOURS = 5
_LEAST_FOR_NEIGHBOUR = 0.12
_BORROWED = 1.5
# The least similarities depend on the share of reports that resemble no other, and are given for none and for all.
# Where many do, as on whole pages, a slight likeness is mostly chance, and a great event is told in many ways.
_RESEMBLES = 0.2
_LEAST_TO_GROUP = (0.43, 0.56)
_LEAST_TO_JOIN = (0.56, 0.14)
_LEAST_TO_ADD = 0.2
_LARGE_EVENT = 4
# A title with this share of the reports is no longer told from the rest by its town's name and its adverts.
_MAIN_TITLE = 0.25


class Report(NamedTuple):
    """A story, given by its best printing and its first day as an ordinal, or a lone dispatch."""

    text: str
    day: int
    newspaper: str
    printings: int = 1


def group_events(reports: Sequence[Report]) -> np.ndarray:
    """The number of each report's event, or -1 if it stands alone. The order of the reports changes nothing."""
    events = np.full(len(reports), -1)
    if len(reports) > 1:
        order = np.array(sorted(range(len(reports)), key=lambda index: (reports[index].day, reports[index])))
        groups = _groups([reports[index] for index in order])
        shared = np.bincount(groups)[groups] > 1
        events[order[shared]] = np.unique(groups[shared], return_inverse=True)[1]
    return events


def _groups(reports: Sequence[Report]) -> np.ndarray:
    """For reports in order of day, the position of one of their group's earliest members."""
    days = np.array([report.day for report in reports])
    words, prose = read_words([report.text for report in reports])
    titles = _titles(reports)
    within_title = np.minimum(1, np.bincount(titles)[titles] / len(titles) / _MAIN_TITLE)

    def similarities(weights: sparse.csr_array) -> sparse.coo_array:
        pairs = similar_pairs(weights, days, EVENT_DAYS)
        one, other = pairs.coords
        pairs.data *= _PER_DAY_APART ** (days[other] - days[one])
        pairs.data *= prose[one] * prose[other]
        pairs.data *= np.where(titles[one] == titles[other], within_title[one], 1)
        return pairs

    neighbours = _neighbours(similarities(words))
    lone = np.mean(neighbours.max(axis=1).toarray() < _RESEMBLES)
    to_group, to_join = (float(np.interp(lone, (0, 1), ends)) for ends in (_LEAST_TO_GROUP, _LEAST_TO_JOIN))
    widened = unit_rows(words + _BORROWED * neighbours @ words)
    groups = link(similarities(widened), days, days, least=to_group, span=EVENT_DAYS)

    last = days.copy()
    np.maximum.at(last, groups, days)
    wholes = similar_pairs(_centres(groups, words, smallest=2), days, EVENT_DAYS)
    groups = link(wholes, days, last, least=to_join, span=EVENT_DAYS)[groups]

    likeness = similar_pairs(_centres(groups, words, smallest=_LARGE_EVENT), days, EVENT_DAYS, words).tocsc()
    is_added = (np.bincount(groups)[groups] == 1) & (likeness.max(axis=0).toarray() * prose >= _LEAST_TO_ADD)
    if is_added.any():
        groups[is_added] = likeness[:, is_added].argmax(axis=0)
    return groups


def _titles(reports: Sequence[Report]) -> np.ndarray:
    """A number for each newspaper. A story belongs to no one newspaper, and has a number of its own."""
    titles = np.unique([report.newspaper for report in reports], return_inverse=True)[1]
    is_story = np.array([report.printings > 1 for report in reports])
    return np.where(is_story, len(reports) + np.arange(len(reports)), titles)


def _neighbours(pairs: sparse.coo_array) -> sparse.csr_array:
    pairs.data[pairs.data < _LEAST_FOR_NEIGHBOUR] = 0
    pairs.eliminate_zeros()
    return largest((pairs + pairs.T).tocsr(), _NEIGHBOURS)


def _centres(groups: np.ndarray, words: sparse.csr_array, *, smallest: int) -> sparse.csr_array:
    """The words of each group that is large enough, in the row of its first member."""
    members = np.flatnonzero(np.bincount(groups)[groups] >= smallest).astype(np.int32)
    places = groups[members].astype(np.int32), members
    return unit_rows(sparse.csr_array((np.ones(len(members), np.float32), places), (len(groups),) * 2) @ words)
