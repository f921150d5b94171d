"""When was each agency credited, against its founding and closing?"""

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.inferred_part import tells_inferred
from analytics.corpus.pairs import once_each
from analytics.network.links import MIN_MENTIONS
from analytics.wording import say

REGULAR_YEARS = 3
# Two newspapers twice a month, or one nearly every week: stray errors in a single title seldom reach it.
REGULAR_MENTIONS = 2 * MIN_MENTIONS


@tells_inferred
def lifecycles(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row per credited label, with its dates, its peak and the mentions outside its plausible years.

    `mentions` and the peak count plausible years only; `before` and `after` count the rest, which are
    never set aside here. `regular_from` opens the first run of three years in each of which the newspapers
    linked to the agency credit it at least 48 times between them; `lag` is the wait from its founding until then.
    It is missing where the habit may be older than the selection or the corpus. `too_few_years` is true where
    there is no such run, but the selection is too short for one or ends while one may have begun.
    """
    since = selection.years[0] if selection.years else 0
    table = corpus.query(
        f"""WITH yearly AS MATERIALIZED (
                SELECT agency, year, plausible, sum(mentions) AS mentions,
                       sum(mentions) FILTER (mentions >= {MIN_MENTIONS}) AS linked
                FROM {once_each(corpus, "selected")} GROUP BY ALL),
            runs AS (
                SELECT agency, year, lead(year, {REGULAR_YEARS - 1}) OVER (PARTITION BY agency ORDER BY year)
                                     = year + {REGULAR_YEARS - 1} AS lasts
                FROM yearly WHERE plausible AND linked >= {REGULAR_MENTIONS}),
            extent AS MATERIALIZED (
                SELECT min(year) AS opening, max(year) AS closing, count(DISTINCT year) AS years FROM digitised),
            regular AS (SELECT agency, min(year) FILTER (lasts) AS regular_from, max(year) AS latest
                        FROM runs GROUP BY agency)
            SELECT agency, name, founded, closed, plausible_from, plausible_to,
                   min(year) FILTER (plausible) AS first_year, max(year) FILTER (plausible) AS last_year,
                   regular_from,
                   CASE WHEN founded >= {since} AND (founded >= regular_from OR regular_from > any_value(opening))
                        THEN regular_from - founded END AS lag,
                   first(year ORDER BY yearly.mentions DESC, year) FILTER (plausible) AS peak_year,
                   max(yearly.mentions) FILTER (plausible)::BIGINT AS peak_mentions,
                   coalesce(sum(yearly.mentions) FILTER (plausible), 0)::BIGINT AS mentions,
                   coalesce(sum(yearly.mentions) FILTER (year < plausible_from), 0)::BIGINT AS before,
                   coalesce(sum(yearly.mentions) FILTER (year > plausible_to), 0)::BIGINT AS after,
                   regular_from IS NULL AND bool_or(years < {REGULAR_YEARS} OR latest IS NOT DISTINCT FROM closing)
                       AS too_few_years
            FROM yearly JOIN agencies USING (agency) LEFT JOIN regular USING (agency), extent
            GROUP BY agency, name, named, founded, closed, plausible_from, plausible_to, regular_from
            ORDER BY named DESC, coalesce(founded, plausible_from), agency""",
        selection.but(keep_implausible=True),
    )
    short = table["too_few_years"].to_numpy(), say("caution.too_few_years", years=REGULAR_YEARS)
    return cautioned(corpus, selection, table, own=[short])


@tells_inferred
def lifelines(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Each label's mentions and rate in each year that has any, marked `plausible` or not."""
    table = corpus.query(
        """WITH yearly AS (
               SELECT agency, year, plausible, sum(mentions)::BIGINT AS mentions,
                      coalesce(sum(mentions) FILTER (has_words), 0) AS with_words
               FROM selected GROUP BY ALL),
           pages AS (SELECT year, sum(words)::BIGINT AS words FROM digitised GROUP BY year)
           SELECT agency, year, plausible, mentions, words, with_words * 1e6 / words AS per_million_words
           FROM yearly JOIN pages USING (year) ORDER BY agency, year""",
        selection.but(keep_implausible=True),
        pooled=True,
    )
    return cautioned(corpus, selection.but(keep_implausible=True), table, "year")
