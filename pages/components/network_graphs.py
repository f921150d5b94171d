"""The Network page's drawings: one period, several, and the projections."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from analytics.corpus.names import Names
from analytics.figures.network.graph import network_chart, projection_chart
from analytics.figures.network.measures import history_chart
from analytics.figures.network.periods import changes_chart, film_chart, film_periods, periods_chart
from analytics.network import findings
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.network.history import around, node_history
from analytics.network.periods import STUDY_PERIODS, every, halves, link_changes, links_by_period
from analytics.network.projection import project
from analytics.snapshots.export import Export
from analytics.snapshots.formats import MOST_LINKS
from pages.components import address, charts, prose
from pages.components import network_controls as controls


def graph(view: Export) -> None:
    corpus, selection, threshold = view.corpus, view.selection, view.min_mentions
    with address.controls():
        view = replace(view, layout=controls.choose_layout())
        isolate = st.container(width=250)
        view = replace(view, silent=controls.choose_silent())
    network = controls.network_of(view)
    with isolate:
        focus = _choose_node(network)
    prose.reading(findings.standing(network.nodes.loc[focus]) if focus else findings.summary(network))
    chart = network_chart(corpus, network, threshold, layout=view.layout, focus=focus)
    charts.show(chart, on_select=lambda: _isolate_clicked(network, focus), selection_mode="points")
    if network.links.empty:
        controls.offer({"This network": controls.snapshot_files(view)})
    else:
        controls.offer({"This network": controls.snapshot_files(view), "Over time": controls.series_files(view)})
    if focus:
        history, digitised = node_history(corpus, selection, focus, min_mentions=threshold)
        if history.empty:
            prose.note("It has no link in any other year either.")
        else:
            own = around(selection, focus)
            charts.show(history_chart(corpus, network.nodes.loc[focus], history, digitised), "history", selection=own)


def _choose_node(network: Snapshot) -> str | None:
    """A node that a new period or threshold has dropped is let go without complaint."""
    labels = Names("node", network.nodes["label"].to_dict())
    wanted = st.query_params.get("node")
    focus = wanted if wanted in labels else None
    state = address.bound("node", focus, lambda node: address.write(node=node))
    st.selectbox("Isolate", list(labels), None, labels.__getitem__, placeholder="Click a node, or choose", **state)
    if wanted and not focus:
        address.ignored(f"“{wanted.partition(':')[2] or wanted}” is not in this network.")
    return focus


def _isolate_clicked(network: Snapshot, focus: str | None) -> None:
    """A second click on the same node lets it go."""
    for point in st.session_state["chart"]["selection"]["points"]:
        clicked = point.get("customdata", ())
        if len(clicked) == 1 and clicked[0] in network.nodes.index:
            address.write(node=None if clicked[0] == focus else clicked[0])


def periods(view: Export) -> None:
    row = address.controls()
    with row:
        options = {"study": "The study’s six", "two": "Two side by side", "play": "Play"}
        shown = address.choice("Periods", "periods", options)
    {"study": _six, "two": _two, "play": _play}[shown](view, row)


def _six(view: Export, row: DeltaGenerator) -> None:
    with row:
        view = replace(view, silent=controls.choose_silent())
    found = links_by_period(view.corpus, view.selection, STUDY_PERIODS, min_mentions=view.min_mentions)
    title = "The six periods of the study’s Figure 5.13"
    charts.show(
        periods_chart(view.corpus, view.selection, found, title=title, silent=view.silent), selection=found.covering
    )
    controls.offer({"A snapshot of each": controls.archive_file(view, "Six periods (ZIP)", STUDY_PERIODS)})


def _two(view: Export, row: DeltaGenerator) -> None:
    earlier, later = halves(view.corpus, view.selection)
    with row:
        before, after = controls.choose_years("From", "before", earlier), controls.choose_years("To", "after", later)
        view = replace(view, silent=controls.choose_silent())
    found, changes = link_changes(
        view.corpus, view.selection, before=before, after=after, min_mentions=view.min_mentions
    )
    chart = changes_chart(view.corpus, view.selection, found, changes, silent=view.silent)
    prose.reading(findings.turnover(found, changes))
    charts.show(chart, selection=found.covering)
    controls.offer({"A snapshot of each": controls.archive_file(view, "Both periods (ZIP)", (before, after))})


def _play(view: Export, row: DeltaGenerator) -> None:
    with row:
        by = address.choice("By", "by", {"decade": "Decade", "year": "Year"})
        view = replace(view, layout=controls.choose_layout(), silent=controls.choose_silent())
    steps = every(view.corpus, view.selection, by)
    found = links_by_period(view.corpus, view.selection, steps, min_mentions=view.min_mentions)
    labels = {str(first): period for period, (first, _) in film_periods(found).items()}
    with row:
        at = address.menu("Open at", "at", labels, width=140, help="The period that a link to this view opens at.")
    charts.show(film_chart(view.corpus, found, layout=view.layout, silent=view.silent, at=labels[at]))
    controls.offer({"Over time": controls.series_files(view)})


def likeness(view: Export) -> None:
    kind = address.choice("Between", "kind", {NEWSPAPER: "Newspapers", AGENCY: "Agencies"})
    network = controls.network_of(view)
    projection = project(network, kind)
    charts.show(projection_chart(view.corpus, network, projection))
    view = replace(view, projection=kind)
    if len(projection.links) > MOST_LINKS:
        controls.offer(
            {
                "Every tie; there are too many for any format but CSV": controls.snapshot_files(
                    view, ("nodes.csv", "csv")
                )
            }
        )
    else:
        controls.offer({"Every tie, drawn or not": controls.snapshot_files(view)})
