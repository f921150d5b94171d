"""Which of two groups was credited more, and who belongs to each?"""

from dataclasses import replace

from analytics.balance import balance, overall
from analytics.corpus.grouping import Grouping
from analytics.dimensions import OF_PAGES
from analytics.figures.chart import Chart
from analytics.figures.groups import balance_chart, members_chart
from analytics.groups import groupings_of
from analytics.groups.members import members
from analytics.groups.shipped import shipped_groupings
from analytics.periods import TimeScale
from analytics.views.address import Address
from analytics.views.blocks import Blocks, Link, Links, Note
from analytics.views.context import Context, choose_period, swapping
from analytics.views.events import choose_events
from analytics.wording import name_of
from analytics.wording.groups import about_grouping, balance_words, definitions, ungrouped_words


def view(address: Address, context: Context) -> Blocks:
    if not (grouping := context.selection.grouping):
        links = [Link(one.name, "groups", {"groups": one.address}) for one in groupings_of(context.corpus)]
        note = "A grouping puts agencies, or newspapers, into camps. Once chosen, it applies on every page."
        yield Links("groupings", "Choose a grouping", note, links)
        for shipped in shipped_groupings(context.corpus)[:1]:
            yield _members(replace(context, selection=context.selection.but(grouping=shipped)), shipped)
        return
    corpus, _ = context.with_mentions()
    views = {"balance": "Balance", "members": "Members"} if len(grouping.present) > 1 else {"members": "Members"}
    if address.choice("Show", "view", views) == "balance":
        yield from _balance(address, context, grouping)
    else:
        yield _members(context, grouping)
    yield from map(Note, definitions(corpus, grouping))
    if about := about_grouping(grouping):
        yield Note(about)


def _members(context: Context, grouping: Grouping) -> Chart:
    corpus, selection = context.with_mentions()
    table = members(corpus, selection)
    finding = ungrouped_words(corpus, table, grouping.kind)
    return context.finished(members_chart(corpus, table, grouping.kind), finding=finding)


def _balance(address: Address, context: Context, grouping: Grouping) -> Blocks:
    corpus, selection = context.corpus, context.selection
    by = choose_period(address, context)
    kinds = {kind: kind.capitalize() for kind in OF_PAGES if len(corpus.names[kind]) > 1}
    if grouping.kind == "newspaper":
        kinds.pop("newspaper", None)
    chosen = address.menu("Split by", "split", {"none": "Nothing"} | kinds, width=130)
    split = None if chosen == "none" else chosen
    address.new_row()
    groups = {name: name_of(corpus, "group", name) for name in (*selection.groups, *grouping.present)}
    taken = address.typed("other")
    one = address.menu("This", "one", groups, next(name for name in groups if name != taken), width=200)
    other = address.menu("Against", "other", groups, next(name for name in groups if name != one), width=200)
    address.rows[-1] = swapping(address.rows[-1])
    markers = choose_events(address, context, by)
    selection = selection.but(groups=(one, other))
    table, scale = balance(corpus, selection, by=by, split=split), TimeScale.of(corpus, selection, by)
    chart, whole = balance_chart(corpus, table, scale, split, markers), overall(table, split)
    yield context.finished(chart, selection, finding=balance_words(corpus, table, whole, scale, split), summary=whole)
