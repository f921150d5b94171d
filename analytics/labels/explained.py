"""An article's labels, with the words behind each."""

from typing import NamedTuple

from analytics.corpus import Corpus
from analytics.corpus.database import literal
from analytics.labels.filters import has_labels
from analytics.labels.model import shipped_model


class Explained(NamedTuple):
    label: str
    probability: float
    words: list[str]


def explained(corpus: Corpus, key: str, texts: dict[int, str]) -> list[list[Explained]]:
    """For each dispatch, given as its start and its text: its topics, the likeliest first, and then its genre."""
    found: dict[int, list[Explained]] = {start: [] for start in texts}
    if has_labels(corpus):
        rows = corpus.sql(
            f"""SELECT "start", label, probability FROM labels WHERE article_key = {literal(key)}
                ORDER BY kind DESC, probability DESC, label"""
        )
        for start, label, probability in rows[rows["start"].isin(texts)].itertuples(index=False):
            found[start].append(Explained(label, probability, shipped_model().words_behind(texts[start], label)))
    return list(found.values())
