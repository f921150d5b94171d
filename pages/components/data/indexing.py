"""Make a corpus's text searchable, with a bar."""

import streamlit as st

from analytics.search.index import ARTICLES, build_index, is_indexed
from analytics.views.context import Context


def make_searchable(context: Context, index: str = ARTICLES) -> None:
    """Indexing writes, so a visitor never causes it."""
    if context.corpus.has_text and not context.visitor and not is_indexed(context.corpus, index):
        bar = st.progress(0.0, "Making the text searchable")
        build_index(context.corpus, bar.progress, index)
        bar.empty()
