"""Where an agency seems to start or stop only because its implausible mentions are set aside."""

from functools import lru_cache

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.uncertainty import FEW_MENTIONS

_NOTABLE_MENTIONS, _NOTABLE_SHARE = 100, 0.02


def cut_offs(corpus: Corpus, selection: Selection) -> pd.DataFrame:
    """Agencies with many `mentions` set aside in the `year` just outside their plausible ones, `after` or before."""
    return corpus.query(
        f"""WITH totals AS (SELECT year, sum(mentions) AS total FROM all_agencies GROUP BY year)
            SELECT agency, year, sum(mentions)::BIGINT AS mentions, coalesce(year > plausible_to, false) AS after
            FROM selected JOIN agencies USING (agency) JOIN totals USING (year)
            WHERE {not selection.keep_implausible} AND year IN (plausible_from - 1, plausible_to + 1)
            GROUP BY agency, year, plausible_to, total
            HAVING sum(mentions) >= greatest({_NOTABLE_MENTIONS}, {_NOTABLE_SHARE} * total)
            ORDER BY mentions DESC, agency""",
        selection.but(keep_implausible=True),
        pooled=True,
    )


@lru_cache(maxsize=4)
def years_set_aside(corpus: Corpus) -> dict[str, list[int]]:
    """For each agency, the years in which the whole corpus has more than a few implausible mentions of it."""
    table = corpus.query(
        f"SELECT agency, year FROM selected WHERE NOT plausible GROUP BY ALL HAVING sum(mentions) >= {FEW_MENTIONS}",
        Selection(keep_implausible=True),
        pooled=True,
    )
    return {str(agency): rows["year"].tolist() for agency, rows in table.groupby("agency")}
