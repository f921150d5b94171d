"""How often is a detected mention wrong?"""

import pandas as pd
from scipy.special import betaincinv

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.published import WEAK_BEFORE, published


def known_precision(*, by: str = "decade") -> pd.DataFrame:
    """The study's check of a few mentions per decade and language, with exact 95% intervals.

    `by` is `decade`, or `era` for before and from 1900. It describes the study's own corpus and no other.
    """
    sample = published("precision_sample").assign(read=lambda rows: rows["basis"] == "figure")
    period = sample["decade"] if by == "decade" else sample["decade"] >= WEAK_BEFORE
    table = sample.groupby(period.to_numpy()).agg(
        first_year=("decade", "min"),
        last_year=("decade", lambda decades: decades.max() + 9),
        checked=("checked", "sum"),
        correct=("correct", "sum"),
        basis=("read", lambda read: "figure" if read.any() else "printed"),
    )
    right, wrong = table["correct"], table["checked"] - table["correct"]
    # Clopper and Pearson's interval, since ten mentions are too few for an approximation.
    return table.assign(
        precision=right / table["checked"],
        precision_low=betaincinv(right, wrong + 1, 0.025).fillna(0),
        precision_high=betaincinv(right + 1, wrong, 0.975).fillna(1),
    ).reset_index(drop=True)


def implausible_mentions(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Mentions dated outside their agency's plausible years, by year and agency, whether set aside or kept."""
    return corpus.query(
        """SELECT year AS period, agency, plausible_from, plausible_to, sum(mentions)::BIGINT AS mentions
           FROM selected JOIN agencies USING (agency) WHERE NOT plausible GROUP BY ALL ORDER BY ALL""",
        selection.but(keep_implausible=True),
        pooled=True,
    )


def implausible_totals(table: pd.DataFrame, all_mentions: int) -> pd.DataFrame:
    """From `implausible_mentions`: each agency's, the most first, and their share of the selection as detected."""
    totals = table.groupby("agency")["mentions"].sum().sort_values(ascending=False, kind="stable").reset_index()
    return totals.assign(share=totals["mentions"] / all_mentions)
