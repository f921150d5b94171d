"""How do two or more selections differ in the agencies credited? Each is the sidebar's, with one filter replaced."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, islice

from analytics.compare import (
    MOST_SIDES,
    Sides,
    about_sides,
    compare,
    covering,
    next_period,
    titles_of_periods,
    trends_of_both,
)
from analytics.corpus import Selection
from analytics.corpus.grouping import NO_GROUP
from analytics.corpus.schema import UNKNOWN
from analytics.corpus.selection import Years
from analytics.dimensions import DIMENSIONS, OF_PAGES
from analytics.errors import SelectionError
from analytics.figures.compare import both_over_time, difference_chart
from analytics.figures.measures import NAMED_SHARE, SHARE
from analytics.newspapers import ranked
from analytics.periods import TimeScale, halves
from analytics.usual_periods import usual_period
from analytics.views.address import Address
from analytics.views.blocks import Blocks, Note
from analytics.views.context import Context, choose_measure, choose_merging, names, swapping
from analytics.wording import describe, listed, name_of, say, span, titles_of
from analytics.wording.compare import comparison_words

_SIDES = {"a": "This", "b": "Against", **dict.fromkeys("cdef", "And")}


def view(address: Address, context: Context) -> Blocks:
    corpus, _ = context.with_pages()
    kinds = {kind: DIMENSIONS[kind].plural.capitalize() for kind in OF_PAGES if len(corpus.names[kind]) > 1}
    if (grouping := context.selection.groups_of("newspaper")) and len(grouping.present) > 1:
        kinds = {"group": "Groups"} | kinds
    if corpus.years[0] < corpus.years[1]:
        kinds["years"] = "Periods"
    if not kinds:
        raise SelectionError("This corpus has one newspaper and one year, so there is nothing to compare.")
    # A language or country that is not given makes no side worth opening on.
    telling = (kind for kind in ("language", *OF_PAGES) if len(set(corpus.names[kind]) - {UNKNOWN}) > 1)
    kind = address.choice("Compare", "between", kinds, "group" if "group" in kinds else next(telling, None))
    shown = address.choice("Show", "view", {"agencies": "Agencies", "time": "Over time"})
    labels = _count_sides(address, context, kind)
    context = choose_merging(address, context, "agency")
    corpus = context.corpus
    address.new_row()
    sides = _periods(address, context, labels) if kind == "years" else _parts(address, context, kind, labels)
    address.rows[-1] = swapping(address.rows[-1])
    scopes = [describe(corpus, selection) for selection in sides.values()]
    scope = say("scope.compared", one=scopes[0], other=listed(scopes[1:]) or scopes[0])
    if kind != "newspaper" and (len(sides) > 2 or context.selection.grouping):
        # What the sides share is said once.
        scope = describe(corpus, covering(sides), sides if kind == "years" else ())

    if shown == "agencies":
        table = compare(corpus, sides)
        summary = about_sides(corpus, sides, table)
        finding = comparison_words(
            corpus, table, summary, same_years=kind != "years", in_one_period=titles_of_periods(corpus, sides)[1]
        )
        yield context.finished(
            difference_chart(corpus, sides, table), covering(sides), scope=scope, finding=finding, summary=summary
        )
    else:
        measure = choose_measure(address, corpus, "rate", "share", "count")
        by = usual_period(corpus)
        table = trends_of_both(corpus, sides, by=by)
        chart = both_over_time(corpus, sides, table, NAMED_SHARE if measure is SHARE else measure, TimeScale(by))
        yield context.finished(chart, covering(sides), scope=scope)
    yield Note(f"The sidebar’s other filters apply to {'both sides' if len(sides) == 2 else 'every side'}.")


def _periods(address: Address, context: Context, labels: Mapping[str, str]) -> Sides:
    defaults = list(halves(context.corpus, context.selection))
    periods: list[Years] = []
    for place, (side, label) in enumerate(labels.items()):
        default = defaults[place] if place < len(defaults) else next_period(context.corpus, periods)
        periods.append(address.period(label, f"years_{side}", default))
    _require_different(periods)
    return {span(*years): context.selection.but(years=years) for years in periods}


def _parts(address: Address, context: Context, kind: str, labels: Mapping[str, str]) -> Sides:
    corpus, selection = context.corpus, context.selection
    options = _options(context, kind)
    given = {side: address.codes(f"{kind}_{side}", corpus.names.get(kind, options)) for side in labels}
    # The sidebar's own choices come first, then those with most mentions; never what another side has.
    own = selection.groups if kind == "group" else selection.filters[kind]
    everyone = selection.but(**{kind: (), "groups": () if kind == "group" else selection.groups})
    ranking = sorted(dict.fromkeys([*own, *ranked(corpus, everyone, kind), *options]), key=NO_GROUP.__eq__)
    taken = set(chain(*given.values()))
    defaults = iter([*(code for code in ranking if code not in taken), *ranking])
    sides = []
    for side, label in labels.items():
        codes = given[side] or [next(defaults)]
        if kind == "newspaper":
            address.add("several", label, f"{kind}_{side}", codes, options, width=280)
            name = titles_of(corpus, codes, most=1)
        else:
            codes = [address.add("menu", label, f"{kind}_{side}", codes[0], options, width=230)]
            name = options[codes[0]]
            name = say("compare.language_side", language=name) if kind == "language" and codes != [UNKNOWN] else name
        sides.append((name, selection.but(**{kind: codes})))
    _require_different([part for _, part in sides])
    named: dict[str, Selection] = {}
    for place, (name, part) in enumerate(sides, 1):
        # Sets of titles that open with the same one would otherwise share a name.
        again = say("compare.second", name=name) if place == 2 else f"{name} ({place})"
        named[again if name in named else name] = part
    return named


def _options(context: Context, kind: str) -> Mapping[str, str]:
    if kind == "group" and (grouping := context.selection.grouping):
        return {name: name_of(context.corpus, kind, name) for name in grouping.present}
    return names(context.corpus, kind)


def _require_different(sides: Sequence[Hashable]) -> None:
    if len(sides) > 2 and len(set(sides)) < len(sides):
        raise SelectionError("Two of the sides are the same. Choose different ones to compare.")


def _count_sides(address: Address, context: Context, kind: str) -> Mapping[str, str]:
    """The labels of the sides. A link that names a third side has three."""
    first, last = context.corpus.years
    most = min(MOST_SIDES, last - first + 1 if kind == "years" else len(_options(context, kind)))
    named = max((place for place, side in enumerate(_SIDES, 1) if address.typed(f"{kind}_{side}")), default=0)
    options = {str(count): str(count) for count in range(2, MOST_SIDES + 1)}
    count = max(2, min(most, int(address.one_of("sides", options, str(max(named, 2))))))
    if most > 2:
        address.add("choice", "Sides", "sides", str(count), dict(islice(options.items(), most - 1)))
    return dict(islice(_SIDES.items(), count))
