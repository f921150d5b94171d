"""Charts of the detector's errors: implausible dates, the study's own check, and blind spots."""

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.measures import COUNT, Measure
from analytics.figures.series import choose_series
from analytics.figures.style import ACCENT, GRID, SERIES, SOFT_INK, Spec, drawing, plain, row_axis
from analytics.figures.timeline import Panel, bars, time_axis, time_chart
from analytics.names import UNNAMED
from analytics.periods import DECADES
from analytics.wording import name_of, number, say

_PRECISION = Measure("precision", ".0%")


def implausible_chart(corpus: Corpus, table: pd.DataFrame) -> Chart:
    panel = Panel(bars(table, choose_series(table, "agency", corpus), COUNT), COUNT)
    return time_chart(
        say("implausible.title"), say("implausible.note"), table, ("period", "agency"), [panel], showlegend=True
    )


def precision_chart(decades: pd.DataFrame) -> Chart:
    precision = decades["precision"]
    points: Spec = {
        "type": "scatter", "mode": "markers", "x": (decades["first_year"] + 4.5).tolist(), "y": precision.tolist(),
        "marker": {"size": 9, "color": [ACCENT if part < 0.5 else SERIES[0] for part in precision]},
        "cliponaxis": False, "hoverinfo": "text",
        "error_y": {"array": (decades["precision_high"] - precision).tolist(), "width": 0, "thickness": 1.2,
                    "arrayminus": (precision - decades["precision_low"]).tolist(), "color": SOFT_INK},
        "hovertext": [say("precision.check", **row) for row in decades.to_dict("records")],
    }  # fmt: skip
    axis = {"title": {"text": _PRECISION.label}, "tickformat": ".0%", "range": [-0.03, 1.03]}
    return Chart(
        say("precision.title"),
        say("precision.note"),
        drawing([points], xaxis=time_axis(decades["first_year"].tolist(), DECADES), yaxis=axis, height=400),
        decades,
        ("first_year", "last_year"),
        [_PRECISION, Measure("correct"), Measure("checked")],
        scope=say("scope.study_years", years=(decades["first_year"].min(), decades["last_year"].max())),
    )


def blind_spots_chart(corpus: Corpus, table: pd.DataFrame) -> Chart:
    """Each label's mentions in each language. Only a logarithmic scale shows both none and a million."""
    sizes = table.groupby("agency").agg(detectable=("detectable", "all"), mentions=("mentions", "sum"))
    order = sizes.sort_values(["detectable", "mentions"], ascending=[True, False]).index.drop(
        UNNAMED[1], errors="ignore"
    )
    traces = []
    for one, shift in zip(choose_series(table, "language", corpus), (-0.19, 0.19), strict=False):
        rows = table[table["language"] == one.codes[0]].set_index("agency").loc[order]
        text = [
            number(row.mentions) if row.detectable else f"<b>{say('blind.count', mentions=row.mentions)}</b>"
            for row in rows.itertuples()
        ]
        lengths, places = np.log10(rows["mentions"].clip(1)).tolist(), [row + shift for row in range(len(rows))]
        traces.append(
            {"type": "bar", "orientation": "h", "name": plain(one.label), "x": lengths, "y": places, "width": 0.38,
             "marker": {"color": one.colour}, "text": text, "textposition": "outside", "textfont": {"size": 11},
             "constraintext": "none", "hoverinfo": "skip"}
        )  # fmt: skip
    across = {"tickvals": list(range(7)), "ticktext": [number(10**power) for power in range(7)], "range": [0, 6.9],
              "side": "top", "showline": False, "ticks": "", "showgrid": True, "gridcolor": GRID}  # fmt: skip
    labels = [name_of(corpus, "agency", code) for code in order]
    drawn = drawing(traces, xaxis=across, yaxis=row_axis(labels), barmode="overlay", height=100 + 32 * len(labels))
    values = [COUNT, Measure("detectable")]
    return Chart(say("blind.title"), say("blind.note"), drawn, table, ("agency", "language"), values, pools=())
