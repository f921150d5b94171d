"""Add and remove the historian's own events, beside the chart that draws them."""

import streamlit as st

from analytics.errors import WireAtlasError
from analytics.historical_events import LONGEST_LABEL, add_event, own_event, own_events, remove_event
from analytics.views.address import Control
from pages.components.blocks import prose
from pages.components.frame import address
from pages.components.frame.hosting import read_only


def offer_own_events(control: Control) -> None:
    """The control's value is the events that are drawn."""
    if control.looks["unwritten"]:
        # A link must name one's own events, or a colleague would not see them.
        address.write(control.changes(control.value))
    if read_only():
        return
    corpus = st.session_state["context"].corpus.name
    with st.popover(control.label):
        with st.form("own-event", border=False):
            label = st.text_input("Event", max_chars=LONGEST_LABEL, placeholder="Press censorship")
            with st.container(horizontal=True):
                start = st.text_input("Date", placeholder="1939, 1939-09 or 1939-09-08")
                end = st.text_input("Until", placeholder="Only for a span")
            if st.form_submit_button("Add the event"):
                try:
                    add_event(corpus, event := own_event(label, start, end))
                except WireAtlasError as problem:
                    prose.notice(str(problem))
                else:
                    address.write(control.changes([*control.value, event.address]))
                    st.rerun()
        for place, event in enumerate(own_events(corpus)):
            with st.container(horizontal=True, vertical_alignment="center"):
                prose.note(f"{event.dates}: {event.label}")
                if st.button("Remove", key=f"remove-event-{place}", type="tertiary"):
                    remove_event(corpus, event)
                    address.write(control.changes([key for key in control.value if key != event.address]))
                    st.rerun()
