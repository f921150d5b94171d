"""Short lists of findings, each a link to the view that shows it."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd

from analytics.changes.handovers import crosses_cut_off
from analytics.corpus import Selection
from analytics.figures.chart import Chart
from analytics.figures.measures import Measure
from analytics.views.address import Address, Changes
from analytics.views.blocks import Blocks, Link, Links
from analytics.views.context import Context
from analytics.wording import say
from analytics.wording.newspapers import break_words, handover_words

MOST_LISTED, _LONGEST_LIST = 8, 50


def listing(address: Address, name: str, chart: Chart, link: Callable[[Any], Link], most: int = MOST_LISTED) -> Blocks:
    """The first rows of a finished table as links; nothing if it is empty."""
    rows, more = len(chart.table), None
    if rows > most:
        label = f"List all {rows:,}" if rows <= _LONGEST_LIST else f"List {_LONGEST_LIST} of {rows:,}"
        most = _LONGEST_LIST if address.switch(label, f"more_{name}") else most
        more = address.rows[-1].pop()
    if rows:
        yield Links(name, chart.title, chart.note, list(map(link, chart.table.head(most).itertuples())), chart, more)


def table_only(title: str, note: str, table: pd.DataFrame, keys: Sequence[str], *values: str | Measure) -> Chart:
    measures = [Measure(value) if isinstance(value, str) else value for value in values]
    return Chart(title, note, None, table, keys, measures, pools=())


def one_title(newspaper: str, measure: str | None = None) -> Changes:
    """The address of a title's own chart. It shows every agency, as the findings count them all."""
    return {"view": "one", "title": newspaper, "measure": measure, "agency": None}


def handover_list(address: Address, context: Context, selection: Selection, table: pd.DataFrame) -> Blocks:
    corpus, table = context.corpus, table.reset_index(drop=True)
    # The chart behind a link must show the mentions that the sentence counts.
    as_detected = crosses_cut_off(corpus, table)

    def link(row: Any) -> Link:
        kept = {"implausible": "keep"} if as_detected[row.Index] else {}
        return Link(handover_words(corpus, row), "newspapers", {**one_title(row.newspaper, "share"), **kept})

    shares = [Measure(f"{end}_{side}", ".1%") for end in ("from", "to") for side in ("before", "after")]
    keys = ("newspaper", "year", "from_agency", "to_agency")
    chart = table_only(say("changes.handovers"), say("changes.handovers_note"), table, keys, *shares)
    return listing(address, "handovers", context.finished(chart, selection.but(keep_implausible=True)), link)


def break_list(address: Address, context: Context, selection: Selection, table: pd.DataFrame) -> Blocks:
    def link(row: Any) -> Link:
        return Link(break_words(context.corpus, row), "newspapers", one_title(row.newspaper))

    chart = table_only(
        say("changes.breaks"), say("changes.breaks_note"), table, ("newspaper", "year"), "before", "after", "unit"
    )
    return listing(address, "breaks", context.finished(chart, selection.but(agencies=(), keep_implausible=False)), link)
