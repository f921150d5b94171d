"""Charts of the detector's errors: implausible dates, the study's check and the user's, and blind spots."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.names import place_names
from analytics.figures.chart import Chart
from analytics.figures.measures import COUNT, Measure
from analytics.figures.series import choose_series
from analytics.figures.style import ACCENT, GRID, SERIES, SOFT_INK, Spec, drawing, plain, row_axis, whiskers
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
        "error_y": whiskers(decades, "precision", SOFT_INK, thickness=1.2),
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


def sampled_precision_chart(strata: pd.DataFrame, whole: Mapping[str, float], seed: int) -> Chart:
    """A row for each decade and language, under one for the whole corpus if there are several."""
    languages = place_names("language", strata["language"].tolist())
    names = [say("sample.group", decade=row.decade, language=languages[row.language]) for row in strata.itertuples()]
    table = strata.drop(columns=["decade", "language"]).assign(sampled=names)
    if len(table) > 1 and pd.notna(whole["precision"]):
        total = {name: whole.get(name) for name in table} | {"correct": table["correct"].sum()}
        table = pd.concat([pd.DataFrame([total | {"sampled": say("sample.all")}]), table], ignore_index=True)
    precision = table["precision"]
    points: Spec = {
        "type": "scatter", "mode": "markers", "x": precision.tolist(), "y": list(range(len(table))),
        "marker": {"size": 9, "color": SERIES[0]}, "cliponaxis": False, "hovertemplate": "%{x:.0%}<extra></extra>",
        "error_x": whiskers(table, "precision", SOFT_INK, thickness=1.2),
    }  # fmt: skip
    across = {"title": {"text": _PRECISION.label}, "tickformat": ".0%", "range": [0, 1.02]}
    drawn = drawing([points], xaxis=across, yaxis=row_axis(table["sampled"].tolist()), height=130 + 28 * len(table))
    values, scope = [_PRECISION, Measure("correct"), Measure("checked")], say("sample.scope", seed=seed)
    return Chart(say("sample.title"), say("sample.note"), drawn, table, ("sampled",), values, pools=(), scope=scope)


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
