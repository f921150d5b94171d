from analytics.figures.markers import event_markers
from analytics.figures.timeline import ARTICLES
from analytics.figures.trends import published_share_chart, trends_chart
from analytics.panel import fixed_panel
from analytics.published import events, is_the_study, published_article_share
from analytics.trends import SPLITS, article_share, trends, undated_mentions
from analytics.wording import counted, titles_of
from pages.components import address, charts, prose
from pages.components.measures import choose_measure, choose_period
from pages.components.view import selected

prose.heading("Trends", "How much agency copy was there, and whose?")
corpus, selection = selected()

with address.controls():
    measure = choose_measure(corpus, "rate", "issue", "share", "count", "articles")
    as_published = measure is ARTICLES and is_the_study(corpus)
    by, split, fixed = "year", "none", False
    if not as_published:
        by = choose_period(corpus)
        splits = {name: name.capitalize() for name in SPLITS} | {"none": "Nothing"}
        split = address.menu("Split by", "split", splits, "none" if measure is ARTICLES else "agency", width=130)
        fixed = address.switch(
            "Fixed panel",
            "panel",
            on="fixed",
            help="Only titles digitised throughout the selected years. A change that survives this is one of habit, "
            "not of titles entering or leaving the corpus.",
        )
    with_events = address.switch("Events", "events", help="Mark historical events. Point at one for its source.")
markers = event_markers(events(selection.countries or tuple(corpus.names["country"])), by) if with_events else []
if markers:
    charts.keep_wide(width=720)

if as_published:
    prose.note("impresso has no article counts by title or agency, so only the years apply to this series.")
    charts.show(published_share_chart(published_article_share(selection.years), markers))
else:
    if fixed:
        selection = fixed_panel(corpus, selection)
        prose.note(f"Digitised throughout: {titles_of(corpus, selection.newspapers, most=20)}.")
    parts = None if split == "none" else split
    table = (article_share if measure is ARTICLES else trends)(corpus, selection, by=by, split=parts)
    chart = trends_chart(corpus, selection, table, measure, by=by, split=parts, markers=markers)
    charts.show(chart, selection=selection)
    if by == "month" and (undated := undated_mentions(corpus, selection)):
        prose.note(f"Left out because only their year is known: {counted(undated, 'mention')}.")

if not corpus.has_words:
    prose.note("Rates per million words need coverage: a table of how many words each title has per year.")
