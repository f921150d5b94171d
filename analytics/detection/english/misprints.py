"""How much likelier a piece of OCR is to come from a given wording than from any other English."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from analytics.detection.lexicon import read_rows

MISPRINTS_FILE = "misprints.csv"
# In place of a printed character: the row counts a character in running text.
ANY = "any"
# Every character outside ASCII is read as "?".
_CHARACTERS = [chr(code) for code in range(128)]
# How many examples the assumption of rare, even errors is worth.
_PRIOR = 30


class Alignment(NamedTuple):
    """For each printed character, the log odds before it and the place where it was read or is missing."""

    running: list[float]
    places: list[int]
    missing: set[int]

    @property
    def log_odds(self) -> float:
        return self.running[-1]

    def pairs(self, printed: str, read: str) -> Iterator[tuple[str, str]]:
        """Printed and read characters, with "" for one that is missing or was added."""
        kept = {place: printed[at] for at, place in enumerate(self.places) if at not in self.missing}
        yield from ((printed[at], "") for at in self.missing)
        yield from ((kept.get(place, ""), read[place]) for place in range(min(kept), max(kept) + 1))


class Misprints:
    """An edit distance whose costs are log odds, from `counts` of printed and read characters."""

    def __init__(self, counts: Mapping[tuple[str, str], int]) -> None:
        seen = Counter(counts)
        totals: Counter[str] = Counter()
        for (printed, _), count in seen.items():
            totals[printed] += count
        usual = {read: (seen[ANY, read] + 100) / (totals[ANY] + 12_800) for read in _CHARACTERS}
        aligned = totals.total() - totals[ANY] + _PRIOR
        self._added = {read: min(-1.0, math.log((seen["", read] / usual[read] + 1) / aligned)) for read in usual}
        self._read_as, self._missing = {}, {}
        for printed in _CHARACTERS:
            prior = {read: 0.25 * share + 0.05 * (read == printed.swapcase()) for read, share in usual.items()}
            prior |= {printed: 0.65, "": 0.05}
            chance = {r: (seen[printed, r] + _PRIOR * p) / (totals[printed] + _PRIOR) for r, p in prior.items()}
            self._missing[printed] = math.log(chance[""])
            self._read_as[printed] = {read: math.log(chance[read] / share) for read, share in usual.items()}
        self.align = lru_cache(maxsize=10_000)(self._align)

    def _align(self, printed: str, read: str) -> Alignment:
        """The best place for all of `printed` within `read`. Both are ASCII."""
        added = [self._added[character] for character in read]
        rows = [[0.0] * (len(read) + 1)]
        for letter in printed:
            above, read_as, missing = rows[-1], self._read_as[letter], self._missing[letter]
            best = above[0] + missing
            row = [best]
            for character, diagonal, up, extra in zip(read, above, above[1:], added, strict=False):
                # Twice as fast as max().
                best += extra
                if (other := diagonal + read_as[character]) > best:
                    best = other
                if (other := up + missing) > best:
                    best = other
                row.append(best)
            rows.append(row)
        at, place = len(printed), rows[-1].index(max(rows[-1]))
        found = Alignment([0.0] * at + [rows[at][place]], [0] * at, set())
        while at:
            if rows[at][place] == rows[at - 1][place] + self._missing[printed[at - 1]]:
                found.missing.add(at - 1)
            else:
                place -= 1
                if rows[at][place + 1] == rows[at][place] + added[place]:
                    continue
            at -= 1
            found.places[at], found.running[at] = place, rows[at][place]
        return found


@cache
def shipped_misprints() -> Misprints:
    return Misprints({(row["printed"], row["read"]): int(row["count"]) for row in read_rows(MISPRINTS_FILE)})


def as_ascii(text: str) -> str:
    """The same number of characters."""
    return text.encode("ascii", "replace").decode()
