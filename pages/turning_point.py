from contextlib import suppress

import streamlit as st

from analytics.errors import SelectionError
from analytics.views.studies.lookup import add_as_it_is
from analytics.views.turning_point import PAGE, draft, read_turn
from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import address, sidebar
from pages.components.studies.presenting import offer_steps

prose.heading("Study a turning point", "What changed around a date?")
context = sidebar.context()
show_view(PAGE, context)

# The view has already said what is wrong with a date.
with suppress(SelectionError):
    asked = address.current()
    study = draft(asked, context, read_turn(asked, context))
    offer_steps(study)
    if not context.visitor and st.button("Keep all the steps as a study", icon=":material/bookmark_add:"):
        key = st.session_state["last_study"] = add_as_it_is(context.corpus.name, study, only_shown=True)
        st.switch_page("pages/studies.py", query_params={"corpus": context.corpus.name, "study": key})
