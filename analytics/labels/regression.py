"""Logistic regression on sparse features, for the shipped model and for the historian's own labels."""

import numpy as np
from scipy import optimize, sparse, special


def fit(
    features: sparse.csr_array, targets: np.ndarray, penalty: np.ndarray | float, prior: np.ndarray | None = None
) -> np.ndarray:
    """A weight for each feature and label. A row of `targets` sums to what its example counts for.

    Each feature's `penalty` draws its weights towards the `prior`, or zero.
    """
    shape, counts = (features.shape[1], targets.shape[1]), targets.sum(1, keepdims=True)
    centre = np.zeros(shape) if prior is None else prior
    # In these units all weights have the same penalty, which halves the steps needed.
    scale = np.broadcast_to(np.asarray(penalty) ** -0.5, shape[:1])[:, None]
    transposed = features.T.tocsr()

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = special.log_softmax(features @ (centre + flat.reshape(shape) * scale), axis=1)
        slope = scale * (transposed @ (np.exp(logs) * counts - targets))
        return flat @ flat / 2 - (targets * logs).sum(), slope.ravel() + flat

    options = {"maxiter": 150, "maxcor": 6, "ftol": 1e-6}
    found = optimize.minimize(loss, np.zeros(centre.size), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(centre + found.x.reshape(shape) * scale)
