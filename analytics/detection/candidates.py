"""Every place where a text may name an agency. The context model then sorts out the credits."""

import re
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

import pandas as pd

from analytics.detection import cues
from analytics.detection.lexicon import CONFUSION, Lexicon, Name, NameMatch
from analytics.detection.searchable import searchable
from analytics.names import fold

_UNLISTED = NameMatch(Name("unk", "", "", "unlisted"), 0)
_AGENCY_NOUNS = {"agence": "agence ", "agentur": "agentur ", "agenzia": " agenzia ", "agency": " agency "}
_BRACKET = re.compile(r"\(([^()]{1,48})(\)?)")
_RUNS_ON = re.compile(r"[ ,;]{0,3}(?:\d|[a-zà-ü]{2}|à)")
_CLOSING = re.compile(r"\)")
_BETWEEN_DASHES = re.compile(r"—\s?([^\W\d_][^—\n]{1,16}?)[ .,]{0,3}—")
_ITEM = re.compile(r"\w(?:[^,/;+|—–-]*\w)?")
_WORD = re.compile(r"[^\W_]+")
_DOTTED = re.compile(r"(?:[^\W_][\s_]{0,2}[.,-][\s_-]{0,3})+[^\W_]")
_MORE_INITIALS = re.compile(r" ?\. ?[A-Z] ?[.)]")
_INITIAL_BEFORE = re.compile(r"\b[A-Z] ?\. ?$")
_INITIALS = re.compile(r"[a-z]{1,3}[a-y](?<!ztg)")
_DOT = re.compile(r" ?\.")
_FIGURES = re.compile(r"\d\d|^\d\W|\W\d$")
_AGENCE = re.compile(r"\b\w?Agen\w\w\s$")


class Candidate(NamedTuple):
    """Characters that spell `name` with `cost` wrong letters; in a `compound`, a word such as "meldung" follows."""

    start: int
    end: int
    name: Name
    cost: float
    compound: bool = False


class CandidateFinder:
    def __init__(self, agencies: pd.DataFrame | None = None) -> None:
        self._lexicon = Lexicon(agencies)
        self._automaton = self._lexicon.automaton
        for noun, pattern in _AGENCY_NOUNS.items():
            self._automaton.add_word(pattern, (len(noun), noun, False))
        self._automaton.make_automaton()

    def find(self, text: str, year: int | None) -> list[Candidate]:
        """Candidates in order. Where two overlap, the one that explains more letters stays."""
        found = [*self._names(text, year), *self._slots(text, year)]
        kept: list[Candidate] = []
        for candidate in sorted(found, key=lambda c: (c.start, -_merit(c))):
            if kept and candidate.start < kept[-1].end:
                if _merit(candidate) > _merit(kept[-1]):
                    kept[-1] = candidate
            elif kept and _abbreviates_agence(text, kept[-1], candidate):
                kept[-1] = candidate
            else:
                kept.append(candidate)
        floors = [0, *(candidate.end + 2 for candidate in kept)]
        return [_with_study_bounds(text, candidate, floor) for candidate, floor in zip(kept, floors, strict=False)]

    def _names(self, text: str, year: int | None) -> Iterator[Candidate]:
        """Known spellings and their likely misreadings, anywhere."""
        plain = searchable(text)
        for at, (length, letters, is_stem) in self._automaton.iter(plain.words):
            last = at if is_stem else at - 1
            start, end = plain.span(last - length + 1, last)
            if letters in self._lexicon.first_words and not is_stem:
                yield from self._several_words(text, start, letters, year)
            if letters in _AGENCY_NOUNS:
                yield from self._after_noun(text, end, year)
            ending = None
            if is_stem:
                ending = cues.COMPOUND_ENDING.match(plain.words, at + 1)
                if not ending:
                    continue
                end = plain.span(at, ending.end() - 1)[1]
            elif length < 8 and not _may_be_code(text, start, end, letters):
                continue
            reading = self._lexicon.exact(letters, year)
            if reading and _may_stand(text, start, end, reading):
                yield Candidate(start, end, *reading, compound=bool(ending and ending[1]))

    def _several_words(self, text: str, start: int, first: str, year: int | None) -> Iterator[Candidate]:
        """A name that starts well and ends badly: "Exchange Tclegrapli"."""
        words = list(_WORD.finditer(text, start, start + 48))
        for count in self._lexicon.first_words[first]:
            if len(words) >= count and not (words[1][0].islower() and count == 2):
                end = words[count - 1].end()
                found = self._misread(text, start, end, year, (end - words[1].start()) / 3)
                yield from (c for c in found if c.name.use == "common" and len(c.name.key) > len(first) + 3)

    def _after_noun(self, text: str, at: int, year: int | None) -> Iterator[Candidate]:
        """The name in "l'agence portugaise Lusa", be it damaged or unknown."""
        found = cues.NAME_AFTER_NOUN.match(text, at)
        if not found or fold(found[1]) in self._lexicon.never:
            return
        described = self._lexicon.exact(fold(text[max(0, at - len("agence")) : found.start(1)]), year)
        if described and described.name.agency != "ag":
            # "Agence télégraphique suisse" is a whole name.
            return
        first = found[1].split()[0]
        for name in (found[1], first):
            reading = self._lexicon.damaged(fold(name), year)
            if reading and (reading.cost == 0 or len(reading.name.key) > 4):
                yield Candidate(found.start(1), found.start(1) + len(name), *reading)
                return
        around = text[max(0, at - 60) : found.end() + 50].lower()
        if cues.REPORTING.search(around) or cues.PRESS.search(around):
            yield Candidate(*found.span(1), *_UNLISTED)

    def _slots(self, text: str, year: int | None) -> Iterator[Candidate]:
        """Whatever stands where credits stand: in brackets, even half-read ones, or between a dateline's dashes."""
        closed = set()
        # A pattern that starts with one fixed character is searched for several times faster.
        rounded = text.replace("[", "(").replace("{", "(").replace("]", ")").replace("}", ")")
        for found in _BRACKET.finditer(rounded):
            start, end = found.span(1)
            closed.add(end)
            if found[2] and ((_RUNS_ON.match(text, end + 1) and not found[1].islower()) or _FIGURES.search(found[1])):
                continue
            dated = cues.after_dateline(text, found.start())
            if found[2] and (dated or cues.set_apart(text, *found.span())):
                yield from self._slot(text, start, end, year, dated)
            if dated and not (found[2] and len(found[1]) < 12):
                for word in list(_WORD.finditer(text, start, end))[:2]:
                    yield from self._misread(text, end - len(found[1].lstrip()), word.end(), year, 2 * CONFUSION)
        for found in _CLOSING.finditer(rounded):
            end = found.start()
            if end not in closed and not text[end - 1 : end].isdigit():
                for word in list(_WORD.finditer(text, max(0, end - 18), end))[-2:]:
                    if cues.after_dateline(text, word.start()):
                        yield from self._slot(text, word.start(), end, year, False)
        for found in _BETWEEN_DASHES.finditer(text):
            if cues.after_dateline(text, found.start(1)):
                yield from self._misread(text, *found.span(1), year, 2)

    def _slot(self, text: str, start: int, end: int, year: int | None, dated: bool) -> Iterator[Candidate]:
        words = list(_WORD.finditer(text, start, end))
        if not words or len(words) > 6:
            return
        whole = (words[0].start(), words[-1].end())
        items = [item.span() for item in _ITEM.finditer(text, start, end)]
        found: list[Candidate] = []
        for span in dict.fromkeys([whole, *items] if not _DOTTED.fullmatch(text, *whole) else [whole]):
            if joined := self._lexicon.run_together.fullmatch(text, *span):
                found += (c for part in (1, 2, 3) for c in self._misread(text, *joined.span(part), year, 0))
            else:
                found += self._misread(text, *span, year, inf if dated or span[1] - span[0] > 4 else CONFUSION)
        yield from found
        letters = fold(text[slice(*whole)])
        unknown = letters not in self._lexicon.never and not self._lexicon.exact(letters, year)
        # Earlier datelines, and initials ending in Z for Zeitung, cite other newspapers.
        if dated and not found and unknown and _INITIALS.fullmatch(letters) and (year is None or year >= 1910):
            yield Candidate(*whole, *_UNLISTED)

    def _misread(self, text: str, start: int, end: int, year: int | None, most: float) -> Iterator[Candidate]:
        letters = fold(text[start:end])
        reading = self._lexicon.damaged(letters, year) if 1 < len(letters) < 36 else None
        if reading and reading.cost <= most and _may_stand(text, start, end, reading):
            yield Candidate(start, end, *reading)


def _merit(candidate: Candidate) -> float:
    return len(candidate.name.key) - 3 * candidate.cost + (candidate.end - candidate.start) / 100


def _abbreviates_agence(text: str, first: Candidate, second: Candidate) -> bool:
    """In "Ag. Havas" there is one credit, to Havas."""
    return first.name.key == "ag" and text[first.start] == "A" and not text[first.end : second.start].strip(". ")


def _may_be_code(text: str, start: int, end: int, letters: str) -> bool:
    """A quick refusal of the common words that spell a short name: "si", "tu", "a p", "ins"."""
    if len(letters) > 4:
        return True
    surface = text[start:end]
    if len(surface) > len(letters) and not surface.isalpha():
        if _MORE_INITIALS.match(text, end) or _INITIAL_BEFORE.search(text, max(0, start - 4), start):
            return False
        dotted = _DOTTED.fullmatch(surface) and surface.isupper()
        return bool(dotted) or cues.marked_off(text, start, end, both=True) or cues.chained(text, start, end)
    return len(letters) > 2 or cues.marked_off(text, start, end, both=False)


def _may_stand(text: str, start: int, end: int, reading: NameMatch) -> bool:
    """Whether the name has the context that its `use` demands."""
    name, surface = reading.name, text[start:end]
    if name.agency == "ag" and surface.isupper() and len(name.key) == 2:
        # The canton of Aargau, or a company.
        return False
    if name.use in ("dateline", "introduced"):
        if surface.islower() and name.use == "introduced":
            return False
        # "(C. P.)" is a newspaper's own correspondent in French, and Canadian Press in English.
        in_line = name.use == "dateline" or cues.looks_english(text, end)
        return bool(cues.noun_before(text, start)) or (in_line and cues.in_credit_line(text, start, end))
    if name.use == "signed":
        return cues.marked_off(text, start, end, both=True)
    if surface.islower() and len(name.key) > 4 and name.key != name.spelling and len(surface) < 11:
        return cues.marked_off(text, start, end, both=False)
    return True


def _with_study_bounds(text: str, candidate: Candidate, floor: int) -> Candidate:
    """The full stop of an abbreviation is part of a credit, and so is the "Agence" of "Agence Havas"."""
    start, end, name = candidate.start, candidate.end, candidate.name
    surface = text[start:end]
    abbreviated = name.spelling.endswith(".") and not _DOTTED.match(name.spelling)
    dotted = _DOTTED.fullmatch(surface) and "." in surface
    if (abbreviated or dotted or name.key == "ag") and (dot := _DOT.match(text, end)):
        end = dot.end()
    if name.key == "havas" and (agence := _AGENCE.search(text, max(floor, start - 9), start)):
        start = agence.start()
    return candidate._replace(start=start, end=end)
