"""The whole span of a corpus as one river of agency credits."""

import numpy as np
import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.figures.chart import Chart
from analytics.figures.measures import COUNT, Measure
from analytics.figures.series import Series, by_period, choose_series
from analytics.figures.style import INK, PAPER, Spec, drawing, plain, text_colour
from analytics.figures.timeline import time_axis
from analytics.figures.trends import from_first_mention, trends_chart
from analytics.periods import YEARS
from analytics.wording import number, say, sentences

# With fewer years there is no flow to see, and bars are clearer.
_FEWEST_YEARS = 20


def river_chart(corpus: Corpus, selection: Selection, table: pd.DataFrame, measure: Measure, by: str = "year") -> Chart:
    if not (table[measure.column] > 0).any():
        measure = COUNT
    if by != "year" or table.loc[table["mentions"] > 0, "period"].nunique() < _FEWEST_YEARS:
        return trends_chart(corpus, selection, table, measure, by=by, split="agency")
    series = choose_series(table, "agency", corpus)
    drawn, start = from_first_mention(table, selection, measure, YEARS)
    years = np.unique(drawn.loc[drawn[measure.column].notna(), "period"])
    drawn = drawn[drawn["period"].isin(years)]
    thickness = np.nan_to_num(by_period(drawn, series, years.tolist(), [measure.column])[0])
    upper = thickness.cumsum(axis=1) - thickness.sum(axis=1, keepdims=True) / 2
    lower, widest = upper - thickness, thickness.sum(axis=1).max()
    # The river is cut wherever nothing is digitised.
    stretches = np.split(np.arange(len(years)), np.flatnonzero(np.diff(years) > 1) + 1)
    traces, labels = [], []
    for place, one in enumerate(series):
        traces.append(_band(one, years, lower[:, place], upper[:, place], stretches))
        labels += _label(one, years, lower[:, place], upper[:, place], widest)
    traces.append(_readings(years, thickness, series, measure))
    unit = float(f"{widest / 4:.1g}")
    # The scale stands in the margin, since the river may fill the plot from its first year.
    scale = {"type": "line", "xref": "paper", "xsizemode": "pixel", "xanchor": 0, "x0": -8, "x1": -8,
             "y0": -unit / 2, "y1": unit / 2, "line": {"color": INK, "width": 3}}  # fmt: skip
    labels.append({"xref": "paper", "x": 0, "xshift": -12, "y": 0, "xanchor": "right", "textangle": -90,
                   "text": say(f"river.scale_{measure.column}", size=unit)})  # fmt: skip
    return Chart(
        say("river.title"),
        sentences(say("river.note"), measure.note, start),
        drawing(
            traces,
            xaxis=time_axis(years.tolist()),
            yaxis={"visible": False, "range": [-widest * 0.53, widest * 0.53]},
            shapes=[scale],
            annotations=labels,
            hovermode="x",
            height=480,
            margin={"l": 36, "r": 12, "t": 4, "b": 8},
        ),
        table,
        ("period", "agency"),
        [measure],
        YEARS,
    )


def _band(one: Series, years: np.ndarray, lower: np.ndarray, upper: np.ndarray, stretches: list[np.ndarray]) -> Spec:
    x: list[float | None] = []
    y: list[float | None] = []
    for rows in stretches:
        edge = [years[rows[0]] - 0.5, *years[rows].tolist(), years[rows[-1]] + 0.5]
        padded = np.pad(rows, 1, mode="edge")
        x += [*edge, *edge[::-1], None]
        y += [*upper[padded].round(4).tolist(), *lower[padded[::-1]].round(4).tolist(), None]
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "fill": "toself", "fillcolor": one.colour,
            "line": {"width": 0, "color": PAPER}, "name": plain(one.label), "hoverinfo": "skip"}  # fmt: skip


def _label(one: Series, years: np.ndarray, lower: np.ndarray, upper: np.ndarray, widest: float) -> list[Spec]:
    """The band's name, where a stretch of it leaves most room, if that is enough."""
    window = max(1, round(len(years) * (0.008 + 0.0068 * len(one.label))))
    top = pd.Series(upper).rolling(window, center=True).min()
    bottom = pd.Series(lower).rolling(window, center=True).max()
    room = (top - bottom).fillna(0)
    if room.max() < widest * 0.036:
        return []
    row = room.idxmax()
    return [{"x": int(years[row]) - (window + 1) % 2 / 2, "y": float(top[row] + bottom[row]) / 2,
             "text": plain(one.label), "font": {"color": text_colour(one.colour), "weight": 600}}]  # fmt: skip


def _readings(years: np.ndarray, thickness: np.ndarray, series: list[Series], measure: Measure) -> Spec:
    """An invisible line that gives each year's leading agencies on hover."""
    texts = [
        f"<b>{year}</b>: {number(row.sum(), measure.number_format)} ({measure.label})"
        + "".join(
            f"<br>{plain(series[i].label)} {number(row[i] / row.sum(), '.0%')}" for i in np.argsort(-row)[:4] if row[i]
        )
        for year, row in zip(years, thickness, strict=True)
    ]
    return {"type": "scatter", "mode": "lines", "x": years.tolist(), "y": [0] * len(years), "text": texts,
            "hovertemplate": "%{text}<extra></extra>", "line": {"width": 0}, "showlegend": False}  # fmt: skip
