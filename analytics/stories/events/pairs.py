"""The pairs of reports that are alike and near in time, found in bounded memory."""

import numpy as np
from scipy import sparse

# Weights and cosines below this are left out, which spares most of the work.
_NEGLIGIBLE = 0.03
_NEGLIGIBLE_IF_FREQUENT = 0.07
_FREQUENT = 150
_MOST_PAIRS_A_DAY = 4_000_000
_BLOCK = 256


def similar_pairs(
    weights: sparse.csr_array, days: np.ndarray, span: int, others: sparse.csr_array | None = None
) -> sparse.coo_array:
    """The cosines of each row with the rows of `others` in the `span` days from its own, or else with later rows.

    Rows have unit length, and are in order of day.
    """
    frequent = _FREQUENT * max(1, len(np.unique(days)) / span)
    left = _without_negligible(weights, frequent)
    right = left if others is None else _without_negligible(others, frequent)
    blocks = []
    for day in np.unique(days):
        start, end, reach = np.searchsorted(days, [day, day + 1, day + span]).tolist()
        near = right[start:reach].T.tocsr()
        for top in range(start, end, _BLOCK):
            block = left[top : min(top + _BLOCK, end)] @ near
            kept = np.flatnonzero(block.data >= _NEGLIGIBLE)
            rows = np.repeat(np.arange(block.shape[0], dtype=np.int32), np.diff(np.searchsorted(kept, block.indptr)))
            columns = block.indices[kept] + start
            wanted = columns > (rows + top if others is None else -1)
            block = sparse.csr_array(
                (block.data[kept[wanted]], (rows[wanted], columns[wanted])), shape=(block.shape[0], len(days))
            )
            blocks.append(largest(block, _MOST_PAIRS_A_DAY // (end - start)))
    return sparse.vstack(blocks, format="csr").tocoo()


def largest(values: sparse.csr_array, most: int) -> sparse.csr_array:
    """Keep the largest values of each row, in place."""
    for row in np.flatnonzero(np.diff(values.indptr) > most):
        own = values.data[values.indptr[row] : values.indptr[row + 1]]
        own[np.argsort(-own, kind="stable")[most:]] = 0
    values.eliminate_zeros()
    return values


def _without_negligible(weights: sparse.csr_array, frequent: float) -> sparse.csr_array:
    """A word costs the square of the rows that use it, so a frequent one must weigh more to be kept."""
    uses = np.bincount(weights.indices, minlength=weights.shape[1])
    least = np.where(uses > frequent, _NEGLIGIBLE_IF_FREQUENT, _NEGLIGIBLE).astype(np.float32)
    weights = weights.copy()
    weights.data[weights.data < least[weights.indices]] = 0
    weights.eliminate_zeros()
    return weights
