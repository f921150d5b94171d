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
            f"To hold the panel fixed, choose fewer years, such as the {_fullest_decade(corpus, selection)}s."
        )
    return selection.but(newspapers=titles.tolist())


def _fullest_decade(corpus: Corpus, selection: Selection) -> int:
    decades = corpus.query("SELECT year // 10 * 10 FROM digitised GROUP BY 1 ORDER BY count(*) DESC, 1", selection)
    return int(decades.iat[0, 0]) if len(decades) else corpus.years[0] // 10 * 10
