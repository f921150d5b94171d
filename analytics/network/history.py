"""How the network's shape, and each node's place in it, changed from year to year."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from analytics.cautions.column import cautioned
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.network.density import density
from analytics.network.links import MIN_MENTIONS, yearly_pairs


def structure(corpus: Corpus, selection: Selection = EVERYTHING, *, min_mentions: int = MIN_MENTIONS) -> pd.DataFrame:
    """The density table, with each year's `components` and `effective_agencies`.

    Components are the separate pieces among linked nodes. The effective number of agencies is 1 ÷ the sum of
    their squared shares of all named mentions, linked or not.
    """
    table = density(corpus, selection, min_mentions=min_mentions)
    table["components"] = _components(corpus, selection, min_mentions).reindex(table["year"], fill_value=0).to_numpy()
    concentration = corpus.query(
        """SELECT year, round(sum(mentions) ** 2 / sum(mentions ** 2), 4) AS effective_agencies
           FROM (SELECT year, sum(mentions)::DOUBLE AS mentions FROM selected WHERE named GROUP BY year, agency)
           GROUP BY year""",
        selection,
        pooled=True,
    )
    table = table.merge(concentration, how="left", on="year")
    return table.assign(caution=table.pop("caution"))


def _components(corpus: Corpus, selection: Selection, min_mentions: int) -> pd.Series:
    # A newspaper only joins its agencies together, so the pieces can be counted among the agencies alone.
    joined = corpus.query(
        f"""SELECT DISTINCT year, agency, min(agency) OVER (PARTITION BY year, newspaper) AS other
            FROM ({yearly_pairs(corpus, min_mentions)}) WHERE linked""",
        selection,
    )
    if joined.empty:
        return pd.Series(dtype=int)
    agencies = corpus.agencies.index
    years = joined["year"].to_numpy(np.int64)
    named = [years * len(agencies) + agencies.get_indexer(joined[end]) for end in ("agency", "other")]
    nodes, ends = np.unique(named, return_inverse=True)
    ties = coo_array((np.ones(len(joined)), tuple(ends.reshape(2, -1))), shape=(len(nodes), len(nodes)))
    pieces = connected_components(ties, directed=False)[1]
    return pd.Series(pieces).groupby(nodes // len(agencies)).nunique()


def around(selection: Selection, node: str) -> Selection:
    """The selection narrowed to one node, and widened to every year."""
    kind, code = node.split(":", 1)
    return selection.but(years=None, **{kind: code})


def node_history(
    corpus: Corpus, selection: Selection, node: str, *, min_mentions: int = MIN_MENTIONS
) -> tuple[pd.DataFrame, list[int]]:
    """A node's links in every year of the corpus, whichever years are selected; and the years digitised for it."""
    own = around(selection, node)
    table = corpus.query(
        f"""SELECT year, newspaper, agency, mentions FROM ({yearly_pairs(corpus, min_mentions)}) WHERE linked
            ORDER BY year, newspaper, agency""",
        own,
    )
    digitised = corpus.query("SELECT DISTINCT year FROM digitised ORDER BY year", own)["year"].tolist()
    return cautioned(corpus, own, corpus.titled(table), "year"), digitised
