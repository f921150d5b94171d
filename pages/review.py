import streamlit as st

from analytics.errors import SelectionError
from analytics.review.credits import require_credits
from analytics.search.index import build_index, is_indexed
from pages.components.blocks import prose
from pages.components.frame import address, sidebar
from pages.components.review import correcting, labelling, results

TASKS = {
    "credits": "Least certain first",
    "spellings": "By spelling",
    "missed": "Add a missed credit",
    "sample": "Label a sample",
    "results": "Results",
}
CORRECTIONS = {"credits": correcting.one_by_one, "spellings": correcting.by_spelling, "missed": correcting.add_missed}

prose.heading("Review", "Is the detector right on my material?")
context = sidebar.context()
if context.visitor:
    raise SelectionError("Only the owner of this dashboard can review its credits.")
stored = context.corpus.original
require_credits(stored)
if stored.has_text and not is_indexed(stored):
    with st.spinner("Preparing the text"):
        build_index(stored)
asked = address.current()
task = asked.choice("Task", "view", TASKS)
address.show_rows(asked.rows)
if task in CORRECTIONS:
    correcting.show(CORRECTIONS[task], context)
else:
    (labelling if task == "sample" else results).show(stored)
