"""The stored corpora, each to open, export or remove."""

import io
from functools import partial

import streamlit as st

from analytics.corpus import corpus_names, open_corpus, remove_corpus
from analytics.corpus.description import read_manifest
from analytics.corpus.store import corpus_folder
from analytics.errors import CorpusError
from analytics.sources.summary import contents_of
from pages.components.blocks import prose
from pages.components.data.corpus_sources import show_sources

_WITHOUT_TEXT = "without the owner’s own work, and without text unless the owner shares it"


def list_corpora(*, for_visitor: bool) -> None:
    for place, name in enumerate(corpus_names()):
        with st.container(border=True, key=f"corpus-{place}"):
            prose.section(name)
            try:
                version = read_manifest(corpus_folder(name)).tables_folder
                contents, credit = _describe(name, version)
            except CorpusError as problem:
                prose.notice(str(problem))
                contents = ""
            else:
                prose.finding(contents)
                if credit:
                    prose.note(credit)
            with st.container(horizontal=True, vertical_alignment="center"):
                if contents:
                    if st.button("Open", key=f"open-{name}", icon=":material/east:"):
                        st.switch_page("pages/overview.py", query_params={"corpus": name})
                    st.download_button(
                        "Export",
                        partial(_exported, name, for_visitor),
                        f"{name}.zip",
                        "application/zip",
                        key=f"export-{name}",
                        help=f"A ZIP of CSV files, {_WITHOUT_TEXT if for_visitor else 'which imports back unchanged'}.",
                        icon=":material/download:",
                        on_click="ignore",
                    )
                if not for_visitor and st.button(
                    "Remove", key=f"remove-{name}", type="tertiary", icon=":material/delete:"
                ):
                    _confirm_removal(name)
            if contents and not for_visitor:
                show_sources(name, version)


@st.cache_data(show_spinner=False, max_entries=200)
def _describe(name: str, version: str) -> tuple[str, str]:
    """Cached by version, so that listing many corpora does not load them all each time."""
    corpus = open_corpus(name)
    about = corpus.description
    contents = f"{'Simulated: ' if about.simulated else ''}{contents_of(corpus)}."
    credit = (part.rstrip(".") + "." for part in (about.title, about.credit) if part and part != name)
    return contents, " ".join(credit)


def _exported(name: str, for_visitor: bool) -> io.BytesIO:
    from analytics.sources.exported import export_corpus

    export_corpus(open_corpus(name), content := io.BytesIO(), for_visitor=for_visitor)
    return content


@st.dialog("Remove this corpus?")
def _confirm_removal(name: str) -> None:
    prose.finding(
        f"“{name}” will be deleted for good, with the work that you have saved in it. "
        "The files that it was made from are left alone."
    )
    with st.container(horizontal=True):
        if st.button("Remove for good", type="primary"):
            try:
                remove_corpus(name)
            except CorpusError as problem:
                prose.notice(str(problem))
                return
            if st.query_params.get("corpus") == name:
                st.query_params.clear()
            st.rerun()
        if st.button("Keep it"):
            st.rerun()
