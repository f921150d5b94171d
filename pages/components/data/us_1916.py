"""Loading the real corpus with text."""

import streamlit as st

from analytics.corpus import corpus_names
from analytics.errors import WireAtlasError
from analytics.wording.messages import month_name
from pages.components.blocks import prose


def offer_us_1916() -> None:
    from analytics.sources import us_1916

    if us_1916.NAME in corpus_names():
        st.page_link(
            "pages/articles.py", label="Open us-1916", query_params={"corpus": us_1916.NAME}, icon=":material/east:"
        )
        return
    prose.section("Load a real corpus with text")
    prose.finding("The front pages of 304 American newspapers in 1916, as the Library of Congress read them by OCR.")
    months = st.multiselect("Months", range(1, 13), format_func=month_name, placeholder="The whole year", width=380)
    if st.button("Load us-1916", icon=":material/download:"):
        bar = st.progress(0.0, "Connecting")
        try:
            corpus = us_1916.fetch(months, progress=bar.progress)
        except WireAtlasError as problem:
            bar.empty()
            prose.notice(str(problem))
        else:
            st.switch_page("pages/articles.py", query_params={"corpus": corpus.name})
    prose.note(
        f"One file of about {us_1916.MEGABYTES} MB from GitHub, whichever months you choose. A month or two is built "
        "in under a minute after that. If the build is stopped, press the button again to go on."
    )
