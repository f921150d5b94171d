"""How much agency copy was there, and whose?"""

import pandas as pd

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import one_of
from analytics.errors import SelectionError
from analytics.uncertainty import count_interval, share_interval

PERIODS = {"year": "year", "decade": "year // 10 * 10", "month": "printf('%04d-%02d', year, month)"}
SPLITS = ("agency", "newspaper", "country", "language")


def trends(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = "agency"
) -> pd.DataFrame:
    """Mentions, rates and shares for each period and each value of the split (or of none).

    A digitised period without mentions has a row of zeros; a period with nothing digitised has no row.
    `share` is the row's part of all mentions in the period. `own_share`, for a newspaper, country or
    language, is the selected agencies' part of its own mentions. Columns ending in `_low` and `_high` bound
    a 95% interval.
    """
    period, group, step = grouping(by, split)
    by_agency = split == "agency"
    # Agencies share their period's pages; every other split has pages of its own.
    pages = "" if by_agency else group
    selection = corpus.resolve(selection)
    chosen = one_of("agency", selection.agencies)
    if by_agency:
        listed = f"SELECT agency FROM agencies WHERE {chosen}" if selection.agencies else "SELECT agency FROM counted"
        grid = f"pages CROSS JOIN (SELECT DISTINCT agency FROM ({listed}))"
    else:
        grid = "pages"
    own = f"coalesce(own, 0)::BIGINT AS own_mentions, {_share('mentions', 'own', 'own_share')}," if pages else ""
    table = corpus.query(
        f"""WITH counted AS MATERIALIZED (
                SELECT {period} AS period {group}, sum(mentions) AS own,
                       sum(mentions) FILTER ({chosen}) AS mentions,
                       sum(mentions) FILTER ({chosen} AND has_words) AS mentions_with_words,
                       sum(mentions) FILTER ({chosen} AND has_issues) AS mentions_with_issues
                FROM all_agencies GROUP BY ALL),
            pages AS (
                SELECT {period} AS period {pages}, sum(words)::BIGINT AS words, sum(issues)::BIGINT AS issues
                FROM digitised GROUP BY ALL),
            totals AS (SELECT period, sum(own) AS total FROM counted GROUP BY period),
            filled AS (
                SELECT period {group}, words, issues, total, own,
                       coalesce(COLUMNS('^mentions'), 0)::BIGINT
                FROM {grid} LEFT JOIN counted USING (period {group}) LEFT JOIN totals USING (period))
            SELECT period {group}, mentions,
                   words, {_rate("mentions_with_words", "1e6 / words", "per_million_words")},
                   issues, {_rate("mentions_with_issues", "1 / issues", "per_issue")},
                   coalesce(total, 0)::BIGINT AS all_mentions, {_share("mentions", "total", "share")}, {own}
                   mentions_with_words
            FROM filled ORDER BY period {group}""",
        selection,
        step=step,
    )
    # The rate's own numerator is worth a column only where some mentions lack coverage.
    if not corpus.has_words or table["mentions_with_words"].equals(table["mentions"]):
        del table["mentions_with_words"]
    return corpus.titled(table)


def article_share(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = None
) -> pd.DataFrame:
    """The part of all articles that credit at least one selected agency. Each article counts once."""
    if not (corpus.has_articles and corpus.has_items):
        raise SelectionError(
            "The share of articles needs an article id for every mention, and coverage that counts articles; "
            f"the corpus “{corpus.name}” lacks one of these."
        )
    period, group, step = grouping(by, split)
    selection = corpus.resolve(selection)
    credited, pages, grid = "crediting", group, "pages"
    if split == "agency":
        plausible = "true" if selection.keep_implausible else "plausible"
        credited = f"""(FROM crediting JOIN combinations USING (combination)
                        WHERE {plausible} AND {one_of("agency", selection.agencies)})"""
        pages, grid = "", "pages CROSS JOIN (SELECT DISTINCT agency FROM counted)"
    table = corpus.query(
        f"""WITH counted AS MATERIALIZED (
                SELECT {period} AS period {group}, sum(articles) AS credited
                FROM {credited} WHERE has_items GROUP BY ALL),
            pages AS (
                SELECT {period} AS period {pages}, sum(items)::BIGINT AS articles
                FROM digitised WHERE items > 0 GROUP BY ALL)
            SELECT period {group}, coalesce(credited, 0)::BIGINT AS articles_with_agency, articles,
                   {_share("coalesce(credited, 0)", "articles", "share")}
            FROM {grid} LEFT JOIN counted USING (period {group}) ORDER BY period {group}""",
        selection,
        step=step,
    )
    return corpus.titled(table)


def undated_mentions(corpus: Corpus, selection: Selection = EVERYTHING) -> int:
    """Mentions known only by their year, which a monthly view leaves out."""
    total = "SELECT coalesce(sum(mentions), 0)::BIGINT FROM selected"
    return int(corpus.query(total, selection).iat[0, 0] - corpus.query(total, selection, step="month").iat[0, 0])


def _rate(count: str, scale: str, name: str) -> str:
    low, high = count_interval(count)
    return f"{count} * {scale} AS {name}, {low} * {scale} AS {name}_low, {high} * {scale} AS {name}_high"


def _share(part: str, whole: str, name: str) -> str:
    low, high = share_interval(part, whole)
    return f"{part} / {whole} AS {name}, {low} AS {name}_low, {high} AS {name}_high"


def grouping(by: str, split: str | None) -> tuple[str, str, str]:
    """The period as SQL, the split as a further column, and the time step to read."""
    if by not in PERIODS:
        raise SelectionError(f"Periods are by {', '.join(PERIODS)}; not by “{by}”.")
    if split and split not in SPLITS:
        raise SelectionError(f"A split is by {', '.join(SPLITS)}; not by “{split}”.")
    return PERIODS[by], f", {split}" if split else "", "month" if by == "month" else "year"
