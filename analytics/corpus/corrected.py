"""A corpus as its review leaves it. The stored tables never change: the counts are made again in a temporary folder."""

import hashlib
import json

import pyarrow as pa

from analytics.corpus.caching import made_once
from analytics.corpus.decisions import CREDIT, Verdicts, as_list, decisions_of, verdicts
from analytics.corpus.reading import Corpus
from analytics.corpus.recounting import counted_tables, followed_by, recounted
from analytics.corpus.store import open_stored
from analytics.corpus.tables import Table


def open_corpus(name: str | None = None) -> Corpus:
    """The current version of a corpus, with the decisions of its review; by default `impresso`, or else `example`."""
    return with_decisions(open_stored(name))


def with_decisions(stored: Corpus) -> Corpus:
    if not (stored.has_mentions and (decisions := decisions_of(stored.name))):
        return stored
    return _corrected(stored, json.dumps(decisions))


@made_once(maxsize=3)
def _corrected(stored: Corpus, decisions: str) -> Corpus:
    decided = verdicts(stored, json.loads(decisions))
    if not (count := decided.count(stored)):
        return stored
    corpus = recounted(stored, _tables(stored, decided), count)
    # The stored checksum stands for the text.
    corpus.checksum = hashlib.sha256(f"{stored.checksum} {corpus.checksum} {count}".encode()).hexdigest()
    return corpus


def _tables(stored: Corpus, decided: Verdicts) -> dict[str, Table]:
    queries = counted_tables(stored)
    singly = f"SELECT unnest({as_list(decided.of_mentions)}) AS credit, unnest({as_list(decided.of_mentions.values())})"
    judged = f"""SELECT m.* REPLACE (coalesce(verdict, {decided.of_spelling}, agency) AS agency)
                 FROM mentions m LEFT JOIN ({singly} AS verdict) ON credit = {CREDIT}"""
    queries["mentions"] = f"FROM ({judged}) WHERE agency <> ''"
    if not (stored.has_coverage or decided.added) and stored.sql(f"{queries['mentions']} LIMIT 1").empty:
        # With every mention rejected, the corpus must still open, or nothing could be undone.
        queries["counts"] += " UNION ALL BY NAME SELECT DISTINCT newspaper, year, agency, 0 AS mentions FROM mentions"
    tables = {name: stored.batches(query) for name, query in queries.items()}
    kept = tables["mentions"]
    added = pa.Table.from_pylist(decided.added, kept.schema)
    return tables | {"mentions": followed_by(kept, added)}
