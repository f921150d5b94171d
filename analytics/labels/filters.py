"""Topic, genre and the historian's own labels as filters."""

import hashlib
import json
from collections.abc import Iterable

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.caching import made_once
from analytics.corpus.database import one_of
from analytics.corpus.lacking import lacking
from analytics.corpus.names import Names
from analytics.corpus.narrowing import with_only, without_adverts
from analytics.labels.catalogue import ADVERT, GENRE, KINDS, TOPIC
from analytics.labels.own.definitions import OwnLabel, own_labels
from analytics.labels.own.learning import belonging
from analytics.wording.labels import label_name


def has_labels(corpus: Corpus) -> bool:
    return "labels" in corpus.tables and corpus.has_dispatches


def require_labels(corpus: Corpus) -> None:
    if not has_labels(corpus):
        raise lacking(corpus, "topics or genres")


def label_choices(corpus: Corpus, kind: str) -> Names:
    """What a filter offers. The historian's own labels stand among the topics."""
    own = own_labels(corpus) if kind == TOPIC else ()
    return Names(kind, {label: label_name(label) for label in (*(KINDS[kind] if has_labels(corpus) else ()), *own)})


def by_labels(
    corpus: Corpus, topics: Iterable[str] = (), genres: Iterable[str] = (), *, adverts: bool = True
) -> Corpus:
    """Only the dispatches with any of the topics and any of the genres, by id or name. Narrow by these last."""
    typed = {TOPIC: tuple(topics), GENRE: tuple(genres)}
    if adverts and not any(typed.values()):
        return corpus
    if typed[GENRE] or not adverts or not own_labels(corpus):
        require_labels(corpus)
    topics, genres = (tuple(dict.fromkeys(map(label_choices(corpus, kind).code, typed[kind]))) for kind in typed)
    own = tuple(label for name, label in own_labels(corpus).items() if name in topics)
    return _by_labels(corpus, topics, genres, adverts, own)


@made_once(maxsize=4)
def _by_labels(
    corpus: Corpus, topics: tuple[str, ...], genres: tuple[str, ...], adverts: bool, own: tuple[OwnLabel, ...]
) -> Corpus:
    if topics or genres:
        kept = _labelled(corpus, topics or genres, own)
        if topics and genres:
            kept &= _labelled(corpus, genres)
        narrowed = with_only(corpus, _table(kept if adverts else kept - _labelled(corpus, (ADVERT,))))
    else:
        narrowed = without_adverts(corpus, _table(_labelled(corpus, (ADVERT,))))
    narrowed.label_filters = {TOPIC: topics, GENRE: genres, "left_out": () if adverts else (ADVERT,)}
    if own:
        # A further decision changes what the label holds, which a citation must show.
        narrowed.checksum = hashlib.sha256(json.dumps([corpus.checksum, own]).encode()).hexdigest()
    return narrowed


def _labelled(corpus: Corpus, labels: tuple[str, ...], own: tuple[OwnLabel, ...] = ()) -> set[int]:
    numbers = {number for label in own for number in belonging(corpus.original, label).tolist()}
    if has_labels(corpus):
        sql = f"""SELECT dispatch FROM selected_dispatches
                  SEMI JOIN (FROM labels WHERE {one_of("label", labels)}) USING (article_key, "start")"""
        numbers.update(corpus.query(sql, also="selected_dispatches")["dispatch"].tolist())
    return numbers


def _table(numbers: set[int]) -> pd.DataFrame:
    return pd.DataFrame({"dispatch": pd.array(list(numbers), dtype="int64")})
