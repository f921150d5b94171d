"""The two-mode graph of newspapers and agencies for a period."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.network.links import MIN_MENTIONS, linked_pairs, no_links
from analytics.network.periods import Periods
from analytics.wording import name_of

NEWSPAPER, AGENCY = "newspaper", "agency"
# Finding every eigenvector takes seconds for thousands of agencies.
_SOLVED_IN_FULL = 300


@dataclass(frozen=True)
class Snapshot:
    """A network as two tables: nodes by their name, and links with a `source`, `target` and `weight`.

    A node is named `kind:code`, since a newspaper and an agency may share an id.
    """

    nodes: pd.DataFrame
    links: pd.DataFrame

    def of_kind(self, kind: str) -> pd.DataFrame:
        return self.nodes[self.nodes["kind"] == kind]

    def to_networkx(self) -> nx.Graph:
        graph = nx.Graph()
        graph.add_nodes_from(zip(self.nodes.index, _known(self.nodes), strict=True))
        graph.add_edges_from((link.pop("source"), link.pop("target"), link) for link in _known(self.links))
        return graph


def _known(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows of plain Python values, less the missing ones: graph formats have no way to write those."""
    columns = {name: values.to_numpy(object, na_value=None).tolist() for name, values in table.items()}
    names = list(columns)
    rows = [dict(zip(names, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    for name, values in columns.items():
        for row in rows if None in values else ():
            if row[name] is None:
                del row[name]
    return rows


def links(corpus: Corpus, selection: Selection = EVERYTHING, *, min_mentions: int = MIN_MENTIONS) -> pd.DataFrame:
    """The pairs linked in any year of the selection, with all their mentions in it."""
    return linked_pairs(corpus, selection, min_mentions)


def network(corpus: Corpus, selection: Selection = EVERYTHING, *, min_mentions: int = MIN_MENTIONS) -> nx.Graph:
    """The network for NetworkX; it is empty where nothing is linked. An edge's `weight` is its mentions."""
    return assemble(corpus, links(corpus, selection, min_mentions=min_mentions)).to_networkx()


def snapshot(
    corpus: Corpus, selection: Selection = EVERYTHING, *, min_mentions: int = MIN_MENTIONS, silent: bool = False
) -> Snapshot:
    """The network of a selection; with `silent`, also the titles that were digitised but have no link."""
    table = linked_pairs(corpus, selection, min_mentions)
    titles = corpus.query("SELECT DISTINCT newspaper FROM digitised", selection)["newspaper"].tolist() if silent else []
    if table.empty and not titles:
        raise no_links(min_mentions)
    return assemble(corpus, table, titles)


def merged(corpus: Corpus, periods: Periods, *, silent: bool = False) -> Snapshot:
    """Every node and link of several periods, so that one layout can serve them all."""
    if periods.links.empty:
        raise no_links(periods.min_mentions)
    pairs = periods.links.groupby(["newspaper", "title", "agency"], as_index=False)["mentions"].sum()
    return assemble(corpus, pairs, periods.digitised["newspaper"] if silent else ())


def as_edges(table: pd.DataFrame) -> pd.DataFrame:
    """A table of links with the names of their nodes: news flows from `source` to `target`."""
    ends = {"source": f"{AGENCY}:" + table["agency"].astype("str"),
            "target": f"{NEWSPAPER}:" + table["newspaper"].astype("str"), "weight": table["mentions"]}  # fmt: skip
    return pd.concat([pd.DataFrame(ends), table], axis="columns")


def assemble(corpus: Corpus, table: pd.DataFrame, also: Iterable[str] = ()) -> Snapshot:
    """The network of a table of links, and `also` of these newspapers. Nodes are sorted, whatever the rows' order."""
    agencies = sorted(table["agency"].unique().tolist())
    titles = sorted({*table["newspaper"].unique().tolist(), *also})
    edges = as_edges(table.drop(columns="period", errors="ignore").reset_index(drop=True))
    kinds, codes = [AGENCY] * len(agencies) + [NEWSPAPER] * len(titles), agencies + titles
    names = pd.Index([f"{kind}:{code}" for kind, code in zip(kinds, codes, strict=True)], name="node", dtype="str")
    sources, targets = names.get_indexer(edges["source"]), names.get_indexer(edges["target"])
    ends = np.concatenate([sources, targets])
    papers = corpus.newspapers.loc[titles]
    nodes = {
        "kind": kinds,
        "code": codes,
        "label": [name_of(corpus, kind, code) for kind, code in zip(kinds, codes, strict=True)],
        "country": [None] * len(agencies) + papers["country"].tolist(),
        "language": [None] * len(agencies) + papers["language"].tolist(),
        "agency_country": corpus.agencies["country"].reindex(agencies).tolist() + [None] * len(titles),
        "degree": np.bincount(ends, minlength=len(names)),
        "strength": np.bincount(ends, np.tile(edges["weight"], 2), len(names)).astype(int),
        "centrality": _centrality(sources, targets - len(agencies), len(agencies), len(titles)),
    }
    return Snapshot(pd.DataFrame(nodes, index=names), edges)


def _centrality(sources: np.ndarray, targets: np.ndarray, agencies: int, titles: int) -> np.ndarray:
    """Two-mode eigenvector centrality of the unweighted links, with 1 for the first of each kind."""
    if not agencies:
        return np.zeros(titles)
    linked = csr_array((np.ones(len(sources)), (targets, sources)), shape=(titles, agencies))
    of_agencies = np.abs(_leading_vector(linked.T @ linked))
    of_titles = linked @ of_agencies
    return np.concatenate([of_agencies / of_agencies.max(), of_titles / of_titles.max()]).round(4)


def _leading_vector(shared: csr_array) -> np.ndarray:
    """Separate parts of equal strength tie for the leading eigenvector; this takes all of them alike."""
    if shared.shape[0] > _SOLVED_IN_FULL:
        from scipy.sparse.linalg import lobpcg

        # The search favours no part, since it starts from equal values.
        return lobpcg(shared / shared.max(), np.ones((shared.shape[0], 1)), tol=1e-8, maxiter=5_000)[1][:, 0]
    values, vectors = np.linalg.eigh(shared.toarray())
    leading = vectors[:, np.isclose(values, values[-1])]
    return leading @ leading.sum(axis=0)


def shares(network: Snapshot) -> tuple[csr_array, pd.Index, pd.Index]:
    """Newspapers (rows) by agencies (columns), and their nodes.

    Each row adds up to 1, so a weekly counts as much as a daily.
    """
    rows, titles = pd.factorize(network.links["target"], sort=True)
    columns, agencies = pd.factorize(network.links["source"], sort=True)
    mentions = network.links["weight"].to_numpy(float)
    parts = mentions / np.bincount(rows, mentions)[rows]
    return csr_array((parts, (rows, columns)), shape=(len(titles), len(agencies))), titles, agencies
