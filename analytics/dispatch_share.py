"""What part of the dispatches credits an agency?"""

from functools import lru_cache

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.inferred_part import tells_inferred
from analytics.errors import SelectionError
from analytics.trends import check_span, period_and_split, shares_pages
from analytics.uncertainty import share

# With more dispatches than this to an item, the items are pages and not articles.
_MOST_IN_AN_ARTICLE = 4


@lru_cache(maxsize=8)
def holds_pages(corpus: Corpus) -> bool:
    if not corpus.has_dispatches:
        return False
    counts = "SELECT (SELECT count(*) FROM dispatches), (SELECT count(*) FROM articles)"
    dispatches, items = corpus.original.sql(counts).iloc[0]
    return bool(dispatches > _MOST_IN_AN_ARTICLE * items)


@tells_inferred
def dispatch_share(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = None
) -> pd.DataFrame:
    """The part of all dispatches in which at least one selected agency is credited. Each counts once."""
    if not corpus.has_dispatches:
        raise SelectionError(f"Dispatches are cut when credits are detected, and the corpus “{corpus.name}” has none.")
    period, group, _ = period_and_split(by, split)
    check_span(corpus, selection, by)
    pages, credits, grid = group, "", "pages"
    if shares_pages(selection, split):
        pages, credits, grid = "", group, f"pages CROSS JOIN (SELECT DISTINCT {group[1:]} FROM counted)"
    table = corpus.query(
        f"""WITH cut AS MATERIALIZED (
                SELECT {period} AS period {pages}, article_key, "start" AS opens, "end" AS closes
                FROM selected_dispatches),
            counted AS MATERIALIZED (
                SELECT period {group}, count(DISTINCT (article_key, opens)) AS credited
                FROM cut JOIN (SELECT article_key, "start" {credits} FROM selected_mentions) USING (article_key)
                WHERE "start" >= opens AND "start" < closes GROUP BY ALL),
            pages AS (SELECT period {pages}, count(*) AS dispatches FROM cut WHERE period IS NOT NULL GROUP BY ALL)
            SELECT period {group}, coalesce(credited, 0) AS dispatches_with_agency, dispatches
            FROM {grid} LEFT JOIN counted USING (period {group}) ORDER BY period {group}""",
        selection,
        also="selected_dispatches selected_mentions",
    )
    table = table.assign(**share("share", table["dispatches_with_agency"], table["dispatches"]))
    return cautioned(corpus, selection, corpus.titled(table), by)
