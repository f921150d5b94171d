"""Did the press change, or only the part of it that is digitised?"""

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.cautions.cut_offs import cut_offs
from analytics.cautions.flags import incomplete_years
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import one_of

STAYING, LEAVING, ENTERING, INCOMPLETE, OTHERS = "stays", "leaves", "enters", "incomplete", "other"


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


def largest_moves(moves: pd.DataFrame) -> list[int]:
    """The years of a `turnover` table, those in which most text entered or left first."""
    years: list[int] = moves.groupby("year")["amount"].sum().sort_values(ascending=False, kind="stable").index.tolist()
    return years


def like_for_like(corpus: Corpus, selection: Selection, year: int) -> pd.DataFrame:
    """Text and mentions in every period, split by what each title does between `year` and the year before.

    `group` is `stays`, `leaves`, `enters`, `incomplete` for a title that is flagged in one of the two years,
    or `other` for one present in neither. `amount` is in the corpus's `text_unit`.
    """
    incomplete = incomplete_titles(corpus, selection, year)
    table = corpus.query(
        f"""WITH pages AS MATERIALIZED ({_pages(corpus)}),
            groups AS (
                SELECT newspaper, CASE WHEN bool_or(year = {year:d} - 1) AND bool_or(year = {year:d})
                                       THEN if({bool(incomplete)} AND {one_of("newspaper", incomplete)},
                                               '{INCOMPLETE}', '{STAYING}')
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
    return cautioned(corpus, selection, table, "year")


def yearly_change(corpus: Corpus, selection: Selection, year: int) -> pd.DataFrame:
    """The step into `year` in `amount` and `mentions`: for `all` titles, and for those that stay.

    Where our cut-off of implausible mentions adds to the step, those that stay are also given as `detected`.
    """
    selection = selection.but(years=(year - 1, year))
    both = like_for_like(corpus, selection, year)
    groups = {"all": both, STAYING: both[both["group"] == STAYING]}
    if any(edge.year + edge.after == year for edge in cut_offs(corpus, selection).itertuples()):
        detected = like_for_like(corpus, selection.but(keep_implausible=True), year)
        groups["detected"] = detected[detected["group"] == STAYING]
    steps = pd.DataFrame(
        [group, measure, *(rows.loc[rows["period"] == one, measure].sum() for one in (year - 1, year))]
        for group, rows in groups.items()
        for measure in ("newspapers", "amount", "mentions")
    ).set_axis(["group", "measure", "earlier", "later"], axis="columns")
    return steps.assign(
        first_year=year - 1,
        last_year=year,
        relative_change=steps["later"] / steps["earlier"].where(steps["earlier"] > 0) - 1,
    )


def incomplete_titles(corpus: Corpus, selection: Selection, year: int) -> list[str]:
    """The titles present in this year and the one before, but with text or issues missing in either."""
    both = selection.but(years=(year - 1, year))
    present = corpus.query("SELECT newspaper FROM digitised GROUP BY ALL HAVING count(DISTINCT year) = 2", both)
    flagged = corpus.within(incomplete_years(corpus), both)["newspaper"]
    return flagged[flagged.isin(present["newspaper"])].unique().tolist()


def _pages(corpus: Corpus) -> str:
    unit = corpus.text_unit
    amount = "1" if unit == "newspapers" else f"coalesce(max({unit}), 0)"
    return f"SELECT newspaper, year, {amount}::BIGINT AS amount FROM digitised GROUP BY newspaper, year"
