"""What a person types into the search: words, "phrases", prefix* and -exclusions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

from analytics.errors import SelectionError
from analytics.search.words import located_words, plain, plain_words

MOST_WORDS, LONGEST_WORD = 20, 40
# With one letter wrong, a shorter word would be some other word; a longer one makes too large a pattern.
_TOLERATED = range(5, 21)
_SHORTEST_PREFIX = 3
_PART = re.compile(r"""([-−–]?)(?:["“”„«»]([^"“”„«»]*)["“”„«»]?|([^\s"“”„«»]+))""")
_MISREADINGS = (("m", "rn"), ("rn", "m"))


@dataclass(frozen=True)
class Term:
    word: str
    prefix: bool = False
    tolerant: bool = False
    # Typed with a hyphen before the next word.
    hyphenated: bool = False

    @property
    def pattern(self) -> str:
        """A regular expression that the index and Python read alike."""
        word, forms = self.word, [self.word]
        if self.tolerant and len(word) in _TOLERATED:
            # One letter wrong, lost or added.
            forms = [f"{word[:at]}.?{word[at + skip :]}" for at in range(len(word) + 1) for skip in (0, 1)][:-1]
            forms += [word.replace(printed, read, 1) for printed, read in _MISREADINGS if printed in word]
        return f"({'|'.join(forms)})" + ".*" * self.prefix


Phrase = tuple[Term, ...]


def spellings(phrase: Phrase) -> Iterator[Phrase]:
    """As typed, and with each hyphen closed up: at a line's end, sous-marin cannot be told from a broken word."""
    yield phrase
    for at, (term, following) in enumerate(pairwise(phrase)):
        if term.hyphenated:
            yield (*phrase[:at], replace(following, word=term.word + following.word), *phrase[at + 2 :])


@dataclass(frozen=True)
class Query:
    """An article must have every `wanted` phrase and no `unwanted` one. A word is a phrase of one."""

    wanted: tuple[Phrase, ...]
    unwanted: tuple[Phrase, ...]

    def finds(self, text: str) -> bool:
        """Whether the index would find this text."""
        held = [bool(Query((phrase,), ()).hits(text)) for phrase in (*self.wanted, *self.unwanted)]
        return all(held[: len(self.wanted)]) and not any(held[len(self.wanted) :])

    def hits(self, text: str) -> list[tuple[int, int]]:
        """Where the wanted phrases stand in a text."""
        (words, places, may_go_on), found = located_words(text), []

        def ends(patterns: list[re.Pattern[str]], at: int) -> Iterator[int]:
            if not patterns:
                yield at
            elif at < len(words):
                if patterns[0].fullmatch(words[at]):
                    yield from ends(patterns[1:], at + 1)
                if at in may_go_on and patterns[0].fullmatch(words[at] + words[at + 1]):
                    yield from ends(patterns[1:], at + 2)

        for phrase in chain.from_iterable(map(spellings, self.wanted)):
            patterns = [re.compile(term.pattern) for term in phrase]
            opening = set(filter(patterns[0].fullmatch, set(words)))
            for at in may_go_on.union(at for at, word in enumerate(words) if word in opening):
                if end := next(ends(patterns, at), 0):
                    found.append((places[at].start(), places[end - 1].end()))
        return sorted(set(found))


def parse_query(typed: str, *, tolerant: bool = False) -> Query:
    """l’agence and Austria-Hungary are phrases too. An exclusion is never tolerant, or it would hide too much."""
    phrases: dict[bool, list[Phrase]] = {True: [], False: []}
    for minus, quoted, bare in _PART.findall(typed):
        if bare in ("OR", "OU", "ODER"):
            raise SelectionError(f"A search finds articles with all of its words, and has no {bare}. Search for each.")
        terms = []
        for piece in (quoted or bare).split():
            words = plain_words(piece)
            prefixes = [False] * (len(words) - 1) + [piece.endswith("*")]
            terms += [
                Term(word, prefix, tolerant and not minus and not prefix, f"{word}-" in plain(piece))
                for word, prefix in zip(words, prefixes, strict=False)
            ]
            if "*" in piece.rstrip("*") or (words and prefixes[-1] and len(words[-1]) < _SHORTEST_PREFIX):
                raise SelectionError(
                    f"A * stands at the end of a word, after {_SHORTEST_PREFIX} letters or more, as in polon*."
                )
        if terms:
            phrases[not minus].append(tuple(terms))
    terms = [term for group in phrases.values() for phrase in group for term in phrase]
    if len(terms) > MOST_WORDS or any(len(term.word) > LONGEST_WORD for term in terms):
        raise SelectionError(f"A search has up to {MOST_WORDS} words, of up to {LONGEST_WORD} letters each.")
    if typed.strip() and not terms:
        raise SelectionError("A search needs a word: letters or digits.")
    return Query(tuple(phrases[True]), tuple(phrases[False]))
