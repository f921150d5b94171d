"""The studies of a corpus, the examples, and the ways to get another."""

from collections.abc import Mapping

import streamlit as st

from analytics.corpus import corpus_names
from analytics.errors import WireAtlasError
from analytics.exports.study_file import read_study_file, receive
from analytics.studies import Study
from analytics.studies.store import Studies
from analytics.studies.study import one_line
from analytics.views.context import Context
from analytics.views.studies.lookup import corpus_of, examples
from analytics.wording import say
from pages.components.blocks import prose
from pages.components.frame import address
from pages.components.studies.presenting import study_link

_HOW = "Under every chart and article, “Keep this view” adds it to a study, with your note."


def show_studies(context: Context) -> None:
    corpus = context.corpus.name
    prose.heading("Studies", "Keep your findings, and hand them out.", of_corpus=False)
    own, problems = Studies(corpus).all()
    prose.section(f"Studies of “{corpus}”", ("" if own else "There is none yet. ") + ("" if context.visitor else _HOW))
    _links(own, corpus, "own")
    for problem in [] if context.visitor else problems:
        prose.notice(problem)
    prose.section("Examples", "To read, hand out, or copy and make your own.")
    _links(examples(), corpus, "examples")
    prose.section("Start from a date", "Before and after, who gained and lost, variety, the network, and a control.")
    wanted = address.parameters(("corpus",))
    st.page_link("pages/turning_point.py", label="Study a turning point", query_params=wanted, icon=":material/east:")
    if not context.visitor:
        prose.section("From a colleague")
        _receive(corpus)


def _links(studies: Mapping[str, Study], corpus: str, name: str) -> None:
    with st.container(gap=None, key=f"findings-{name}"):
        for key, study in studies.items():
            label = f"{one_line(study.title)} ({say('counted.view', count=len(study.views))})"
            study_link(label, study=key, corpus=corpus_of(key, corpus))


def _receive(chosen: str) -> None:
    file = st.file_uploader(
        "A study’s own file, or its ZIP",
        max_upload_size=100,
        width=560,
        key="study-file",
    )
    if not file:
        return
    try:
        file.seek(0)
        found = read_study_file(file, file.name)
        names = corpus_names()
        prose.note(f"“{one_line(found.study.title)}” was made on the corpus “{found.corpus}”.")
        place = names.index(found.corpus if found.corpus in names else chosen)
        into = st.selectbox("Add it to the corpus", names, place, width=280)
        if not st.button("Add the study", type="primary"):
            return
        corpus, key, st.session_state["study_notice"] = receive(found, into)
    except WireAtlasError as problem:
        prose.notice(str(problem))
        return
    st.query_params.from_dict({"corpus": corpus, "study": key})
    st.rerun()
