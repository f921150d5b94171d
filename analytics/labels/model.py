"""The topics and genre of a dispatch: a sum of weights, one for each term and shape that it has."""

import hashlib
import re
from functools import cache
from typing import NamedTuple

import numpy as np
from pyarrow import csv

from analytics.labels.catalogue import FOLDER, GENRE, GENRES, TOPIC, TOPICS
from analytics.labels.features import READ, SHAPES, Terms, as_sought, plain_letters, shapes

WEIGHTS_FILE, CALIBRATION_FILE = FOLDER / "weights.csv", FOLDER / "calibration.csv"
LABELS = (*TOPICS, *GENRES)
# Weights are stored as whole numbers of these.
UNIT = 0.02
MOST_TOPICS = 3
# The first topic is always given, and a further one from this probability.
LEAST_PROBABILITY = 0.3
_WORD = re.compile(r"[^\W_]+(?:[-¬⸗=]\s[a-zà-ÿ]+)*")

# For each kind, the slope and intercept that turn the model's log-odds into measured ones.
Calibration = dict[str, tuple[float, float]]


class Label(NamedTuple):
    kind: str
    label: str
    probability: float


class Model:
    def __init__(self, terms: list[str], weights: np.ndarray, calibration: Calibration) -> None:
        """`weights` has a column for each of `LABELS`, and a row for each term and then each of `SHAPES`."""
        self._terms, self._finder, self._calibration = terms, Terms(terms), calibration
        self._of_terms, self._of_shapes = np.split(weights.astype(np.float32), [len(terms)])

    def labels(self, texts: list[str]) -> list[list[Label]]:
        """Each text's topics, the likeliest first, and then its genre. A text without letters has none."""
        scores = np.zeros((len(texts), len(LABELS)))
        for row, text in zip(scores, texts, strict=True):
            found, worth = self._finder.found(text)
            row[:] = worth @ self._of_terms.take(found, 0) + self._of_shapes.take(shapes(text), 0).sum(0)
        topics = probabilities(scores[:, : len(TOPICS)], *self._calibration[TOPIC])
        genres = probabilities(scores[:, len(TOPICS) :], *self._calibration[GENRE])
        rows = zip(texts, topics.tolist(), genres.tolist(), strict=True)
        return [_chosen(topic, genre) if any(map(str.isalpha, text)) else [] for text, topic, genre in rows]

    def words_behind(self, text: str, label: str, most: int = 6) -> list[str]:
        """The printed words that speak most for a label, against the others of its kind."""
        kind = slice(len(TOPICS)) if label in TOPICS else slice(len(TOPICS), None)
        printed = [(word, plain_letters(word)) for word in _WORD.findall(text[:READ])]
        weights: dict[str, float] = {}
        spelt: dict[str, str] = {}
        found, worth = self._finder.found(text)
        rows = self._of_terms[found]
        for_label = worth * (rows[:, LABELS.index(label)] - rows[:, kind].mean(1))
        for number, weight in sorted(zip(found, for_label, strict=True), key=lambda one: -one[1])[: 3 * most]:
            if words := _as_printed(self._terms[number], printed):
                spelt.setdefault(key := plain_letters(words), words)
                weights[key] = weights.get(key, 0) + weight
        ranked = sorted(weights, key=lambda key: -weights[key])[:most]
        return [spelt[key] for key in ranked if weights[key] > max(0.25 * weights[ranked[0]], 0)]


def _as_printed(term: str, printed: list[tuple[str, str]]) -> str:
    sought, length = as_sought(term), term.count(" ") + 1
    for at, (_, letters) in enumerate(printed):
        if length > 1:
            letters += "".join(other[1:] for _, other in printed[at + 1 : at + length])
        if sought in letters:
            return " ".join(re.sub(r"\W\s", "", word) for word, _ in printed[at : at + length])
    return ""


def log_odds(scores: np.ndarray) -> np.ndarray:
    """Of each column against all the others."""
    shares = np.exp(scores - scores.max(1, keepdims=True))
    shares = np.clip(shares / shares.sum(1, keepdims=True), 1e-9, 1 - 1e-9)
    return np.asarray(np.log(shares / (1 - shares)))


def probabilities(scores: np.ndarray, slope: float, intercept: float) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-slope * log_odds(scores) - intercept)))


def _chosen(topics: list[float], genres: list[float]) -> list[Label]:
    first, *others = sorted(zip(topics, TOPICS, strict=True), reverse=True)[:MOST_TOPICS]
    kept = [(TOPIC, *one) for one in (first, *(other for other in others if other[0] >= LEAST_PROBABILITY))]
    kept.append((GENRE, *max(zip(genres, GENRES, strict=True))))
    return [Label(kind, label, round(probability, 3)) for kind, probability, label in kept]


def version() -> str:
    return hashlib.sha256(WEIGHTS_FILE.read_bytes() + CALIBRATION_FILE.read_bytes()).hexdigest()[:12]


@cache
def shipped_model() -> Model:
    options = csv.ConvertOptions(column_types=dict.fromkeys(LABELS, "int16"))
    table = csv.read_csv(WEIGHTS_FILE, csv.ReadOptions(use_threads=False), convert_options=options)
    weights = np.column_stack([table[label].fill_null(0).to_numpy() for label in LABELS]) * UNIT
    rows = csv.read_csv(CALIBRATION_FILE).to_pylist()
    calibration = {row["kind"]: (row["slope"], row["intercept"]) for row in rows}
    return Model(table["term"].to_pylist()[: -len(SHAPES)], weights, calibration)
