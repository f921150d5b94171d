"""Loading the real corpus: one button, or the two files for people behind a firewall."""

from collections.abc import Callable

import streamlit as st

from analytics.corpus import Corpus
from analytics.errors import WireAtlasError
from pages.components.blocks import prose
from pages.components.frame import address


def offer_impresso() -> None:
    from analytics.sources import impresso
    from analytics.sources.downloads import pins

    prose.section("Load the real corpus")
    prose.finding("The agency credits that Lea Marxen found in impresso’s Swiss and Luxembourg newspapers.")
    if st.button("Load the impresso corpus", type="primary", icon=":material/download:"):
        bar = st.progress(0.0, "Connecting")
        _load(lambda: impresso.fetch(lambda fraction, step: bar.progress(fraction, prose.unmarked(step))))
        bar.empty()
    prose.note("Two files, about 6 MB, from GitHub.")
    with st.expander("Behind a firewall?", type="compact"):
        st.markdown("Save " + " and ".join(f"[{pin.file}]({pin.url})" for pin in pins()) + ", then add both here.")
        files = st.file_uploader("The two impresso files", accept_multiple_files=True, max_upload_size=20)
        if len(files) >= len(pins()):
            _load(lambda: impresso.build_from_files({file.name: file.getvalue() for file in files}))


def _load(build: Callable[[], Corpus]) -> None:
    try:
        corpus = build()
    except WireAtlasError as problem:
        prose.notice(str(problem))
    else:
        # The reader stays where they asked for the corpus, unless that was among the corpora.
        page = "overview" if st.session_state["page"] == "data" else st.session_state["page"]
        st.switch_page(f"pages/{page}.py", query_params=address.changed({"corpus": corpus.name}, ["step"]))
