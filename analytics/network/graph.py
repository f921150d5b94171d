"""The two-mode graph of newspapers and agencies for a period."""

import networkx as nx
import pandas as pd

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.network.links import MIN_MENTIONS, yearly_pairs


def links(corpus: Corpus, selection: Selection = EVERYTHING, *, min_mentions: int = MIN_MENTIONS) -> pd.DataFrame:
    """The pairs linked in any year of the selection, with all their mentions in it."""
    table = corpus.query(
        f"""SELECT newspaper, agency, sum(mentions)::BIGINT AS mentions, count_if(linked)::INTEGER AS years_linked
            FROM ({yearly_pairs(min_mentions)}) GROUP BY ALL HAVING bool_or(linked) ORDER BY newspaper, agency""",
        selection,
    )
    return corpus.titled(table)


def network(corpus: Corpus, selection: Selection = EVERYTHING, *, min_mentions: int = MIN_MENTIONS) -> nx.Graph:
    """Nodes are named `kind:code`, since a newspaper and an agency may share an id."""
    table = links(corpus, selection, min_mentions=min_mentions)
    graph = nx.Graph(name="Simulated data" if corpus.description.simulated else corpus.description.credit)
    for code, row in corpus.newspapers.loc[table["newspaper"].unique()].iterrows():
        label = corpus.names["newspaper"][code]
        graph.add_node(
            f"newspaper:{code}",
            kind="newspaper",
            code=code,
            label=label,
            country=row.country,
            language=row.language,
        )
    for code in sorted(table["agency"].unique()):
        graph.add_node(f"agency:{code}", kind="agency", code=code, label=corpus.names["agency"][code])
    graph.add_weighted_edges_from(
        (f"newspaper:{row.newspaper}", f"agency:{row.agency}", row.mentions) for row in table.itertuples()
    )
    return graph
