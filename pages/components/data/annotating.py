"""Reading the text of a corpus that was stored without some annotators."""

import streamlit as st

from analytics.corpus import Corpus
from analytics.errors import WireAtlasError
from pages.components.blocks import prose
from pages.components.frame.hosting import read_only


def offer_annotation(corpus: Corpus) -> bool:
    """Whether the corpus's text could give it tables that it lacks; if so, say it, with a button."""
    from analytics.sources.annotating import annotate_corpus, missing_annotations

    if not missing_annotations(corpus):
        return False
    prose.notice("This corpus was stored before Wire Atlas read datelines, places and topics.")
    if read_only():
        prose.note("The owner of this dashboard can add them.")
        return True
    if st.button("Read them from the text", icon=":material/travel_explore:", type="primary"):
        bar = st.progress(0.0, "Starting")
        try:
            annotate_corpus(corpus.name, progress=bar.progress)
        except WireAtlasError as problem:
            bar.empty()
            prose.notice(str(problem))
        else:
            st.rerun()
    prose.note("No files are needed, and your credits and corrections stay as they are. Keep this page open meanwhile.")
    return True
