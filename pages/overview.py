import streamlit as st

from analytics.corpus import corpus_names
from analytics.corpus.store import EXAMPLE, REAL
from analytics.figures.chart import Chart
from analytics.figures.finishing import finished
from analytics.figures.trends import published_share_chart
from analytics.published import published_article_share
from pages.components.blocks import charts, prose
from pages.components.blocks.page import show_view
from pages.components.data.impresso import offer_impresso
from pages.components.frame import sidebar
from pages.components.frame.hosting import read_only


def published() -> Chart:
    return finished(published_share_chart(published_article_share()), None)


prose.heading(
    "Where did the news come from?",
    "News agencies in the historical press, as the newspapers credited them.",
    of_corpus=False,
)

offered = REAL not in corpus_names() and not read_only()
# Someone who has nothing but the example starts from the study's chart; anyone else from their own corpus.
newcomer = offered and set(corpus_names()) <= {EXAMPLE}
if newcomer:
    curve, button = st.columns([2, 1], gap="large")
    with curve:
        charts.show(published(), "published", rebuild=published)
    with button:
        offer_impresso()

show_view("overview", sidebar.context())
if offered and not newcomer:
    offer_impresso()
