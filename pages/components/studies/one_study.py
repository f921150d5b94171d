"""One study, to present, edit or hand out."""

import streamlit as st

from analytics.errors import WireAtlasError
from analytics.studies.study import one_line
from analytics.views.blocks import notice_of
from analytics.views.context import Context
from analytics.views.studies.lookup import add_as_it_is, corpus_of, examples, find_study
from pages.components.blocks import prose
from pages.components.blocks.page import show_block
from pages.components.frame import address
from pages.components.studies.editing import edit
from pages.components.studies.handing_out import hand_out
from pages.components.studies.presenting import present, study_link


def show_study(key: str, context: Context) -> None:
    corpus, visitor, is_example = corpus_of(key, context.corpus.name), context.visitor, key in examples()
    study_link("All studies", "west")
    try:
        study = find_study(corpus, key, visitor=visitor)
    except WireAtlasError as problem:
        show_block(notice_of(problem))
        return
    about = "An example that comes with Wire Atlas." if is_example else one_line(study.author)
    prose.heading(one_line(study.title), about, of_corpus=not is_example)
    if words := st.session_state.pop("study_notice", ""):
        prose.notice(words)
    asked, may_edit = address.current(), not (visitor or is_example)
    modes = {"present": "Present", **({"edit": "Edit"} if may_edit else {}), "hand-out": "Hand out"}
    mode = asked.choice("Show", "mode", modes, label_visibility="collapsed")
    if mode == "present" and study.views:
        present(asked, corpus, key, study, visitor=visitor)
    else:
        address.show_rows(asked.rows)
        if not study.views:
            prose.note("This study has no view yet. Under any chart or article, choose “Keep this view”.")
        if mode == "edit":
            edit(corpus, key, study)
        elif study.views:
            hand_out(corpus, key, study, visitor=visitor, may_edit=may_edit)
    if is_example and not visitor and st.button("Copy it to my studies", icon=":material/content_copy:"):
        copy = find_study(corpus, key, language=study.look.language if study.look else "en")
        st.query_params.from_dict({"corpus": corpus, "study": add_as_it_is(corpus, copy), "mode": "edit"})
        st.rerun()
