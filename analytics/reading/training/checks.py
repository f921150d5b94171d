"""How often the model is right, and whether its probabilities mean what they say."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from analytics.labels.catalogue import GENRE, TOPIC
from analytics.labels.model import MOST_TOPICS, Model, log_odds
from analytics.labels.regression import fit
from analytics.reading.training.examples import Example
from analytics.reading.training.fitting import right_labels

_GIVEN = {TOPIC: MOST_TOPICS, GENRE: 1}


def calibration(kind: str, scores: np.ndarray, right: np.ndarray) -> tuple[float, float]:
    """Platt's scaling, from the scores of examples that were not learnt from. Only labels that may be given count."""
    best = np.argsort(-scores, axis=1)[:, : _GIVEN[kind]]
    odds, hits = (np.take_along_axis(table, best, 1).ravel() for table in (log_odds(scores), right))
    features = sparse.csr_array(np.column_stack([odds, np.ones(len(odds))]))
    slope, intercept = fit(features, np.column_stack([~hits, hits]).astype(float), 0.01) @ [-1, 1]
    return round(slope, 3), round(intercept, 3)


def judged(model: Model, examples: Sequence[Example]) -> pd.DataFrame:
    """Each label that the model gives, whether it is `right`, and whether it is the `first` of its kind."""
    rows = [
        (place, example.language, *label, label.label in right_labels(label.kind, example))
        for place, (example, labels) in enumerate(zip(examples, model.labels([e.text for e in examples]), strict=True))
        for label in labels
    ]
    table = pd.DataFrame(rows, columns=["example", "language", "kind", "label", "probability", "right"])
    return table.assign(first=~table.duplicated(["example", "kind"]))


def accuracy(labels: pd.DataFrame) -> pd.DataFrame:
    first = labels[labels["first"]]
    both = pd.concat([first.assign(language="all"), first[first["language"] != ""]])
    return both.groupby(["kind", "language"], as_index=False).agg(right=("right", "sum"), dispatches=("right", "size"))


def reliability(labels: pd.DataFrame, by: object) -> pd.DataFrame:
    """The mean probability of each group of labels, beside the share of them that are right."""
    groups = labels.groupby(["kind", by], observed=True)
    return groups.agg(labels=("right", "size"), said=("probability", "mean"), right=("right", "mean")).reset_index()
