import io
import os
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from analytics.corpus import Selection
from analytics.network.alignment import alignment
from analytics.network.communities import communities, divide
from analytics.network.graph import Snapshot, snapshot
from analytics.network.shuffling import shuffled
from analytics.sources.example.titles import TITLES
from analytics.views import chart_at


@pytest.fixture(scope="module")
def camps(example):
    return communities(example)


@pytest.mark.parametrize("years", [None, (1940, 1949), (1950, 1959)])
def test_the_examples_two_camps_are_recovered(example, years):
    table = communities(example, Selection(years=years))
    papers = table[table["kind"] == "newspaper"]
    planted = {title.newspaper: title.camp for title in TITLES}
    assert set(table["community"]) == {1, 2}
    assert len(papers) >= 20
    assert len(set(zip(papers["community"], papers["code"].map(planted), strict=True))) == 2


def test_agencies_go_with_their_camp_and_the_titles_are_stable(camps):
    of = camps.set_index("node")["community"]
    assert of["agency:Havas"] == of["agency:AFP"] == of["newspaper:aubrenne"] != of["agency:Wolff"] == of["agency:DPA"]
    assert camps.loc[camps["kind"] == "newspaper", "stability"].min() >= 0.9


def test_the_camps_follow_language_and_not_country(camps):
    tests = alignment(camps).set_index("trait")
    assert tests.at["language", "p_value"] < 0.01 < 0.3 < tests.at["country", "p_value"]
    papers = camps[camps["kind"] == "newspaper"]
    # For two rows and two columns, Cramér's V is the size of the correlation.
    correlation = np.corrcoef(papers["community"], papers["language"] == "fr")[0, 1]
    assert tests.at["language", "cramers_v"] == pytest.approx(abs(correlation), abs=1e-4)
    finding = chart_at("network?corpus=example&view=communities").finding
    assert "language more than chance" in finding and "country no more than chance" in finding


STRUCTURELESS = {
    "identical titles": lambda random: np.full((20, 6), 100),
    "one mix with noise": lambda random: random.poisson(200, (20, 6)),
    "random links": lambda random: (random.random((30, 10)) < 0.3) * random.integers(24, 500, (30, 10)),
    "large and small": lambda random: random.poisson(
        np.outer(random.lognormal(4, 1.3, 30), random.lognormal(0, 1, 10))
    ),
    "one agency": lambda random: random.integers(24, 500, (12, 1)),
    "one title": lambda random: random.integers(24, 500, (1, 8)),
    "one link": lambda random: np.array([[30]]),
}


@pytest.mark.parametrize("kind", STRUCTURELESS)
def test_a_structureless_network_has_no_communities(make_corpus, counts_of, kind):
    corpus = make_corpus(counts=counts_of(STRUCTURELESS[kind](np.random.default_rng(1))))
    table = communities(corpus)
    assert set(table["community"]) == {0}
    assert set(table["verdict"]) == {"none"}
    assert alignment(table).empty


def test_the_verdict_is_plain(impresso):
    assert chart_at("network?view=communities&decade=1970").finding.startswith("There is no sign of camps")


def test_one_verdict_for_all_seeds(impresso, camps):
    tables = [communities(impresso, Selection(countries="CH"), seed=seed) for seed in (1, 4)]
    assert [set(table["verdict"]) for table in (*tables, camps)] == [{"weak"}, {"weak"}, {"clear"}]


def test_swiss_camps_do_not_survive_without_the_undetectable_agencies(impresso):
    finding = chart_at("network?view=communities&country=CH").finding
    assert "follow language more than chance would. Without the undetectable agencies no sign of camps" in finding


def test_a_title_torn_between_two_camps_is_unstable(make_corpus, counts_of):
    matrix = np.vstack([np.kron(np.eye(2), np.full((8, 3), 100)), np.full(6, 100)])
    table = communities(make_corpus(counts=counts_of(matrix))).set_index("code")
    assert set(table["community"]) == {1, 2}
    assert table.at["n0016", "stability"] < 0.9
    assert set(table.drop("n0016")["stability"]) == {1}
    # Each title's links weigh 1 in all.
    graph = nx.Graph((f"n{r:04}", f"a{c:03}", {"weight": 100 / matrix[r].sum()}) for r, c in np.argwhere(matrix))
    groups = [set(group.index) for _, group in table.groupby("community")]
    assert table["modularity"].iloc[0] == pytest.approx(nx.community.modularity(graph, groups), abs=1e-4)


def test_a_large_network_is_tested_whole(wide):
    table = communities(wide)
    assert len(table) == 2200 and table["p_value"].isna().all()
    # No link joins its two halves, so no group may.
    papers = table[table["kind"] == "newspaper"]
    assert (papers["code"].str[1:].astype(int) % 2).groupby(papers["louvain_group"]).nunique().max() == 1


def test_row_order_and_stopping_early_change_nothing(impresso):
    network = snapshot(impresso, Selection(years=(1940, 1949)))
    mixed = Snapshot(network.nodes.sample(frac=1, random_state=1), network.links.sample(frac=1, random_state=2))
    first, second = divide(network), divide(mixed)
    assert first.members.equals(second.members) and first.shuffled == second.shuffled
    assert divide(network, verdict_only=True).members.equals(first.members)


def test_another_process_gives_the_same_table(camps):
    command = [sys.executable, "-m", "analytics.cli", "table", "communities", "--corpus", "example"]
    output = subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": "7"}, capture_output=True, check=True).stdout
    columns = ["node", "kind", "community", "stability", "modularity", "shuffled_modularity", "p_value"]
    assert pd.read_csv(io.BytesIO(output))[columns].to_numpy().tolist() == camps[columns].to_numpy().tolist()


@given(arrays(float, (7, 5), elements=st.sampled_from([0, 0, 1, 2, 3])), st.integers(0, 99))
def test_a_shuffle_keeps_degrees_and_each_titles_weights(weights, seed):
    dealt = shuffled(csr_array(weights), np.random.RandomState(seed)).toarray()
    assert ((dealt > 0).sum(axis=0) == (weights > 0).sum(axis=0)).all()
    assert (np.sort(dealt) == np.sort(weights)).all()


def test_titles_that_lean_at_random_rarely_pass_for_camps(make_corpus, counts_of):
    mixes = (np.random.default_rng(seed).dirichlet(np.full(8, 0.5), 25) * 3000 for seed in range(6))
    networks = (snapshot(make_corpus(counts=counts_of(mix.astype(int)))) for mix in mixes)
    assert sum(divide(network, verdict_only=True).count > 0 for network in networks) <= 1
