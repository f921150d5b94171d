"""Fit the context model's weights."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from analytics.detection.training.examples import Example, fold_of

# Ridge penalties. A crossed feature is held closer to zero, so a rare pairing falls back on its parts.
_PENALTY, _CROSSED_PENALTY = 0.25, 0.6


def fit(examples: list[Example]) -> dict[str, float]:
    names = sorted({feature for example in examples for feature in example.features})
    column = {name: at for at, name in enumerate(names)}
    cells = [(row, column[feature]) for row, example in enumerate(examples) for feature in example.features]
    table = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    truth = np.array([example.is_credit for example in examples])
    penalty = np.array([_CROSSED_PENALTY if " & " in name else _PENALTY for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        value = np.sum(np.logaddexp(0, odds) - truth * odds) + penalty @ weights**2 / 2
        return value, table.T @ (expit(odds) - truth) + penalty * weights

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options={"ftol": 1e-12}).x
    return {name: round(float(weight), 2) for name, weight in zip(names, best, strict=True) if abs(weight) >= 0.005}


def fit_without(examples: list[Example], fold: int) -> dict[str, float]:
    """Weights that have seen no article of this fold."""
    return fit([example for example in examples if fold_of(example.article.id) != fold])
