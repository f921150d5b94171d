"""Large networks take other routes than small ones, which must lead to the same answers."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from analytics.errors import SelectionError
from analytics.network import projection
from analytics.network.communities import communities, divide
from analytics.network.graph import snapshot


def test_planted_camps_are_found_among_a_thousand_links(make_corpus, counts_of):
    random = np.random.default_rng(3)
    own = np.arange(200)[:, None] % 3 == np.arange(15) % 3
    matrix = np.where(own, random.integers(100, 900, own.shape), 30 * (random.random(own.shape) < 0.05))
    corpus = make_corpus(counts=counts_of(matrix))
    table = communities(corpus)
    camps = table["code"].str[1:].astype(int) % 3
    assert set(table["community"]) == {1, 2, 3}
    assert len(set(zip(table["community"], camps, strict=True))) == 3
    assert set(table["p_value"]) == {0.01}
    assert communities(corpus).equals(table)


@pytest.mark.parametrize("seed", range(3))
def test_a_thousand_random_links_make_no_camps(make_corpus, counts_of, seed):
    mixes = np.random.default_rng(seed).dirichlet(np.full(12, 0.5), 120) * 3000
    network = snapshot(make_corpus(counts=counts_of(mixes.astype(int))))
    assert len(network.links) > 900
    assert divide(network, verdict_only=True).verdict == "none"


def test_centrality_among_hundreds_of_agencies_in_two_equal_parts(make_corpus, counts_of):
    part = (np.random.default_rng(0).random((60, 170)) < 0.2) * 30
    network = snapshot(make_corpus(counts=counts_of(np.kron(np.eye(2, dtype=int), part))))
    graph = network.to_networkx()
    assert len(network.of_kind("agency")) == 340
    for nodes in nx.connected_components(graph):
        known = pd.Series(nx.eigenvector_centrality_numpy(graph.subgraph(nodes)))
        known /= known.groupby(network.nodes["kind"]).transform("max")
        np.testing.assert_allclose(network.nodes.loc[known.index, "centrality"], known, atol=1e-4)


def test_too_large_a_projection_is_refused(wide, monkeypatch):
    monkeypatch.setattr(projection, "MOST_PROJECTED", 1_999)
    with pytest.raises(SelectionError, match="at most 1,999 nodes, and this network has 2,000"):
        projection.project(snapshot(wide), "newspaper")
