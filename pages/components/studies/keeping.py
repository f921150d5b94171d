"""“Keep this view”, under a chart or an article. Until it is opened it reads and computes nothing."""

import streamlit as st
from msgspec.structs import replace

from analytics.errors import WireAtlasError
from analytics.studies.store import Studies
from analytics.studies.study import LONGEST_HEADING, LONGEST_NOTE, Look, Study
from analytics.views.studies.kept import Shown, keep
from analytics.views.visits import PAGES
from pages.components.blocks import prose
from pages.components.blocks.print_choices import chosen_style
from pages.components.frame import address

_NEW = "new"
WHO_READS = "If this corpus is served to others, its visitors can read and download every study, with its notes."


def offer_keeping(shown: Shown, key: str) -> None:
    context = st.session_state.get("context")
    if context and not context.visitor and st.session_state.get("page") in PAGES:
        _drawer(shown, key, context.corpus.name)


@st.fragment
def _drawer(shown: Shown, key: str, corpus: str) -> None:
    drawer = st.expander("Keep this view", key=f"{key}-keep", on_change="rerun", type="compact")
    if not drawer.open:
        return
    titles = {one: study.title for one, study in Studies(corpus).all()[0].items()} | {_NEW: "A new study"}
    last = st.session_state.get("last_study")
    with drawer:
        menu = f"{key}-keep-in-{last}"
        place = list(titles).index(last) if last in titles else 0
        chosen = st.selectbox("In the study", list(titles), place, titles.__getitem__, key=menu, width=420)
        with st.form(f"{key}-keep-form", border=False):
            if chosen == _NEW:
                st.text_input("Its title", "My study", LONGEST_HEADING, key=f"{key}-keep-title", width=420)
            st.text_area("Note", max_chars=LONGEST_NOTE, key=f"{key}-keep-note", placeholder="What do you see here?")
            prose.note(WHO_READS)
            st.form_submit_button("Keep", type="primary", on_click=_keep, args=(shown, key, corpus, chosen))
        match st.session_state.pop(f"{key}-kept", None):
            case WireAtlasError() as problem:
                prose.notice(str(problem))
            case str() if last in titles:
                label = prose.unmarked(f"Kept. Open “{titles[last]}”")
                wanted = {"corpus": corpus, "study": last}
                st.page_link("pages/studies.py", label=label, query_params=wanted, icon=":material/east:")


def _keep(shown: Shown, key: str, corpus: str, chosen: str) -> None:
    state, style = st.session_state, chosen_style()
    try:
        view = replace(keep(corpus, state["page"], address.parameters(), shown), note=state[f"{key}-keep-note"])
        if chosen == _NEW:
            look = Look(style.language, style.ink).unless_plain()
            chosen = Studies(corpus).add(Study(state[f"{key}-keep-title"], views=(view,), look=look))
        else:
            Studies(corpus).keep(chosen, view)
    except WireAtlasError as problem:
        state[f"{key}-kept"] = problem
    else:
        state.update({"last_study": chosen, f"{key}-kept": chosen, f"{key}-keep-note": ""})
