"""Bars, lines and markers along a time axis of years, decades or months."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from analytics.errors import SelectionError
from analytics.figures.series import Series, by_period
from analytics.figures.style import INK, PAPER, SERIF, SOFT_INK, Spec, figure, plain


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
        return f"<b>%{{fullData.name}}</b>, %{{customdata[0]}}<br>{value}{count}<extra></extra>"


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


def every_period(periods: pd.Index, by: str) -> list[Any]:
    """All periods from the first to the last, so that a missing one shows as a gap."""
    if by == "month":
        return pd.period_range(periods.min(), periods.max(), freq="M").strftime("%Y-%m").tolist()
    return list(range(periods.min(), periods.max() + 1, 10 if by == "decade" else 1))


def time_axis(periods: Iterable[Any], by: str) -> Spec:
    first, last = min(periods), max(periods)
    if by == "month":
        end = (pd.Period(last, "M") + 1).strftime("%Y-%m-01")
        months = (int(last[:4]) - int(first[:4]) + 1) * 12
        ticks = {"dtick": "M1" if months == 12 else "M3", "tickformat": "%b\n%Y", "ticklabelmode": "period"}
        return {"type": "date", "range": [f"{first}-01", end], **(ticks if months <= 48 else {})}
    if by == "decade":
        decades = list(range(first, last + 1, 10 * (1 + (last - first) // 160)))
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
    values, counts = (by_period(table, series, column) for column in (measure.column, measure.count))
    periods = every_period(values.index, by)
    values, counts = values.reindex(periods).to_numpy(), counts.reindex(periods).fillna(0).to_numpy()
    traces = []
    for place, one in enumerate(series):
        # A line needs its gaps and zeros; every bar that is drawn costs time.
        rows = [row for row in range(len(periods)) if as_lines or values[row, place] > 0]
        traces.append(
            {
                "name": plain(one.label),
                "legendgroup": plain(one.label),
                "legendrank": place,
                "x": [position(periods[row], by) for row in rows],
                "y": values[rows, place].tolist(),
                "customdata": [[period_label(periods[row], by), int(counts[row, place])] for row in rows],
                "hovertemplate": measure.hover(),
                # What a click on a point stands for: these filters, and the first of its customdata.
                "meta": {"filters": {one.kind: one.codes} if one.kind else {}, "customdata": ["period"]},
            }
        )
    return traces


def bars(table: pd.DataFrame, series: list[Series], measure: Measure, by: str) -> list[Spec]:
    """Stacked bars, for parts that add up."""
    crowded = table["period"].nunique() > 60
    width = {"year": 1, "decade": 10, "month": 30.4 * 86_400_000}[by] * (1 if crowded else 0.84)
    return [
        {**trace, "type": "bar", "width": width, "marker": {"color": one.colour, "line": {"width": 0}}}
        for trace, one in zip(_traces(table, series, measure, by, False), series, strict=False)
    ]


def lines(table: pd.DataFrame, series: list[Series], measure: Measure, by: str) -> list[Spec]:
    """Lines with dots, so that a lone period between two gaps still shows."""
    size = 3 if table["period"].nunique() > 60 else 6
    style = {"type": "scatter", "mode": "lines+markers", "marker": {"size": size}, "cliponaxis": False}
    return [
        {**trace, **style, "line": {"color": one.colour, "width": 1.8}}
        for trace, one in zip(_traces(table, series, measure, by, True), series, strict=False)
    ]


@dataclass(frozen=True)
class Marker:
    """A dated, labelled rule across the chart."""

    x: Any
    label: str
    hover: str = ""


def event_markers(events: pd.DataFrame, by: str) -> list[Marker]:
    """Events at their dates. On a scale of years, the first of each year speaks for it."""
    if by != "month":
        events = events.drop_duplicates("year")
    markers = []
    for event in events.fillna({"month": 7, "day": 1}).itertuples():
        x = f"{event.year}-{event.month:02d}-{event.day:02d}" if by == "month" else event.year
        markers.append(Marker(x, event.label, f"{event.year}: {event.description}<br>({event.source})"))
    return markers


def _marks(markers: Sequence[Marker], axis: Spec) -> tuple[list[Spec], list[Spec]]:
    first, last = axis["range"]
    inside = sorted((marker for marker in markers if first <= marker.x <= last), key=lambda marker: marker.x)
    line = {"color": SOFT_INK, "width": 1, "dash": "dot"}
    shapes = [{"type": "line", "x0": m.x, "x1": m.x, "y0": 0, "y1": 1, "yref": "paper", "line": line} for m in inside]
    annotations: list[Spec] = []
    taken = None
    for marker in inside:
        # A label hangs left of its rule, or right if the previous one is too near; if both are, it is left out.
        room = 0 if isinstance(marker.x, str) else (last - first) / 55
        side = "right" if taken is None or not room or marker.x - room >= taken else "left"
        if side == "left" and marker.x < taken:
            continue
        taken = marker.x + (room if side == "left" else 0)
        annotations.append(
            {"x": marker.x, "y": 1, "yref": "paper", "text": plain(marker.label), "textangle": -90,
             "xanchor": side, "yanchor": "top", "font": {"size": 11}, "bgcolor": "rgba(251,247,239,0.75)",
             "borderpad": 0, **({"hovertext": marker.hover} if marker.hover else {})}
        )  # fmt: skip
    return shapes, annotations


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
    axis = time_axis(list(periods), by)
    rules, labels = _marks(markers, axis)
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
    defaults = {"height": 460 if across or len(panels) == 1 else 110 + 225 * len(panels), "barmode": "stack",
                "showlegend": len(in_legend) > 1}  # fmt: skip
    return figure(
        traces,
        shapes=[*shapes, *rules],
        annotations=[*labels, *annotations],
        **{**defaults, **axes, **layout},
    )
