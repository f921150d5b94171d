"""Which dispatches have one of the historian's own labels?

A logistic regression weighs the searches, the words that mark out the examples, and the topics and genres. It starts
from the belief that most of what a search finds belongs and that the rest does not. Decisions soon outweigh that.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.labels.model import shipped_model
from analytics.labels.own.definitions import Decision, OwnLabel
from analytics.search.index import DISPATCHES, dispatch_count, dispatches_with, matching, text_of
from analytics.search.queries import Query
from analytics.search.words import plain_words

FOLDS = 5
_WORDS_FOR, _WORDS_AGAINST, _WORD_LENGTHS = 100, 30, range(3, 30)
# A word in more of the dispatches than this tells little.
_COMMONEST = 0.05
# The undecided dispatches that stand for those that a search finds, and for the rest: how many, and their worth.
_FOUND, _FOUND_WORTH, _REST, _REST_WORTH = 100, 4, 2000, 30
# A confirmed dispatch stands for many like it among the rest, which all count against the label.
_CONFIRMED_WORTH = 2.0
_PENALTY, _PENALTY_OF_SEARCHES = 1.5, 0.01


class Learnt(NamedTuple):
    # By a dispatch's number. Those that were decided are judged like any other.
    probabilities: np.ndarray
    # The words that were learnt, with their weights.
    words: dict[str, float]
    # The numbers of the dispatches that the searches find.
    found: np.ndarray


class Score(NamedTuple):
    """Each decided dispatch, as judged by a model that was not told of it."""

    found: int
    missed: int
    wrongly_found: int
    rightly_left: int

    @property
    def precision(self) -> float:
        return self.found / max(self.found + self.wrongly_found, 1)

    @property
    def recall(self) -> float:
        return self.found / (self.found + self.missed)

    @property
    def f1(self) -> float:
        return 2 * self.found / (2 * self.found + self.missed + self.wrongly_found)


@lru_cache(maxsize=8)
def decided(corpus: Corpus, label: OwnLabel) -> dict[int, bool]:
    """By a dispatch's number. Decisions on articles that the corpus no longer has are passed over."""
    if not label.decisions:
        return {}
    made = pd.DataFrame(label.decisions, columns=Decision._fields).reset_index(names="turn")
    rows = corpus.query(
        """SELECT dispatch, belongs FROM made m JOIN selected_dispatches d
           ON m.article_key = d.article_key AND m."start" >= d."start" AND m."start" < d."end" ORDER BY turn""",
        also="selected_dispatches",
        given={"made": made},
    )
    return dict(zip(rows["dispatch"].tolist(), rows["belongs"].tolist(), strict=True))


@lru_cache(maxsize=4)
def learnt(corpus: Corpus, label: OwnLabel) -> Learnt:
    return _learn(corpus, label, decided(corpus, label))


def belonging(corpus: Corpus, label: OwnLabel) -> np.ndarray:
    """The numbers of the dispatches that were confirmed, or more likely than not belong and were not rejected."""
    belongs, decisions = learnt(corpus, label).probabilities >= 0.5, decided(corpus, label)
    belongs[list(decisions)] = list(decisions.values())
    return np.flatnonzero(belongs)


@lru_cache(maxsize=4)
def cross_validated(corpus: Corpus, label: OwnLabel) -> Score | None:
    """None until each fold can have a confirmed and a rejected dispatch."""
    decisions = decided(corpus, label)
    if min(sum(decisions.values()), len(decisions) - sum(decisions.values())) < FOLDS:
        return None
    ordered, outcomes = sorted(decisions, key=decisions.__getitem__), Counter[tuple[bool, bool]]()
    for fold in range(FOLDS):
        hidden = ordered[fold::FOLDS]
        shown = {number: belongs for number, belongs in decisions.items() if number not in hidden}
        judged = _learn(corpus, label, shown).probabilities >= 0.5
        outcomes.update((decisions[number], bool(judged[number])) for number in hidden)
    return Score(outcomes[True, True], outcomes[True, False], outcomes[False, True], outcomes[False, False])


def _learn(corpus: Corpus, label: OwnLabel, decisions: Mapping[int, bool]) -> Learnt:
    # SciPy's optimiser takes a while to import, and every page imports the filters.
    from scipy import sparse, special

    from analytics.labels.regression import fit

    size, pasted = dispatch_count(corpus) + 1, [frozenset(plain_words(text)) for text in label.examples]
    confirmed, rejected = ([_words_of(corpus, n) for n in decisions if decisions[n] is side] for side in (True, False))
    words = [*_telling(corpus, [*pasted, *confirmed], _WORDS_FOR), *_telling(corpus, rejected, _WORDS_AGAINST)]
    words = list(dict.fromkeys(words))
    searched = [_found(corpus, query) for query in label.queries]
    found = np.unique(np.concatenate([np.zeros(0, int), *searched]))
    worded, shipped = [found, *searched, *(_holding(corpus, word) for word in words)], _with_shipped_labels(corpus)
    columns = [np.arange(1, size), *worded, *shipped.values()]
    starts = np.cumsum([0, *map(len, columns)])
    features = sparse.csc_array((np.ones(starts[-1]), np.concatenate(columns), starts), (size, len(columns))).tocsr()

    undecided, is_found = np.ones(size, bool), np.zeros(size, bool)
    undecided[[0, *decisions]], is_found[found] = False, True
    some_found, rest = _spread(undecided & is_found, _FOUND), _spread(undecided & ~is_found, _REST)
    verdicts = [belongs for number, belongs in decisions.items() if is_found[number]]
    believed = (sum(verdicts) + 3) / (len(verdicts) + 4)
    # Each example's probability of belonging, and what it counts for.
    beliefs = [
        *((float(belongs), _CONFIRMED_WORTH if belongs else 1.0) for belongs in decisions.values()),
        *((believed, _FOUND_WORTH / len(some_found)) for _ in some_found),
        *((0.0, min(1, _REST_WORTH / len(rest))) for _ in rest),
        *((1.0, _CONFIRMED_WORTH) for _ in pasted),
    ]
    if not beliefs:
        return Learnt(np.zeros(size), {}, found)
    rows = [features[[*decisions, *some_found, *rest]]]
    for text, held in zip(label.examples, pasted, strict=True):
        hits = [query.finds(text) for query in label.queries]
        given = {one.label for one in shipped_model().labels([text])[0]}
        row = [True, any(hits), *hits, *(word in held for word in words), *(name in given for name in shipped)]
        rows.append(sparse.csr_array([row], dtype=float))
    targets = np.array([(worth * (1 - belief), worth * belief) for belief, worth in beliefs])
    penalties = np.array([_PENALTY_OF_SEARCHES] * 2 + [_PENALTY] * (len(columns) - 2))
    weights = fit(sparse.vstack(rows, "csr"), targets, penalties) @ [-1, 1]
    probabilities = special.expit(features @ weights)
    # A dispatch without a word that speaks for the label does not get it; nor does the number 0, which none has.
    of_words = slice(1, 1 + len(worded))
    probabilities[features[:, of_words] @ (weights[of_words] > 0) == 0] = 0
    return Learnt(probabilities, dict(zip(words, weights[2 + len(searched) :].tolist(), strict=False)), found)


@lru_cache(maxsize=2)
def _with_shipped_labels(corpus: Corpus) -> dict[str, np.ndarray]:
    """The numbers of each topic's and genre's dispatches."""
    if "labels" not in corpus.tables:
        return {}
    sql = """SELECT label, list(dispatch) FROM selected_dispatches JOIN labels USING (article_key, "start")
             GROUP BY ALL ORDER BY label"""
    return {name: np.array(numbers) for name, numbers in corpus.query(sql, also="selected_dispatches").to_numpy()}


def _spread(among: np.ndarray, most: int) -> list[int]:
    """Some of the numbers that are true, evenly spaced."""
    numbers = np.flatnonzero(among)
    return list(numbers[:: -(-len(numbers) // most) or 1].tolist())


def _telling(corpus: Corpus, texts: Iterable[frozenset[str]], most: int) -> list[str]:
    """The words that these texts hold far more often than the corpus's dispatches do."""
    texts, everywhere, scores = list(texts), dispatch_count(corpus), {}
    for word, count in Counter(word for text in texts for word in text).items():
        if count > (len(texts) > 3) and len(word) in _WORD_LENGTHS and word.isalpha():
            elsewhere = _frequency(corpus, word)
            # The five keeps misprints, which are rare by nature, from looking the most telling.
            if 0 < elsewhere <= max(_COMMONEST * everywhere, 2 * len(texts) + 5):
                scores[word] = count * log(count / len(texts) * everywhere / (elsewhere + 5))
    return sorted(scores, key=lambda word: (-scores[word], word))[:most]


@lru_cache(maxsize=2000)
def _words_of(corpus: Corpus, dispatch: int) -> frozenset[str]:
    return frozenset(plain_words(text_of(corpus, dispatch, DISPATCHES)))


@lru_cache(maxsize=100)
def _found(corpus: Corpus, query: Query) -> np.ndarray:
    return matching(corpus, query, DISPATCHES)


_holding = lru_cache(maxsize=500)(dispatches_with)
_frequency = lru_cache(maxsize=50_000)(dispatch_count)
