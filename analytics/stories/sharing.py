"""Which newspapers share copy, and which follows which?"""

import numpy as np
import pandas as pd
from scipy.special import bdtr

from analytics.cautions.column import with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.network.graph import NEWSPAPER, Snapshot
from analytics.stories.queries import NAMED, require_comparison, story_query
from analytics.wording import say

# Thousands of pairs are tested at once, so the level is strict.
_LEVEL = 0.001


def shared_copy(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """Each two titles, of which one or both are selected, that printed the same stories.

    `newspaper` is the one that was more often a day or more `earlier`. It `leads` if chance would hardly give such a
    difference, and it was earlier with at least a quarter of their stories.
    """
    require_comparison(corpus)
    table = story_query(
        corpus,
        """WITH firsts AS MATERIALIZED (
               SELECT story, newspaper, min(day) AS day, bool_or(dispatch IN (SELECT dispatch FROM printed)) AS selected
               FROM traced WHERE story IN (SELECT story FROM printed) GROUP BY ALL),
           pairs AS (
               SELECT a.newspaper, b.newspaper AS other_newspaper, count(*) AS stories,
                      count(*) FILTER (a.day < b.day) AS earlier_with, count(*) FILTER (a.day = b.day) AS same_day_with,
                      count(*) FILTER (a.day > b.day) AS later_with
               FROM firsts a JOIN firsts b USING (story)
               WHERE a.newspaper <> b.newspaper AND (a.selected OR b.selected) GROUP BY ALL)
           FROM pairs WHERE (earlier_with, other_newspaper) > (later_with, newspaper)
           ORDER BY stories DESC, newspaper, other_newspaper""",
        selection,
    )
    chance = 2 * bdtr(table["later_with"], table["later_with"] + table["earlier_with"], 0.5)
    table["leads"] = (chance < _LEVEL) & (4 * table["earlier_with"] >= table["stories"])
    titles = corpus.original.names["newspaper"]
    table.insert(1, "title", table["newspaper"].map(titles))
    table.insert(3, "other_title", table["other_newspaper"].map(titles))
    return with_cautions(table, [(table["leads"].to_numpy(), say("stories.leads_caution"))])


def as_network(corpus: Corpus, table: pd.DataFrame) -> Snapshot:
    """A link's `weight` counts stories, and its `leader`, if it has one, was the earlier."""
    source, target = (f"{NEWSPAPER}:" + table[end] for end in ("newspaper", "other_newspaper"))
    links = pd.DataFrame(
        {
            "source": source,
            "target": target,
            "weight": table["stories"],
            "same_day_with": table["same_day_with"],
            "leader": source.where(table["leads"]),
        }
    )
    ends = pd.Series(np.tile(table["stories"], 2), pd.concat([source, target])).groupby(level=0)
    nodes = ends.agg(degree="size", strength="sum").assign(main_agency=main_agencies(corpus))
    about = corpus.original.newspapers.loc[nodes.index.str.removeprefix(f"{NEWSPAPER}:")].set_axis(nodes.index)
    return Snapshot(
        nodes.assign(kind=NEWSPAPER, label=about["title"], country=about["country"], language=about["language"]), links
    )


def core(network: Snapshot, most: int) -> Snapshot:
    """The titles at the ends of the strongest links, with every link among them."""
    ends = network.links[["source", "target"]].stack().drop_duplicates().head(most)
    among = network.links["source"].isin(ends) & network.links["target"].isin(ends)
    return Snapshot(network.nodes.loc[sorted(ends)], network.links[among])


def main_agencies(corpus: Corpus) -> pd.Series:
    """For each node, the agency that supplied most of its known copy, credited or inferred."""
    table = story_query(
        corpus,
        f"""SELECT DISTINCT ON (newspaper) '{NEWSPAPER}:' || newspaper AS node, agency
            FROM (SELECT newspaper, agency, count(*) AS n FROM traced JOIN supplied USING (dispatch) WHERE {NAMED}
                  GROUP BY ALL) ORDER BY n DESC, agency""",
        EVERYTHING,
    )
    return table.set_index("node")["agency"]
