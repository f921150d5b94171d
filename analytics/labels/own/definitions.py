"""The historian's own labels, as the workspace keeps them."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from analytics.corpus import Corpus
from analytics.corpus.workspace import Workspace
from analytics.errors import CorpusError, SelectionError
from analytics.labels.catalogue import GENRES, TOPICS
from analytics.names import fold, tidy
from analytics.search.queries import Query, parse_query
from analytics.search.words import plain_words
from analytics.wording.labels import label_name

_DOCUMENT = "own-labels"
MOST_LABELS, LONGEST_NAME, MOST_SEARCHES, MOST_EXAMPLES, LONGEST_EXAMPLE = 50, 60, 40, 50, 10_000
_SEARCH = re.compile(r"""(?:["“„«][^"“”„«»\n]*["“”»]|[^,;\n])+""")
_OR = re.compile(r"\s(?:OR|OU|ODER)\s")
Document = dict[str, dict[str, Any]]


class Decision(NamedTuple):
    """It names a place in an article, and not a dispatch's number, so that it outlasts a rebuild."""

    article_key: str
    start: int
    belongs: bool


class OwnLabel(NamedTuple):
    name: str
    # Any one of these suggests a dispatch.
    searches: tuple[str, ...]
    # Passages that the historian typed or pasted.
    examples: tuple[str, ...]
    # In the order in which they were made.
    decisions: tuple[Decision, ...] = ()

    @property
    def queries(self) -> list[Query]:
        return [parse_query(search) for search in self.searches]


def own_labels(corpus: Corpus) -> dict[str, OwnLabel]:
    if not (corpus.has_text and corpus.has_dispatches):
        return {}
    try:
        return {
            name: OwnLabel(
                name, tuple(kept["searches"]), tuple(kept["examples"]), tuple(map(Decision._make, kept["decisions"]))
            )
            for name, kept in Workspace(corpus.name).read(_DOCUMENT, {}).items()
        }
    except (AttributeError, KeyError, TypeError) as error:
        raise CorpusError(
            f"Your own labels cannot be read. Mend or remove {_DOCUMENT}.json in the workspace of “{corpus.name}”."
        ) from error


def define(corpus: Corpus, name: str, words: str, examples: str = "", *, replacing: str = "") -> str:
    """Keep a label, and return its name. Commas or lines part the searches, and empty lines the examples.

    A label that it is `replacing` hands on its decisions.
    """
    name = tidy(name)
    searches = list(dict.fromkeys(filter(None, map(tidy, _SEARCH.findall(_OR.sub(",", words))))))
    passages = [passage.strip() for passage in re.split(r"\n\s*\n", examples) if plain_words(passage)]
    _check(name, searches, passages)

    def change(labels: Document) -> Document:
        decisions = labels.pop(replacing, {}).get("decisions", [])
        if fold(name) in map(fold, labels):
            raise SelectionError(f"You already have a label called “{name}”.")
        if len(labels) >= MOST_LABELS:
            raise SelectionError(f"A corpus can have {MOST_LABELS} labels of your own. Remove one first.")
        return labels | {name: {"searches": searches, "examples": passages, "decisions": decisions}}

    Workspace(corpus.name).update(_DOCUMENT, change, {})
    return name


def _check(name: str, searches: list[str], examples: list[str]) -> None:
    if not fold(name) or len(name) > LONGEST_NAME:
        raise SelectionError(f"Give the label a name, of up to {LONGEST_NAME} letters.")
    if fold(name) in {fold(taken) for label in (*TOPICS, *GENRES) for taken in (label, label_name(label))}:
        raise SelectionError(f"“{name}” is already the name of a topic or a genre. Choose another.")
    if not (searches or examples):
        raise SelectionError("Give some search words, an example, or both.")
    if len(searches) > MOST_SEARCHES:
        raise SelectionError(f"A label has up to {MOST_SEARCHES} search words or phrases.")
    if len(examples) > MOST_EXAMPLES or any(len(example) > LONGEST_EXAMPLE for example in examples):
        raise SelectionError(f"A label has up to {MOST_EXAMPLES} examples, of up to {LONGEST_EXAMPLE:,} characters.")
    for search in searches:
        if not parse_query(search).wanted:
            raise SelectionError(
                f"“{search}” only excludes. Write it after a word to look for, as in strike -baseball."
            )


def remove(corpus: Corpus, name: str) -> None:
    Workspace(corpus.name).update(_DOCUMENT, lambda labels: {key: labels[key] for key in labels if key != name}, {})


def decide(corpus: Corpus, name: str, decision: Decision) -> None:
    """It takes the place of any earlier decision on the dispatch."""
    _change(corpus, name, lambda made: [*(one for one in made if tuple(one[:2]) != decision[:2]), list(decision)])


def take_back(corpus: Corpus, name: str, decision: Decision) -> None:
    _change(corpus, name, lambda made: [one for one in made if tuple(one) != decision])


def _change(corpus: Corpus, name: str, changed: Callable[[list[Any]], list[Any]]) -> None:
    def change(labels: Document) -> Document:
        # Another tab may have removed it.
        if name in labels:
            labels[name]["decisions"] = changed(labels[name]["decisions"])
        return labels

    Workspace(corpus.name).update(_DOCUMENT, change, {})
