"""A fixed panel of newspapers, which separates a change of habit from a change of corpus."""

from analytics.cautions.flags import incomplete_years
from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.wording import span, titles_of


def fixed_panel(corpus: Corpus, selection: Selection) -> Selection:
    """The selection, narrowed to the titles digitised in full in every one of its years in which any is."""
    present = corpus.query(
        """SELECT newspaper FROM digitised GROUP BY newspaper
           HAVING count(DISTINCT year) = (SELECT count(DISTINCT year) FROM digitised) ORDER BY newspaper""",
        selection,
    )["newspaper"]
    incomplete = corpus.within(incomplete_years(corpus), selection)
    titles = present[~present.isin(incomplete["newspaper"])]
    if present.empty:
        raise SelectionError(
            f"No selected newspaper is digitised throughout {span(*selection.years or corpus.years)}. "
            f"To hold the panel fixed, choose fewer years, such as the {_fullest_decade(corpus, selection)}s."
        )
    if titles.empty:
        first = incomplete[incomplete["newspaper"].isin(present)].iloc[0]
        raise SelectionError(
            f"No selected newspaper is digitised in full throughout {span(*selection.years or corpus.years)}: "
            f"{titles_of(corpus, [first['newspaper']])} is incomplete in {first['year']}, for one. Choose other years."
        )
    return selection.but(newspapers=titles.tolist(), fixed_panel=True)


def _fullest_decade(corpus: Corpus, selection: Selection) -> int:
    decades = corpus.query("SELECT year // 10 * 10 FROM digitised GROUP BY 1 ORDER BY count(*) DESC, 1", selection)
    return int(decades.iat[0, 0]) if len(decades) else corpus.years[0] // 10 * 10
