"""Correct credits: one by one, by spelling, or by adding a missed one."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from analytics.errors import WireAtlasError
from analytics.names import agency_label
from analytics.reading.dispatches import cut
from analytics.reading.roles import role_of
from analytics.review.correcting import Review, decide, in_full, in_words, undo
from analytics.review.credits import agency_choices, agency_names, article_text
from analytics.views.context import Context
from analytics.wording import describe, say
from pages.components.blocks import prose
from pages.components.frame import address
from pages.components.review import keys


# As a fragment it leaves the sidebar alone, which would count the whole corpus again after every key.
@st.fragment
def show(task: Callable[[Review], None], context: Context) -> None:
    review = Review(context.corpus, context.selection)
    if context.corpus.label_filters:
        prose.note("Credits are reviewed whatever their topic or genre: those filters do not apply here.")
    try:
        task(review)
    except WireAtlasError as problem:
        prose.notice(str(problem))
    if review.decisions:
        last = review.decisions[-1]
        with st.container(horizontal=True, vertical_alignment="center"):
            key = f"undo-{len(review.decisions)}"
            st.button("Undo", key, on_click=undo, args=(review.stored, last), shortcut="U")
            decided = say("counted.credit", count=review.decided())
            prose.note(f"You last {in_words(last)}. {decided} decided so far; every chart follows.")
        with st.expander("Earlier decisions", type="compact"):
            earlier = review.decisions[::-1]
            place = st.selectbox(
                "Decision",
                range(len(earlier)),
                None,
                lambda at: in_full(review.stored, earlier[at]),
                key=f"earlier-{len(earlier)}",
            )
            st.button("Take it back", on_click=undo, args=(review.stored, earlier[place or 0]), disabled=place is None)


def one_by_one(review: Review) -> None:
    stored = review.stored
    if not (credit := review.least_certain(keys.skipped(stored))):
        prose.finding("No credit is left to decide in this selection.")
        keys.offer_skipped(keys.skipped(stored))
        return
    name = credit["credit"]
    keys.judge(
        stored,
        name,
        credit["agency"],
        partial(decide, stored, credit),
        partial(keys.skip_button, keys.skipped(stored), name),
    )
    keys.show_credit(stored, credit)


def by_spelling(review: Review) -> None:
    stored = review.stored
    spellings = {f"“{one['surface']}” as {agency_label(one['agency'])}": one for one in review.spellings()}
    if not spellings:
        prose.finding("No spelling is left to decide in this selection.")
        return
    name = st.selectbox(
        "Spelling", spellings, format_func=lambda one: f"{one} ({spellings[one]['credits']:,})", width=420
    )
    spelling = spellings[name]
    keys.judge(stored, name, spelling["agency"], partial(decide, stored, spelling))
    scope = describe(stored, review.spelling_scope().but(keep_implausible=False))
    scope += f"; {say(f'scope.{review.role}')}" if review.role else ""
    prose.note(f"One key decides {say('counted.credit', count=spelling['credits'])} ({scope}). For example:")
    for credit in review.examples(spelling):
        keys.show_credit(stored, credit | {"start": None})


def add_missed(review: Review) -> None:
    stored, choices = review.stored, agency_choices(review.stored)
    if not stored.has_text:
        prose.notice("Adding a credit needs the text, which us-1916 and any corpus detected from your own text have.")
        return
    with st.container(horizontal=True):
        state = address.bound("words", st.query_params.get("words", ""), lambda new: address.write({"words": new}))
        words = st.text_input("The credit as printed", placeholder="Reuter", width=280, **state).strip()
        guess = agency_names(stored).known(words)
        place = list(choices).index(guess) if guess in choices else None
        agency = st.selectbox("Its agency", list(choices), place, choices.__getitem__, width=220)
    if not words:
        return
    credit = next((one for one in review.uncredited(words) if one["credit"] not in keys.skipped(stored)), None)
    if not credit:
        prose.finding("These words stand nowhere else in this selection without a credit or a decision.")
        keys.offer_skipped(keys.skipped(stored))
        return
    text = article_text(stored, credit["article_key"])
    credit["role"] = role_of(text, credit["start"], credit["end"], cut(text))
    name, save = credit["credit"], partial(decide, stored, credit)
    with st.container(horizontal=True):
        st.button(
            "Add", f"add-{name}", on_click=save, args=(agency,), shortcut="A", type="primary", disabled=not agency
        )
        keys.skip_button(keys.skipped(stored), name)
    keys.show_credit(stored, credit)
