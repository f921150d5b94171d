"""Who inherited an agency's clients?"""

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.changes.handovers import MOST_KEPT
from analytics.changes.steps import FEWEST_YEARS, WINDOW
from analytics.corpus import Corpus, Selection
from analytics.corpus.database import literal
from analytics.network.links import MIN_MENTIONS

CLIENT_SHARE = 0.1
# A title that comes back after a longer silence chooses from another market.
_LONGEST_WAIT = 15


def inheritance(corpus: Corpus, selection: Selection, agency: str, *, later: bool = False) -> pd.DataFrame:
    """One row per former client of an agency and label that it credited: its mean share before and after.

    A client gave the agency a tenth of its mentions, and at least 24, in three years or more; lone years do not
    count. `before` is over the last five of them. `after` is over those of the five years from `year` on in which
    the agency kept a third of that share at most; with `later`, over the next five, when stopgaps have had time
    to go. `heir` marks the named agency that gained most share, provided that its mentions rose too. Unlike a
    handover, the parting may be slow. The selection's years choose partings, and never cut the years around them.
    Mentions count as detected, since setting the implausible aside would part every client at our own cut-off.
    """
    agency = corpus.names["agency"].code(agency)
    former, (since, until) = literal(agency), corpus.plausible_years[agency]
    first, last = selection.years or corpus.years
    skipped = WINDOW * later
    table = corpus.query(
        f"""WITH yearly AS MATERIALIZED (
                SELECT newspaper, year, sum(mentions) AS total,
                       coalesce(sum(mentions) FILTER (agency = {former}), 0) AS own
                FROM all_agencies GROUP BY ALL HAVING total >= {MIN_MENTIONS}),
            served AS MATERIALIZED (
                FROM (FROM yearly WHERE own >= greatest({MIN_MENTIONS}, {CLIENT_SHARE} * total) AND year >= {since}
                      QUALIFY count(*) OVER (PARTITION BY newspaper ORDER BY year
                                             RANGE BETWEEN 2 PRECEDING AND 2 FOLLOWING) > 1)
                QUALIFY row_number() OVER (PARTITION BY newspaper ORDER BY year DESC) <= {WINDOW}
                    AND min(year) OVER (PARTITION BY newspaper) <= {until}),
            clients AS (
                SELECT newspaper, max(year) AS until, avg(own / total) AS held
                FROM served GROUP BY ALL HAVING count(*) >= {FEWEST_YEARS}),
            since AS (
                SELECT newspaper, year, total, min(year) OVER (PARTITION BY newspaper) AS parting,
                       year - parting + 1 - {skipped} AS place
                FROM yearly JOIN clients USING (newspaper)
                WHERE year BETWEEN until + 1 AND until + {_LONGEST_WAIT} AND own / total <= held * {MOST_KEPT}),
            parted AS MATERIALIZED (FROM since WHERE place BETWEEN 1 AND {WINDOW}),
            partings AS (
                SELECT newspaper, parting FROM parted WHERE parting BETWEEN {first} AND {last}
                GROUP BY ALL HAVING count(*) >= {FEWEST_YEARS}),
            weights AS (
                SELECT newspaper, year, parting, total,
                       1 / total / count(*) OVER (PARTITION BY newspaper, year < parting) AS w
                FROM (SELECT newspaper, year, total FROM served UNION ALL SELECT newspaper, year, total FROM parted)
                JOIN partings USING (newspaper))
            SELECT newspaper, parting AS year, agency,
                   round(coalesce(sum(mentions * w) FILTER (weights.year < parting), 0), 6) AS before,
                   round(coalesce(sum(mentions * w) FILTER (weights.year >= parting), 0), 6) AS after,
                   round(after - before, 6) AS gain,
                   named AND coalesce(bool_or(plausible) FILTER (weights.year >= parting), false) AS candidate,
                   sum(mentions * w * total * sign(weights.year - parting + 0.5)) > 0 AS grows
            FROM all_agencies JOIN weights USING (newspaper, year)
            GROUP BY newspaper, parting, agency, named ORDER BY parting, newspaper, gain DESC, agency""",
        selection.but(years=None, keep_implausible=True),
    )
    best = table[table.pop("candidate") & (table["gain"] > 0)].drop_duplicates("newspaper").index
    table = corpus.titled(table.assign(heir=table.index.isin(best) & table["grows"]).drop(columns="grows"))
    return cautioned(corpus, selection.but(years=None), table)


def ranked_heirs(table: pd.DataFrame) -> pd.DataFrame:
    """From an `inheritance`: each heir's number of `titles`, and its mean share in all the former clients."""
    wins = table[table["heir"]].groupby("agency")["gain"].agg(titles="size", gain="sum")
    means = table.groupby("agency")[["before", "after"]].sum() / table["newspaper"].nunique()
    return wins.sort_values(["titles", "gain"], ascending=False)[["titles"]].join(means).reset_index()
