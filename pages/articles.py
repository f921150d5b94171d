import streamlit as st

from analytics.search.index import DISPATCHES
from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.data.indexing import make_searchable
from pages.components.data.us_1916 import offer_us_1916
from pages.components.frame import sidebar

prose.heading("Articles", "What do the articles say?")
context = sidebar.context()
make_searchable(context)
if context.corpus.label_filters and st.query_params.get("search"):
    make_searchable(context, DISPATCHES)
show_view("articles", context)
if not context.corpus.has_text and not context.visitor:
    offer_us_1916()
