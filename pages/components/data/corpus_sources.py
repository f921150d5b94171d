"""The files of a stored corpus, each to remove, and its last change, to undo."""

from collections.abc import Callable

import streamlit as st

from analytics.corpus import open_stored
from analytics.corpus.growing import remove_source, undo, undoable
from analytics.errors import WireAtlasError
from analytics.sources.summary import sources_of, what_removal_takes
from analytics.wording import number
from pages.components.blocks import prose

_MOST_ROWS = 12


def show_sources(name: str, version: str) -> None:
    if sources := _sources(name, version):
        with st.expander(f"Source files ({number(len(sources))})", type="compact"):
            shown = list(sources)
            if len(shown) > _MOST_ROWS:
                shown = [st.selectbox("Source file", shown, key=f"source-{name}", width=420)]
            for source in shown:
                with st.container(horizontal=True, vertical_alignment="center"):
                    prose.note(f"{source}: {sources[source]}.")
                    if st.button(
                        "Remove its rows", key=f"source-{name}/{source}", type="tertiary", icon=":material/delete:"
                    ):
                        _confirm_removal(name, source)
    if change := undoable(name):
        with st.container(horizontal=True, vertical_alignment="center"):
            prose.note(f"The last change was {change}.")
            if st.button("Undo", key=f"undo-{name}", type="tertiary", icon=":material/undo:"):
                _confirm_undoing(name, change)


@st.cache_data(show_spinner=False, max_entries=200)
def _sources(name: str, version: str) -> dict[str, str]:
    return sources_of(open_stored(name))


@st.dialog("Remove this file’s rows?")
def _confirm_removal(name: str, source: str) -> None:
    try:
        prose.finding(f"{what_removal_takes(open_stored(name), source)} This can be undone until the next change.")
    except WireAtlasError as problem:
        prose.notice(str(problem))
        return
    _offer("Remove the rows", "Keep them", lambda: remove_source(name, source))


@st.dialog("Undo the last change?")
def _confirm_undoing(name: str, change: str) -> None:
    prose.finding(f"“{name}” will be as it was before {change}.")
    _offer("Undo it", "Keep it", lambda: undo(name))


def _offer(yes: str, no: str, act: Callable[[], object]) -> None:
    with st.container(horizontal=True):
        agreed, declined = st.button(yes, type="primary"), st.button(no)
    if agreed:
        try:
            with st.spinner("Saving"):
                act()
        except WireAtlasError as problem:
            prose.notice(str(problem))
            return
    if agreed or declined:
        st.rerun()
