"""The two sides of a comparison. Each is the sidebar's selection with one filter replaced."""

import streamlit as st

from analytics.compare import Sides, first_periods
from analytics.corpus import Corpus, Selection
from analytics.corpus.selection import parse_years
from analytics.errors import SelectionError
from analytics.newspapers import ranked
from analytics.wording import span, titles_of
from pages.components import address

_FILTERS = {"language": "languages", "country": "countries", "newspaper": "newspapers"}
_SIDES = {"a": "This", "b": "Against"}


def choose_kind(corpus: Corpus) -> str:
    kinds = {kind: plural.capitalize() for kind, plural in _FILTERS.items() if len(corpus.names[kind]) > 1}
    if corpus.years[0] < corpus.years[1]:
        kinds["years"] = "Periods"
    if not kinds:
        raise SelectionError("This corpus has one newspaper and one year, so there is nothing to compare.")
    return address.choice("Compare", "between", kinds)


def choose_sides(corpus: Corpus, selection: Selection, kind: str) -> Sides:
    if kind == "years":
        periods = [_period(side, half) for side, half in zip(_SIDES, first_periods(corpus, selection), strict=True)]
        return {span(*years): selection.but(years=years) for years in periods}
    names, field = corpus.names[kind], _FILTERS[kind]
    # The sidebar's own choices come first, then those with most mentions.
    lifted = selection.but(**{field: ()})
    defaults = dict.fromkeys([*getattr(selection, field), *ranked(corpus, lifted, kind), *names])
    sides: dict[str, Selection] = {}
    for (side, label), default in zip(_SIDES.items(), defaults, strict=False):
        if kind == "newspaper":
            codes = address.several(label, f"{kind}_{side}", names, placeholder=names[default], width=280) or [default]
            name = titles_of(corpus, codes, most=1)
        else:
            codes = [address.menu(label, f"{kind}_{side}", names, default, width=200)]
            name = names[codes[0]] + "-language titles" * (kind == "language" and " " not in names[codes[0]])
        chosen = selection.but(**{field: codes})
        # Two groups that open with the same title would otherwise share a name.
        sides[f"{name} (second group)" if sides.get(name, chosen) != chosen else name] = chosen
    return sides


def _period(side: str, default: tuple[int, int]) -> tuple[int, int]:
    name, years = f"years_{side}", default
    if typed := st.query_params.get(name):
        try:
            years = parse_years(typed)
        except SelectionError as problem:
            address.ignored(str(problem))
    state = address.bound(name, span(*years), lambda typed: address.write(**{name: typed}))
    st.text_input(_SIDES[side], width=150, help="A year, or a span such as 1940-1944.", **state)
    return years
