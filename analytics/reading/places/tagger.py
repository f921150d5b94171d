"""The places that a text names, by a conditional random field over the features of its tokens.

Every token is outside a place, or begins or continues one. Outside scores 0, so a feature has two weights, which are
kept as the two parts of a complex number: Python and NumPy then add both at once.
"""

import csv
import re
import struct
from collections.abc import Iterator, Mapping
from functools import cache
from zlib import crc32

import numpy as np

from analytics.names.gazetteer import entries, name_key
from analytics.paths import DATA
from analytics.reading.datelines import centres
from analytics.reading.places import features
from analytics.reading.places.features import REACH

WEIGHTS_FILE = DATA / "places" / "weights.csv"
TRAINING_FILE = DATA / "places" / "training_articles.txt"
OUTSIDE, BEGIN, INSIDE = "outside", "begin", "inside"
_COMMON_WORDS = {"en": (" the ", " and ", " of "), "fr": (" les ", " le ", " et "), "de": (" der ", " und ", " die ")}
_ONE_NAME = re.compile(
    r"(?i)^(?:[^-]{0,4}|sainte?|haute?|basse|grande?|petite?|nouve\w+|ober|unter|klein|nieder)-|-(?:[ld][eu]s?|la|sur|sous|en|près|am?)[-']"
)
_PART = re.compile(r"[^-\s](?:[^-]*[^-\s])?")
_MOST_REMEMBERED, _LONGEST_STRETCH = 200_000, 500
# A token's length; a mark and its own scores; and those that it gives its four neighbours. The mark is the same for
# each use of a capitalised word, and negative if that may open a phrase.
_LENGTH, _OWN, _NEIGHBOURS = struct.Struct("f"), struct.Struct("3f"), struct.Struct("8f")
_MARKS = 2**24
# How far a word's score moves towards its mean in the text: one clear “à Wœrth” speaks for every “Wœrth”.
_AGREEMENT = 0.6
# A place has a token that scores more than the first, and none that scores less than the second.
_LIKELY, _POSSIBLE = 2.5, -3.0
# With less, not even a known phrase makes a place begin.
_MAY_BEGIN = -1.0


def language_of(text: str, given: str | None) -> str:
    """French, German or English, whichever the text is most like: a title's language is not always its articles'."""
    sample = text[:6000]
    counts = {code: sum(map(sample.count, words)) + (code == given) * 2 for code, words in _COMMON_WORDS.items()}
    return max(counts, key=counts.__getitem__)


class Tagger(dict[str, bytes]):
    """It remembers each token's packed scores, so that a text is scored by joining them."""

    def __init__(self, weights: Mapping[str, complex], language: str) -> None:
        self._weights, self._language = weights, language
        self._known = {name.partition("=")[2] for name in weights if name.startswith(("w=", "w+", "w-"))}
        self._given: dict[tuple[str, str, bool], bytes] = {}
        self._continuing, self._ending = weights.get("continue", 0j), weights.get("end", 0j)
        self._adjoining = weights.get("adjoin", 0j).real
        self._plain_word = self._scores("unseenword")

    def __missing__(self, token: str) -> bytes:
        word = features.word_of(token)
        if word.islower() and word.isalpha() and word not in self._known:
            scores = self._plain_word
        else:
            scores = self._scores(word) if word == token else self[word][_LENGTH.size :]
        self[token] = packed = _LENGTH.pack(len(token)) + scores
        return packed

    def _scores(self, word: str) -> bytes:
        low, classes = word.lower(), features.classes_of(word, self._language)
        own = sum(filter(None, map(self._weights.get, features.own_features(word, classes))), 0j)
        mark = 0
        if word[:1].isupper():
            mark = (crc32(low.encode(errors="replace")) % _MARKS + 1) * (-1 if features.may_open_phrase(word) else 1)
        given = self._for_neighbours(low if low in self._known else "", classes[0], word.isupper())
        return _OWN.pack(mark, own.real, own.imag) + given

    def _for_neighbours(self, word: str, kind: str, upper: bool) -> bytes:
        if (word, kind, upper) not in self._given:
            sums = (
                sum((self._weights.get(f, 0j) for f in features.seen_from(n, word, kind, upper=upper)), 0j)
                for n in REACH
            )
            self._given[word, kind, upper] = _NEIGHBOURS.pack(*(part for one in sums for part in (one.real, one.imag)))
        return self._given[word, kind, upper]

    def find(self, text: str) -> list[tuple[int, int]]:
        """The start and end of each place, in order."""
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        tokens = features.TOKEN.findall(text)
        table = np.frombuffer(b"".join(map(self.__getitem__, tokens)), np.complex64).reshape(-1, 2 + len(REACH))
        scores = table[:, 1].copy()
        for column, offset in enumerate(REACH, 2):
            if offset < 0:
                scores[-offset:] += table[:offset, column]
            else:
                scores[:-offset] += table[offset:, column]
        capitalised = np.flatnonzero(table[:, 0].imag)
        marks = table[:, 0].imag[capitalised]
        for at in capitalised[(marks < 0) & (scores.real[capitalised] > _MAY_BEGIN)].tolist():
            count, kind = features.phrase_at(tokens, at)
            if count:
                scores[at] += self._weights.get(f"opens={kind}", 0j)
                scores[at + 1 : at + count] += self._weights.get(f"within={kind}", 0j)
        words, own = np.unique(marks, return_inverse=True)[1], scores[capitalised].real
        scores[capitalised] += _AGREEMENT * ((np.bincount(words, own) / np.bincount(words))[words] - own)
        offsets = np.append(0, table[:, 0].real.astype(np.int64).cumsum())
        spans = [span for start, end in _stretches(scores) for span in self._decode(scores[start:end].tolist(), start)]
        found = ((int(offsets[first]), int(offsets[last]) + len(tokens[last].rstrip())) for first, last in spans)
        return [part for start, end in found if end - start > 2 for part in _apart(text, start, end)]

    def _decode(self, scores: list[complex], shift: int) -> list[tuple[int, int]]:
        """Viterbi's best labels for a stretch between two tokens that are outside, as first and last tokens."""
        after_begin, after_inside = self._continuing.real, self._continuing.imag
        end_begin, end_inside = self._ending.real, self._ending.imag
        outside, begin, inside = 0.0, -1e9, -1e9
        # For each label, the places closed on the best path to it; and where the open one began.
        to_outside: list[tuple[int, int]] = []
        to_begin, to_inside, opened = to_outside, to_outside, 0
        for at, score in enumerate([*scores, complex(-1e9, -1e9)], shift):
            if begin + end_begin > inside + end_inside:
                closed, path = begin + end_begin, [*to_begin, (at - 1, at - 1)]
            else:
                closed, path = inside + end_inside, [*to_inside, (opened, at - 1)]
            if begin + after_begin > inside + after_inside:
                inside, to_inside, opened = begin + after_begin + score.imag, to_begin, at - 1
            else:
                inside += after_inside + score.imag
            begin, to_begin = outside + score.real, to_outside
            if closed + self._adjoining > outside:
                begin, to_begin = closed + self._adjoining + score.real, path
            if closed > outside:
                outside, to_outside = closed, path
        return to_outside


def _apart(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """“Genève-Lausanne” is two places, and “Baden-Baden” one."""
    name = text[start:end]
    if "-" not in name or "-\n" in name or entries(name_key(name)):
        return [(start, end)]
    parts = [part for part in _PART.finditer(text, start, end) if part[0][0].isupper()]
    if len(parts) > 1 and all(name_key(part) in centres() for part in name.split("-")):
        return [part.span() for part in parts]
    if _ONE_NAME.search(name):
        return [(start, end)]
    known = sum(bool(named := entries(name_key(part[0]))) and named[0].weight > 3 for part in parts)
    if 2 * known < len(parts) or not parts or min(len(part[0]) for part in parts) < 4:
        return [(start, end)]
    return [part.span() for part in parts]


def _stretches(scores: np.ndarray) -> Iterator[tuple[int, int]]:
    """The runs of tokens that are worth decoding."""
    best = np.maximum(scores.real, scores.imag)
    impossible = np.concatenate(([-1], np.flatnonzero(best < _POSSIBLE), [len(best)]))
    after = np.unique(impossible.searchsorted(np.flatnonzero(best > _LIKELY)))
    for start, end in zip((impossible[after - 1] + 1).tolist(), impossible[after].tolist(), strict=True):
        # Only an index of towns is longer, and decoding takes the square of the length.
        yield from ((at, min(at + _LONGEST_STRETCH, end)) for at in range(start, end, _LONGEST_STRETCH))


@cache
def _tagger(language: str) -> Tagger:
    with WEIGHTS_FILE.open(encoding="utf-8", newline="") as file:
        rows = (row for row in csv.reader(file) if row[0] in ("all", language))
        weights: dict[str, complex] = {}
        for _, feature, begin, inside in rows:
            weights[feature] = weights.get(feature, 0j) + complex(float(begin), float(inside))
    return Tagger(weights, language)


def find_places(text: str, language: str) -> list[tuple[int, int]]:
    """`language` is fr, de or en."""
    return _tagger(language).find(text)
