"""Controls and downloads that the Network page's views share."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import streamlit as st

from analytics.corpus.selection import parse_years
from analytics.errors import SelectionError
from analytics.network.graph import Snapshot
from analytics.network.periods import Period
from analytics.snapshots.export import Export
from analytics.wording import span
from pages.components import address, charts, prose

Files = Mapping[str, tuple[str, Callable[[], bytes]]]

_SNAPSHOTS = {
    "Gephi (GEXF)": "gexf",
    "GraphML": "graphml",
    "Nodes (CSV)": "nodes.csv",
    "Links (CSV)": "csv",
    "Node-link JSON": "json",
    "Web page (HTML)": "html",
}


def identity(view: Export) -> tuple[object, ...]:
    return view.corpus.checksum, view.corpus.name, repr(view.selection), view.min_mentions, view.silent, view.seed


@st.cache_data(max_entries=16, show_spinner=False, hash_funcs={Export: identity})
def network_of(view: Export) -> Snapshot:
    """Kept, since most clicks on this page redraw the same network."""
    return view.snapshot()


def choose_layout() -> str:
    return address.choice("Layout", "layout", {"columns": "Two columns", "force": "By force"})


def choose_silent() -> bool:
    return address.switch("Silent titles", "silent", help="Also show titles that were digitised but have no link.")


def choose_years(label: str, name: str, default: Period) -> Period:
    """Any span of years, as typed."""
    years = default
    if typed := st.query_params.get(name):
        try:
            years = parse_years(typed)
        except SelectionError as problem:
            address.ignored(str(problem))
    state = address.bound(name, span(*years), lambda value: address.write(**{name: value.replace("–", "-")}))
    st.text_input(label, width=120, **state)
    return years


def snapshot_files(export: Export, extensions: Sequence[str] = tuple(_SNAPSHOTS.values())) -> Files:
    years = span(*(export.selection.years or export.corpus.years))
    name = charts.filename(f"{export.projection or ''} network {years}", export.corpus)
    endings = {"csv": "-links.csv", "nodes.csv": "-nodes.csv"}
    return {
        label: (name + endings.get(extension, f".{extension}"), partial(export.file, extension))
        for label, extension in _SNAPSHOTS.items()
        if extension in extensions
    }


def archive_file(export: Export, label: str, periods: str | Sequence[Period]) -> Files:
    return {label: (f"{charts.filename(f'network {label[:-6]}', export.corpus)}.zip", partial(export.archive, periods))}


def series_files(export: Export) -> Files:
    timeline = f"{charts.filename('network timeline', export.corpus)}.gexf", export.timeline
    return {
        **archive_file(export, "Every decade (ZIP)", "decade"),
        **archive_file(export, "Every year (ZIP)", "year"),
        "Gephi timeline (GEXF)": timeline,
    }


@st.fragment
def offer(files: Mapping[str, Files]) -> None:
    """Downloads in groups. A file is made only when it is asked for."""
    drawer = st.expander("Network files for Gephi, Palladio and the web", key="files-drawer", on_change="rerun",
                         type="compact")  # fmt: skip
    if not drawer.open:
        return
    with drawer:
        for heading, group in files.items():
            prose.note(heading)
            with st.container(horizontal=True):
                for label, (name, build) in group.items():
                    st.download_button(label, build, name, on_click="ignore")
