"""Bars, lines and markers along a time axis of years, decades or months."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from analytics.errors import SelectionError
from analytics.figures.markers import Marker, draw_markers
from analytics.figures.series import Series, by_period
from analytics.figures.style import INK, PAPER, SERIF, Spec, figure, plain, translucent
from analytics.uncertainty import FEW_MENTIONS


@dataclass(frozen=True)
class Measure:
    column: str
    label: str
    number_format: str
    # The column that counts what is measured.
    count: str = "mentions"

    def axis(self) -> Spec:
        ticks = "~%" if self.number_format.endswith("%") else ",~r"
        return {"title": {"text": self.label}, "tickformat": ticks, "rangemode": "tozero"}

    def require(self, table: pd.DataFrame) -> None:
        """Stop with a sentence rather than draw a blank chart."""
        if not table[self.column].notna().any():
            raise SelectionError(
                f"“{self.label}” cannot be computed here: the corpus does not say how much of these "
                "newspapers is digitised in these periods. Shares and counts can."
                if len(table)
                else "There is nothing to draw for this selection."
            )

    def hover(self) -> str:
        value = f"%{{y:{self.number_format}}} {self.label[0].lower()}{self.label[1:]}"
        unit = "articles" if self.count.startswith("articles") else "mentions"
        count = "" if self.column == self.count else f"<br>%{{customdata[1]:,}} {unit}"
        return f"<b>%{{fullData.name}}</b>, %{{customdata[0]}}<br>{value}{count}%{{customdata[2]}}<extra></extra>"

    def interval(self, low: float, high: float) -> str:
        return f"<br>95% interval: {low:{self.number_format}} to {high:{self.number_format}}"


RATE = Measure("per_million_words", "Mentions per million words", ",.1f")
PER_ISSUE = Measure("per_issue", "Mentions per issue", ",.2f")
SHARE = Measure("share", "Share of all mentions", ".1%")
OWN_SHARE = Measure("own_share", "Share of its own mentions", ".1%")
COUNT = Measure("mentions", "Mentions", ",")
ARTICLES = Measure("share", "Share of all articles", ".1%", "articles_with_agency")


def position(period: Any, by: str) -> Any:
    """The middle of a period on the axis."""
    return f"{period}-15" if by == "month" else period + 4.5 if by == "decade" else period


def period_label(period: Any, by: str) -> str:
    return f"{period}s" if by == "decade" else str(period)


def every_period(periods: pd.Index | pd.Series, by: str) -> list[Any]:
    """All periods from the first to the last, so that a missing one shows as a gap."""
    if by == "month":
        return pd.period_range(periods.min(), periods.max(), freq="M").strftime("%Y-%m").tolist()
    return list(range(periods.min(), periods.max() + 1, 10 if by == "decade" else 1))


def time_axis(periods: Iterable[Any], by: str, most_ticks: int = 12) -> Spec:
    first, last = min(periods), max(periods)
    if by == "month":
        end = (pd.Period(last, "M") + 1).strftime("%Y-%m-01")
        months = (int(last[:4]) - int(first[:4]) + 1) * 12
        ticks: Spec = {"dtick": "M1" if months == 12 else "M3", "tickformat": "%b\n%Y", "ticklabelmode": "period"}
        return {"type": "date", "range": [f"{first}-01", end], **(ticks if months <= 48 else {})}
    if by == "decade":
        step = next(step for step in (10, 20, 50, 100, 1000) if (last - first) / step <= most_ticks)
        decades = list(range(-(-first // step) * step, last + 1, step))
        ticks = {"tickvals": [d + 4.5 for d in decades], "ticktext": [f"{d}s" for d in decades]}
        return {"range": [first - 0.5, last + 9.5], **ticks}
    return {
        "range": [first - 0.6, last + 0.6],
        "tickformat": "d",
        **({"dtick": 1} if last - first < 9 else {}),
    }


def _traces(table: pd.DataFrame, series: list[Series], measure: Measure, by: str, as_lines: bool) -> list[Spec]:
    if table.empty:
        return []
    ends = [f"{measure.column}_{end}" for end in ("low", "high")]
    uncertain = ends[0] in table
    periods = every_period(table["period"], by)
    values, counts, *bounds = by_period(table, series, periods, [measure.column, measure.count, *ends[: 2 * uncertain]])
    counts = np.nan_to_num(counts).astype(int)
    positions, labels = [position(p, by) for p in periods], [period_label(p, by) for p in periods]
    # A share of a large total is sure even when it is small, so the total decides.
    total = by_period(table, series, periods, ["all_mentions"])[0] if measure is SHARE and uncertain else None
    pale = (counts.sum(axis=1) if total is None else np.nan_to_num(total).max(axis=1)) < FEW_MENTIONS
    traces = []
    for place, one in enumerate(series):
        # A line needs its gaps and zeros; every bar that is drawn costs time.
        rows = np.arange(len(periods)) if as_lines else np.flatnonzero(values[:, place] > 0)
        y, count = values[rows, place], counts[rows, place]
        few = (count > 0) & (count < FEW_MENTIONS) & uncertain & (len(one.codes) < 2)
        low, high = (bound[rows, place] for bound in bounds) if uncertain else (y, y)
        trace = {
            "name": plain(one.label),
            "legendgroup": plain(one.label),
            "legendrank": place,
            "x": [positions[row] for row in rows],
            "y": y.tolist(),
            "customdata": [
                [labels[row], number, measure.interval(low[i], high[i]) if few[i] else ""]
                for i, (row, number) in enumerate(zip(rows, count.tolist(), strict=True))
            ],
            "hovertemplate": measure.hover(),
            "marker": {},
            # What a click on a point stands for: these filters, and the first of its customdata.
            "meta": {"filters": {one.kind: one.codes} if one.kind else {}, "customdata": ["period"]},
        }
        if as_lines and few.any():
            reach = {"array": np.where(few, high - y, np.nan), "arrayminus": np.where(few, y - low, np.nan)}
            trace["error_y"] = {**{side: lengths.tolist() for side, lengths in reach.items()},
                                "color": translucent(one.colour, 0.35), "thickness": 1, "width": 0}  # fmt: skip
        elif not as_lines and uncertain and pale[rows].any():
            trace["marker"] = {"opacity": np.where(pale[rows], 0.4, 1).tolist()}
        traces.append(trace)
    return traces


def bars(table: pd.DataFrame, series: list[Series], measure: Measure, by: str) -> list[Spec]:
    """Stacked bars, for parts that add up. A period that rests on few mentions is pale."""
    crowded = table["period"].nunique() > 60
    width = {"year": 1, "decade": 10, "month": 30.4 * 86_400_000}[by] * (1 if crowded else 0.84)
    return [
        {
            **trace,
            "type": "bar",
            "width": width,
            "marker": {**trace["marker"], "color": one.colour, "line": {"width": 0}},
        }
        for trace, one in zip(_traces(table, series, measure, by, False), series, strict=False)
    ]


def lines(table: pd.DataFrame, series: list[Series], measure: Measure, by: str) -> list[Spec]:
    """Lines with dots, so that a lone period between two gaps still shows. Few mentions get a whisker."""
    size = 3 if table["period"].nunique() > 60 else 6
    return [
        {**trace, "type": "scatter", "mode": "lines+markers", "marker": {"size": size}, "cliponaxis": False,
         "line": {"color": one.colour, "width": 1.8}}
        for trace, one in zip(_traces(table, series, measure, by, True), series, strict=False)
    ]  # fmt: skip


@dataclass(frozen=True)
class Panel:
    traces: list[Spec]
    measure: Measure
    title: str = ""


def timeline(
    panels: Sequence[Panel],
    periods: Iterable[Any],
    by: str,
    *,
    markers: Sequence[Marker] = (),
    across: bool = False,
    shapes: Sequence[Spec] = (),
    annotations: Sequence[Spec] = (),
    **layout: Any,
) -> go.Figure:
    """Panels on one time axis, one above the other or `across`. Panels of one measure share a scale."""
    axis = time_axis(list(periods), by, 6 if across and len(panels) > 1 else 12)
    rules, labels, headroom = list(shapes), list(annotations), 0
    lift = 24 if panels[0].title else 0
    traces: list[Spec] = []
    in_legend: set[str] = set()
    axes: Spec = {}
    scales: dict[Measure, str] = {}
    gap = 0.04 if across else 0.11
    size = (1 - gap * (len(panels) - 1)) / len(panels)
    for place, panel in enumerate(panels):
        number = str(place + 1) if place else ""
        x, y = f"x{number if across else ''}", f"y{number}"
        start = (place if across else len(panels) - 1 - place) * (size + gap)
        domain = [start, min(start + size, 1)]
        scale = {"matches": scales[panel.measure]} if panel.measure in scales else {}
        scales.setdefault(panel.measure, y)
        hidden = {"title": {"text": ""}, "showticklabels": False} if across and scale else {}
        axes[f"yaxis{number}"] = {**panel.measure.axis(), **scale, **hidden, "anchor": x,
                                  "domain": [0, 1] if across else domain}  # fmt: skip
        axes[f"xaxis{x[1:]}"] = {**axis, "anchor": y, "domain": domain if across else [0, 1]}
        if across or not place:
            own = [marker for marker in markers if marker.panel == place or not across]
            drawn = draw_markers(own, axis["range"], xref=x, width=size if across else 1, lift=lift)
            rules, labels, headroom = rules + drawn[0], labels + drawn[1], max(headroom, drawn[2])
        # A panel without a trace would lose its axes.
        for trace in panel.traces or [{"type": "bar", "x": [], "y": [], "name": ""}]:
            new = trace.get("showlegend", True) and len(trace["x"]) > 0 and trace["name"] not in in_legend
            if new:
                in_legend.add(trace["name"])
            traces.append({**trace, "xaxis": x, "yaxis": y, "showlegend": new})
        if panel.title:
            labels.append(
                {"text": plain(panel.title), "xref": f"{x} domain", "yref": f"{y} domain", "x": 0, "y": 1,
                 "xanchor": "left", "yanchor": "bottom", "font": {"family": SERIF, "size": 15, "color": INK},
                 "bgcolor": PAPER}
            )  # fmt: skip
    defaults = {
        "height": (440 if across or len(panels) == 1 else 110 + 215 * len(panels)) + headroom,
        "margin": {"l": 8, "r": 12, "t": 10 + lift + headroom, "b": 8},
        "barmode": "stack",
        "showlegend": len(in_legend) > 1,
        "meta": {"by": by},
    }
    return figure(traces, shapes=rules, annotations=labels, **{**defaults, **axes, **layout})
