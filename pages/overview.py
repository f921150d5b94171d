import streamlit as st

from analytics.corpus import corpus_names
from analytics.corpus.store import REAL
from analytics.figures.river import river_chart
from analytics.figures.trends import default_measure, published_share_chart
from analytics.overview import headline, questions
from analytics.published import published_article_share
from analytics.trends import trends
from analytics.wording import source_of
from pages.components import address, charts, prose
from pages.components.impresso import offer_impresso
from pages.components.view import current_view, selected

prose.heading(
    "Where did the news come from?",
    "News agencies in the historical press, as the newspapers credited them.",
    of_corpus=False,
)

if REAL not in corpus_names():
    curve, button = st.columns([2, 1], gap="large")
    with curve:
        charts.show(published_share_chart(published_article_share()), "published")
    with button:
        offer_impresso()

corpus, selection = selected()
prose.facts(headline(current_view().held))
charts.show(river_chart(corpus, selection, trends(corpus, selection), default_measure(corpus)))

prose.section("Start with a question")
with address.links("questions"):
    for question in questions(corpus):
        address.go_to(question.page, question.text, **(dict.fromkeys(address.SELECTION[1:]) | question.address))
prose.note(f"{corpus.description.title}. Source: {source_of(corpus)}.")
