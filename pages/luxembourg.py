import streamlit as st

from analytics.views import luxembourg
from analytics.views.studies.lookup import LUXEMBOURG
from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.studies.presenting import offer_steps, study_link

study = luxembourg.study()
prose.heading(study.title, "What did the occupation do to the press’s sources?", of_corpus=False)
show_view("luxembourg", st.session_state["context"])
offer_steps(study)
prose.note("Events follow Marxen 2023, section 5.3, which draws on Dostert 2003 and Hilgert 2004.")
study_link("Hand out or copy this study", study=LUXEMBOURG, mode="hand-out")
