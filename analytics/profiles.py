"""A newspaper's profile of sources: how varied it is, since when it has one, and whose is like it."""

from functools import lru_cache

import pandas as pd

from analytics.cautions.blind_spots import agencies_of, blind_spots_in
from analytics.cautions.column import cautioned, with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal
from analytics.corpus.pairs import once_each
from analytics.errors import SelectionError
from analytics.lifecycles import REGULAR_MENTIONS, REGULAR_YEARS
from analytics.network.links import MIN_MENTIONS
from analytics.trends import period_and_split
from analytics.wording.cautions import blind_words


def variety(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = "newspaper"
) -> pd.DataFrame:
    """The effective number of named agencies in each digitised period: the inverse Simpson index.

    Three agencies credited equally give 3; one that has nearly every credit gives little more than 1.
    It is missing where there is no mention. The agency filter does not apply, since shares are of all.
    Where the detector has blind spots, `without_blind_spots` is the same number without those agencies.
    """
    selection = selection.but(agencies=())
    table = _variety(corpus, selection, by, split)
    if spots := blind_spots_in(corpus, selection):
        comparable = _variety(corpus, selection.but(without_agencies=agencies_of(spots)), by, split)
        table["without_blind_spots"] = comparable["effective_agencies"]
    touched = [(table["mentions"].to_numpy() > 0, blind_words(corpus, spots))] if spots else []
    return cautioned(corpus, selection, table, by, touched)


def _variety(corpus: Corpus, selection: Selection, by: str, split: str | None) -> pd.DataFrame:
    if split == "agency":
        raise SelectionError("Variety is split by newspaper, country or language; not by agency.")
    period, group, step = period_and_split(by, split)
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


def variety_by_decade(yearly: pd.DataFrame, since: int = 0) -> pd.DataFrame:
    """From one title's yearly `variety`: its mean over each decade's well-credited years, from `since` on.

    Pooling a decade would make one supplier after another look like several at once.
    """
    known = yearly[(yearly["mentions"] >= MIN_MENTIONS) & (yearly["period"] >= since)]
    decades = known.groupby(known["period"] // 10).agg(
        first_year=("period", "min"), last_year=("period", "max"), years=("period", "size"),
        effective_agencies=("effective_agencies", "mean"),
    )  # fmt: skip
    return decades[decades["years"] >= min(5, decades["years"].max())].reset_index(drop=True)


def mean_variety(table: pd.DataFrame) -> pd.DataFrame:
    """From the `variety` of some titles: each one's mean over the well-credited periods that all of them have."""
    known = table[table["mentions"] >= MIN_MENTIONS]
    shared = known[known.groupby("period")["newspaper"].transform("size") == table["newspaper"].nunique()]
    columns = [name for name in ("effective_agencies", "without_blind_spots") if name in table]
    means = shared.groupby("newspaper")[columns].mean()
    # In the order of the chart's title, which has the most mentions first.
    return means.loc[
        known.groupby("newspaper")["mentions"].sum()[means.index].sort_values(ascending=False).index
    ].reset_index()


def regular_crediting(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row per newspaper: its digitised span, and `regular_from`, the year it began to credit regularly.

    That opens its first three digitised years running with a named agency in at least every other issue on
    average, and at least 24 such mentions; or 48, where issues are not counted. It is missing if there are none;
    `too_few_years` then says that the selection is too short for three, or ends while they may have begun.
    """
    table = corpus.query(
        f"""WITH credits AS (SELECT newspaper, year, sum(mentions) AS n FROM all_agencies WHERE named GROUP BY ALL),
            pages AS (SELECT newspaper, year, max(issues) AS issues FROM digitised GROUP BY ALL),
            runs AS (
                SELECT newspaper, year,
                       coalesce(n, 0) >= greatest({MIN_MENTIONS}, coalesce(issues / 2, {REGULAR_MENTIONS})) AS often,
                       count(*) FILTER (often)
                           OVER (PARTITION BY newspaper ORDER BY year
                                 ROWS BETWEEN CURRENT ROW AND {REGULAR_YEARS - 1} FOLLOWING) = {REGULAR_YEARS} AS lasts
                FROM pages LEFT JOIN credits USING (newspaper, year))
            SELECT newspaper, min(year) AS first_year, max(year) AS last_year, min(year) FILTER (lasts) AS regular_from,
                   regular_from IS NULL AND (count(*) < {REGULAR_YEARS} OR arg_max(often, year)) AS too_few_years
            FROM runs GROUP BY newspaper ORDER BY newspaper""",
        selection,
    )
    return corpus.titled(table)


def similar_titles(corpus: Corpus, selection: Selection, newspaper: str) -> pd.DataFrame:
    """The selection's other newspapers, those whose sources are most like this one's first.

    `overlap` is the part of their credits to named agencies that two titles have in common, averaged over the
    `years` in which each has at least 24. Going year by year keeps mere contemporaries from looking alike.
    A title needs three such years, and a tenth as many as the longest companion, since a short likeness is cheap.
    Where the detector has blind spots, `without_blind_spots` is the overlap without those agencies.
    """
    everyone = selection.but(newspapers=(), agencies=())
    newspaper = corpus.names["newspaper"].code(newspaper)
    table = _similar(corpus, everyone, newspaper).copy()
    languages = corpus.newspapers["language"]
    differs = (table["newspaper"].map(languages) != languages[newspaper]).to_numpy()
    if not (differs.any() and (spots := blind_spots_in(corpus, everyone))):
        return with_cautions(table, [])
    comparable = _similar(corpus, everyone.but(without_agencies=agencies_of(spots)), newspaper).set_index("newspaper")
    table["without_blind_spots"] = table["newspaper"].map(comparable["overlap"])
    return with_cautions(table, [(differs, blind_words(corpus, spots))])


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
