"""How often were agencies credited, and which?"""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.merged import by_group, merges
from analytics.dimensions import OF_PAGES, SPLITS
from analytics.dispatch_share import dispatch_share
from analytics.errors import SelectionError
from analytics.figures.chart import Pool
from analytics.figures.finishing import finished
from analytics.figures.labels import label_trends_chart
from analytics.figures.measures import ARTICLES, COUNT, DISPATCHES, SHARE, Measure
from analytics.figures.trends import published_share_chart, trends_chart
from analytics.labels.catalogue import KINDS
from analytics.labels.filters import has_labels
from analytics.panel import fixed_panel
from analytics.periods import TimeScale
from analytics.published import is_the_study, published_article_share
from analytics.trends import article_share, shares_pages, trends, undated_mentions
from analytics.views.address import Address
from analytics.views.blocks import Blocks, MinimumWidth, Note
from analytics.views.context import Context, choose_measure, choose_period
from analytics.views.events import choose_events
from analytics.views.inferred import choose_inferred, inferred_notes
from analytics.wording import say, titles_of

_OF_ITEMS: dict[Measure, Callable[..., pd.DataFrame]] = {ARTICLES: article_share, DISPATCHES: dispatch_share}
_PANEL = (
    "Only titles digitised in full throughout the selected years. A change that survives this is not due to titles "
    "entering or leaving the corpus."
)


def _choose_split(address: Address, corpus: Corpus, selection: Selection, measure: Measure) -> str:
    alike = [name for name in OF_PAGES if len(corpus.names[name]) < 2]
    splits = address.offered("split", {name: name.capitalize() for name in SPLITS}, alike)
    if has_labels(corpus) and measure not in _OF_ITEMS:
        splits |= {kind: kind.capitalize() for kind in KINDS}
    splits["none"] = "Nothing"
    if selection.groups_of("agency") and measure not in _OF_ITEMS:
        splits = {"merged": "Group or agency"} | splits
    if selection.grouping:
        splits = {"group": "Group"} | splits
    default = "group" if merges(selection) else "none" if measure in _OF_ITEMS else "agency"
    return address.menu("Split by", "split", splits, default, width=170 if "merged" in splits else 130)


def view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.with_mentions()
    measure = choose_measure(address, corpus, "rate", "issue", "share", "count", "articles")
    as_published = measure is ARTICLES and is_the_study(corpus)
    by, split, fixed = "year", "none", False
    if not as_published:
        # Articles, and groups beside single agencies, are counted by month at the finest.
        merged = address.typed("split") == "merged" and address.typed("by") not in ("week", "day")
        by = choose_period(address, context, days=measure is not ARTICLES and not merged)
        split = _choose_split(address, corpus, selection, measure)
        if corpus.years[0] < corpus.years[1] or address.typed("panel"):
            fixed = address.switch("Fixed panel", "panel", on="fixed", help=_PANEL)
        corpus = (context := choose_inferred(address, context)).corpus
    if (markers := choose_events(address, context, by)) or by in ("week", "day"):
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
    if split in KINDS:
        table = trends(corpus, selection, by=by, split=split)
        chart = label_trends_chart(corpus, selection, table, measure, by=by, kind=split, markers=markers)
        yield finished(chart, corpus, selection)
        yield from inferred_notes(context)
        return
    if split == "merged":
        if by in ("week", "day"):
            raise SelectionError("Groups stand beside single agencies by month at the finest.")
        (corpus, selection), split = by_group(corpus, selection), "agency"
    parts = None if split == "none" else split
    table = _OF_ITEMS.get(measure, trends)(corpus, selection, by=by, split=parts)
    # A group of agencies has no mentions of its own to take a share of.
    drawn = selection.but(agencies=()) if split == "group" and shares_pages(selection, split) else selection
    chart = trends_chart(corpus, drawn, table, measure, by=by, split=parts, markers=markers)
    if split == "group" and not shares_pages(selection, split):
        chart = replace(chart, pools=[Pool(split="group")])
    yield finished(chart, corpus, selection)
    yield from inferred_notes(context)
    if TimeScale(by).days and (undated := undated_mentions(corpus, selection, by)):
        yield Note(say("trends.undated", count=undated))
    if not corpus.has_words:
        yield Note("Rates per million words need coverage: a table of how many words each title has per year.")
