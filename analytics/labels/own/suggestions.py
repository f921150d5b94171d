"""Which dispatch should the historian judge next for a label of their own?"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from analytics.corpus import Corpus, Selection
from analytics.labels.own.definitions import Decision, OwnLabel
from analytics.labels.own.learning import belonging, decided, learnt
from analytics.search.index import DISPATCHES, text_of
from analytics.search.words import located_words

# In turn: a likely one, which teaches the label's words; a doubtful one, which shows where it ends; and the likeliest
# that no search finds. Each is a probability sought, and whether the searches' own dispatches are passed over.
_TURNS = ((0.9, False), (0.5, False), (1.0, True))
_LEAST_PROBABILITY, _LEAST_WEIGHT, _LONGEST_SHOWN = 0.002, 0.3, 2500


class Suggestion(NamedTuple):
    dispatch: int
    article_key: str
    article_id: str
    newspaper: str
    date: str
    start: int
    probability: float
    text: str
    # Where the searches' words stand in the text, and those that were learnt.
    marks: list[tuple[int, int]]

    def decision(self, belongs: bool) -> Decision:
        return Decision(self.article_key, self.start, belongs)


def suggestion(corpus: Corpus, selection: Selection, label: OwnLabel, skipped: Collection[int]) -> Suggestion | None:
    """Among the undecided dispatches of the selected newspapers and years, whatever other labels they have."""
    stored = corpus.original
    listed = stored.query("SELECT dispatch FROM selected_dispatches", selection, also="selected_dispatches")["dispatch"]
    numbers = np.setdiff1d(listed, [*decided(stored, label), *skipped])
    probabilities, _, found = learnt(stored, label)
    numbers = numbers[probabilities[numbers] >= _LEAST_PROBABILITY]
    if not len(numbers):
        return None
    sought, beyond_searches = _TURNS[len(label.decisions) % len(_TURNS)]
    if beyond_searches and len(others := np.setdiff1d(numbers, found)):
        numbers = others
    # Shuffled, so that equally likely ones do not all come from the corpus's first day.
    numbers = np.random.default_rng(len(label.decisions)).permutation(numbers)
    number = int(numbers[np.abs(probabilities[numbers] - sought).argmin()])
    (place,) = stored.query(
        f'SELECT article_key, article_id, newspaper, date, "start" FROM selected_dispatches WHERE dispatch = {number}',
        also="selected_dispatches",
    ).to_dict("records")
    text, marks = _shown(text_of(stored, number, DISPATCHES), label, telling_words(stored, label))
    return Suggestion(number, **place, probability=float(probabilities[number]), text=text, marks=marks)


def _shown(text: str, label: OwnLabel, telling: list[str]) -> tuple[str, list[tuple[int, int]]]:
    """A long dispatch is shown around its first mark."""
    words, places, _ = located_words(text)
    hits = sorted(hit for query in label.queries for hit in query.hits(text))
    marks = [*hits, *(place.span() for word, place in zip(words, places, strict=True) if word in telling)]
    first = max(min(marks[0][0] - _LONGEST_SHOWN // 2, len(text) - _LONGEST_SHOWN), 0) if marks else 0
    last = first + _LONGEST_SHOWN
    shown = text[first:last] + "…" * (last < len(text))
    return shown, sorted({(start - first, end - first) for start, end in marks if first <= start and end <= last})


def telling_words(corpus: Corpus, label: OwnLabel) -> list[str]:
    """The learnt words that speak for the label, the weightiest first."""
    words = learnt(corpus.original, label).words
    return sorted((word for word in words if words[word] >= _LEAST_WEIGHT), key=lambda word: -words[word])


def tally(corpus: Corpus, label: OwnLabel) -> tuple[int, int, int]:
    """How many dispatches of the whole corpus have the label, were confirmed, and were rejected."""
    verdicts = list(decided(corpus.original, label).values())
    return len(belonging(corpus.original, label)), verdicts.count(True), verdicts.count(False)
