"""A fixed panel of newspapers, which separates a change of habit from a change of corpus."""

from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.wording import span


def fixed_panel(corpus: Corpus, selection: Selection) -> Selection:
    """The selection, narrowed to the titles digitised in every one of its years in which any is."""
    titles = corpus.query(
        """SELECT newspaper FROM digitised GROUP BY newspaper
           HAVING count(DISTINCT year) = (SELECT count(DISTINCT year) FROM digitised) ORDER BY newspaper""",
        selection,
    )["newspaper"]
    if titles.empty:
        raise SelectionError(
            f"No selected newspaper is digitised throughout {span(*selection.years or corpus.years)}. "
            "Choose a shorter span of years to hold the panel fixed."
        )
    return selection.but(newspapers=titles.tolist())
