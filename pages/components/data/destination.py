"""Choosing the corpus that an import or a detection goes to."""

from collections.abc import Collection
from dataclasses import replace

import streamlit as st

from analytics.corpus import corpus_names
from analytics.corpus.destination import Destination
from analytics.files.questions import Question
from analytics.sources.summary import what_will_go
from pages.components.blocks import prose

_WAYS = {"new": "Make a new corpus", "add": "Add to a corpus", "replace": "Replace a corpus"}


def choose_destination(key: str, *, suggested: str = "", files: Collection[str] = ()) -> Destination | None:
    """None until a corpus is named. What is typed lasts as long as `key`; `files` are the names of those to store."""
    stored = corpus_names()
    way = "new"
    if stored:
        way = st.radio(
            "Where to", list(_WAYS), format_func=_WAYS.__getitem__, key=f"{key}-way", horizontal=True,
            label_visibility="collapsed",
        )  # fmt: skip
    with st.container(horizontal=True):
        if way == "new":
            name = st.text_input("Name", key=f"{key}-name", placeholder=suggested, width=260).strip() or suggested
        else:
            name = st.selectbox("Corpus", stored, None, key=f"{key}-corpus", placeholder="Choose one", width=260) or ""
        destination = Destination(name, add=way == "add", replace=way == "replace")
        kept = destination.remembered()
        title = st.text_input("Title", key=f"{key}-title", placeholder=kept.title or "A longer name, for citations")
        credit = st.text_input("Credit", key=f"{key}-credit", placeholder=kept.credit or "Who collected the data")
    if not name:
        return None
    for line in what_will_go(destination, files):
        prose.notice(line)
    overlap = _answer(key, (name, way, sorted(files)))
    return replace(destination, overlap=overlap, title=title.strip(), credit=credit.strip())


def ask_about_overlap(key: str, question: Question) -> None:
    """Show the question that storing raised. The next destination carries its answer."""
    st.session_state[f"{key}-question"] = question
    st.rerun()


def _answer(key: str, asked_of: object) -> str | None:
    # An answer is about these files and this corpus alone.
    if st.session_state.get(f"{key}-asked-of") != asked_of:
        st.session_state[f"{key}-asked-of"] = asked_of
        forget_overlap(key)
    if (question := st.session_state.get(f"{key}-question")) is None:
        return None
    prose.notice(f"Nothing is saved yet. {question.text}")
    return st.radio(
        "Which should count?", list(question.answers), None, format_func=question.answers.get, key=f"{key}-overlap"
    )


def forget_overlap(key: str) -> None:
    """Call once the files are stored, so that the answer is not taken for the next ones."""
    st.session_state.pop(f"{key}-question", None)
