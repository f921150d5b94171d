from collections import Counter

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.corpus import EVERYTHING, Selection
from analytics.errors import SelectionError
from analytics.network.graph import links, network, snapshot
from analytics.network.history import structure
from analytics.network.periods import every, link_changes, links_by_period
from analytics.network.projection import project
from analytics.network.strongest import strongest
from analytics.periods import halves
from analytics.wording.network import link_changes_words, network_words

FORTIES = Selection(years=(1940, 1949))


def test_the_1940s_match_the_reference(impresso):
    graph = network(impresso, FORTIES)
    assert (graph.number_of_edges(), graph.size("weight")) == (103, 389_069)
    assert Counter(kind for _, kind in graph.nodes(data="kind")) == {"newspaper": 15, "agency": 13}


def test_a_link_needs_one_good_year_and_then_counts_them_all(small):
    table = links(small).set_index(["newspaper", "agency"])
    assert table["mentions"].to_dict() == {
        ("Nord", "Est"): 50, ("a", "Nord"): 100, ("b", "Nord"): 24, ("b", "Sud"): 96, ("late", "Sud"): 40,
    }  # fmt: skip
    # Three years of half a million words, in two of which the pair is linked.
    assert table.loc["a", "Nord"][["years_linked", "per_million_words"]].tolist() == [
        2,
        pytest.approx(100 / 1.5, abs=1e-3),
    ]
    assert ("a", "Sud") in links(small, min_mentions=23).set_index(["newspaper", "agency"]).index


def test_a_year_split_by_language_is_added_up_before_the_threshold(make_corpus):
    rows = [
        {"newspaper": "a", "year": 1900, "agency": "X", "language": tongue, "mentions": 12} for tongue in ("fr", "de")
    ]
    assert links(make_corpus(counts=rows))["mentions"].tolist() == [24]


def test_mentions_of_a_year_without_words_stay_out_of_the_rate(make_corpus):
    corpus = make_corpus(counts=[("a", 1900, "X", 30), ("a", 1901, "X", 70)], coverage=[("a", 1900, 1, 1, 1_000_000)])
    assert links(corpus)[["mentions", "per_million_words"]].to_numpy().tolist() == [[100, 30]]


def test_nodes_by_hand(small):
    nodes = snapshot(small, silent=True).nodes
    assert nodes.loc["agency:Nord", ["degree", "strength"]].tolist() == [2, 124]
    assert nodes.loc["newspaper:Nord", ["degree", "strength"]].tolist() == [1, 50]
    assert nodes.loc["newspaper:quiet", ["degree", "strength", "centrality"]].tolist() == [0, 0, 0]
    assert "newspaper:quiet" not in snapshot(small).nodes.index
    # b has both of the two equal agencies; a has one.
    assert nodes.loc[["newspaper:b", "newspaper:a"], "centrality"].tolist() == [1, 0.5]


def test_centrality_is_the_eigenvector_that_networkx_finds(impresso):
    forties = snapshot(impresso, FORTIES)
    expected = nx.eigenvector_centrality(forties.to_networkx(), max_iter=2000, tol=1e-10)
    for kind in ("newspaper", "agency"):
        found = forties.of_kind(kind)["centrality"]
        top = max(expected[node] for node in found.index)
        assert found.tolist() == pytest.approx([expected[node] / top for node in found.index], abs=1e-4)


def test_empty_and_one_link_networks_get_a_sentence(small):
    assert len(network(small, min_mentions=1000)) == 0
    with pytest.raises(SelectionError, match="1,000 times in one year"):
        snapshot(small, min_mentions=1000)
    assert network_words(snapshot(small, min_mentions=70)).startswith("There is only one link")
    assert network_words(snapshot(small, min_mentions=1000, silent=True)) == "5 digitised titles have no link."


def test_changes_tell_a_lost_link_from_a_lost_title(small):
    periods, table = link_changes(small, before=(1900, 1900), after=(1903, 1903))
    assert table[["newspaper", "agency", "change", "digitised_in_both"]].to_numpy().tolist() == [
        ["Nord", "Est", "lost", False],
        ["a", "Nord", "kept", True],
        ["b", "Nord", "lost", True],
        ["b", "Sud", "lost", True],
        ["late", "Sud", "gained", False],
    ]
    assert "kept 1 link, lost 3 and gained 1" in link_changes_words(periods, table)
    assert "account for 2 of" in link_changes_words(periods, table)


def test_a_period_with_nothing_digitised_is_not_a_loss_of_every_link(small):
    with pytest.raises(SelectionError, match="digitised in 1902"):
        link_changes(small, before=(1900, 1900), after=(1902, 1902))


def test_decades_are_cut_to_the_selection(example):
    assert every(example, Selection(years=(1935, 1952)), "decade") == [(1935, 1939), (1940, 1949), (1950, 1952)]
    assert halves(example, Selection(years=(1935, 1944))) == ((1935, 1939), (1940, 1944))


ROWS = st.lists(
    st.tuples(st.sampled_from("pqrs"), st.integers(1900, 1904), st.sampled_from("pxyz"), st.integers(1, 40)),
    min_size=1,
    max_size=30,
)


@settings(max_examples=8)
@given(ROWS, st.integers(1, 45))
def test_overlapping_periods_and_components_agree_with_a_plain_count(make_corpus, rows, threshold):
    corpus = make_corpus(counts=rows)
    yearly = Counter()
    for newspaper, year, agency, mentions in rows:
        yearly[newspaper, agency, year] += mentions
    found = links_by_period(corpus, EVERYTHING, [(1900, 1902), (1902, 1904)], min_mentions=threshold)
    for period, (first, last) in found.years.items():
        years = range(first, last + 1)
        pairs = {(n, a) for (n, a, year), count in yearly.items() if year in years and count >= threshold}
        own = found.links[found.links["period"] == period].set_index(["newspaper", "agency"])
        assert own["mentions"].to_dict() == {(n, a): sum(yearly[n, a, year] for year in years) for n, a in pairs}
    for row in structure(corpus, min_mentions=threshold).itertuples():
        edges = [(n, a.upper()) for (n, a, year), count in yearly.items() if year == row.year and count >= threshold]
        assert row.components == nx.number_connected_components(nx.Graph(edges))


def test_projections_by_hand(small):
    papers = project(snapshot(small), "newspaper").links.set_index(["source", "target"])
    # b's shares are 0.2 and 0.8; a and late each have one of its agencies.
    length = (0.2**2 + 0.8**2) ** 0.5
    assert papers["weight"].to_dict() == pytest.approx(
        {("newspaper:a", "newspaper:b"): 0.2 / length, ("newspaper:b", "newspaper:late"): 0.8 / length}
    )
    [tie] = project(snapshot(small), "agency").links.itertuples()
    assert (tie.source, tie.target, tie.shared) == ("agency:Nord", "agency:Sud", 1)
    assert tie.weight == pytest.approx(0.2 * 0.8 / ((1 + 0.2**2) * (1 + 0.8**2)) ** 0.5)
    with pytest.raises(SelectionError, match="No two agencies"):
        project(snapshot(small, min_mentions=50), "agency")


def test_a_huge_title_does_not_swamp_a_projection(make_corpus):
    def weights(size):
        rows = [("big", 1900, "X", 30 * size), ("big", 1900, "Y", 90 * size), ("p", 1900, "X", 50),
                ("p", 1900, "Z", 25), ("q", 1900, "Y", 40), ("q", 1900, "Z", 80)]  # fmt: skip
        whole = snapshot(make_corpus(counts=rows))
        return [weight for kind in ("newspaper", "agency") for weight in project(whole, kind).links["weight"]]

    assert weights(1) == pytest.approx(weights(1000))


def test_the_strongest_part_keeps_even_the_weakest_focus(wide):
    whole = snapshot(wide)
    weakest = whole.nodes["strength"].idxmin()
    part = strongest(whole, weakest)
    assert len(part.nodes) <= 56
    assert (part.links["target"] == weakest).sum() == 3
    assert weakest not in strongest(whole).nodes.index
