"""Fit the tagger of places: `python -m analytics.reading.places.training SHARED`. It needs python-crfsuite."""

import csv
import sys
import tempfile
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from pathlib import Path

import pycrfsuite

from analytics.detection.scoring import headline, score_places
from analytics.names.gazetteer import SPOKEN_IN
from analytics.reading.places import features
from analytics.reading.places.features import REACH
from analytics.reading.places.tagger import (
    BEGIN,
    INSIDE,
    OUTSIDE,
    TRAINING_FILE,
    WEIGHTS_FILE,
    find_places,
    language_of,
)
from analytics.reading.places.usage import usage_features
from analytics.sources.hipe import Document, read_hipe

Usage = Mapping[str, list[str]]
_FILES = ("HIPE-*.tsv.gz", "entities/*.tsv.gz")
# A first fit leaves these out, to be scored on them.
_SCORED = "**/HIPE-*-hipe2020-dev-*.tsv.gz"
_OTHER_HABITS = ("letemps", "newseye", "sonar")
_SETTINGS = {"c1": 0.4, "c2": 1.5, "max_iterations": 90, "feature.possible_states": True}
# A feature must be seen in so many documents: the model then holds no name that only one of them has.
_FEWEST_DOCUMENTS = 2
_GENERAL = 3.0
_SMALLEST_WEIGHT, _SMALLEST_USAGE = 0.1, 0.9
# Added to the score of every place, since the likeliest labelling misses more places than it invents.
_BOLDNESS = {"fr": 0.3, "de": 0.8, "en": 0.8}


def labelled_documents(shared: Path) -> list[tuple[str, Document]]:
    """Each with the set whose habits of labelling it follows: its language, if they are HIPE-2020's."""
    paths = [path for pattern in _FILES for path in sorted((shared / "labelled").glob(pattern))]
    return [
        (path.name if any(other in path.name for other in _OTHER_HABITS) else document.language or "", document)
        for path in paths
        for document in read_hipe(path)
        if document.places
    ]


def _sequence(habits: str, document: Document, usage: Usage) -> tuple[list[list[str]], list[str]]:
    """Each token's features, once for all sets and once for its own, and its label."""
    language, tokens = language_of(document.text, document.language), features.TOKEN.findall(document.text)
    words = list(map(features.word_of, tokens))
    classes = [features.classes_of(word, language) for word in words]
    seen = list(map(features.own_features, words, classes))
    for at, word in enumerate(words):
        for offset in REACH:
            if 0 <= at + offset < len(words):
                other = words[at + offset]
                seen[at] += features.seen_from(offset, other.lower(), classes[at + offset][0], upper=other.isupper())
        count, kind = features.phrase_at(tokens, at) if features.may_open_phrase(word) else (0, "")
        for place in range(at, at + count):
            seen[place].append(f"{'opens' if place == at else 'within'}={kind}")
    starts, labels = [0, *accumulate(map(len, tokens))], [OUTSIDE] * len(tokens)
    for span in document.places:
        first, end = bisect_right(starts, span.start) - 1, bisect_left(starts, span.end)
        labels[first:end] = [BEGIN] + [INSIDE] * (end - first - 1)
    scoped = [[f"{scope} {name}" for name in names for scope in ("all", habits)] for names in seen]
    for names, word in zip(scoped, words, strict=True):
        names += [f"all {name}" for name in usage.get(word.lower(), ()) if word[:1].isupper()]
    return scoped, labels


def fit(documents: Iterable[tuple[str, Document]], usage: Usage) -> dict[tuple[str, str], complex]:
    """The weights of `tagger.Tagger`, by language and feature."""
    sequences = [_sequence(habits, document, usage) for habits, document in documents]
    uses = Counter(name for seen, _ in sequences for name in {name for names in seen for name in names})
    numbers = {name: str(number) for number, name in enumerate(uses) if uses[name] >= _FEWEST_DOCUMENTS}
    trainer = pycrfsuite.Trainer(params=_SETTINGS, verbose=False)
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
    of_usage = {name: weights.pop((scope, name)) for scope, name in list(weights) if name.startswith("usage ")}
    for word, names in usage.items():
        if abs(added := sum(of_usage.get(name, 0j) for name in names)) >= _SMALLEST_USAGE:
            weights["all", f"W={word}"] = weights.get(("all", f"W={word}"), 0j) + added
    weights |= {("all", name): weight for name, weight in _transitions(Counter(model.transitions))}
    weights |= {(language, "end"): complex(bonus, bonus) for language, bonus in _BOLDNESS.items()}
    return {name: weight for name, weight in weights.items() if abs(weight) >= _SMALLEST_WEIGHT}


def _scale(name: str) -> float:
    """A larger value is penalised less: what the gazetteer says carries over to unseen names, and spelling may not."""
    return _GENERAL if name.partition(" ")[2].startswith(("c", "g=", "usage", "opens", "within", "s=")) else 1


def _transitions(step: Counter[tuple[str, str]]) -> Iterator[tuple[str, complex]]:
    """Relative to staying outside. Entering a place is charged on leaving it, since each has one of both."""
    stay = step[OUTSIDE, OUTSIDE]
    enter = step[OUTSIDE, BEGIN] - stay
    yield "end", complex(step[BEGIN, OUTSIDE] - stay + enter, step[INSIDE, OUTSIDE] - stay + enter)
    yield "adjoin", complex(step[BEGIN, BEGIN] - step[BEGIN, OUTSIDE] - enter)
    yield "continue", complex(step[BEGIN, INSIDE] - stay, step[INSIDE, INSIDE] - stay)


def _save(weights: dict[tuple[str, str], complex]) -> None:
    with WEIGHTS_FILE.open("w", encoding="utf-8", newline="") as file:
        rows = ((*name, round(weight.real, 1), round(weight.imag, 1)) for name, weight in sorted(weights.items()))
        csv.writer(file, lineterminator="\n").writerows([("language", "feature", BEGIN, INSIDE), *rows])


def train(shared: Path) -> None:
    documents, usage = labelled_documents(shared), usage_features(shared)
    dev_sets = [list(read_hipe(path)) for path in sorted((shared / "labelled").glob(_SCORED))]
    held_back = {document.id for dev in dev_sets for document in dev}
    _save(fit([one for one in documents if one[1].id not in held_back], usage))
    for dev in dev_sets:
        scores = score_places(dev, {one.id: find_places(one.text, one.language or "") for one in dev})
        print(
            f"{dev[0].language}: {sum(len(one.places) for one in dev)} places held back\n{headline(scores)}", flush=True
        )
    _save(fit(documents, usage))
    TRAINING_FILE.write_text("\n".join(sorted(one.id for _, one in documents)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    train(Path(sys.argv[1]))
