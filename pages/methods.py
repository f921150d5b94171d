import streamlit as st

from analytics import manual
from pages.components.blocks import prose
from pages.components.frame import address

prose.heading("Methods", "How is each measure defined, and how do I cite it?", of_corpus=False)
asked = address.current()
subject = asked.choice("Subject", "of", manual.SUBJECTS, label_visibility="collapsed")
address.show_rows(asked.rows)
with st.container(key="methods", width=820):
    with st.container(border=True):
        st.caption("Contents")
        st.markdown(manual.contents(subject))
    for level, heading, text in manual.sections(subject):
        if heading:
            (st.header if level == 2 else st.subheader)(heading, anchor=manual.anchor(heading))
        if text.strip():
            st.markdown(text)
