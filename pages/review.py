import streamlit as st

from analytics.errors import SelectionError
from analytics.review.credits import require_credits
from analytics.search.index import build_index, is_indexed
from pages.components.blocks import prose
from pages.components.frame import address, sidebar
from pages.components.places import correcting as place_names
from pages.components.review import correcting, inferences, labelling, own_labels, results

SUBJECTS = {"credits": "Credits", "inferences": "Inferred agencies", "places": "Places", "labels": "Your own labels"}
OF_DISPATCHES = {"inferences": inferences.show, "places": place_names.show, "labels": own_labels.show}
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
if stored.has_text and not is_indexed(stored):
    with st.spinner("Preparing the text"):
        build_index(stored)
asked = address.current()
subject = asked.choice("Review", "of", SUBJECTS) if stored.has_dispatches else "credits"
if subject in OF_DISPATCHES:
    address.show_rows(asked.rows)
    OF_DISPATCHES[subject](context)
else:
    asked.new_row()
    task = asked.choice("Task", "view", TASKS)
    address.show_rows(asked.rows)
    require_credits(stored)
    if task in CORRECTIONS:
        correcting.show(CORRECTIONS[task], context)
    else:
        (labelling if task == "sample" else results).show(stored)
