"""Each person's answers on the sample. They are kept apart, and change no count."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from analytics.corpus import Corpus, Workspace
from analytics.corpus.decisions import Row
from analytics.errors import SourceError
from analytics.names import agency_label, fold, tidy
from analytics.review.credits import agency_names, article_text

CONFIDENCES = ("sure", "fairly sure", "unsure")
NONE = "none"
_DOCUMENT = "labels"
_NO_CREDITS = {NONE, "no", "0", "aucun", "aucune", "non", "keine", "nein", ""}

# Start and end in the article, and the agency.
Span = tuple[int, int, str]


class Label(NamedTuple):
    # For a credit, its agency or `REJECTED`; for a dispatch, the `Span` of every credit in it.
    answer: Any
    confidence: str = CONFIDENCES[0]


# By person, and then by item.
Labels = dict[str, dict[str, Label]]


def labels_of(corpus: Corpus) -> Labels:
    kept = Workspace(corpus.name).read(_DOCUMENT, {})
    return {person: {item: Label(*label) for item, label in own.items()} for person, own in kept.items() if own}


def known_as(people: Iterable[str], typed: str) -> str:
    """Whoever types “anna” is Anna, and not a second person."""
    return next((person for person in people if person.casefold() == tidy(typed).casefold()), tidy(typed))


def save_labels(corpus: Corpus, person: str, labels: Mapping[str, Label | None]) -> None:
    """None takes a label back."""
    if not tidy(person):
        raise SourceError("Labels need the name of the person who made them.")

    def merged(kept: dict[str, Any]) -> dict[str, Any]:
        name = known_as(kept, person)
        own = kept.get(name, {}) | dict(labels)
        return kept | {name: {item: label for item, label in own.items() if label}}

    Workspace(corpus.name).update(_DOCUMENT, merged, {})


def dispatch_text(stored: Corpus, dispatch: Row) -> str:
    return article_text(stored, dispatch["article_key"])[dispatch["start"] : dispatch["end"]]


def spans_in_words(stored: Corpus, dispatch: Row, spans: Iterable[Span]) -> str:
    """As `read_spans` reads them."""
    text = article_text(stored, dispatch["article_key"])
    return "; ".join(f"{tidy(text[start:end])} = {agency_label(agency)}" for start, end, agency in spans) or NONE


def read_agency(stored: Corpus, typed: str) -> str:
    if agency := agency_names(stored).known(tidy(typed)):
        return agency
    raise SourceError(f"“{tidy(typed)}” is not an agency that Wire Atlas knows. For any other, write “unknown”.")


def read_spans(stored: Corpus, dispatch: Row, typed: str, taken: Iterable[Span] = ()) -> list[Span]:
    """Add to the `taken` credits those of “Reuter; Hvas = Havas”: the words as printed, and if need be the agency."""
    text, offset, spans = dispatch_text(stored, dispatch), dispatch["start"], list(taken)
    detected = {(start, end): agency for start, end, agency in dispatch["detected"]}
    for part in re.split(r"[;\n|]", typed) if fold(typed) not in _NO_CREDITS else ():
        words, _, agency = (piece.strip() for piece in part.partition("="))
        if not words:
            continue
        pattern = r"\s*".join(map(re.escape, words.split()))
        places = [(found.start() + offset, found.end() + offset) for found in re.finditer(f"(?i){pattern}", text)]
        free = [(start, end) for start, end in places if not any(start < e and s < end for s, e, _ in spans)]
        if not free:
            raise SourceError(
                f"The dispatch does not have “{words}”{' that often' * bool(places)}. Give each credit as printed, "
                "with semicolons between them, as in “Reuter; Hvas = Havas”."
            )
        # “AP” is meant as a word, and not as a part of “Japan”.
        place = min(free, key=lambda at: (at not in detected, _in_a_word(text, at[0] - offset, at[1] - offset)))
        spans.append(
            (*place, read_agency(stored, agency) if agency else detected.get(place) or read_agency(stored, words))
        )
    return sorted(spans)


def _in_a_word(text: str, start: int, end: int) -> bool:
    return text[start - 1 : start].isalpha() or text[end : end + 1].isalpha()
