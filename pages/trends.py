from analytics.figures.timeline import ARTICLES, event_markers
from analytics.figures.trends import published_share_chart, trends_chart
from analytics.published import events, is_the_study, published_article_share
from analytics.trends import SPLITS, article_share, trends, undated_mentions
from analytics.wording import counted
from pages.components import address, charts, prose
from pages.components.measures import choose_measure, choose_period
from pages.components.view import selected

prose.heading("Trends", "How much agency copy was there, and whose?")
corpus, selection = selected()

with address.controls():
    measure = choose_measure(corpus, "rate", "issue", "share", "count", "articles")
    by = choose_period(corpus)
    splits = {name: name.capitalize() for name in SPLITS} | {"none": "Nothing"}
    chosen = address.menu("Split by", "split", splits, "none" if measure is ARTICLES else "agency", width=150)
    with_events = address.switch("Events", "events", help="Mark historical events. Point at one for its source.")
split = None if chosen == "none" else chosen
known_events = events(selection.countries or tuple(corpus.names["country"]))

if measure is ARTICLES and is_the_study(corpus):
    prose.note("impresso has no article counts by title, so only the years filter applies to this series.")
    markers = event_markers(known_events, "year") if with_events else []
    charts.show(published_share_chart(published_article_share(selection.years), markers))
else:
    table = (article_share if measure is ARTICLES else trends)(corpus, selection, by=by, split=split)
    markers = event_markers(known_events, by) if with_events else []
    charts.show(trends_chart(corpus, selection, table, measure, by=by, split=split, markers=markers))
    if by == "month" and (undated := undated_mentions(corpus, selection)):
        prose.note(f"Left out because only their year is known: {counted(undated, 'mention')}.")

if not corpus.has_words:
    prose.note("Rates per million words need coverage: a table of how many words each title has per year.")
