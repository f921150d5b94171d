"""A credit in its text, and the keys that judge it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from analytics.corpus import Corpus
from analytics.corpus.decisions import REJECTED, Row
from analytics.names import agency_label
from analytics.review.credits import agency_choices, date_of, passage, title_of
from analytics.scans import scan_address
from pages.components.blocks import prose

_NUMBERED = 5


def show_credit(stored: Corpus, credit: Row) -> None:
    text, start, end = passage(stored, credit)
    label = agency_label(credit["agency"]) if credit["agency"] else ""
    marks = [(start, end, label)] if start < end else []
    caption = f"{title_of(stored, credit)}, {date_of(credit)}"
    prose.passage(text or f"{label}, without its text.", marks, scan_address(credit["article_id"] or ""), caption)


def judge(stored: Corpus, subject: str, agency: str, save: Callable[[str], None], *more: Callable[[], None]) -> None:
    """The buttons are named after their `subject`, so a second press never falls on a credit not yet shown."""
    choices = agency_choices(stored)
    with st.container(horizontal=True, vertical_alignment="center"):
        accept = prose.unmarked(f"Accept as {agency_label(agency)}")
        st.button(accept, f"accept-{subject}", on_click=save, args=(agency,), shortcut="A", type="primary")
        st.button("Reject", f"reject-{subject}", on_click=save, args=(REJECTED,), shortcut="X")
        for button in more:
            button()
    with st.container(horizontal=True, vertical_alignment="center"):
        # The numbers stay with their agencies, so that the hand can learn them.
        for number, other in enumerate(list(choices)[:_NUMBERED], 1):
            st.button(
                prose.unmarked(choices[other]),
                f"relabel-{number}-{subject}",
                on_click=partial(save, other),
                shortcut=str(number),
            )
        menu = f"other-{subject}"
        st.selectbox(
            "Another agency",
            list(choices),
            None,
            choices.__getitem__,
            menu,
            on_change=lambda: save(st.session_state[menu]),
            placeholder="Another agency",
            label_visibility="collapsed",
            width=190,
        )


def skipped(stored: Corpus) -> set[str]:
    """What this visit has put off."""
    return st.session_state.setdefault(f"skipped-{stored.name}", set())


def skip_button(put_off: set[Any], subject: object) -> None:
    st.button("Skip", f"skip-{subject}", on_click=put_off.add, args=(subject,), shortcut="S")


def offer_skipped(put_off: set[Any]) -> None:
    if put_off:
        st.button("Go back to those skipped", on_click=put_off.clear)
