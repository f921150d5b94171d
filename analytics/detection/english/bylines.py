"""Agencies' names and bylines that OCR has wrecked, such as "(Br Aaaorlalrd Prraa.)"."""

import re
import string
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterator
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz, process

from analytics.detection.english import signs
from analytics.detection.english.misprints import Alignment, Misprints, as_ascii
from analytics.detection.lexicon import read_rows

# For a first sifting, letters that worn type makes alike count as one.
_SHAPES = str.maketrans("secor" + "ltf1" + "um", "aaaaa" + "iiii" + "nn")
_DROPPED = bytes(code for code in range(256) if chr(code) not in string.ascii_lowercase + "1\n")
_WORD = re.compile(r"[^\W_]+")
# Each branch starts with a letter, which makes the search twice as fast.
_ANCHOR = re.compile(
    "".join(rf"{word}\b(?<!\w{word})|" for word in ("press", "tress", "fress", "lress"))
    + r"ciated\b|ssoc[il]a[tl]\wd|nited\s+[^s]|news\b|agency|xchang|legraph|overs[ec]|leased\s+w"
)
# Similarities, from 0 to 100, that earn a closer look.
_CLEAN_LINE, _LINE, _WRECKED_LINE, _HABITUAL_LINE, _NAME = 75, 66, 56, 36, 76
# Wordings that are less similar than the best by this much are no rivals.
_BEHIND = 14
_RIVALS, _LONGEST_LINE = 3, 70
# Log odds that leave no doubt, and what an agency gains from such a line elsewhere in the article.
_SURE, _HABIT = 22, 12
_STRAY_BEFORE = re.compile(r"(?<![^\W_])[^\W_]{1,2}'?$")
_STRAY_AFTER = re.compile(r"(?<=[^\W_])[^\W_]{1,3}\b")


class Wording(NamedTuple):
    """A byline, whose name stands at `text[start:end]`. One without an `agency` only resembles a credit."""

    agency: str
    text: str
    start: int
    end: int


class Reading(NamedTuple):
    """`text[start:end]` may be the name in `wording`.

    `weakest` is the log odds of the name's worst word, and `spare` counts the letters that the wording leaves over.
    """

    start: int
    end: int
    wording: Wording
    log_odds: float
    weakest: float
    spare: int


def _letters(text: str) -> str:
    return text.encode("ascii", "ignore").lower().translate(None, _DROPPED).decode()


@cache
def _wordings() -> dict[str, Wording]:
    """By their letters."""
    wordings = (
        Wording(row["agency"], form.replace("*", row["name"]), form.index("*"), form.index("*") + len(row["name"]))
        for row in read_rows("bylines.csv")
        for form in row["wordings"].split("|")
    )
    return {_letters(wording.text): wording for wording in wordings}


@cache
def _bylines() -> dict[str, Wording]:
    """Without the agencies that are only ever cited, which have no wording but their name."""
    signing = {w.agency for w in _wordings().values() if w not in _names().values()}
    return {letters: w for letters, w in _wordings().items() if w.agency in signing}


@cache
def _names() -> dict[str, Wording]:
    """The wordings that are a name alone."""
    return {letters: w for letters, w in _wordings().items() if w.end - w.start == len(w.text)}


def comparable(piece: str) -> str:
    """A piece of text as the wordings are written: in ASCII, on one line and not all in capitals."""
    piece = as_ascii(piece).replace("\n", " ")
    return piece.title() if signs.in_capitals(piece) else piece


def _read(
    text: str, span: tuple[int, int], rivals: list[Wording], misprints: Misprints, usual: Container[str] = ()
) -> Iterator[Reading]:
    """The reading of a span, if the likeliest of the rival wordings is an agency's. `usual` agencies start ahead."""
    piece = comparable(text[slice(*span)])
    aligned: list[tuple[float, Alignment, Wording]] = []
    for rival in sorted(rivals, key=lambda rival: not rival.agency):
        if rival.agency or aligned:
            found = misprints.align(rival.text, piece)
            if (log_odds := found.log_odds + _HABIT * (rival.agency in usual)) > 0:
                aligned.append((log_odds, found, rival))
    if not aligned:
        return
    log_odds, found, wording = max(aligned, key=lambda entry: entry[0])
    kept = [found.places[at] for at in range(wording.start, wording.end) if at not in found.missing]
    if wording.agency and len(kept) > (wording.end - wording.start) / 2:
        first, last = _whole_words(piece, kept[0], kept[-1] + 1, dotted=wording.text[wording.end - 1] == ".")
        words = _WORD.finditer(wording.text, wording.start, wording.end)
        weakest = min(found.running[word.end()] - found.running[word.start()] for word in words)
        spare = sum(map(str.isalpha, piece[: found.places[0]] + piece[max(last, found.places[-1] + 1) :]))
        yield Reading(span[0] + first, span[0] + last, wording, log_odds, weakest, spare)


def _whole_words(piece: str, first: int, last: int, *, dotted: bool) -> tuple[int, int]:
    """Bounds that take in a stray letter or two of the first and last words, and leave out punctuation."""
    first = stray.start() if (stray := _STRAY_BEFORE.search(piece, 0, first)) else first
    last = stray.end() if (stray := _STRAY_AFTER.match(piece, last)) else last
    words = list(_WORD.finditer(piece, first, last))
    return (
        (words[0].start(), words[-1].end() + (dotted and piece.startswith(".", words[-1].end())))
        if words
        else (first, last)
    )


def byline_lines(text: str, misprints: Misprints) -> list[Reading]:
    """Lines that are more like an agency's byline than like any other.

    A newspaper repeats its own byline, so the doubtful lines are read again in the light of the sure ones.
    """
    lines = _Lines(text)
    first = (_read(text, lines.span(row), lines.rivals(row), misprints) for row in lines.like_bylines())
    found = list(chain.from_iterable(first))
    sure = [reading for reading in found if reading.log_odds > _SURE and reading.weakest > 0]
    if not sure:
        return found
    habits = [wording for wording, _ in Counter(reading.wording for reading in sure).most_common(2)]
    usual, settled = {reading.wording.agency for reading in sure}, {lines.row(reading.start) for reading in sure}
    again = (
        _read(text, lines.span(row), [*habits, *(w for w in lines.rivals(row) if not w.agency)], misprints, usual)
        for row in lines.above_datelines(habits)
        if row not in settled
    )
    return [*chain.from_iterable(again), *found]


class _Lines:
    """A text's lines, and their similarity to each byline. It spares most of them the slow alignment."""

    def __init__(self, text: str) -> None:
        self._text, self._wordings = text, list(_bylines().values())
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        letters, shapes = (
            process.cdist(read, printed, scorer=fuzz.ratio, dtype=np.uint8)
            for read, printed in zip(_letters_and_shapes(text), _printed(), strict=True)
        )
        self._scores = (letters + shapes) // 2
        self._scores[np.diff(self._starts) > _LONGEST_LINE] = 0

    def span(self, row: int) -> tuple[int, int]:
        return self._starts[row], self._starts[row + 1] - 1

    def row(self, at: int) -> int:
        return bisect_right(self._starts, at) - 1

    def rivals(self, row: int) -> list[Wording]:
        scores = self._scores[row].astype(int)
        nearest = (-scores).argsort(kind="stable")[:_RIVALS]
        return [self._wordings[at] for at in nearest if scores[at] > scores[nearest[0]] - _BEHIND]

    def like_bylines(self) -> Iterator[int]:
        best = self._scores.max(axis=1)
        for row in np.flatnonzero(best >= _WRECKED_LINE).tolist():
            start, end = self.span(row)
            wrecked = signs.WRECKED.search(self._text[start:end]) is not None
            if best[row] >= (_LINE if wrecked else _CLEAN_LINE) or (
                (wrecked or best[row] >= _LINE) and signs.dateline_follows(self._text, end)
            ):
                yield row

    def above_datelines(self, habits: list[Wording]) -> Iterator[int]:
        best = self._scores[:, [self._wordings.index(habit) for habit in habits]].max(axis=1)
        rows = np.flatnonzero(best >= _HABITUAL_LINE).tolist()
        return (row for row in rows if signs.dateline_follows(self._text, self.span(row)[1]))


def _letters_and_shapes(text: str) -> tuple[list[str], list[str]]:
    """Of each line."""
    letters = _letters(text)
    return letters.split("\n"), letters.translate(_SHAPES).split("\n")


@cache
def _printed() -> tuple[list[str], list[str]]:
    return _letters_and_shapes("\n".join(_bylines()))


def damaged_names(text: str, misprints: Misprints) -> Iterator[Reading]:
    """Names with a few wrong letters or a stray mark, anywhere: "the United Pres3", "Over- lB seas News Agency"."""
    names, printed = list(_names().values()), list(_names())
    for anchor in _ANCHOR.finditer(as_ascii(text).lower()):
        words = list(_WORD.finditer(text, max(0, anchor.start() - 28), anchor.end() + 28))
        letters = [_letters(word[0]) for word in words]
        runs = {
            (words[first].start(), words[last].end()): "".join(letters[first : last + 1])
            for first in range(len(words))
            for last in range(first, min(first + 5, len(words)))
            if words[first].start() <= anchor.start() < words[last].end()
        }
        scores = process.cdist(list(runs.values()), printed, scorer=fuzz.ratio)
        if runs and scores.max() >= _NAME:
            run = int(scores.max(axis=1).argmax())
            rivals = [names[at] for at in np.flatnonzero(scores[run] > scores.max() - _BEHIND)]
            yield from _read(text, list(runs)[run], rivals, misprints)
