"""Agencies, towns or newspapers as the rows of a chart, or as its lines over time."""

from dataclasses import replace

import pandas as pd

from analytics.content.dispatches import FEW_DISPATCHES
from analytics.corpus import Corpus, Selection
from analytics.corpus.merged import group_colours
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.measures import Measure
from analytics.figures.series import Series
from analytics.figures.style import SERIES, SOFT_INK, Spec
from analytics.figures.timeline import Panel, lines, time_chart
from analytics.periods import TimeScale
from analytics.search.results import NO_AGENCY
from analytics.wording import name_of, say, sentences

MOST_LINES, _FEWEST_IN_A_POINT = 5, 5
DISPATCHES = Measure("dispatches")


def colour_of(corpus: Corpus, selection: Selection, kind: str, code: str) -> str:
    """Of an agency, or a group of agencies."""
    if code == NO_AGENCY:
        return SOFT_INK
    grouping = corpus.resolve(selection).grouping
    return group_colours(grouping.present)[code] if grouping and kind == "group" else corpus.colours[code]


def with_labels(corpus: Corpus, selection: Selection, table: pd.DataFrame, kind: str) -> pd.DataFrame:
    """Add each row's name as `label`; for agencies and their groups also its `colour`, and whether it is `credited`."""
    if kind == "town":
        return table.assign(label=table["place"])
    codes = table[kind].unique()
    names = {code: name_of(corpus, kind if code else "agency", code) for code in codes}
    table = table.assign(label=table[kind].map(names))
    if kind == "newspaper":
        return table
    colours = {code: colour_of(corpus, selection, kind, code) for code in codes}
    return table.assign(colour=table[kind].map(colours), credited=table[kind] != NO_AGENCY)


def for_export(table: pd.DataFrame) -> pd.DataFrame:
    """“No credit found” is a row's label, and not an agency."""
    ids = {kind: table[kind].replace(NO_AGENCY, None) for kind in ("agency", "group") if kind in table}
    return table.assign(**ids).drop(columns=["colour", "credited"], errors="ignore")


def largest(table: pd.DataFrame, kind: str, most: int) -> list[str]:
    """The ids with most dispatches, and those without a credit last. Those with few count only if none has more."""
    sizes = table.drop_duplicates([kind, *{"period"} & set(table)]).groupby(kind)["dispatches"].sum()
    named = sizes.drop(NO_AGENCY, errors="ignore").sort_values(ascending=False, kind="stable")
    enough = named[named >= FEW_DISPATCHES]
    return [*(enough if len(enough) else named).index[:most], *[NO_AGENCY] * (NO_AGENCY in sizes.index)]


def left_out(drawn: list[str], table: pd.DataFrame, kind: str) -> str:
    rest = table[kind].nunique() - len(drawn)
    return say("content.left_out", count=rest, few=FEW_DISPATCHES) if rest else ""


def lines_chart(title: str, note: str, table: pd.DataFrame, kind: str, measure: Measure, scale: TimeScale) -> Chart:
    """For a table `with_labels`. The dispatches without a credit are a dotted line."""
    codes, labels = largest(table, kind, MOST_LINES), dict(zip(table[kind], table["label"], strict=True))
    colours = dict(zip(table[kind], table.get("colour", ()), strict=False))
    series = [
        Series(kind, (code,), labels[code], colours.get(code) or SERIES[place]) for place, code in enumerate(codes)
    ]
    drawn = table[table[kind].isin(codes) & (table["dispatches"] >= _FEWEST_IN_A_POINT)]
    if drawn.empty:
        raise SelectionError(say("content.too_thin"))
    traces: list[Spec] = [trace | {"meta": None} for trace in lines(drawn, series, measure, scale)]
    if codes[-1] == NO_AGENCY:
        traces[-1]["line"]["dash"] = "dot"
    keys, panels = ["period", "label"], [Panel(traces, measure)]
    chart = time_chart(title, "", for_export(table), keys, panels, scale, showlegend=True)
    whiskers = say("content.whiskers", few=FEW_DISPATCHES) if any("error_y" in trace for trace in traces) else ""
    note = sentences(note, say("content.points", fewest=_FEWEST_IN_A_POINT), whiskers, left_out(codes, table, kind))
    return replace(chart, note=note, values=[measure, DISPATCHES], compares=True)
