"""The headline and first sentence that stand for an event or a story."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from analytics.names import tidy
from analytics.stories.events.legibility import OPENING, is_well_formed, rejoined, words_of

_MOST_CANDIDATES, _FINALISTS = 16, 3
_LONGEST_HEADLINE = 100
_SHORTEST_SENTENCE, _LONGEST_SENTENCE = 40, 260
# With fewer words than this to go by, a word's absence says nothing.
_LARGE_VOCABULARY = 20_000
_MOST_DOUBTFUL = 0.2
_END_OF_DATELINE = re.compile(r"^(?:[^\w\"“„«(¿¡$£€]|[a-z]-(?=[A-Z]))+")
_SPECKS = "'|^*~_\\<>■•"
_ABBREVIATIONS = frozenset(words_of("Capt Lieut Brig Sergt Corp Prof Supt Messrs Bros Sept Mass Conn Mlle Mmes bzw"))
_STOP = re.compile(r"([^\W_]+)[\"”»)]?\s?[.!?][\"”»)]?(?= [\"“„«]?(\w+)|$)")


class Lead(NamedTuple):
    """The headline is empty if no member has a legible one that bears on the text."""

    member: int
    headline: str
    sentence: str


def lead_of(members: Sequence[tuple[str, str]], vocabulary: Mapping[str, int] | None = None) -> Lead:
    """The most central legible of one or more members, each given as its headline and the text after its head.

    `vocabulary` is `count_words` of any texts from the same press. Without it only the members vouch for a word.
    """
    texts = [set(words_of(text[:OPENING])) for _, text in members]
    in_texts = Counter(word for words in texts for word in words)
    headlines = [set(words_of(headline)) for headline, _ in members]
    in_headlines = Counter(word for words in headlines for word in words)
    agreed = Counter(word for words in map(set.union, texts, headlines) for word in words)
    uses = vocabulary or agreed

    def centrality(words: set[str], counts: Counter[str]) -> float:
        return sum(counts[word] - 1 for word in words if len(word) > 3 and word in counts) / len(members)

    def doubt(piece: str, own: set[str]) -> float:
        if not is_well_formed(piece):
            return 1
        if uses.get(piece.lower(), 0) > 2:
            return 0
        if all(word in own or agreed[word] > 1 or uses.get(word, 0) > 2 for word in words_of(piece)):
            return 0
        return 1 if len(uses) > _LARGE_VOCABULARY else _MOST_DOUBTFUL / 2

    def best_deck(index: int) -> tuple[float, str]:
        decks = [(0.0, "")]
        for place, deck in enumerate(_decks(rejoined(members[index][0], uses))):
            doubtful = sum(doubt(piece, texts[index]) for piece in deck)
            headline = _shortened(" ".join(deck).rstrip(".,;:-—– "), _LONGEST_HEADLINE)
            words = set(words_of(headline))
            # An advert or a masthead above a dispatch has none of its words.
            bears = any(len(word) > 3 and word in in_texts for word in words)
            if bears and doubtful <= _MOST_DOUBTFUL * len(deck):
                central = 0.5 + centrality(words, agreed) + 3 * centrality(words, in_headlines)
                merit = central / (len(deck) + 8) * 0.3**doubtful * min(1, len(deck) / 4)
                decks.append((merit * (0.6 if place else 1) * (0.4 if headline.endswith("…") else 1), headline))
        return max(decks)

    # Clean texts share more words with the rest than garbled ones do.
    typical = [0.1 + centrality(words, agreed) / (len(words) + 40) for words in texts]
    ranked = sorted(range(len(members)), key=lambda index: (-typical[index], members[index]))
    headed = [index for index in ranked if members[index][0]][:_MOST_CANDIDATES]
    leads = []
    for index in headed or ranked[:1]:
        merit, headline = best_deck(index)
        leads.append((merit * typical[index] ** 2, index, tidy(headline)))
    leads.sort(key=lambda one: -one[0])
    if not leads[0][0]:
        leads = [(typical[index], index, "") for index in ranked]

    def with_sentence(merit: float, index: int, headline: str) -> tuple[float, Lead]:
        sentence = _first_sentence(members[index][1], uses)
        doubtful = sum(doubt(piece, set()) for piece in sentence.split())
        is_whole = len(sentence) >= _SHORTEST_SENTENCE and not sentence[0].islower()
        return merit * 0.9**doubtful * (1 if is_whole else 0.5), Lead(index, headline, sentence)

    return max((with_sentence(*one) for one in leads[:_FINALISTS]), key=lambda one: one[0])[1]


def _decks(pieces: Sequence[str]) -> Iterator[list[str]]:
    """A head is often a pile of headlines. They part where capitals end or begin, or after a full stop."""
    deck: list[str] = []
    pieces = [piece for piece in pieces if piece in "&%:—–" or any(map(str.isalnum, piece))]
    for at, piece in enumerate(pieces):
        if deck and _parts(deck, pieces[at : at + 3]):
            yield from _trimmed(deck)
            deck = []
        deck.append(piece)
    yield from _trimmed(deck)


def _parts(deck: Sequence[str], following: Sequence[str]) -> bool:
    if deck[-1].endswith(".") and deck[-1][:-1].isalpha() and _is_whole(deck[-1][:-1]):
        return True
    if not following[0][0].isupper() or following[0].isupper() == deck[-1].isupper():
        return False
    if " ".join(deck[-2:]).isupper() and sum(map(len, deck[-2:])) > 6:
        return not following[0].isupper() and not " ".join(following[1:] or "A").isupper()
    return " ".join(following).isupper() and sum(map(len, following)) > 10 and not deck[-1].isupper()


def _trimmed(deck: list[str]) -> Iterator[list[str]]:
    """Column rules are read as stray letters at either end."""

    def is_stray(piece: str) -> bool:
        return (len(piece) < 2 and piece != "%") or (len(piece) < 5 and (piece.islower() or not is_well_formed(piece)))

    while deck and is_stray(deck[0]) and deck[0] not in "AÀ23456789":
        deck = deck[1:]
    while deck and is_stray(deck[-1]) and (len(deck[-1]) < 2 or not deck[-1].isalpha() or deck[0].isupper()):
        deck = deck[:-1]
    if deck:
        yield deck


def _first_sentence(text: str, uses: Mapping[str, int]) -> str:
    pieces = rejoined(_END_OF_DATELINE.sub("", text[: _LONGEST_SENTENCE + 60]), uses)
    line = tidy(" ".join(piece for piece in pieces if piece.strip(_SPECKS)))
    for stop in _STOP.finditer(line):
        before, after = stop.groups("A")
        opens = len(before) > 2 and after.istitle() and f" {after.lower()} " in line
        if stop.end() >= _SHORTEST_SENTENCE and after[0].isupper() and (_is_whole(before) or opens):
            return _shortened(line[: stop.end()], _LONGEST_SENTENCE)
    return _shortened(line, _LONGEST_SENTENCE)


def _is_whole(word: str) -> bool:
    """Whether a full stop after it ends a sentence, as those of "Gen.", "p. m." and "3. Juni" do not."""
    return word.lower() not in _ABBREVIATIONS and len(word) > (2 if word.islower() else 3)


def _shortened(line: str, most: int) -> str:
    return line if len(line) <= most else line[:most].rsplit(" ", 1)[0].rstrip(".,;:") + "…"
