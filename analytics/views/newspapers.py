"""Which agencies did each newspaper credit, when did that change, and who resembles it?"""

from typing import Any

import pandas as pd

from analytics.changes.breaks import breaks
from analytics.changes.handovers import handovers
from analytics.corpus import Corpus, Selection
from analytics.corpus.merged import MergedCorpus, by_member
from analytics.errors import SelectionError
from analytics.figures.changes import changes_chart, title_markers
from analytics.figures.grids import heat_map
from analytics.figures.measures import VARIETY, Measure
from analytics.figures.newspapers import mix_chart, variety_chart
from analytics.newspapers import mixes, newspapers, ranked
from analytics.periods import TimeScale
from analytics.profiles import mean_variety, regular_crediting, similar_titles, variety, variety_by_decade
from analytics.usual_periods import is_brief, period_of_titles
from analytics.views.address import Address
from analytics.views.blocks import Blocks, Link, MinimumWidth, Note
from analytics.views.context import Context, choose_measure, choose_merging, choose_period, choose_subject
from analytics.views.inferred import as_printed, choose_inferred, inferred_notes
from analytics.views.lists import break_list, handover_list, listing, table_only
from analytics.wording import say
from analytics.wording.newspapers import mean_variety_words, similar_words, title_words
from analytics.wording.titles import about_title

_USUAL_TITLES = 20


def view(address: Address, context: Context) -> Blocks:
    context.with_mentions()
    views = {"all": "All titles", "one": "One title", "two": "Two titles", "changes": "Changes"}
    useless = ["changes"] * is_brief(context.corpus) + ["two"] * (len(context.corpus.newspapers) < 2)
    shown = address.choice("Show", "view", address.offered("view", views, useless))
    if shown == "all" or (shown != "changes" and address.typed("measure") != "variety"):
        context = choose_inferred(address, context)
    # A change of habit is a single title's.
    context = choose_merging(address, context, "agency" if shown == "changes" else None)
    corpus, selection = context.with_mentions()
    yield MinimumWidth()
    if shown == "all":
        most = _USUAL_TITLES
        if len(corpus.newspapers) > most or address.typed("titles"):
            most = address.number("Titles drawn", "titles", most, 1, 200, step=10, width=150)
        yield context.finished(heat_map(corpus, newspapers(corpus, selection), most))
        yield from inferred_notes(context)
        return
    if shown != "changes":
        selection = selection.but(newspapers=_choose_titles(address, context, shown == "two"))
    printed = as_printed(context)
    suppliers, rates = _changes(printed.corpus, selection)
    if shown == "changes":
        yield context.finished(changes_chart(corpus, suppliers, rates))
    else:
        yield from _titles(address, context, list(selection.newspapers), suppliers, rates)
    if (is_brief(corpus) or set(selection.newspapers) & _title_groups(corpus)) and shown != "changes":
        return
    yield from handover_list(address, printed, selection, suppliers)
    yield from break_list(address, printed, selection, rates)


def _title_groups(corpus: Corpus) -> set[str]:
    if isinstance(corpus, MergedCorpus) and corpus.grouping.kind == "newspaper":
        return set(corpus.codes.values())
    return set()


def _changes(corpus: Corpus, selection: Selection) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Handovers and breaks. A group of titles has none, since titles enter and leave it."""
    if groups := _title_groups(corpus):
        titles = [code for code in selection.newspapers if code not in groups]
        corpus = by_member(corpus, selection)[0]
        selection = selection.but(newspapers=titles, **({} if titles else {"years": (0, 0)}))
    return handovers(corpus, selection), breaks(*by_member(corpus, selection))


def _choose_titles(address: Address, context: Context, two: bool) -> list[str]:
    titles = ranked(context.corpus, context.selection, "newspaper")
    address.new_row()
    chosen = [choose_subject(address, context, "Newspaper", "title", "newspaper", titles)]
    if two:
        if len(titles) == 1:
            raise SelectionError("The selection holds only one newspaper.")
        if address.typed("other") == chosen[0]:
            del address.parameters["other"]
        chosen.append(
            choose_subject(address, context, "Beside", "other", "newspaper", [t for t in titles if t not in chosen])
        )
    return chosen


def _titles(
    address: Address, context: Context, titles: list[str], suppliers: pd.DataFrame, rates: pd.DataFrame
) -> Blocks:
    corpus, own, alone = context.corpus, context.selection.but(newspapers=titles), len(titles) == 1
    measure = choose_measure(address, corpus, "rate", "share", "count", "variety")
    days = is_brief(corpus) and measure is not VARIETY
    if alone:
        by = choose_period(address, context, days=days, usual=period_of_titles(corpus) if days else "")
    else:
        by = "year" if measure is VARIETY else period_of_titles(corpus)
    scale = TimeScale.of(corpus, own, by)
    if own.agencies and measure is not VARIETY:
        Context(corpus, own).with_mentions()
    yield from (Note(about_title(corpus, title)) for title in titles if title not in _title_groups(corpus))
    markers = title_markers(corpus, titles, suppliers, rates, scale.by)
    said: dict[str, Any] = {}
    if measure is VARIETY:
        own = own.but(agencies=())
        chart = variety_chart(corpus, variety(corpus, own, by=scale.by), scale, markers if alone else [])
        if not alone:
            means = mean_variety(chart.table)
            said = {"finding": mean_variety_words(means), "summary": means}
    else:
        chart = mix_chart(corpus, mixes(corpus, own, titles, by=scale.by), measure, scale, markers)
    if alone and not is_brief(corpus):
        printed = as_printed(context).corpus
        regular = regular_crediting(printed, own)
        # Before the habit set in, a handful of stray mentions would pass for variety.
        decades = variety_by_decade(variety(printed, own), regular["regular_from"].fillna(0).iat[0])
        said = {
            "compares": True,
            "finding": title_words(regular.iloc[0], decades),
            "summary": decades.assign(regular_from=regular["regular_from"].iat[0]),
        }
    yield context.finished(chart, own, **said)
    yield from inferred_notes(context)
    if alone:
        yield from _similar(address, as_printed(context), titles[0])


def _similar(address: Address, context: Context, title: str) -> Blocks:
    def link(row: Any) -> Link:
        return Link(
            similar_words(row), "newspapers", {"view": "two", "title": title, "other": row.newspaper, "newspaper": None}
        )

    everyone = context.selection.but(newspapers=(), agencies=())
    heading = say("newspaper.similar_title", title=context.corpus.names["newspaper"][title])
    table = similar_titles(context.corpus, everyone, title)
    chart = table_only(heading, say("newspaper.similar_note"), table, ["newspaper"], Measure("overlap", ".1%"), "years")
    return listing(address, "similar", context.finished(chart, everyone), link, most=5)
