"""How many of the links that could exist in a year did exist?"""

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.selection import conditions
from analytics.errors import SelectionError
from analytics.network.links import MIN_MENTIONS, yearly_pairs

METHODS = ("default", "thesis")


def density(
    corpus: Corpus,
    selection: Selection = EVERYTHING,
    *,
    min_mentions: int = MIN_MENTIONS,
    method: str = "default",
) -> pd.DataFrame:
    """Links ÷ (newspapers × agencies) for each digitised year.

    The `thesis` method reproduces Marxen 2023, Figure 5.14; docs/methods.md says how the two differ.
    """
    if method not in METHODS:
        raise SelectionError(f"The density's method is {' or '.join(METHODS)}; not “{method}”.")
    first, last = selection.years or corpus.years
    asked = selection = corpus.resolve(selection)
    if method == "thesis":
        # Nodes are those linked in any year, so every year is computed and the selected ones are kept.
        counted = _as_in_the_thesis(corpus, min_mentions, selection)
        selection = selection.but(agencies=(), years=None, keep_implausible=False)
    else:
        counted = _of_everything_digitised(corpus, min_mentions, selection)
    table = corpus.query(
        f"""WITH {counted}
            SELECT year, coalesce(links, 0) AS links, coalesce(newspapers, 0) AS newspapers,
                   coalesce(agencies, 0) AS agencies,
                   coalesce(links, 0) / nullif(newspapers * agencies, 0) AS density
            FROM years LEFT JOIN link_counts USING (year) LEFT JOIN newspaper_counts USING (year)
            LEFT JOIN agency_counts USING (year) WHERE year BETWEEN {first} AND {last} ORDER BY year""",
        selection,
    )
    return cautioned(corpus, asked, table, "year")


def densest_year(table: pd.DataFrame) -> pd.DataFrame:
    """From `density`: the densest of the years with at `least` half the usual number of newspapers, if any is linked.

    The last few titles of a corpus make a dense network merely by being few.
    """
    linked = table[table["links"] > 0]
    least = -(-int(linked["newspapers"].median()) // 2) if len(linked) else 0
    return (
        linked[linked["newspapers"] >= least]
        .nlargest(1, "density")
        .assign(least=least, first_year=linked["year"].min())
    )


def _chosen(selection: Selection) -> str:
    return conditions(selection.but(keep_implausible=True))[2]


def _alive(selection: Selection) -> str:
    """The selected agencies, in each of their plausible years."""
    titles = ", newspapers" if selection.groups and selection.grouping and selection.grouping.names_titles else ""
    return f"(SELECT DISTINCT year, agency, named FROM lives {titles} WHERE {_chosen(selection)})"


def _of_everything_digitised(corpus: Corpus, min_mentions: int, selection: Selection) -> str:
    # An implausible link that is kept brings its agency along, or density could pass 1.
    return f"""
        links AS MATERIALIZED (
            SELECT year, agency, count(*) AS links
            FROM ({yearly_pairs(corpus, min_mentions)}) WHERE linked GROUP BY ALL),
        link_counts AS (SELECT year, sum(links)::BIGINT AS links FROM links GROUP BY year),
        newspaper_counts AS MATERIALIZED (
            SELECT year, count(DISTINCT newspaper) AS newspapers FROM digitised GROUP BY year),
        years AS (SELECT year FROM newspaper_counts),
        agency_counts AS (
            SELECT year, count(*) AS agencies
            FROM (SELECT year, agency FROM {_alive(selection)} WHERE named
                  UNION SELECT year, agency FROM links)
            GROUP BY year)"""


def _as_in_the_thesis(corpus: Corpus, min_mentions: int, selection: Selection) -> str:
    return f"""
        ever AS MATERIALIZED (FROM ({yearly_pairs(corpus, min_mentions, named_only=False)}) WHERE linked),
        years AS MATERIALIZED (SELECT DISTINCT year FROM digitised),
        listed AS MATERIALIZED (
            SELECT newspaper, coalesce(listed_from, min(year)) AS since, coalesce(listed_to, max(year)) AS until
            FROM coverage_by_year JOIN newspapers USING (newspaper)
            WHERE newspaper IN (SELECT newspaper FROM ever) GROUP BY newspaper, listed_from, listed_to),
        link_counts AS (
            SELECT year, count(*) AS links
            FROM ever JOIN listed USING (newspaper)
            WHERE year BETWEEN since AND until AND {_chosen(selection)} GROUP BY year),
        newspaper_counts AS (
            SELECT year, count(*) AS newspapers FROM years, listed
            WHERE year BETWEEN since AND until GROUP BY year),
        agency_counts AS (
            SELECT year, count(*) AS agencies FROM {_alive(selection)}
            WHERE agency IN (SELECT agency FROM ever) GROUP BY year)"""
