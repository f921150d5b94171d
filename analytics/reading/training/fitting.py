"""From examples to one weight for each term and label.

Few terms stand in enough examples to be learnt one by one. So a term's weight is a sum: of its own, of those of the
word lists that hold it, and of those of the themes that it shares with other terms in text without labels.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from analytics.labels.catalogue import GENRE, KINDS, TOPIC
from analytics.labels.features import READ, SHAPES, Terms, plain, shapes
from analytics.labels.model import LABELS
from analytics.labels.regression import fit
from analytics.reading.training.examples import Example
from analytics.reading.training.word_lists import listed_terms

_STEM, _LEAST_TEXTS, _THEMES = 7, 10, 200
# Penalties on the weights of single terms, word lists, themes and shapes.
PENALTIES = {TOPIC: (0.3, 0.3, 0.3, 3.0), GENRE: (0.3, 0.3, 0.3, 3.0)}
# The weight that a strong word of a list, and a weak one, has for its label before any example is seen.
PRIOR = {True: 5.0, False: 2.0}


def vocabulary(texts: Sequence[str]) -> list[str]:
    """The listed terms, and the beginnings of the words that several texts have."""
    counts: Counter[str] = Counter()
    for text in texts:
        words = set(plain(text[:READ]).split())
        counts.update({f"{word[:_STEM]}*" if len(word) >= _STEM else word for word in words if len(word) > 1})
    return sorted({*listed_terms(), *(term for term, count in counts.items() if count >= _LEAST_TEXTS)})


def features(finder: Terms, terms: int, texts: Sequence[str]) -> sparse.csr_array:
    """A row for each text, and a column for each term and then each shape."""
    columns, values = [], []
    for text in texts:
        found, worth = finder.found(text)
        columns.append(np.array([*found, *(terms + shape for shape in shapes(text))]))
        values.append(np.where(columns[-1] < terms, worth, 1.0))
    starts = np.cumsum([0, *map(len, columns)])
    rows = sparse.csr_array(
        (np.concatenate(values), np.concatenate(columns), starts), (len(texts), terms + len(SHAPES))
    )
    rows.sum_duplicates()
    return rows


class Learner:
    def __init__(self, unlabelled: Sequence[str]) -> None:
        self.terms = vocabulary(unlabelled)
        self._finder, self._size = Terms(self.terms), len(self.terms)
        self.unlabelled = self.features(unlabelled)
        held = self.unlabelled[:, : self._size]
        # Rare terms tell more, and get more room to move.
        self._rarity = np.log(len(unlabelled) / ((held > 0).sum(0) + 5)) / 5
        self._themes = self._find_themes(held)
        self._groups = [(label, strong) for label in LABELS for strong in PRIOR]
        self._lists, listed = np.zeros((self._size, len(self._groups))), listed_terms()
        for place, term in enumerate(self.terms):
            self._lists[place, [self._groups.index(group) for group in listed.get(term, {}).items()]] = 1

    def features(self, texts: Sequence[str]) -> sparse.csr_array:
        return features(self._finder, self._size, texts)

    def _find_themes(self, held: sparse.csr_array) -> np.ndarray:
        """Latent semantic analysis."""
        rows = (held * self._rarity).tocsr().astype(np.float32)
        rows = sparse.diags_array(1 / np.sqrt((rows * rows).sum(1) + 0.05)) @ rows
        _, _, themes = svds(rows, _THEMES, rng=0, tol=0.01)
        return np.asarray(themes.T * self._rarity[:, None] * 5)

    def weights(self, kind: str, rows: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
        """A row for each term and shape, and a column for each label of the kind."""
        known = np.flatnonzero(targets.sum(1))
        of_terms, of_shapes = rows[known][:, : self._size], rows[known][:, self._size :]
        parts = [
            of_terms,
            sparse.csr_array(of_terms @ self._lists),
            sparse.csr_array(of_terms @ self._themes),
            of_shapes,
        ]
        sizes = [part.shape[1] for part in parts]
        penalties = np.repeat(PENALTIES[kind], sizes)
        penalties[: self._size] /= self._rarity + 0.1
        prior = np.zeros((sum(sizes), len(KINDS[kind])))
        for place, (label, strong) in enumerate(self._groups):
            if label in KINDS[kind]:
                prior[self._size + place, KINDS[kind].index(label)] = PRIOR[strong]
        fitted = fit(sparse.hstack(parts, "csr"), targets[known], penalties, prior)
        own, of_lists, of_themes, shaped = np.split(fitted, np.cumsum(sizes)[:-1])
        return np.vstack([own + self._lists @ of_lists + self._themes @ of_themes, shaped])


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
