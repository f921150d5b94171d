"""Bars, lines and markers along a time axis of decades, years, months, weeks or days."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from analytics.corpus.inferred_part import INFERRED_MENTIONS
from analytics.dimensions import OF_PAGES
from analytics.figures.chart import Chart, Pool
from analytics.figures.inferred import inferred_key, told_apart
from analytics.figures.markers import Marker, draw_markers
from analytics.figures.measures import Measure
from analytics.figures.series import Series, by_period
from analytics.figures.style import INK, PAPER, SERIF, Spec, drawing, hatching, plain, translucent
from analytics.periods import YEARS, TimeScale
from analytics.uncertainty import FEW_MENTIONS
from analytics.wording import number, say, sentences
from analytics.wording.messages import month_name


def time_axis(periods: Iterable[Any], scale: TimeScale = YEARS, most_ticks: int = 12) -> Spec:
    first, last = min(periods), max(periods)
    if scale.by == "month":
        end = (pd.Period(last, "M") + 1).strftime("%Y-%m-01")
        months = (int(last[:4]) - int(first[:4]) + 1) * 12
        # Plotly's own month names are English.
        shown = pd.period_range(first, last, freq="M")[:: 1 if months == 12 else 3] if months <= 48 else []
        names = [
            f"{month_name(one.month, 'abbreviated')}<br>{one.year if one.month == 1 or one == shown[0] else ''}"
            for one in shown
        ]
        ticks: Spec = {"tickvals": [scale.middle(one) for one in shown], "ticktext": names} if names else {}
        return {"type": "date", "range": [f"{first}-01", end], **ticks}
    if scale.days:
        end = f"{pd.Timestamp(last) + pd.Timedelta(days=scale.days):%Y-%m-%d}"
        return {"type": "date", "range": [first, end], **_day_ticks(first, last, scale, most_ticks)}
    if scale.by == "decade":
        step = next(step for step in (10, 20, 50, 100, 1000) if (last - first) / step <= most_ticks)
        decades = range(-(-first // step) * step, last + 1, step)
        ticks = {"tickvals": list(map(scale.middle, decades)), "ticktext": list(map(scale.label, decades))}
        return {"range": [scale.ends(first)[0] - 0.5, scale.ends(last)[1] + 0.5], **ticks}
    return {"range": [first - 0.6, last + 0.6], "tickformat": "d", **({"dtick": 1} if last - first < 9 else {})}


def _day_ticks(first: str, last: str, scale: TimeScale, most_ticks: int) -> Spec:
    """Days, or the Mondays of weeks, with a month's name under its first tick."""
    days = pd.date_range(first, last, freq=f"{scale.days}D")
    step = -(-len(days) // most_ticks)
    days = days[:: step if step < 4 or scale.by == "week" else -(-step // 7) * 7]
    names = []
    for before, day in zip([None, *days], days, strict=False):
        year = "" if before and before.year == day.year else f" {day.year}"
        month = month_name(day.month, "abbreviated") if year or (before and before.month != day.month) else ""
        names.append(f"{day.day}<br>{month}{year}")
    return {"tickvals": [scale.middle(day) for day in days], "ticktext": names}


def _unit(measure: Measure) -> str:
    return (
        "articles"
        if measure.count == "found"
        else next((unit for unit in ("articles", "dispatches") if measure.count.startswith(unit)), "mentions")
    )


def _hover(measure: Measure) -> str:
    counted = say(f"hover.{_unit(measure)}", number="%{customdata[1]:,}")
    count = "" if measure.column == measure.count else f"<br>{counted}"
    value = f"{measure.label}: %{{y:{measure.number_format}}}"
    return f"<b>%{{fullData.name}}</b>, %{{customdata[0]}}<br>{value}{count}%{{customdata[2]}}<extra></extra>"


def _interval(measure: Measure, *ends: float) -> str:
    low, high = (number(end, measure.number_format) for end in ends)
    return f"<br>{say('hover.interval', low=low, high=high)}"


def _traces(
    table: pd.DataFrame, series: list[Series], measure: Measure, scale: TimeScale, as_lines: bool
) -> list[Spec]:
    if table.empty:
        return []
    ends = [f"{measure.column}_{end}" for end in ("low", "high")]
    uncertain = ends[0] in table
    periods = scale.every(table["period"])
    blind = table[~table["detectable"]] if "detectable" in table else table[:0]
    if len(blind):
        table = table[table["detectable"] | (table[measure.count] > 0)]
    values, counts, *bounds = by_period(table, series, periods, [measure.column, measure.count, *ends[: 2 * uncertain]])
    inferred = None
    if INFERRED_MENTIONS in table:
        inferred = np.nan_to_num(by_period(table, series, periods, [INFERRED_MENTIONS])[0] / np.maximum(counts, 1e-9))
    counts = np.nan_to_num(counts).astype(int)
    positions, labels = list(map(scale.middle, periods)), list(map(scale.label, periods))
    # A share of a large total is sure even when it is small, so the total decides.
    whole = table.groupby("period")[measure.whole].max().reindex(periods) if measure.whole else counts.sum(axis=1)
    pale = (np.asarray(whole, float) < FEW_MENTIONS) & (uncertain or bool(measure.whole))
    traces = []
    for place, one in enumerate(series):
        # A line needs its gaps and zeros; every bar that is drawn costs time.
        rows = np.arange(len(periods)) if as_lines else np.flatnonzero(values[:, place] > 0)
        y, count = values[rows, place], counts[rows, place]
        few = (count > 0) & (count < FEW_MENTIONS) & uncertain & (len(one.codes) < 2)
        low, high = (bound[rows, place] for bound in bounds) if uncertain else (y, y)
        unseen = as_lines and one.kind and not count.any() and blind[one.kind].isin(one.codes).any()
        trace = {
            "name": plain(say("chart.not_detectable", name=one.label) if unseen else one.label),
            "legendgroup": plain(one.label),
            "legendrank": place,
            "x": [positions[row] for row in rows],
            "y": (y * np.nan if unseen else y).tolist(),
            "customdata": [
                [labels[row], mentions, _interval(measure, low[i], high[i]) if few[i] else ""]
                for i, (row, mentions) in enumerate(zip(rows, count.tolist(), strict=True))
            ],
            "hovertemplate": _hover(measure),
            "marker": {},
            # What a click on a point stands for: these filters, and the first of its customdata.
            "meta": {"filters": {one.kind: one.codes} if one.kind else {}, "customdata": ["period"]},
        }
        if inferred is not None:
            trace["inferred"] = inferred[rows, place].tolist()
        if as_lines and few.any():
            reach = {"array": np.where(few, high - y, np.nan), "arrayminus": np.where(few, y - low, np.nan)}
            trace["error_y"] = {**{side: lengths.tolist() for side, lengths in reach.items()},
                                "color": translucent(one.colour, 0.35), "thickness": 1, "width": 0}  # fmt: skip
        elif not as_lines and pale[rows].any():
            trace["marker"] = {"opacity": np.where(pale[rows], 0.4, 1).tolist()}
        if not as_lines:
            # A bar or two would otherwise fill the chart.
            full = 1 if len(periods) > 70 else 0.84 * min(1, len(periods) / 4)
            trace["width"] = full * (scale.days * 86_400_000 or 1)
            if scale.by == "decade":
                trace["width"] = [full * (last - first + 1) for first, last in (scale.ends(periods[r]) for r in rows)]
        traces.append(trace)
    return traces


def bars(table: pd.DataFrame, series: list[Series], measure: Measure, scale: TimeScale = YEARS) -> list[Spec]:
    """Stacked bars, for parts that add up. A period that rests on few mentions is pale."""
    return [
        {**trace, "type": "bar", "marker": {**trace["marker"], "color": one.colour, "line": {"width": 0}}}
        for trace, one in zip(_traces(table, series, measure, scale, False), series, strict=False)
    ]


def hatched(traces: list[Spec]) -> list[Spec]:
    """Bars of implausible mentions."""
    for trace in traces:
        trace["marker"]["pattern"], trace["legendrank"] = hatching(), 99
        trace["meta"]["filters"]["implausible"] = ("keep",)
    return traces


def lines(table: pd.DataFrame, series: list[Series], measure: Measure, scale: TimeScale = YEARS) -> list[Spec]:
    """Lines with dots, so that a lone period between two gaps still shows. Few mentions get a whisker."""
    size = 3 if table["period"].nunique() > 60 else 6
    return [
        {**trace, "type": "scatter", "mode": "lines+markers", "marker": {"size": size}, "cliponaxis": False,
         "line": {"color": one.colour, "width": 1.8}}
        for trace, one in zip(_traces(table, series, measure, scale, True), series, strict=False)
    ]  # fmt: skip


@dataclass(frozen=True)
class Panel:
    traces: list[Spec]
    measure: Measure
    title: str = ""
    # The part of the chart's selection that this panel shows, by dimension, and in which years.
    filters: Mapping[str, Sequence[str]] = field(default_factory=dict)
    years: tuple[int, int] | None = None
    # Series that each rest on pages of their own, as lines by newspaper do.
    apart: Sequence[Series] = ()

    def pool(self, place: int) -> Pool:
        changes: Spec = {**self.filters, **({"years": self.years} if self.years else {})}
        if self.apart and (kind := self.apart[0].kind) in OF_PAGES:
            return Pool({**changes, kind: [code for one in self.apart for code in one.codes]}, kind, place)
        return Pool(changes, None, place)


def time_chart(
    title: str,
    note: str,
    table: pd.DataFrame,
    keys: Sequence[str],
    panels: Sequence[Panel],
    scale: TimeScale = YEARS,
    *,
    periods: Iterable[Any] | None = None,
    markers: Sequence[Marker] = (),
    across: bool = False,
    shapes: Sequence[Spec] = (),
    **layout: Any,
) -> Chart:
    """Panels on one time axis, one above the other or `across`. Panels of one measure share a scale."""
    periods = table["period"].unique() if periods is None else periods
    axis = time_axis(list(periods), scale, 6 if across and len(panels) > 1 else 12)
    rules, headroom = list(shapes), 0
    lift = 24 if panels[0].title else 0
    traces: list[Spec] = []
    labels: list[Spec] = []
    in_legend: set[str] = set()
    axes: Spec = {}
    scales: dict[Measure, str] = {}
    gap = 0.04 if across else 0.11
    size = (1 - gap * (len(panels) - 1)) / len(panels)
    for place, panel in enumerate(panels):
        suffix = str(place + 1) if place else ""
        x, y = f"x{suffix if across else ''}", f"y{suffix}"
        start = (place if across else len(panels) - 1 - place) * (size + gap)
        domain = [start, min(start + size, 1)]
        matches = {"matches": scales[panel.measure]} if panel.measure in scales else {}
        scales.setdefault(panel.measure, y)
        hidden = {"title": {"text": ""}, "showticklabels": False} if across and matches else {}
        ticks = "~%" if panel.measure.number_format.endswith("%") else ",~r"
        axes[f"yaxis{suffix}"] = {"title": {"text": panel.measure.label}, "tickformat": ticks, "rangemode": "tozero",
                                  **matches, **hidden, "anchor": x, "domain": [0, 1] if across else domain}  # fmt: skip
        axes[f"xaxis{x[1:]}"] = {**axis, "anchor": y, "domain": domain if across else [0, 1]}
        if across or not place:
            own = [marker for marker in markers if marker.panel == place or not across]
            drawn = draw_markers(own, axis["range"], xref=x, width=size if across else 1, lift=lift)
            rules, labels, headroom = rules + drawn[0], labels + drawn[1], max(headroom, drawn[2])
        # A panel without a trace would lose its axes.
        for trace in [part for whole in panel.traces for part in told_apart(whole)] or [
            {"type": "bar", "x": [], "y": [], "name": ""}
        ]:
            new = trace.get("showlegend", True) and len(trace["x"]) > 0 and trace["name"] not in in_legend
            if new:
                in_legend.add(trace["name"])
            if trace.get("meta"):
                trace["meta"]["filters"] |= panel.filters
            traces.append({**trace, "xaxis": x, "yaxis": y, "showlegend": new})
        if panel.title:
            labels.append(
                {"text": plain(panel.title), "xref": f"{x} domain", "yref": f"{y} domain", "x": 0, "y": 1,
                 "xanchor": "left", "yanchor": "bottom", "font": {"family": SERIF, "size": 15, "color": INK},
                 "bgcolor": PAPER}
            )  # fmt: skip
    kinds = {trace["type"] for panel in panels for trace in panel.traces if any(trace.get("inferred", ()))}
    if "bar" in kinds:
        traces.append(inferred_key())
    defaults = {
        "height": (440 if across or len(panels) == 1 else 110 + 215 * len(panels)) + headroom,
        "margin": {"l": 8, "r": 12, "t": 10 + lift + headroom, "b": 8},
        "barmode": "stack",
        "showlegend": len(in_legend) > 1 or bool(kinds),
    }
    signs = {
        "whiskers": any("error_y" in t for t in traces),
        "pale": any("opacity" in t.get("marker", ()) for t in traces),
    }
    return Chart(
        title,
        sentences(
            note,
            *(say("stories.striped" if kind == "bar" else "stories.dotted") for kind in sorted(kinds)),
            *(
                say(f"chart.{sign}", few=FEW_MENTIONS, unit=say(f"unit.{_unit(panels[0].measure)}"))
                for sign, used in signs.items()
                if used
            ),
        ),
        drawing(traces, shapes=rules, annotations=labels, **{**defaults, **axes, **layout}),
        table,
        keys,
        list(scales),
        scale,
        [panel.pool(place) for place, panel in enumerate(panels)],
        compares=any(panel.filters for panel in panels[1:]),
    )
