"""Bars that divide each agency's, town's or newspaper's dispatches: by days to print, or into foreign and home."""

import pandas as pd

from analytics.content.delays import BANDS
from analytics.content.dispatches import FEW_DISPATCHES
from analytics.figures.chart import Chart
from analytics.figures.content.rows import DISPATCHES, for_export, largest, left_out
from analytics.figures.measures import Measure
from analytics.figures.style import INK, SOFT_INK, Spec, drawing, plain, row_axis, translucent, whiskers
from analytics.wording import number, say, sentences

_MOST_ROWS = 20
_BAND_COLOURS = ("#EBD9AE", "#E0B06E", "#C9793F", "#A34A2A", "#6E2219", INK)
SAME_DAY = Measure("same_day", ".1%", "dispatches", name="same_day_share")
MEDIAN = Measure("median_days", ",", "dispatches")
FOREIGN = Measure("share", ".1%", "dispatches", name="foreign_share")


def _bars(rows: pd.DataFrame, measure: Measure, colour: str | list[str]) -> Spec:
    return {
        "type": "bar", "orientation": "h", "name": measure.label, "x": rows[measure.column].tolist(),
        "y": list(range(len(rows))), "width": 0.68, "hovertext": [plain(label) for label in rows["label"]],
        "hovertemplate": f"<b>%{{hovertext}}</b><br>{measure.label}: %{{x:.1%}}<extra></extra>",
        "marker": {"color": colour, "opacity": [1 if n >= FEW_DISPATCHES else 0.45 for n in rows["dispatches"]]},
    }  # fmt: skip


def _intervals(rows: pd.DataFrame, column: str) -> Spec:
    """A trace of their own, or the next bar would cover half of each."""
    return {
        "type": "scatter", "mode": "markers", "x": rows[column].tolist(), "y": list(range(len(rows))),
        "marker": {"size": 3, "color": INK}, "hoverinfo": "skip", "showlegend": False,
        "error_x": whiskers(rows, column, INK, width=3),
    }  # fmt: skip


def _drawing(traces: list[Spec], rows: pd.DataFrame, words: list[str], title: str, **layout: object) -> Spec:
    """Shares up to the whole, with some words after each row."""
    after = {"type": "scatter", "mode": "text", "x": [1.012] * len(rows), "y": list(range(len(rows))), "text": words,
             "textposition": "middle right", "textfont": {"size": 12, "color": SOFT_INK}, "hoverinfo": "skip",
             "showlegend": False, "cliponaxis": False}  # fmt: skip
    ticks = [0, 0.25, 0.5, 0.75, 1]
    return drawing(
        [*traces, after],
        xaxis={"title": {"text": title}, "range": [0, 1.02], "tickvals": ticks, "tickformat": ".0%"},
        yaxis=row_axis(rows["label"].tolist(), 38),
        barmode="stack",
        height=130 + (26 if len(rows) > 10 else 36) * len(rows),
        margin={"l": 8, "r": round(6.6 * max(map(len, words))), "t": 8, "b": 8},
        **layout,
    )


def _pale(rows: pd.DataFrame) -> str:
    return say("content.pale", few=FEW_DISPATCHES) if (rows["dispatches"] < FEW_DISPATCHES).any() else ""


def slowest_last(table: pd.DataFrame) -> pd.DataFrame:
    return table.sort_values(["median_days", "same_day"], ascending=[True, False], kind="stable")


def drawn_delays(table: pd.DataFrame, kind: str) -> pd.DataFrame:
    """The largest agencies or towns; of many newspapers, the quickest and the slowest."""
    rows = table.set_index(kind, drop=False).loc[
        largest(table, kind, len(table) if kind == "newspaper" else _MOST_ROWS)
    ]
    rows = rows if "credited" in rows else slowest_last(rows)
    is_cut = kind == "newspaper" and len(rows) > _MOST_ROWS
    return pd.concat([rows[: _MOST_ROWS // 2], rows[-_MOST_ROWS // 2 :]]) if is_cut else rows


def delay_chart(table: pd.DataFrame, kind: str, note: str) -> Chart:
    rows = drawn_delays(table, kind)
    rest = left_out(list(rows.index), table, kind)
    if kind == "newspaper":
        rows = rows.assign(label=rows["label"].where(rows["daily"], "† " + rows["label"]))
        if (table["dispatches"] >= FEW_DISPATCHES).sum() > _MOST_ROWS:
            rest = say("delay.extremes", each=_MOST_ROWS // 2, few=FEW_DISPATCHES)
        rest = sentences("" if rows["daily"].all() else say("delay.dagger"), rest)
    bands = [Measure(band, ".1%") for band in BANDS]
    traces = [_bars(rows, band, colour) for band, colour in zip(bands, _BAND_COLOURS, strict=True)]
    traces.append(_intervals(rows, "same_day"))
    words = [say("delay.row", median=row.median_days, count=row.dispatches) for row in rows.itertuples()]
    return Chart(
        say(f"delay.title_{'agency' if kind == 'group' else kind}"),
        sentences(note, say("delay.whiskers"), _pale(rows), rest),
        _drawing(traces, rows, words, say("delay.axis")),
        for_export(table),
        ["label"],
        [MEDIAN, DISPATCHES, *bands],
        compares=True,
    )


def foreign_chart(table: pd.DataFrame, kind: str, note: str) -> Chart:
    codes = largest(table, kind, _MOST_ROWS)
    rows = table.set_index(kind, drop=False).loc[codes]
    bars = _bars(rows, FOREIGN, [translucent(colour, 0.7) for colour in rows["colour"]])
    words = [say("foreign.row", share=number(row.share, ".0%"), count=row.dispatches) for row in rows.itertuples()]
    # The rest of each bar is home news, and the line is where the dispatches without a credit stand.
    shapes: list[Spec] = [
        {"type": "rect", "x0": 0, "x1": 1, "y0": row - 0.34, "y1": row + 0.34, "fillcolor": "#EFE6D2", "layer": "below",
         "line": {"width": 0}}
        for row in range(len(rows))
    ]  # fmt: skip
    shapes += [
        {"type": "line", "x0": at, "x1": at, "y0": -0.5, "y1": len(rows) - 0.5,
         "line": {"color": SOFT_INK, "width": 1, "dash": "dot"}}
        for at in rows["share"][~rows["credited"]]
    ]  # fmt: skip
    return Chart(
        say("foreign.title"),
        sentences(note, say("foreign.bars"), _pale(rows), left_out(codes, table, kind)),
        _drawing([bars, _intervals(rows, "share")], rows, words, FOREIGN.label, shapes=shapes, showlegend=False),
        for_export(table),
        ["label"],
        [FOREIGN, Measure("abroad"), DISPATCHES],
        compares=True,
    )
