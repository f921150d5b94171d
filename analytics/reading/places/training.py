"""Fit the tagger of places: `python -m analytics.reading.places.training SHARED`. It needs python-crfsuite."""

import csv
import sys
import tempfile
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, starmap
from pathlib import Path

import pycrfsuite

from analytics.names.gazetteer import SPOKEN_IN
from analytics.reading.places import features
from analytics.reading.places.features import REACH
from analytics.reading.places.tagger import BEGIN, INSIDE, OUTSIDE, WEIGHTS_FILE, language_of
from analytics.sources.hipe import Document, read_hipe

# HIPE-2020's French and German dev sets are left out, to be scored on.
_FILES = ("HIPE-*-train-*.tsv.gz", "entities/*.tsv.gz")
_OTHER_HABITS = ("letemps", "newseye", "sonar")
_SETTINGS = {"c1": 0.1, "c2": 0.5, "max_iterations": 100, "feature.possible_states": True}
# A feature must be seen in so many documents: the model then holds no name that only one of them has.
_FEWEST_DOCUMENTS = 2
_GENERAL = 2.0
_SMALLEST_WEIGHT = 0.05
# Added to the score of every place, since the likeliest labelling misses more places than it invents.
_BOLDNESS = {"fr": 0.4, "de": 1.2, "en": 0.5}


def labelled_documents(shared: Path) -> list[tuple[str, Document]]:
    """Each with the set whose habits of labelling it follows: its language, if they are HIPE-2020's."""
    paths = [path for pattern in _FILES for path in sorted((shared / "labelled").glob(pattern))]
    return [
        (path.name if any(other in path.name for other in _OTHER_HABITS) else document.language or "", document)
        for path in paths
        for document in read_hipe(path)
        if document.places
    ]


def _sequence(habits: str, document: Document) -> tuple[list[list[str]], list[str]]:
    """Each token's features, once for all sets and once for its own, and its label."""
    language, tokens = language_of(document.text, document.language), features.TOKEN.findall(document.text)
    words = list(map(features.word_of, tokens))
    kinds = [features.class_of(word, language) for word in words]
    seen = list(map(features.own_features, words, kinds))
    for at, word in enumerate(words):
        for offset in REACH:
            if 0 <= at + offset < len(words):
                seen[at] += features.seen_from(offset, words[at + offset], kinds[at + offset])
        count, kind = features.phrase_at(tokens, at) if features.may_open_phrase(word) else (0, "")
        for place in range(at, at + count):
            seen[place].append(f"{'opens' if place == at else 'within'}={kind}")
    starts, labels = [0, *accumulate(map(len, tokens))], [OUTSIDE] * len(tokens)
    for span in document.places:
        first, end = bisect_right(starts, span.start) - 1, bisect_left(starts, span.end)
        labels[first:end] = [BEGIN] + [INSIDE] * (end - first - 1)
    return [[f"{scope} {name}" for name in names for scope in ("all", habits)] for names in seen], labels


def fit(
    documents: Iterable[tuple[str, Document]], settings: dict[str, object] | None = None
) -> dict[tuple[str, str], complex]:
    """The weights of `tagger.Tagger`, by language and feature."""
    sequences = list(starmap(_sequence, documents))
    uses = Counter(name for seen, _ in sequences for name in {name for names in seen for name in names})
    numbers = {name: str(number) for number, name in enumerate(uses) if uses[name] >= _FEWEST_DOCUMENTS}
    trainer = pycrfsuite.Trainer(params=settings or _SETTINGS, verbose=False)
    for seen, labels in sequences:
        trainer.append([{numbers[name]: _scale(name) for name in names if name in numbers} for names in seen], labels)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(path := f"{folder}/model")
        with (tagger := pycrfsuite.Tagger()).open(path):
            model = tagger.info()
    by_label: dict[str, Counter[str]] = defaultdict(Counter)
    for (number, label), weight in model.state_features.items():
        by_label[number][label] = weight
    weights = {}
    for name, number in numbers.items():
        scope, _, feature = name.partition(" ")
        scores = by_label[number]
        if scope in ("all", *SPOKEN_IN):
            weights[scope, feature] = _scale(name) * complex(
                scores[BEGIN] - scores[OUTSIDE], scores[INSIDE] - scores[OUTSIDE]
            )
    weights |= {("all", name): weight for name, weight in _transitions(Counter(model.transitions))}
    weights |= {(language, "end"): complex(bonus, bonus) for language, bonus in _BOLDNESS.items()}
    return {name: weight for name, weight in weights.items() if abs(weight) >= _SMALLEST_WEIGHT}


def _scale(name: str) -> float:
    """A larger value is penalised less: what the gazetteer says carries over to unseen names, and spelling may not."""
    return _GENERAL if name.partition(" ")[2].startswith(("c", "opens", "within", "s=")) else 1


def _transitions(step: Counter[tuple[str, str]]) -> Iterator[tuple[str, complex]]:
    """Relative to staying outside. Entering a place is charged on leaving it, since each has one of both."""
    stay = step[OUTSIDE, OUTSIDE]
    enter = step[OUTSIDE, BEGIN] - stay
    yield "end", complex(step[BEGIN, OUTSIDE] - stay + enter, step[INSIDE, OUTSIDE] - stay + enter)
    yield "continue", complex(step[BEGIN, INSIDE] - stay, step[INSIDE, INSIDE] - stay)


def train(shared: Path) -> None:
    weights = fit(labelled_documents(shared))
    with WEIGHTS_FILE.open("w", encoding="utf-8", newline="") as file:
        rows = ((*name, round(weight.real, 2), round(weight.imag, 2)) for name, weight in sorted(weights.items()))
        csv.writer(file, lineterminator="\n").writerows([("language", "feature", BEGIN, INSIDE), *rows])


if __name__ == "__main__":
    train(Path(sys.argv[1]))
