import streamlit as st

from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import sidebar

prose.heading("Mentions", "Which articles stand behind a number?")
if "clicked_from" in st.session_state:
    page, wanted = st.session_state["clicked_from"]
    st.page_link(f"pages/{page}.py", label="Back to the chart", query_params=wanted, icon=":material/west:")
show_view("mentions", sidebar.context())
