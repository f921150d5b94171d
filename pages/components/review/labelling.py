"""Draw a sample, and label it under one's name."""

from functools import partial
from typing import Any

import streamlit as st

from analytics.corpus import Corpus
from analytics.corpus.decisions import Row
from analytics.errors import SourceError
from analytics.names import agency_label
from analytics.review.credits import date_of, title_of
from analytics.review.labels import (
    CONFIDENCES,
    Label,
    dispatch_text,
    known_as,
    labels_of,
    read_spans,
    save_labels,
    spans_in_words,
)
from analytics.review.sample import Sample, draw_sample, sample_of
from pages.components.blocks import prose
from pages.components.frame import address
from pages.components.review import keys


def show(stored: Corpus) -> None:
    if not (sample := sample_of(stored)):
        prose.finding("A random sample from every decade and language tells how far the counts can be trusted.")
        _offer_sample(stored)
        return
    _label(stored, sample)
    with st.expander("Draw another sample", type="compact"):
        prose.note("Labels are kept. With the same seed, a larger sample includes the present one.")
        _offer_sample(stored)


def _offer_sample(stored: Corpus) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        credits = st.number_input("Credits to check", 10, 2_000, 100, 10, width=160)
        dispatches = st.number_input("Dispatches to read", 0, 2_000, 100, 10, width=160) if stored.has_text else 0
        seed = st.number_input("Seed", 0, 999_999, 1, help="The same seed draws the same sample.", width=140)
        if st.button("Draw the sample", type="primary"):
            draw_sample(stored, credits, dispatches, seed)
            st.rerun()


@st.fragment
def _label(stored: Corpus, sample: Sample) -> None:
    parts = {"Check credits": sample.credits, "Read dispatches": sample.dispatches}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        state = address.bound("name", st.query_params.get("name", ""), lambda new: address.write({"name": new}))
        person = st.text_input("Your name", width=180, **state).strip()
        offered = [name for name, items in parts.items() if items] or list(parts)
        part = st.segmented_control("Part", offered, default=offered[0], required=True)
        st.segmented_control("How sure you are", CONFIDENCES, default=CONFIDENCES[0], required=True, key="confidence")
    if not person:
        prose.note("Give your name to begin. Each person’s labels are kept apart, and change no chart.")
        return
    labels = labels_of(stored)
    own, items = labels.get(known_as(labels, person), {}), parts[part]
    done = [item["item"] for item in items if item["item"] in own]
    waiting = (item for item in items if item["item"] not in own)
    if not (item := next(waiting, None)):
        prose.finding("You have labelled them all. The estimates are under Results.")
    elif "detected" in item:
        _read(stored, item, person)
    else:
        keys.judge(stored, item["item"], item["agency"], partial(_save, stored, item, person))
        keys.show_credit(stored, item)
    with st.container(horizontal=True, vertical_alignment="center"):
        if done:
            st.button(
                "Undo", f"undo-{done[-1]}", on_click=save_labels, args=(stored, person, {done[-1]: None}), shortcut="U"
            )
        prose.note(f"{len(done):,} of {len(items):,} labelled.")


def _save(stored: Corpus, item: Row, person: str, answer: Any) -> None:
    save_labels(stored, person, {item["item"]: Label(answer, st.session_state["confidence"])})
    # A doubt is about one item.
    st.session_state["confidence"] = CONFIDENCES[0]


def _read(stored: Corpus, dispatch: Row, person: str) -> None:
    name, first, detected = dispatch["item"], dispatch["start"], [tuple(span) for span in dispatch["detected"]]
    if not (text := dispatch_text(stored, dispatch)):
        prose.notice("This dispatch is no longer in the corpus. Draw another sample.")
        return

    def save() -> None:
        right = [span for number, span in enumerate(detected) if st.session_state[f"right-{number}-{name}"]]
        try:
            _save(stored, dispatch, person, read_spans(stored, dispatch, st.session_state[f"missed-{name}"], right))
        except SourceError as problem:
            st.session_state["unread"] = str(problem)

    marks = [(start - first, end - first, agency_label(agency)) for start, end, agency in detected]
    prose.passage(text, marks, "", f"{title_of(stored, dispatch)}, {date_of(dispatch)}")
    with st.form(f"dispatch-{name}", border=False):
        for number, span in enumerate(detected):
            st.checkbox(prose.unmarked(spans_in_words(stored, dispatch, [span])), True, f"right-{number}-{name}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            label = "Credits that were missed, as printed"
            st.text_input(label, key=f"missed-{name}", placeholder="Reuter; Hvas = Havas", width=360)
            st.form_submit_button("These are all its credits", on_click=save, type="primary", shortcut="A")
    if problem := st.session_state.pop("unread", None):
        prose.notice(problem)
