import streamlit as st

from analytics.paths import ROOT
from pages.components.blocks import prose

prose.heading("Methods", "How is each measure defined, and how do I cite it?", of_corpus=False)
_, text = (ROOT / "docs" / "methods.md").read_text(encoding="utf-8").split("\n", 1)
with st.container(key="methods", width=820):
    st.markdown(text)
