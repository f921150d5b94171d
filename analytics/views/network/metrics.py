"""The network in numbers: by year, by node, by community and by likeness."""

from contextlib import suppress
from dataclasses import replace

import pandas as pd

from analytics.cautions.blind_spots import agencies_of
from analytics.errors import SelectionError
from analytics.exports.graph_formats import MOST_LINKS
from analytics.exports.network_files import NetworkView
from analytics.figures.finishing import finished
from analytics.figures.network.metrics import NODE_MEASURES, chance_chart, density_chart, nodes_chart, structure_chart
from analytics.network.alignment import alignment
from analytics.network.communities import NONE, SEED, blind_spots_across, membership
from analytics.network.density import densest_year, density
from analytics.network.graph import AGENCY, NEWSPAPER
from analytics.network.history import structure
from analytics.network.projection import project, within_languages
from analytics.views.address import Address
from analytics.views.blocks import Blocks, Drawer, Notice
from analytics.views.network import files
from analytics.wording import network as words
from analytics.wording import sentences

_KINDS = {NEWSPAPER: "Newspapers", AGENCY: "Agencies"}


def over_time(address: Address, view: NetworkView) -> Blocks:
    corpus, selection, threshold = view.corpus, view.selection, view.min_mentions
    if (
        address.choice("Measure", "measure", {"density": "Density", "structure": "Links and concentration"})
        == "structure"
    ):
        chart = structure_chart(structure(corpus, selection, min_mentions=threshold), threshold)
        chart = replace(chart, finding=words.structure_words(chart.table))
    else:
        method = address.choice("Method", "method", {"default": "All digitised titles", "thesis": "As in the study"})
        chart = density_chart(density(corpus, selection, min_mentions=threshold, method=method), threshold, method)
        densest = densest_year(chart.table)
        chart = replace(chart, finding=words.density_words(densest, len(chart.table)), summary=densest)
        selection = selection.but(keep_implausible=False) if method == "thesis" else selection
    yield finished(chart, corpus, selection, scope=view.scope(selection))


def nodes(address: Address, view: NetworkView) -> Blocks:
    kind = address.choice("Of", "kind", _KINDS)
    by = address.choice("Ranked by", "rank", {measure.column: measure.label for measure in NODE_MEASURES})
    yield finished(nodes_chart(view.corpus, view.snapshot(), kind, by), view.corpus, view.selection, scope=view.scope())
    yield files.offer(whole=files.snapshots(view))


def _without_blind_spots(view: NetworkView) -> NetworkView | None:
    """The view without the agencies that one of its languages cannot show, if any, and if a network is left."""
    if hidden := agencies_of(blind_spots_across(view.corpus, view.selection, view.snapshot())):
        other = replace(view, selection=view.selection.but(without_agencies=hidden))
        with suppress(SelectionError):
            return other if len(other.snapshot().links) > 1 else None
    return None


def _alignment(view: NetworkView) -> pd.DataFrame:
    return alignment(membership(view.corpus, view.selection, view.snapshot(), view.division()))


def _anyway(address: Address) -> bool:
    """Older links say `groups=on`."""
    default = "on" if address.typed("groups") == "on" else "off"
    chosen = address.one_of("anyway", {"on": "on", "off": "off"}, default) == "on"
    label = "Draw the best grouping anyway"
    return bool(address.add("switch", label, "anyway", chosen, changes=lambda new: {"anyway": "on" if new else "off"}))


def communities(address: Address, view: NetworkView) -> Blocks:
    hint = "Another seed may find slightly different groups. The verdict is the same for all."
    view = replace(view, by_community=True, seed=address.number("Seed", "seed", SEED, 0, 10**9, width=130, help=hint))
    network, division = view.snapshot(), view.division()
    if len(network.links) == 1:
        yield Notice(words.network_words(network))
        return
    tests = _alignment(view)
    finding = words.verdict_words(network, division, tests)
    if division.verdict != NONE and (other := _without_blind_spots(view)):
        finding = sentences(finding, words.verdict_without_words(other.division().verdict, _alignment(other)))
    drawn = division.verdict != NONE or _anyway(address)
    chart = replace(view.chart(), finding=finding)
    yield chart if drawn else replace(chart, drawing=None)
    chance = finished(
        chance_chart(division),
        view.corpus,
        view.selection,
        scope=view.scope(),
        finding=words.evidence_words(division, tests),
        summary=tests.join(pd.DataFrame([division.evidence()]), how="outer"),
    )
    yield Drawer("The statistics behind this verdict", chance)
    yield files.offer(whole=files.snapshots(replace(view, by_community=drawn)))


def likeness(address: Address, view: NetworkView) -> Blocks:
    kind = address.choice("Between", "kind", _KINDS)
    view = replace(view, projection=kind)
    chart, projection = view.chart(), project(view.snapshot(), kind)
    counts = []
    if projection.nodes["language"].nunique() > 1 and len(projection.links) <= MOST_LINKS:
        counts.append(within_languages(projection) | {"without_blind_spots": False})
        if other := _without_blind_spots(view):
            with suppress(SelectionError):
                counts.append(within_languages(project(other.snapshot(), kind)) | {"without_blind_spots": True})
    languages = pd.DataFrame(counts)
    yield replace(chart, finding=words.likeness_words(chart.table.iloc[0], kind, languages), summary=languages)
    yield files.offer(
        ties=files.snapshots(view, ("nodes.csv", "csv"))
        if len(projection.links) > MOST_LINKS
        else files.snapshots(view)
    )
