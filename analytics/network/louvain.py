"""Louvain's method on a table of newspapers (rows) by agencies (columns), in which every title weighs the same."""

from collections.abc import Iterator

import community
import networkx as nx
import numpy as np
from scipy.sparse import csr_array, csr_matrix

# Above this many links, a test's hundred runs of python-louvain take a second or more.
_COMPILED_ABOVE = 400
# The least gain in modularity that is worth another pass. The compiled code has only single precision.
_LEAST_GAIN = 1e-6


def louvain_runs(weights: csr_array, random: np.random.RandomState) -> Iterator[tuple[float, np.ndarray]]:
    """Run after run: the modularity, and the group of each newspaper and then of each agency."""
    small = weights.nnz <= _COMPILED_ABOVE
    rows = np.repeat(np.arange(weights.shape[0]), np.diff(weights.indptr))
    # A dense sum differs in its last bits, on which ties turn, and with them divisions that have been cited.
    equal_titles = weights.data / (weights.toarray() if small else weights).sum(axis=1)[rows]
    ends = np.array([rows, weights.indices + weights.shape[0]])
    for groups in (_in_python if small else _compiled)(sum(weights.shape), ends, equal_titles, random):
        yield _modularity(groups[ends], equal_titles / equal_titles.sum()), groups


def _in_python(nodes: int, ends: np.ndarray, weight: np.ndarray, random: np.random.RandomState) -> Iterator[np.ndarray]:
    graph = nx.empty_graph(nodes)
    graph.add_weighted_edges_from(zip(*ends.tolist(), weight.tolist(), strict=True))
    while True:
        partition = community.best_partition(graph, random_state=random)
        yield np.array([partition[node] for node in graph])


def _compiled(nodes: int, ends: np.ndarray, weight: np.ndarray, random: np.random.RandomState) -> Iterator[np.ndarray]:
    from sknetwork.clustering import Louvain

    method = Louvain(
        modularity="newman",
        tol_optimization=_LEAST_GAIN,
        tol_aggregation=_LEAST_GAIN,
        sort_clusters=False,
        return_probs=False,
        return_aggregate=False,
    )
    while True:
        # Runs differ by the order in which nodes are visited.
        place = random.permutation(nodes)
        both_ways = place[ends].ravel(), place[ends[::-1]].ravel()
        yield method.fit_predict(csr_matrix((np.tile(weight, 2), both_ways), shape=(nodes, nodes)))[place]


def _modularity(groups: np.ndarray, parts: np.ndarray) -> float:
    """From the groups at both ends of each link, and its part of all weight. It is quicker than the library's."""
    expected = (np.bincount(groups.ravel(), np.tile(parts / 2, 2)) ** 2).sum()
    # Rounded, so that the last bits of a sum never decide between two runs. Adding 0 turns -0.0 into 0.0.
    return round(float(parts[groups[0] == groups[1]].sum() - expected), 4) + 0
