"""The Network page's numbers: by year, by node, and by community."""

from dataclasses import replace

import streamlit as st

from analytics.figures.network.graph import communities_chart
from analytics.figures.network.measures import NODE_MEASURES, chance_chart, density_chart, nodes_chart, structure_chart
from analytics.network import findings
from analytics.network.alignment import alignment
from analytics.network.communities import SEED, Division, divide, membership
from analytics.network.density import density
from analytics.network.graph import AGENCY, NEWSPAPER
from analytics.network.history import structure
from analytics.snapshots.export import Export
from pages.components import address, charts, prose
from pages.components import network_controls as controls


def over_time(view: Export) -> None:
    corpus, selection, threshold = view.corpus, view.selection, view.min_mentions
    row = address.controls()
    with row:
        shown = address.choice("Measure", "measure", {"density": "Density", "structure": "Links and concentration"})
    if shown == "structure":
        charts.show(structure_chart(structure(corpus, selection, min_mentions=threshold), threshold))
        return
    with row:
        method = address.choice("Method", "method", {"default": "All digitised titles", "thesis": "As in the study"})
    charts.show(density_chart(density(corpus, selection, min_mentions=threshold, method=method), threshold, method))


def nodes(view: Export) -> None:
    with address.controls():
        kind = address.choice("Of", "kind", {NEWSPAPER: "Newspapers", AGENCY: "Agencies"})
        by = address.choice("Ranked by", "rank", {name: name.capitalize() for name in NODE_MEASURES})
    charts.show(nodes_chart(view.corpus, controls.network_of(view), kind, by))
    controls.offer({"This network": controls.snapshot_files(view)})


def communities(view: Export) -> None:
    row = address.controls()
    with row:
        seed = address.number("Seed", "seed", SEED, 0, 10**9, width=130, help="The same seed gives the same result.")
    view = replace(view, seed=seed)
    network, division = controls.network_of(view), _divided(view)
    allegiance = findings.allegiance(alignment(membership(network, division), seed=seed))
    prose.reading(f"{findings.verdict(network, division)} {allegiance}")
    if len(network.links) == 1:
        return
    with row:
        drawn = division.count or address.switch("Draw Louvain’s groups anyway", "groups")
    if drawn:
        charts.show(communities_chart(view.corpus, network, division, view.min_mentions))
    charts.show(chance_chart(division), "chance")
    controls.offer({"This network": controls.snapshot_files(replace(view, by_community=bool(drawn)))})


@st.cache_data(max_entries=32, show_spinner="Looking for communities", hash_funcs={Export: controls.identity})
def _divided(view: Export) -> Division:
    return divide(controls.network_of(view), seed=view.seed)
