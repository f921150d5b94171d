"""What does a selection hold?"""

from dataclasses import dataclass

from analytics.corpus import EVERYTHING, Corpus, Selection


@dataclass(frozen=True)
class Holdings:
    mentions: int
    # Mentions outside their agency's plausible years, whether set aside or kept.
    implausible: int
    agencies: int
    newspapers: int
    issues: int
    words: int
    first_year: int
    last_year: int


def holdings(corpus: Corpus, selection: Selection = EVERYTHING) -> Holdings:
    """The totals of a selection. Without any newspaper, all are zero."""
    kept = "true" if selection.keep_implausible else "plausible"
    credits = corpus.query(
        f"""SELECT coalesce(COLUMNS(*), 0)::BIGINT FROM (
                SELECT sum(mentions) FILTER ({kept}), sum(mentions) FILTER (NOT plausible),
                       count(DISTINCT agency) FILTER (named AND {kept}) FROM selected)""",
        selection.but(keep_implausible=True),
        pooled=True,
    )
    pages = corpus.query(
        """SELECT coalesce(COLUMNS(*), 0)::BIGINT FROM (
               SELECT count(DISTINCT newspaper), sum(issues), sum(words), min(year), max(year) FROM digitised)""",
        selection,
    )
    return Holdings(*credits.to_numpy()[0].tolist(), *pages.to_numpy()[0].tolist())
