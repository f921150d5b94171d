"""Where an agency seems to start or stop only because its implausible mentions are set aside."""

from functools import lru_cache

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.merged import by_member
from analytics.uncertainty import FEW_MENTIONS

_NOTABLE_SHARE, _MOST_NAMED = 0.02, 3


def cut_offs(corpus: Corpus, selection: Selection) -> pd.DataFrame:
    """The agencies that lose most by being set aside `after` or before the `year` that bounds their plausible ones."""
    corpus, selection = by_member(corpus, selection)
    return corpus.query(
        f"""WITH totals AS (SELECT year, sum(mentions) AS total FROM all_agencies GROUP BY year),
            notable AS (
                SELECT agency, year, sum(mentions) AS n FROM selected JOIN totals USING (year)
                WHERE NOT plausible AND {not selection.keep_implausible} GROUP BY agency, year, total
                HAVING n >= greatest({FEW_MENTIONS}, {_NOTABLE_SHARE} * total))
            SELECT agency, coalesce(notable.year > plausible_to, false) AS after,
                   if(after, plausible_to, plausible_from) AS year, sum(n)::BIGINT AS mentions
            FROM notable JOIN agencies USING (agency) GROUP BY ALL
            ORDER BY mentions DESC, agency LIMIT {_MOST_NAMED}""",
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
    return {str(agency): sorted(rows["year"]) for agency, rows in table.groupby("agency")}
