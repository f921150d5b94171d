"""Networks that resemble a real one in everything but who goes with whom."""

import numpy as np

_TRADES_PER_NEWSPAPER = 5


def shuffled(weights: np.ndarray, random: np.random.RandomState) -> np.ndarray:
    """Every newspaper (row) and agency (column) keeps its number of links, and every newspaper its links' weights.

    A newspaper's heavier weights tend to go to the agencies whose real links are heavier, so large agencies stay large.
    """
    suppliers = [set(np.flatnonzero(row).tolist()) for row in weights]
    trades = _TRADES_PER_NEWSPAPER * len(suppliers)
    for one, other in random.randint(len(suppliers), size=(trades, 2)).tolist():
        # Two newspapers pool the agencies that they do not share, and draw again.
        shared, pool = suppliers[one] & suppliers[other], sorted(suppliers[one] ^ suppliers[other])
        random.shuffle(pool)
        drawn = len(suppliers[one]) - len(shared)
        suppliers[one], suppliers[other] = shared.union(pool[:drawn]), shared.union(pool[drawn:])
    dealt = np.zeros_like(weights)
    for row, columns in enumerate(suppliers):
        dealt[row, list(columns)] = 1
    for column, real in zip(dealt.T, weights.T, strict=True):
        column[column > 0] = random.permutation(real[real > 0])
    # Leaning on one agency raises modularity without any camps, so each title must lean as much as it really does.
    ranked = np.lexsort((random.random_sample(dealt.shape), dealt))
    np.put_along_axis(dealt, ranked, np.sort(weights), axis=1)
    return dealt
