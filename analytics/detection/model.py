"""The context model: a logistic regression whose weights are a plain table."""

import math
from collections.abc import Mapping
from functools import cache

from analytics.detection.lexicon import read_rows

WEIGHTS_FILE, ARTICLES_FILE = "weights.csv", "training_articles.csv"


@cache
def shipped_weights() -> dict[str, float]:
    return {row["feature"]: float(row["weight"]) for row in read_rows(WEIGHTS_FILE)}


def confidence(features: list[str], weights: Mapping[str, float]) -> float:
    """The probability that a candidate with these features is a credit to its agency."""
    return 1 / (1 + math.exp(-sum(weights.get(feature, 0.0) for feature in features)))


def trained_on() -> set[str]:
    """The ids of the articles whose candidates the model has seen."""
    return {row["article_id"] for row in read_rows(ARTICLES_FILE)}
