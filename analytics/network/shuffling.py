"""Networks that resemble a real one in everything but who goes with whom."""

from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_array

_TRADES_PER_NEWSPAPER = 5


def shuffled(weights: csr_array, random: np.random.RandomState) -> csr_array:
    """Every newspaper (row) and agency (column) keeps its number of links, and every newspaper its links' weights.

    A newspaper's heavier weights tend to go to the agencies whose real links are heavier, so large agencies stay large.
    """
    titles, agencies = weights.shape
    real, spans = weights.indices.tolist(), list(pairwise(weights.indptr.tolist()))
    suppliers = _traded([set(real[start:end]) for start, end in spans], random)
    rows = np.repeat(np.arange(titles), np.diff(weights.indptr))
    columns = np.fromiter(chain.from_iterable(map(sorted, suppliers)), int, len(real))
    # Each agency deals its real weights out to its new clients.
    by_agency = weights.tocsc()
    dealt = np.empty(len(real))
    dealt[np.argsort(columns, kind="stable")] = np.concatenate(
        [random.permutation(own) for own in np.split(by_agency.data, by_agency.indptr[1:-1])]
    )
    lots = np.concatenate([random.random_sample(agencies)[columns[start:end]] for start, end in spans])
    # Leaning on one agency raises modularity without any camps, so each title must lean as much as it really does.
    dealt[np.lexsort((lots, dealt, rows))] = weights.data[np.lexsort((weights.data, rows))]
    return csr_array((dealt, columns, weights.indptr), shape=weights.shape)


def _traded(suppliers: list[set[int]], random: np.random.RandomState) -> list[set[int]]:
    """Again and again, two newspapers pool the agencies that they do not share, and draw again."""
    for one, other in random.randint(len(suppliers), size=(_TRADES_PER_NEWSPAPER * len(suppliers), 2)).tolist():
        first, second = suppliers[one], suppliers[other]
        pool = sorted(first ^ second)
        # With one agency or none in the pool, each would draw what it put in.
        if len(pool) > 1:
            random.shuffle(pool)
            shared = first & second
            drawn = len(first) - len(shared)
            suppliers[one], suppliers[other] = shared.union(pool[:drawn]), shared.union(pool[drawn:])
    return suppliers
