import streamlit as st

from analytics.views.luxembourg import LABELS, to_step
from pages.components.blocks import prose
from pages.components.blocks.page import show_view
from pages.components.frame import address

prose.heading("Luxembourg, 1940–44", "What did the occupation do to the press’s sources?", of_corpus=False)
show_view("luxembourg", st.session_state["context"])

steps = list(LABELS)
place = steps.index(address.current().one_of("step", LABELS))
with st.container(horizontal=True, horizontal_alignment="distribute", key="steps"):
    for step in steps[max(place - 1, 0) : place]:
        st.button(f"Back: {LABELS[step]}", on_click=address.write, args=(to_step(step),))
    for step in steps[place + 1 : place + 2]:
        st.button(f"Next: {LABELS[step]}", type="primary", on_click=address.write, args=(to_step(step),))
prose.note("Events follow Marxen 2023, section 5.3, which draws on Dostert 2003 and Hilgert 2004.")
