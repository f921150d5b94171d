"""A corpus in which each inferred agency counts as one more mention, so that the other analyses can show it."""

from analytics.corpus import Corpus
from analytics.corpus.by_role import in_role
from analytics.corpus.caching import made_once
from analytics.corpus.recounting import counted_tables, followed_by, in_schema, recounted
from analytics.corpus.schema import SIGNS
from analytics.labels.catalogue import GENRE, TOPIC
from analytics.labels.filters import by_labels
from analytics.stories.attribution import Attribution, attribution_of


def can_infer(corpus: Corpus) -> bool:
    return corpus.has_dispatches and len(corpus.original.newspapers) > 1


def with_inferred(corpus: Corpus) -> Corpus:
    """Narrowed as the given corpus is, which becomes its `credited`."""
    whole = _counted(attribution_of(corpus))
    counted, labels = in_role(whole, corpus.role) if corpus.role else whole, corpus.label_filters
    counted = by_labels(counted, labels.get(TOPIC, ()), labels.get(GENRE, ()), adverts=not labels.get("left_out"))
    counted.credited = corpus
    return counted


@made_once(maxsize=2)
def _counted(found: Attribution) -> Corpus:
    corpus = found.corpus
    tables = {name: corpus.batches(query) for name, query in counted_tables(corpus).items()}
    rows = corpus.sql(
        f"""SELECT a.*, agency, "start", "start" AS "end", '{SIGNS}' AS role
            FROM inferred JOIN (SELECT article_key, article_id, newspaper, language, year, month, day FROM articles) a
                 USING (article_key)""",
        {
            "inferred": found.inferred[["dispatch", "agency"]].join(
                found.dispatches[["article_key", "start"]], on="dispatch"
            )
        },
    )
    tables["mentions"] = followed_by(tables["mentions"], in_schema(rows, tables["mentions"].schema))
    counted = recounted(corpus, tables, corpus.decisions)
    counted.checksum = corpus.checksum
    return counted
