import streamlit as st

from analytics.search.index import build_index, is_indexed
from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.data.annotating import offer_annotation
from pages.components.data.us_1916 import offer_us_1916
from pages.components.frame import sidebar

prose.heading("Content", "What did each agency supply, from where, and how fast?")
context = sidebar.context()
if "town" in st.query_params and context.corpus.has_text and not context.visitor and not is_indexed(context.corpus):
    bar = st.progress(0.0, "Making the text searchable")
    build_index(context.corpus, bar.progress)
    bar.empty()
show_view("content", context)
if not context.corpus.has_text and not context.visitor:
    offer_us_1916()
elif not {"origins", "labels"} <= context.corpus.tables:
    offer_annotation(context.corpus)
