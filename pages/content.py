import streamlit as st

from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.data.annotating import offer_annotation
from pages.components.data.indexing import make_searchable
from pages.components.data.us_1916 import offer_us_1916
from pages.components.frame import sidebar

prose.heading("Content", "What did each agency supply, from where, and how fast?")
context = sidebar.context()
if "town" in st.query_params:
    make_searchable(context)
show_view("content", context)
if not context.corpus.has_text and not context.visitor:
    offer_us_1916()
elif not {"origins", "labels"} <= context.corpus.tables:
    offer_annotation(context.corpus)
