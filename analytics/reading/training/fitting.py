"""From examples to one weight for each term and label.

Few terms stand in enough examples to be learnt one by one. So a term's weight is a sum: of its own, of those of the
word lists that hold it, and of what text without labels shows: which lists' words it keeps company with, and which
themes it shares with other terms.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds
from scipy.special import softmax

from analytics.labels.catalogue import GENRE, KINDS, TOPIC
from analytics.labels.features import READ, SHAPES, Terms, plain_letters, shapes
from analytics.labels.model import LABELS, UNIT
from analytics.labels.regression import fit
from analytics.reading.training.examples import Example
from analytics.reading.training.word_lists import listed_terms

_STEM, _LEAST_TEXTS, _THEMES = 7, 10, 200
# Penalties on the weights of single terms, word lists, their company, themes and shapes.
_PENALTIES = {TOPIC: (0.7, 10.0, 20.0, 5.0, 50.0), GENRE: (0.8, 5.0, 20.0, 2.0, 8.0)}
# The weight that a strong word of a list, and a weak one, has for its label before any example is seen.
_PRIOR = {True: 3.0, False: 1.1}
_SHARPNESS, _SLIGHT = 2.5, 0.13


def vocabulary(texts: Sequence[str]) -> list[str]:
    """The listed terms, and the beginnings of the words that several texts have."""
    counts: Counter[str] = Counter()
    for text in texts:
        words = set(plain_letters(text[:READ]).split())
        counts.update({f"{word[:_STEM]}*" if len(word) >= _STEM else word for word in words if len(word) > 1})
    return sorted({*listed_terms(), *(term for term, count in counts.items() if count >= _LEAST_TEXTS)})


class Learner:
    def __init__(self, unlabelled: Sequence[str]) -> None:
        self.terms = vocabulary(unlabelled)
        self._finder, self._size = Terms(self.terms), len(self.terms)
        self._groups = [(label, strong) for label in LABELS for strong in _PRIOR]
        self._lists, listed = np.zeros((self._size, len(self._groups))), listed_terms()
        for place, term in enumerate(self.terms):
            self._lists[place, [self._groups.index(group) for group in listed.get(term, {}).items()]] = 1
        rows = self.features(unlabelled)[:, : self._size]
        held = (rows > 0).astype(np.float32)
        # Rare terms tell more, and get more room to move.
        self._rarity = np.log(len(unlabelled) / (held.sum(0) + 5)) / 5
        self._themes = self._find_themes(held)
        self._company = np.hstack([_company(held, rows @ self._lists @ self._prior(kind)) for kind in KINDS])

    def features(self, texts: Sequence[str]) -> sparse.csr_array:
        """A row for each text, and a column for each term and then each shape."""
        columns, values = [], []
        for text in texts:
            (found, worth), shaped = self._finder.found(text), np.array(shapes(text))
            columns.append(np.concatenate([found, self._size + shaped]))
            values.append(np.concatenate([worth, np.ones(len(shaped))]))
        starts, shape = np.cumsum([0, *map(len, columns)]), (len(texts), self._size + len(SHAPES))
        return sparse.csr_array((np.concatenate(values), np.concatenate(columns), starts), shape)

    def _find_themes(self, held: sparse.csr_array) -> np.ndarray:
        """Latent semantic analysis."""
        rows = (held * self._rarity).tocsr().astype(np.float32)
        rows = sparse.diags_array(1 / np.sqrt((rows * rows).sum(1) + 1)) @ rows
        _, _, themes = svds(rows, _THEMES, rng=0, tol=0.01)
        return np.asarray(themes.T * self._rarity[:, None] * 5)

    def _prior(self, kind: str) -> np.ndarray:
        return np.array([[_PRIOR[strong] * (label == one) for one in KINDS[kind]] for label, strong in self._groups])

    def weights(self, kind: str, rows: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
        """A row for each term and shape, and a column for each label of the kind. Slight weights are zero."""
        known = np.flatnonzero(targets.sum(1))
        of_terms, of_shapes = rows[known][:, : self._size], rows[known][:, self._size :]
        shared = [self._lists, self._company, self._themes]
        parts = [of_terms, *(sparse.csr_array(of_terms @ one) for one in shared), of_shapes]
        sizes = [part.shape[1] for part in parts]
        penalties = np.repeat(_PENALTIES[kind], sizes)
        penalties[: self._size] /= self._rarity + 0.1
        prior = np.zeros((sum(sizes), len(KINDS[kind])))
        prior[self._size : self._size + len(self._groups)] = self._prior(kind)
        fitted = fit(sparse.hstack(parts, "csr"), targets[known], penalties, prior)
        own, *of_shared, shaped = np.split(fitted, np.cumsum(sizes)[:-1])
        summed = own + np.hstack(shared) @ np.vstack(of_shared)
        # Only differences between labels matter, so most of a term's weights can be nothing.
        summed -= np.median(summed, axis=1, keepdims=True)
        summed[np.abs(summed) < _SLIGHT * self._rarity[:, None] ** 2] = 0
        return np.asarray(np.round(np.vstack([summed, shaped]) / UNIT) * UNIT)


def _company(held: sparse.csr_array, scores: np.ndarray) -> np.ndarray:
    """For each term and label, the log of how much likelier the lists make the label where the term stands."""
    counts = held.T @ softmax(_SHARPNESS * scores, axis=1)
    usual = counts.sum(0) / counts.sum()
    lift = np.log((counts + 10 * usual) / (counts.sum(1, keepdims=True) + 10) / usual)
    return np.asarray(lift - lift.mean(1, keepdims=True))


def targets(kind: str, examples: Sequence[Example]) -> np.ndarray:
    """An example's worth is shared among its labels, the first counting double."""
    shares = np.zeros((len(examples), len(KINDS[kind])))
    for row, example in zip(shares, examples, strict=True):
        if labels := right_labels(kind, example):
            row[[KINDS[kind].index(label) for label in labels]] = [2, *[1] * (len(labels) - 1)]
            row *= example.worth / row.sum()
    return shares


def right_labels(kind: str, example: Example) -> tuple[str, ...]:
    return example.topics if kind == TOPIC else (example.genre,) * bool(example.genre)
