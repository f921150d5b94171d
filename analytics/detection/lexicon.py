"""The names to look for, and the ways in which OCR damages them."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import ahocorasick
import pandas as pd
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from analytics.detection.searchable import searchable
from analytics.names import UNNAMED, AgencyNames, catalogue, fold, spellings_of
from analytics.paths import DATA

FOLDER = DATA / "detection"
# What a likely misreading costs; any other wrong letter costs 1.
CONFUSION = 0.5
# A bracket or a slash read as a letter.
STROKES = "lijf1ts"
_GENERIC = re.compile(r"^Agen(?:ce|zia|cia|tur) (?:de [Pp]resse )?|(?:'sches)? Bureau$|s?(?:büro|bureau)$")


class Name(NamedTuple):
    """One spelling of an agency. `use` says how much context it needs: see docs/credits.md."""

    agency: str
    spelling: str
    key: str
    use: str
    first_year: int = 0
    last_year: int = 9999

    def plausible(self, year: int | None) -> bool:
        return year is None or self.first_year <= year <= self.last_year


class NameMatch(NamedTuple):
    """A name that some letters may stand for, at a cost in wrong letters."""

    name: Name
    cost: float


def read_rows(name: str) -> list[dict[str, str]]:
    with (FOLDER / name).open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


class Lexicon:
    """The catalogue's spellings, the detector's own and the user's."""

    def __init__(self, agencies: pd.DataFrame | None = None) -> None:
        listed = read_rows("names.csv")
        self._confusions = {row["printed"]: row["read_as"].split("|") for row in read_rows("confusions.csv")}
        names = _names(listed, [] if agencies is None else agencies.to_dict("records"))
        self.never = {fold(word) for row in listed if row["use"] == "never" for word in row["spellings"].split("|")}
        self.never -= {name.key for name in names}
        self._fuzzy = [name for name in names if name.use in ("common", "plain") and len(name.key) > 2]
        self._fuzzy_keys = [name.key for name in self._fuzzy]
        self._readings: dict[str, list[NameMatch]] = defaultdict(list)
        self.automaton = ahocorasick.Automaton()
        # The first word of a common name of several words, with how many words that name has.
        self.first_words: dict[str, set[int]] = defaultdict(set)
        for name in names:
            self._add(name)
        codes = sorted((n.key for n in names if n.use == "common" and n.agency != "SI"), key=len, reverse=True)
        code = f"({'|'.join(map(re.escape, codes))})"
        self.run_together = re.compile(rf"{code}[lijf1]?{code}(?:[lijf1]?{code})?", re.IGNORECASE)
        self.nearest = lru_cache(maxsize=50_000)(self._nearest)

    def exact(self, letters: str, year: int | None) -> NameMatch | None:
        """The name that `letters` spell, or spell with one likely misreading."""
        return _best(self._readings.get(letters, []), year)

    def _nearest(self, letters: str) -> list[NameMatch]:
        readings = list(self._readings.get(letters, []))
        if letters in self.never or any(reading.cost == 0 for reading in readings):
            return readings
        most = max(1, min(6, len(letters) // 2))
        near = process.extract(letters, self._fuzzy_keys, scorer=Levenshtein.distance, score_cutoff=most, limit=8)
        for _, _, index in near:
            name = self._fuzzy[index]
            cost = self._cost(name.key, letters)
            allowed = 0.4 * len(name.key) if len(name.key) > 4 else 1
            if cost <= (allowed if name.use == "common" else allowed / 2):
                readings.append(NameMatch(name, cost))
        return readings

    def damaged(self, letters: str, year: int | None) -> NameMatch | None:
        """The likeliest name behind `letters`, however they were misread."""
        return _best(self.nearest(letters), year)

    def _cost(self, printed: str, read: str) -> float:
        cost = 0.0
        for step in Levenshtein.editops(printed, read):
            edit, source, target = step.tag, step.src_pos, step.dest_pos
            if edit == "replace":
                likely = read[target] in self._confusions.get(printed[source], ())
            elif edit == "insert":
                likely = read[target] in STROKES
            else:
                likely = printed[source] in STROKES and len(printed) > 4
            cost += CONFUSION if likely else 1
        return cost

    def _add(self, name: Name) -> None:
        words = searchable(name.spelling.replace("ß", "ss")).words.strip()
        forms = dict.fromkeys(_printed_forms(words), 0.0)
        if name.use == "common" and len(name.key) > 9 and " " in words:
            for first in {form.split()[0] for form in _inflected(words)}:
                self.first_words[first].add(words.count(" ") + 1)
                self.automaton.add_word(f" {first} ", (len(first), first, False))
        if name.use == "common" and len(name.key) > 2:
            forms = {form: CONFUSION for form in self._misread(words) if fold(form) not in self.never} | forms
        for form, cost in forms.items():
            letters = form.replace(" ", "").replace("ß", "ss")
            if NameMatch(name, cost) not in self._readings[letters]:
                self._readings[letters].append(NameMatch(name, cost))
            # A misread acronym is looked for in brackets only: elsewhere it is nearly always some other word.
            if cost == 0 or len(name.key) > 4 or name.key in letters:
                self.automaton.add_word(f" {form} ", (len(form), letters, False))
                if len(name.key) > 4 and form.isalnum():
                    self.automaton.add_word(f" {form}", (len(form), letters, True))

    def _misread(self, words: str) -> Iterator[str]:
        for printed, misreadings in self._confusions.items():
            for found in re.finditer(printed, words):
                yield from (words[: found.start()] + read + words[found.end() :] for read in misreadings)
        yield from (stroke + words for stroke in ("lijf1" if len(words) < 5 else "lijf1rvyd"))
        yield from (before + words + after for before in ("", "l", "i", "f") for after in "lij")


def _best(readings: list[NameMatch], year: int | None) -> NameMatch | None:
    possible = [reading for reading in readings if reading.cost == 0 or reading.name.plausible(year)]
    return min(possible, key=lambda r: (r.cost, not r.name.plausible(year), r.name.use != "common"), default=None)


def _inflected(words: str) -> list[str]:
    forms = {re.sub(r"(?:(?<=sch)|(?<=allgemein))e[rs]?(?= )", ending, words) for ending in ("e", "en", "es")}
    return sorted({words, *forms, *(f"{form}s" for form in forms if form.endswith(("buro", "bureau")))})


def _printed_forms(words: str) -> Iterator[str]:
    """A name as it is set in type: inflected, letter by letter, with one break more or fewer, with ß."""
    for form in _inflected(words):
        letters = form.replace(" ", "")
        yield from (form, letters, " ".join(letters), form.replace("ss", "ß"))
        for at in range(1, len(form)):
            if form[at] == " ":
                yield form[:at] + form[at + 1 :]
            elif form[at - 1] != " " and (at < len(form) - 1 or at < 4):
                yield f"{form[:at]} {form[at:]}"


def _spellings(row: dict[Any, Any]) -> list[str]:
    """A table row's names. "Agence Stefani" is left out beside "Stefani", since "agence" is no part of a credit."""
    given = spellings_of([row], ("agency", "name", "spellings"))
    parts = [part.strip() for text in given for part in re.split(" / ", re.sub(r" \(.*?\)", "", text))]
    return [
        part for part in parts if fold(part) and (_GENERIC.sub("", part) == part or _GENERIC.sub("", part) not in parts)
    ]


def _names(listed: list[dict[str, str]], own: list[dict[Any, Any]]) -> list[Name]:
    known = catalogue().reset_index().to_dict("records")
    meant = AgencyNames().known
    own = [row | {"agency": meant(str(row["agency"])) or str(row["agency"])} for row in own if pd.notna(row["agency"])]
    years: dict[str, tuple[int, int]] = {}
    for row in known + own:
        first, last = years.get(row["agency"], (0, 9999))
        years[row["agency"]] = (
            _year(row, "plausible_from", "founded", first),
            _year(row, "plausible_to", "closed", last),
        )
    entries = [(row["agency"], s, "plain") for row in known if row["agency"] not in UNNAMED for s in _spellings(row)]
    entries += [(row["agency"], s, row["use"]) for row in listed if row["agency"] for s in row["spellings"].split("|")]
    names = {(agency, fold(s)): Name(agency, s, fold(s), use, *years[agency]) for agency, s, use in entries}
    added: dict[tuple[str, str], Name] = {}
    for row in own:
        for spelling in _spellings(row):
            # The user expects this agency in the text, so it is trusted like a common one.
            name = Name(str(row["agency"]), spelling, fold(spelling), "common", *years[row["agency"]])
            if (name.agency, name.key) not in names and row["agency"] not in UNNAMED:
                added.setdefault((name.agency, name.key), name)
    taken = {name.key for name in added.values()}
    return [*added.values(), *(name for name in names.values() if name.agency != "unk" or name.key not in taken)]


def _year(row: dict[Any, Any], column: str, otherwise: str, default: int) -> int:
    return next((int(row[name]) for name in (column, otherwise) if pd.notna(row.get(name)) and row[name]), default)
