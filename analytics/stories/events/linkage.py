"""Average linkage on a sparse graph, with a limit on the days that a group spans."""

import numpy as np
from scipy import sparse


def link(similarities: sparse.coo_array, first: np.ndarray, last: np.ndarray, *, least: float, span: int) -> np.ndarray:
    """Join items until no two groups within `span` days have a mean similarity of `least`.

    Each pair is given once, and each item with its first and last day. A group is known by its lowest item.
    Each round joins all groups that are each other's nearest (Sumengen and others, 2021).
    """
    count = len(first)
    labels = np.arange(count)
    sizes, first, last = np.ones(count, dtype=int), first.copy(), last.copy()
    sums = similarities
    while True:
        rows, columns = sums.coords
        allowed = (rows != columns) & (
            np.maximum(last[rows], last[columns]) - np.minimum(first[rows], first[columns]) < span
        )
        means = sums.data / (sizes[rows] * sizes[columns])
        close = allowed & (means >= least)
        if not close.any():
            return labels
        target = _mutual_nearest(rows[close], columns[close], means[close], count)
        # A mean cannot exceed its parts, so a group with no close neighbour now will never have one.
        is_open = np.zeros(count, dtype=bool)
        is_open[rows[close]] = is_open[columns[close]] = True
        kept = allowed & is_open[rows] & is_open[columns]
        ends = target[rows[kept]], target[columns[kept]]
        sums = sparse.csr_array((sums.data[kept], (np.minimum(*ends), np.maximum(*ends))), sums.shape).tocoo()
        labels, sizes = target[labels], np.bincount(target[labels], minlength=count)
        np.minimum.at(first, target, first.copy())
        np.maximum.at(last, target, last.copy())


def _mutual_nearest(rows: np.ndarray, columns: np.ndarray, means: np.ndarray, count: int) -> np.ndarray:
    """For each group the lower number of itself and its nearest, if that is mutual; otherwise its own."""
    # Among many copies all would choose the same nearest, and a round would join one pair only.
    means = means * (1 + 1e-6 * np.sin((rows + 1.0) * (columns + 1.0)))
    best = np.zeros(count)
    np.maximum.at(best, rows, means)
    np.maximum.at(best, columns, means)
    tied = (means == best[rows]) & (means == best[columns])
    nearest = np.full(count + 1, count)
    np.minimum.at(nearest, rows[tied], columns[tied])
    np.minimum.at(nearest, columns[tied], rows[tied])
    own = np.arange(count)
    return np.where(nearest[nearest[:count]] == own, np.minimum(own, nearest[:count]), own)
