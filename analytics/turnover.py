"""Did the press change, or only the part of it that is digitised?"""

import pandas as pd

from analytics.corpus import EVERYTHING, Corpus, Selection

STAYING, LEAVING, ENTERING, OTHERS = "stays", "leaves", "enters", "other"


def text_unit(corpus: Corpus) -> str:
    """The best measure of digitised text that the corpus has; at worst, the number of newspapers."""
    known = {"words": corpus.has_words, "issues": corpus.has_issues, "items": corpus.has_items, "newspapers": True}
    return next(unit for unit, present in known.items() if present)


def turnover(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row per newspaper that `enters` the corpus in a year, or `leaves` it after the year before.

    Gaps count too. `amount` is the title's text, in `text_unit`, in the year in which it is present; the largest
    come first. The two ends of the selection are neither.
    """
    table = corpus.query(
        f"""WITH pages AS MATERIALIZED ({_pages(corpus)}),
            moves AS (
                SELECT newspaper, year, '{ENTERING}' AS move, amount FROM pages p
                ANTI JOIN pages other ON other.newspaper = p.newspaper AND other.year = p.year - 1
                UNION ALL SELECT newspaper, year + 1, '{LEAVING}', amount FROM pages p
                ANTI JOIN pages other ON other.newspaper = p.newspaper AND other.year = p.year + 1)
            FROM moves WHERE year > (SELECT min(year) FROM pages) AND year <= (SELECT max(year) FROM pages)
            ORDER BY amount DESC, year, newspaper""",
        selection,
    )
    return corpus.titled(table)


def upheavals(moves: pd.DataFrame) -> list[int]:
    """The years of a `turnover` table, those in which most text entered or left first."""
    years: list[int] = moves.groupby("year")["amount"].sum().sort_values(ascending=False, kind="stable").index.tolist()
    return years


def like_for_like(corpus: Corpus, selection: Selection, year: int) -> pd.DataFrame:
    """Text and mentions in every period, split by what each title does between `year` and the year before.

    `group` is `stays`, `leaves`, `enters`, or `other` for a title present in neither year. `amount` is in
    `text_unit`.
    """
    return corpus.query(
        f"""WITH pages AS MATERIALIZED ({_pages(corpus)}),
            groups AS (
                SELECT newspaper, CASE WHEN bool_or(year = {year:d} - 1) AND bool_or(year = {year:d}) THEN '{STAYING}'
                                       WHEN bool_or(year = {year:d} - 1) THEN '{LEAVING}'
                                       WHEN bool_or(year = {year:d}) THEN '{ENTERING}' ELSE '{OTHERS}' END AS "group"
                FROM pages GROUP BY newspaper),
            credits AS (
                SELECT year, "group", sum(mentions) AS mentions
                FROM selected JOIN groups USING (newspaper) GROUP BY ALL)
            SELECT year AS period, "group", count(*) AS newspapers, sum(amount)::BIGINT AS amount,
                   coalesce(any_value(mentions), 0)::BIGINT AS mentions
            FROM pages JOIN groups USING (newspaper) LEFT JOIN credits USING (year, "group")
            GROUP BY ALL ORDER BY ALL""",
        selection,
    )


def _pages(corpus: Corpus) -> str:
    unit = text_unit(corpus)
    amount = "1" if unit == "newspapers" else f"coalesce(max({unit}), 0)"
    return f"SELECT newspaper, year, {amount}::BIGINT AS amount FROM digitised GROUP BY newspaper, year"
