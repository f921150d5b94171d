"""Trace a corpus's stories when they are first asked for, with a bar that shows how far that is."""

from contextlib import suppress

import streamlit as st

from analytics.errors import CorpusError
from analytics.stories.tracing import is_traced, trace
from analytics.views.context import Context


def trace_if_needed(context: Context) -> None:
    if context.corpus.has_dispatches and not is_traced(context.corpus):
        bar = st.empty()
        # In a folder that cannot be written, the view traces them in a temporary one.
        with suppress(CorpusError):
            trace(context.corpus, progress=lambda part, step: bar.progress(part, f"{step}. This is done only once."))
        bar.empty()
