"""Fit the context model's weights."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from analytics.detection.training.examples import Example, fold_of

# Ridge penalties. A crossed feature is held closer to zero, so a rare pairing falls back on its parts.
_PENALTY, _CROSSED_PENALTY = 0.5, 1.0
# What is expected of a sign before any example is seen. The examples may change its size but not its direction.
_EXPECTED = {
    2.0: ("dateline", "news noun after", "chain", "news noun before", "verb after", "source before", "slash before"),
    1.5: (
        "opener after",
        "bracket & one slip",
        "namesake & introduced",
        "misread name & introduced",
        "name & bracket",
        "long name & bracket",
    ),
    1.0: ("dash after", "dateline after", "between sentences", "ends text", "reporting", "press", "German si"),
    0.5: ("dash before", "stop before", "starts text", "credited elsewhere", "among credits", "common name"),
    0.1: ("sentence after", "capital after", "bracket after"),
    -0.5: ("name before", "word before", "word after", "hyphen after", "comma after", "shares bracket", "before 1890"),
    -1.0: ("far from name", "broken", "garbled", "table", "glued before", "figure after", "mixed case"),
    -2.0: ("too late",),
    -3.0: ("person", "trade", "about", "sport", "spelt out"),
    -9.0: ("too early",),
}
_PRIOR = {sign: weight for weight, signs in _EXPECTED.items() for sign in signs}


def fit(examples: list[Example]) -> dict[str, float]:
    names = sorted({feature for example in examples for feature in example.features})
    column = {name: at for at, name in enumerate(names)}
    cells = [(row, column[feature]) for row, example in enumerate(examples) for feature in example.features]
    table = sparse.csr_array((np.ones(len(cells)), tuple(zip(*cells, strict=True))))
    truth = np.array([example.is_credit for example in examples])
    penalty = np.array([_CROSSED_PENALTY if " & " in name else _PENALTY for name in names])

    prior = np.array([_PRIOR.get(name, 0.0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = table @ weights
        value = np.sum(np.logaddexp(0, odds) - truth * odds) + penalty @ (weights - prior) ** 2 / 2
        return value, table.T @ (expit(odds) - truth) + penalty * (weights - prior)

    directions = [_PRIOR.get(name) or _PRIOR.get(name.split(" & ")[-1], 0) for name in names]
    bounds = [(0 if direction > 0 else None, 0 if direction < 0 else None) for direction in directions]
    best = minimize(loss, prior, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-12}).x
    return {name: round(float(weight), 2) for name, weight in zip(names, best, strict=True) if abs(weight) >= 0.005}


def fit_without(examples: list[Example], fold: int) -> dict[str, float]:
    """Weights that have seen no article of this fold."""
    return fit([example for example in examples if fold_of(example.article.id) != fold])
