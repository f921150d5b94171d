"""Put a view on screen: its controls, then its blocks."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import streamlit as st

from analytics.figures.chart import Chart
from analytics.views import blocks
from analytics.views.address import SELECTION, Control
from analytics.views.context import Context
from analytics.views.visits import blocks_of
from pages.components.blocks import charts, prose
from pages.components.data.impresso import offer_impresso
from pages.components.frame import address
from pages.components.frame.hosting import read_only
from pages.components.studies.keeping import offer_keeping

# A click on a point of the first chart, whose `customdata` is one of its options, sets such a control.
_SET_BY_CLICK = ("node", "town", "story")


def show_view(page: str, context: Context | None) -> None:
    asked = address.current()
    with st.spinner("Working"):
        found = blocks_of(page, asked, context)
    if unwritten := {name: code for name, code in asked.subjects.items() if not asked.typed(name)}:
        address.write(unwritten)
    address.show_rows(asked.rows)
    for problem in asked.problems:
        prose.notice(problem)
    isolate = next((control for row in asked.rows for control in row if control.name in _SET_BY_CLICK), None)
    drawn = 0
    for block in found:
        if isinstance(block, Chart):
            drawn += 1
            events: dict[str, Any] = (
                {"on_select": lambda: _isolate(isolate), "selection_mode": "points"} if isolate and drawn == 1 else {}
            )
            charts.show(block, "chart" if drawn == 1 else f"chart-{drawn}", **events)
        else:
            show_block(block)


def _isolate(control: Control) -> None:
    """A click on a node isolates it, and a second lets it go."""
    for point in st.session_state["chart"]["selection"]["points"]:
        clicked = point.get("customdata", ())
        if len(clicked) == 1 and clicked[0] in control.options:
            address.write(control.changes(None if clicked[0] == control.value else clicked[0]))


def show_block(block: blocks.Block) -> None:
    match block:
        case blocks.Note(text):
            prose.note(text)
        case blocks.Notice(text, needs_impresso):
            prose.notice(text)
            if needs_impresso and not read_only():
                offer_impresso()
        case blocks.Facts(values):
            prose.facts(values)
        case blocks.MinimumWidth(pixels):
            charts.keep_wide("chart", pixels)
        case blocks.Links():
            _links(block)
        case blocks.Files():
            _files(block)
        case blocks.Drawer(title, chart):
            if (drawer := st.expander(title, key="folded-drawer", on_change="rerun", type="compact")).open:
                with drawer:
                    charts.show(chart, "folded-chart")
        case blocks.Reader(title, caption, text, marks, cuts, scan, citation, ways, labels, places):
            with st.container(horizontal=True):
                for way in ways:
                    _link(way, {"Previous": "west", "Next": "east"}.get(way.text, "list"))
            prose.section(title, caption)
            with st.expander("Citation", type="compact"):
                st.code(citation, language=None, wrap_lines=True)
            offer_keeping(block, "article")
            prose.article(text, marks, cuts, scan, labels, places)
        case blocks.SideBySide():
            _side_by_side(block)
        case blocks.Passages(title, note, passages, pages, download):
            prose.section(title, note)
            with st.container(key="passages", gap=None):
                for caption, text, marks, scan, opens in passages:
                    with st.container(gap=None):
                        if opens:
                            _link(blocks.Link(caption, "articles", opens))
                        prose.passage(text, marks, scan, "" if opens else caption)
            with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
                address.show_control(pages)
                _downloads([download]) if isinstance(download, blocks.File) else show_block(download)


def _side_by_side(block: blocks.SideBySide) -> None:
    prose.section(block.title, block.note)
    for place, column, choice in zip_longest(
        st.columns(len(block.columns), gap="medium"), block.columns, block.choices
    ):
        with place:
            if choice:
                address.show_control(choice)
            prose.printing(column.heading, column.text, column.spans, column.mark)
            _link(blocks.Link("Read and cite it" if choice else column.source, "articles", column.opens))
            if column.review:
                _link(blocks.Link("Judge the inference", "review", {"of": "inferences", **column.review}))


def _link(link: blocks.Link, icon: str = "east") -> None:
    wanted = address.changed(link.changes, SELECTION)
    st.page_link(
        f"pages/{link.page}.py", label=prose.unmarked(link.text), query_params=wanted, icon=f":material/{icon}:"
    )


def _links(block: blocks.Links) -> None:
    prose.section(block.title, block.note)
    with st.container(gap=None, key=f"findings-{block.name}"):
        for link in block.links:
            _link(link)
    if block.more:
        address.show_control(block.more)
    if block.table:
        charts.offer_table(block.table, block.name)


@st.fragment
def _files(block: blocks.Files) -> None:
    if (drawer := st.expander(block.title, key="files-drawer", on_change="rerun", type="compact")).open:
        with drawer:
            for heading, files in block.groups.items():
                prose.note(heading)
                with st.container(horizontal=True):
                    _downloads(files)


def _downloads(files: Sequence[blocks.File]) -> None:
    for label, name, build in files:
        st.download_button(label, build, name, on_click="ignore")
