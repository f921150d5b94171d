"""The intervals cover a planted truth about 95 times in 100."""

import numpy as np
import pytest

from analytics.review.estimates import proportion, quotient
from analytics.review.sample import allocation

ROUNDS = 1_000
# Each stratum's dispatches, precision and recall; and how many credits and dispatches are drawn.
PLANTED = {
    "even": ([(5000, 0.85, 0.7)] * 4, 100, 200),
    "unequal": ([(20000, 0.92, 0.85), (3000, 0.7, 0.5), (200, 0.4, 0.4), (20, 0.3, 0.3)], 100, 200),
    "many small": ([(40 * 2 ** (n % 6), 0.6 + n / 60, 0.5 + n / 50) for n in range(20)], 60, 100),
    "near 1": ([(9000, 0.99, 0.95), (900, 0.97, 0.9), (60, 0.9, 0.9)], 100, 200),
    "tiny sample": ([(3000, 0.9, 0.8), (500, 0.8, 0.6)], 20, 40),
}


def coverage(strata, credits, dispatches, rounds=ROUNDS):
    """Of precision, recall and the count."""
    random, read, checked = np.random.default_rng(1), {}, {}
    for name, (size, precision, recall) in enumerate(strata):
        printed = random.poisson(0.6, size)
        # A dispatch's credits are found or missed together, as in bad OCR.
        found = printed * (random.random(size) < recall)
        read[str(name)] = np.column_stack([found, printed])
        right = np.arange(round(found.sum() / precision)) < found.sum()
        checked[str(name)] = np.column_stack([right, np.ones(len(right))])

    def estimate(population, wanted):
        sizes = {name: len(rows) for name, rows in population.items()}
        drawn = (
            (name, random.choice(population[name], n, replace=False)) for name, n in allocation(sizes, wanted).items()
        )
        return proportion([(name, *row) for name, rows in drawn for row in rows], sizes)

    (right, detected), (_, printed) = (np.concatenate(list(rows.values())).sum(axis=0) for rows in (checked, read))
    truths, covered = (right / detected, right / printed, printed / detected), []
    for _ in range(rounds):
        both = estimate(checked, credits), estimate(read, dispatches)
        covered.append(
            [one.low <= truth <= one.high for one, truth in zip((*both, quotient(*both)), truths, strict=True)]
        )
    return np.mean(covered, axis=0)


@pytest.mark.parametrize("case", PLANTED)
def test_coverage(case):
    covered = coverage(*PLANTED[case])
    assert covered.min() >= 0.93
    # With many errors to count, a wider interval than needed would show.
    assert case != "even" or covered.max() <= 0.975
