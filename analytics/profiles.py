"""A newspaper's profile of sources: how varied it is, since when it has one, and whose is like it."""

from functools import lru_cache

import pandas as pd

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal
from analytics.corpus.pairs import once_each
from analytics.errors import SelectionError
from analytics.lifecycles import REGULAR_MENTIONS, REGULAR_YEARS
from analytics.network.links import MIN_MENTIONS
from analytics.trends import grouping


def variety(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = "newspaper"
) -> pd.DataFrame:
    """The effective number of named agencies in each digitised period: the inverse Simpson index.

    Three agencies credited equally give 3; one that has nearly every credit gives little more than 1.
    It is missing where there is no mention. The agency filter does not apply, since shares are of all.
    """
    if split == "agency":
        raise SelectionError("Variety is split by newspaper, country or language; not by agency.")
    period, group, step = grouping(by, split)
    table = corpus.query(
        f"""WITH credits AS (
                SELECT {period} AS period {group}, agency, sum(mentions)::DOUBLE AS n
                FROM all_agencies WHERE named GROUP BY ALL),
            mixes AS (SELECT period {group}, sum(n) AS total, sum(n * n) AS squares FROM credits GROUP BY ALL)
            SELECT period {group}, coalesce(total, 0)::BIGINT AS mentions,
                   total * total / squares AS effective_agencies
            FROM (SELECT DISTINCT {period} AS period {group} FROM digitised) LEFT JOIN mixes USING (period {group})
            ORDER BY period {group}""",
        selection,
        step=step,
        pooled=split != "newspaper",
    )
    return corpus.titled(table)


def regular_crediting(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row per newspaper: its digitised span, and `regular_from`, the year it began to credit regularly.

    That opens its first three digitised years running with a named agency in at least every other issue on
    average, and at least 24 such mentions; or 48, where issues are not counted. It is missing if there are none.
    """
    table = corpus.query(
        f"""WITH credits AS (SELECT newspaper, year, sum(mentions) AS n FROM all_agencies WHERE named GROUP BY ALL),
            pages AS (SELECT newspaper, year, max(issues) AS issues FROM digitised GROUP BY ALL),
            runs AS (
                SELECT newspaper, year,
                       count(*) FILTER (n >= greatest({MIN_MENTIONS}, coalesce(issues / 2, {REGULAR_MENTIONS})))
                           OVER (PARTITION BY newspaper ORDER BY year
                                 ROWS BETWEEN CURRENT ROW AND {REGULAR_YEARS - 1} FOLLOWING) = {REGULAR_YEARS} AS lasts
                FROM pages LEFT JOIN credits USING (newspaper, year))
            SELECT newspaper, min(year) AS first_year, max(year) AS last_year, min(year) FILTER (lasts) AS regular_from
            FROM runs GROUP BY newspaper ORDER BY newspaper""",
        selection,
    )
    return corpus.titled(table)


def similar_titles(corpus: Corpus, selection: Selection, newspaper: str) -> pd.DataFrame:
    """The selection's other newspapers, those whose sources are most like this one's first.

    `overlap` is the part of their credits to named agencies that two titles have in common, averaged over the
    `years` in which each has at least 24. Going year by year keeps mere contemporaries from looking alike.
    A title needs three such years, and a tenth as many as the longest companion, since a short likeness is cheap.
    """
    everyone = selection.but(newspapers=(), agencies=())
    return _similar(corpus, everyone, corpus.names["newspaper"].code(newspaper)).copy()


# It reads every title, and most clicks on a title's page leave it unchanged.
@lru_cache(maxsize=8)
def _similar(corpus: Corpus, selection: Selection, newspaper: str) -> pd.DataFrame:
    own = literal(newspaper)
    table = corpus.query(
        f"""WITH own AS MATERIALIZED (
                SELECT year, agency, sum(mentions) / sum(sum(mentions)) OVER (PARTITION BY year) AS share
                FROM all_agencies WHERE named AND newspaper = {own} GROUP BY year, agency
                QUALIFY sum(sum(mentions)) OVER (PARTITION BY year) >= {MIN_MENTIONS}),
            totals AS (
                SELECT newspaper, year, sum(mentions) AS total FROM all_agencies SEMI JOIN own USING (year)
                WHERE named AND newspaper <> {own} GROUP BY ALL HAVING total >= {MIN_MENTIONS}),
            common AS (
                SELECT newspaper, sum(least(share, mentions / total)) AS part
                FROM {once_each(corpus, "all_agencies")}
                JOIN own USING (year, agency) JOIN totals USING (newspaper, year) GROUP BY ALL),
            spans AS (
                SELECT newspaper, count(*) AS years, min(year) AS first_year, max(year) AS last_year
                FROM totals GROUP BY ALL)
            SELECT newspaper, coalesce(part, 0) / years AS overlap, years, first_year, last_year
            FROM spans LEFT JOIN common USING (newspaper)
            QUALIFY years >= least(max(years) OVER (), greatest({REGULAR_YEARS}, max(years) OVER () / 10))
            ORDER BY round(overlap, 9) DESC, newspaper""",
        selection,
    )
    return corpus.titled(table)
