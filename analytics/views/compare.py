"""How do two selections differ in the agencies credited? Each is the sidebar's, with one filter replaced."""

from dataclasses import replace
from typing import Any

from analytics.compare import Sides, about_sides, compare, covering, titles_of_periods, trends_of_both
from analytics.corpus import Selection
from analytics.corpus.schema import UNKNOWN
from analytics.dimensions import DIMENSIONS, OF_PAGES
from analytics.errors import SelectionError
from analytics.figures.compare import both_over_time, difference_chart
from analytics.figures.measures import NAMED_SHARE, SHARE
from analytics.newspapers import ranked
from analytics.periods import halves
from analytics.views.address import Address, Changes, Control
from analytics.views.blocks import Blocks, Note
from analytics.views.context import Context, choose_measure, names
from analytics.wording import describe, name_of, say, span, titles_of
from analytics.wording.compare import comparison_words

_SIDES = {"a": "This", "b": "Against"}


def view(address: Address, context: Context) -> Blocks:
    corpus, _ = context.with_pages()
    kinds = {kind: DIMENSIONS[kind].plural.capitalize() for kind in OF_PAGES if len(corpus.names[kind]) > 1}
    if corpus.years[0] < corpus.years[1]:
        kinds["years"] = "Periods"
    if not kinds:
        raise SelectionError("This corpus has one newspaper and one year, so there is nothing to compare.")
    kind = address.choice("Compare", "between", kinds, "language" if "language" in kinds else None)
    shown = address.choice("Show", "view", {"agencies": "Agencies", "time": "Over time"})
    address.new_row()
    sides = _periods(address, context) if kind == "years" else _parts(address, context, kind)
    one, other = address.rows[-1]
    address.rows[-1] = [_swapping(one, other), _swapping(other, one)]
    scopes = [describe(corpus, selection) for selection in sides.values()]
    scope = say("scope.compared", one=scopes[0], other=scopes[-1])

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
        chart = both_over_time(
            corpus, sides, trends_of_both(corpus, sides), NAMED_SHARE if measure is SHARE else measure
        )
        yield context.finished(chart, covering(sides), scope=scope)
    yield Note("The sidebar’s other filters apply to both sides.")


def _periods(address: Address, context: Context) -> Sides:
    defaults = zip(_SIDES.items(), halves(context.corpus, context.selection), strict=True)
    periods = [address.period(label, f"years_{side}", default) for (side, label), default in defaults]
    return {span(*years): context.selection.but(years=years) for years in periods}


def _parts(address: Address, context: Context, kind: str) -> Sides:
    corpus, selection = context.corpus, context.selection
    given = {side: address.codes(f"{kind}_{side}", corpus.names[kind]) for side in _SIDES}
    # The sidebar's own choices come first, then those with most mentions; never what the other side has.
    ranking = dict.fromkeys(
        [*selection.filters[kind], *ranked(corpus, selection.but(**{kind: ()}), kind), *corpus.names[kind]]
    )
    defaults = iter([*(code for code in ranking if code not in given["a"] + given["b"]), *ranking])
    sides: dict[str, Selection] = {}
    for side, label in _SIDES.items():
        codes = given[side] or [next(defaults)]
        if kind == "newspaper":
            address.add("several", label, f"{kind}_{side}", codes, names(corpus, kind), width=280)
            name = titles_of(corpus, codes, most=1)
        else:
            codes = [address.add("menu", label, f"{kind}_{side}", codes[0], names(corpus, kind), width=200)]
            name = name_of(corpus, kind, codes[0])
            name = say("compare.language_side", language=name) if kind == "language" and codes != [UNKNOWN] else name
        chosen = selection.but(**{kind: codes})
        # Two groups that open with the same title would otherwise share a name.
        sides[say("compare.second", name=name) if sides.get(name, chosen) != chosen else name] = chosen
    return sides


def _swapping(own: Control, other: Control) -> Control:
    """A change keeps the other side as it is; choosing the other side's value swaps the two."""

    def changes(new: Any) -> Changes:
        return {
            **own.changes(new),
            **other.changes(own.value if own.changes(new) == own.changes(other.value) else other.value),
        }

    return replace(own, changes=changes)
