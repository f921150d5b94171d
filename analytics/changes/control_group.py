"""Titles to set beside a selection, none of which is in it."""

from typing import NamedTuple

from analytics.changes.turning_point import Turn, digitised
from analytics.corpus import Corpus, Selection
from analytics.corpus.schema import UNKNOWN
from analytics.errors import SelectionError
from analytics.holdings import holdings
from analytics.newspapers import ranked
from analytics.uncertainty import FEW_MENTIONS

REST = "rest"
_KINDS = ("country", "language")


class Controls(NamedTuple):
    # The selection; or its largest part, if it leaves no title outside.
    studied: Selection
    is_part: bool
    # By `country:LU`, `language:de` or `rest`, the likeliest first.
    groups: dict[str, Selection]


def controls(corpus: Corpus, selection: Selection, turn: Turn) -> Controls:
    press = selection.but(country=(), language=(), newspaper=())
    own, everyone = (set(ranked(corpus, one.but(agencies=()), "newspaper")) for one in (selection, press))
    if is_part := own == everyone:
        sides = digitised(corpus, selection, turn).groupby("newspaper")["side"].nunique()
        if not (on_both := sides.index[sides == 2].tolist()):
            raise SelectionError("No title is digitised on both sides of that date, so there is no control group.")
        lasting = selection.but(newspapers=on_both, agencies=())
        parts = {kind: _credited(corpus, lasting, kind) for kind in _KINDS}
        parts["newspaper"] = ranked(corpus, lasting, "newspaper")
        if not (kind := next((kind for kind, codes in parts.items() if len(codes) > 1), "")):
            raise SelectionError("A control group takes a second newspaper, and the corpus has none at that time.")
        selection = selection.but(**{kind: parts[kind][0]})
        own = set(ranked(corpus, selection.but(agencies=()), "newspaper"))
    groups = {}
    # Another language is best sought in the same country, and other titles in the same country and language.
    for kind in _KINDS[::-1] if selection.languages else _KINDS:
        beside = press.but(country=selection.countries) if kind == "language" else press
        for code in _credited(corpus, beside, kind):
            titles = set(ranked(corpus, (group := beside.but(**{kind: code})).but(agencies=()), "newspaper"))
            if titles - own:
                groups[f"{kind}:{code}"] = group.but(newspapers=sorted(titles - own)) if titles & own else group
    rest = {REST: press.but(newspapers=sorted(everyone - own))} if everyone - own else {}
    if not (groups or rest):
        raise SelectionError("Every title of that time is in the selection, so none is left as a control group.")
    return Controls(selection, is_part, rest | groups if selection.newspapers else groups | rest)


def _credited(corpus: Corpus, selection: Selection, kind: str) -> list[str]:
    """The countries or languages with enough mentions to compare, the largest first."""
    selection = selection.but(agencies=())
    codes = (code for code in ranked(corpus, selection, kind) if code != UNKNOWN)
    return [code for code in codes if holdings(corpus, selection.but(**{kind: code})).mentions >= FEW_MENTIONS]
