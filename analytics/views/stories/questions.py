"""The study's five questions about shared copy."""

from functools import partial
from typing import Any

import pandas as pd

from analytics.errors import SelectionError
from analytics.exports.citation import Citation
from analytics.exports.shared_copy import shared_copy_file
from analytics.figures.stories.network import sharing_chart
from analytics.figures.stories.spread import disputes_chart, disputes_list, spread_chart
from analytics.figures.stories.titles import crediting_chart, habits_chart, in_order
from analytics.network.layout import WIDTH
from analytics.stories.crediting import crediting, in_all, reliability
from analytics.stories.habits import FEWEST_TITLES, habits
from analytics.stories.sharing import as_network, shared_copy
from analytics.stories.spread import disputed, disputing_pairs, spread
from analytics.views.address import Address
from analytics.views.blocks import Blocks, Link, MinimumWidth
from analytics.views.context import Context
from analytics.views.lists import listing
from analytics.views.network import files
from analytics.views.stories import one
from analytics.wording import say
from analytics.wording import stories as words

_MOST_OFFERED = 200
_ORDERS = {"verbatim": "Most verbatim", "changed": "Most changed", "fast": "Fastest", "late": "Latest"}


def _some(table: pd.DataFrame, why_none: str = "stories.none_selected") -> pd.DataFrame:
    if table.empty:
        raise SelectionError(say(why_none, titles=FEWEST_TITLES))
    return table


def credits(address: Address, context: Context) -> Blocks:
    table = crediting(context.corpus, context.selection)
    _some(table[table["agency_copy"] > 0], "stories.no_copy")
    total, trial = in_all(table), words.reliability_words(reliability(context.corpus, context.selection))
    yield MinimumWidth(720)
    yield context.finished_with(
        crediting_chart(table),
        say("stories.bounds"),
        words.uncompared_words(context.corpus, table),
        trial,
        finding=words.crediting_words(total, of_some_agencies=bool(context.selection.agencies)),
        summary=total,
    )


def widest(address: Address, context: Context) -> Blocks:
    opened = address.typed("story")
    kinds = {"story": "Stories", "event": "Events"}
    default = "event" if opened.startswith("event") else None
    kind = address.choice("Of", "of", kinds, default, changes=lambda new: {"of": new, **one.CLOSED})
    table = spread(context.corpus, context.selection, of=kind)
    offered = {
        row[kind]: f"{words.day_in_words(row['date'])} · {row['headline'][:80]} ({row['titles_printing']})"
        for row in table.head(_MOST_OFFERED).to_dict("records")
    }
    chosen = {opened: offered.get(opened, "The one shown")} if opened else {}
    address.add(
        "menu", "Open", "story", opened or None, chosen | offered, width=340, placeholder="Click a bar, or choose",
        changes=lambda new: {**one.CLOSED, "story": new, "view": "spread", "of": kind},
    )  # fmt: skip
    yield MinimumWidth(720)
    if opened:
        yield from one.view(address, context, opened)
    else:
        yield context.finished(
            spread_chart(context.corpus, _some(table), kind), finding=words.spread_words(table, kind)
        )


def cuts_and_delays(address: Address, context: Context) -> Blocks:
    order = address.menu("Rank by", "order", _ORDERS, width=170)
    table = _some(habits(context.corpus, context.selection), "stories.no_habits")
    top = in_order(table, order).iloc[0]
    yield MinimumWidth(720)
    yield context.finished_with(
        habits_chart(table, order), say("stories.habits_caution"), finding=words.habits_words(top, order)
    )


def rival_credits(address: Address, context: Context) -> Blocks:
    corpus = context.corpus
    table = _some(disputed(corpus, context.selection), "stories.undisputed")
    finding, summary = say("stories.disputed_finding", count=len(table)), pd.DataFrame({"stories": [len(table)]})
    chart = disputes_chart(corpus, disputing_pairs(table))
    yield context.finished_with(chart, say("stories.disputed_caution"), finding=finding, summary=summary)

    def link(row: Any) -> Link:
        text = say(
            "stories.disputed_link", day=words.day_in_words(row.date), headline=row.headline, agencies=row.agencies
        )
        return Link(text, "stories", {"view": "spread", "story": row.story})

    yield from listing(address, "disputed", context.finished(disputes_list(corpus, table)), link)


def network(address: Address, context: Context) -> Blocks:
    table = _some(shared_copy(context.corpus, context.selection))
    whole = as_network(context.corpus, table)
    chart = context.finished_with(
        sharing_chart(context.corpus, whole, table),
        say("stories.leads_caution"),
        finding=words.sharing_words(table),
    )
    yield MinimumWidth(WIDTH)
    yield chart
    build = partial(shared_copy_file, context.corpus, whole, chart, link=address.link)
    yield files.offer(whole=files.in_every_format(Citation.of(chart, address.link).filename(), build))
