import streamlit as st

from analytics.corpus import corpus_names, open_corpus
from analytics.corpus.store import REAL
from analytics.figures.story import FURTHER, STEPS, STORY, Evidence
from analytics.figures.timeline import COUNT
from analytics.luxembourg.tables import has_luxembourg_by_month, luxembourg_titles
from analytics.published import is_the_study
from pages.components import address, charts, prose
from pages.components.impresso import offer_impresso
from pages.components.measures import choose_measure
from pages.components.steps import choose_step, offer_neighbours
from pages.components.view import open_view

prose.heading("Luxembourg, 1940–44", "What did the occupation do to the press’s sources?", of_corpus=False)
impresso = open_corpus(REAL) if REAL in corpus_names() else None
impresso = impresso if impresso and is_the_study(impresso) else None
view = open_view()

labels = {name: step.label for name, step in STEPS.items()}
chosen = choose_step({"The story": {n: labels[n] for n in STORY}, "A closer look": {n: labels[n] for n in FURTHER}})
step = STEPS[chosen]
if step.by_month or chosen == "network":
    charts.keep_wide(width=680)

if step.needs_impresso and not impresso:
    prose.note("This step rests on impresso’s counts by newspaper, which are not loaded yet.")
    offer_impresso()
else:
    stage, row = st.container(), address.controls()
    corpus, title = impresso if step.needs_impresso else None, None
    with row:
        measure = choose_measure(corpus, *step.measures) if step.measures else COUNT
        offered = view and step.by_month and has_luxembourg_by_month(view.corpus)
        if view and offered and address.switch("Draw it from my corpus", "own"):
            corpus = view.corpus
            title = (
                address.menu("Newspaper", "title", luxembourg_titles(corpus), width=260) if step.of_one_title else None
            )
    reading = step.read(Evidence(corpus, measure, title))
    with stage:
        prose.reading(reading.text or "The same chart, drawn from the corpus chosen in the sidebar.")
        charts.show(reading.chart, corpus=corpus, selection=reading.selection)

offer_neighbours(labels, chosen)
prose.note(
    "The sidebar’s filters do not apply to this page. Events follow Marxen 2023, section 5.3, "
    "which draws on Dostert 2003 and Hilgert 2004."
)
