"""How often were agencies credited, and which?"""

from collections.abc import Callable

import pandas as pd

from analytics.dimensions import SPLITS
from analytics.dispatch_share import dispatch_share
from analytics.figures.finishing import finished
from analytics.figures.markers import event_markers
from analytics.figures.measures import ARTICLES, COUNT, DISPATCHES, SHARE, Measure
from analytics.figures.trends import published_share_chart, trends_chart
from analytics.panel import fixed_panel
from analytics.periods import TimeScale
from analytics.published import events, is_the_study, published_article_share
from analytics.trends import article_share, trends, undated_mentions
from analytics.views.address import Address
from analytics.views.blocks import Blocks, MinimumWidth, Note
from analytics.views.context import Context, choose_measure, choose_period
from analytics.wording import say, titles_of

_OF_ITEMS: dict[Measure, Callable[..., pd.DataFrame]] = {ARTICLES: article_share, DISPATCHES: dispatch_share}
_PANEL = (
    "Only titles digitised in full throughout the selected years. A change that survives this is not due to titles "
    "entering or leaving the corpus."
)


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_mentions()
    measure = choose_measure(address, corpus, "rate", "issue", "share", "count", "articles")
    as_published = measure is ARTICLES and is_the_study(corpus)
    by, split, fixed = "year", "none", False
    if not as_published:
        by = choose_period(address, context, days=measure is not ARTICLES)
        splits = {name: name.capitalize() for name in SPLITS} | {"none": "Nothing"}
        split = address.menu("Split by", "split", splits, "none" if measure in _OF_ITEMS else "agency", width=130)
        fixed = address.switch("Fixed panel", "panel", on="fixed", help=_PANEL)
    markers = []
    if address.switch("Events", "events", help="Mark historical events. Point at one for its source."):
        markers = event_markers(events(selection.countries or tuple(corpus.names["country"])), by)
        yield MinimumWidth(720)

    if as_published:
        yield Note("impresso has no article counts by title or agency, so only the years apply to this series.")
        yield finished(published_share_chart(published_article_share(selection.years), markers), None)
        return
    if fixed:
        selection = fixed_panel(corpus, selection)
        yield Note(f"Digitised in full throughout: {titles_of(corpus, selection.newspapers, most=20)}.")
    if by in ("week", "day") and measure not in (COUNT, SHARE, DISPATCHES) and not corpus.has_daily_text:
        measure = COUNT
        yield Note("This corpus does not say how much was printed each day, so these are counts and not rates.")
    parts = None if split == "none" else split
    table = _OF_ITEMS.get(measure, trends)(corpus, selection, by=by, split=parts)
    yield context.finished(
        trends_chart(corpus, selection, table, measure, by=by, split=parts, markers=markers), selection
    )
    if TimeScale(by).days and (undated := undated_mentions(corpus, selection, by)):
        yield Note(say("trends.undated", count=undated))
    if not corpus.has_words:
        yield Note("Rates per million words need coverage: a table of how many words each title has per year.")
