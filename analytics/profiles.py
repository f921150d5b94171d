"""A newspaper's profile of sources: how varied it is, since when it has one, and whose is like it."""

import pandas as pd

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.errors import SelectionError
from analytics.trends import _grouping


def variety(
    corpus: Corpus, selection: Selection = EVERYTHING, *, by: str = "year", split: str | None = "newspaper"
) -> pd.DataFrame:
    """The effective number of named agencies in each digitised period: the inverse Simpson index.

    Three agencies credited equally give 3; one that has nearly every credit gives little more than 1.
    It is missing where there is no mention. The agency filter does not apply, since shares are of all.
    """
    if split == "agency":
        raise SelectionError("Variety is split by newspaper, country or language; not by agency.")
    period, group, step = _grouping(by, split)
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
    )
    return corpus.titled(table)
