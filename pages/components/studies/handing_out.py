"""The files of a study, each made when it is asked for."""

from dataclasses import replace
from functools import partial

import streamlit as st

from analytics.exports.handouts import FORMATS, file_name, handout
from analytics.exports.printing import PrintStyle
from analytics.exports.study_file import study_file
from analytics.studies import Study
from analytics.studies.store import Studies
from analytics.studies.study import Look
from analytics.views.studies.kept import state_of
from analytics.views.studies.lookup import find_study
from pages.components.blocks import prose
from pages.components.blocks.print_choices import TRANSLATED, print_choices
from pages.components.studies.editing import saving
from pages.components.studies.presenting import look_in_words, site

_LABELS = {"docx": "Word file", "html": "Web page", "zip": "ZIP with tables"}


def hand_out(corpus: str, key: str, study: Study, *, visitor: bool, may_edit: bool) -> None:
    prose.section("To read and print", "With figures, notes, numbered captions, citations and a paragraph on methods.")
    style = _choose_style(key, study)
    look = Look(style.language, style.ink)
    if may_edit and look.unless_plain() != study.look:
        change = partial(Studies(corpus).edit, key, look=look.unless_plain())
        st.button(f"Always present this study so: {look_in_words(look)}", on_click=saving, args=(change,))
    for view in study.views:
        if state := state_of(corpus, view, visitor=visitor):
            prose.notice(f"{view.label}: {state}")
    name = file_name(study)
    with st.container(horizontal=True):
        for ending, label in _LABELS.items():
            build = partial(_build, corpus, key, style, ending, visitor, site())
            st.download_button(label, build, f"{name}.{ending}", on_click="ignore")
    about = "A colleague with the same corpus opens it on the Studies page. It holds your notes, and none of the data."
    prose.section("To pass on", about)
    st.download_button("The study’s own file", partial(study_file, corpus, study), f"{name}.json", on_click="ignore")


def _choose_style(key: str, study: Study) -> PrintStyle:
    look = study.look
    if not (look and st.toggle(f"As the study was made: {look_in_words(look)}", True, key=f"{key}-as-made")):
        return print_choices("handout", with_title=False)
    if look.language != "en":
        prose.note(TRANSLATED)
    return replace(PrintStyle(), language=look.language, ink=look.ink)


def _build(corpus: str, key: str, style: PrintStyle, ending: str, visitor: bool, dashboard: str) -> bytes:
    study = find_study(corpus, key, visitor=visitor, language=style.language)
    return FORMATS[ending](handout(corpus, study, style, visitor=visitor, site=dashboard))
