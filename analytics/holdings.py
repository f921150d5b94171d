"""What does a selection hold?"""

from dataclasses import dataclass

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.wording import counted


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


def tally(corpus: Corpus, selection: Selection, held: Holdings) -> str:
    fate = "are among them" if selection.keep_implausible else "are set aside"
    implausible = f" {held.implausible:,} implausible ones {fate}." if held.implausible else ""
    noun = "simulated mention" if corpus.description.simulated else "mention"
    return f"{counted(held.mentions, noun)} selected.{implausible}"


def why_empty(corpus: Corpus, selection: Selection, held: Holdings) -> str | None:
    """A sentence for a selection in which nothing is digitised."""
    if held.newspapers:
        return None
    first, last = corpus.years
    if selection.years and (selection.years[1] < first or selection.years[0] > last):
        return f"Nothing is digitised in these years: the corpus runs from {first} to {last}."
    return "Nothing is digitised for this selection. Widen the years or remove a filter."
