"""Topics by agency, as a grid of lifts."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from analytics.figures.chart import Chart
from analytics.figures.content.rows import DISPATCHES, for_export, largest, left_out
from analytics.figures.measures import Measure
from analytics.figures.style import INK, drawing, plain, row_axis, shortened
from analytics.wording import number, say, sentences

_MOST_COLUMNS, _STRONGEST = 8, 4
# Half and twice are equally strong.
_COLOURS = {0: "#2F6690", 0.25: "#2F6690", 0.5: "#9DBFD3", 1: "#F5EFE1", 2: "#DE9B62", 4: "#8C2F24"}
_FAINT = "#7D7363"
LABEL_SHARE = Measure("share", ".1%", "dispatches", name="label_share")
_LIFT, _REST = Measure("lift", ".2f"), Measure("rest_share", ".1%")


def lift_chart(table: pd.DataFrame, split: str, kind: str, names: Mapping[str, str]) -> Chart:
    """For a table `with_labels` in which some agency is credited. The commonest topics stand on top; rare ones go."""
    table = table[table["credited"]].reset_index(drop=True)
    agencies = largest(table, split, _MOST_COLUMNS)
    order = table.groupby(kind)["labelled"].sum().sort_values(ascending=False, kind="stable").index
    said = set(table[kind][table["enough"] & table[split].isin(agencies)])
    order = [code for code in order if code in said or not said]
    cells = table.set_index([kind, split], drop=False).loc[pd.MultiIndex.from_product([order, agencies])]
    shape = len(order), len(agencies)
    shade = cells["lift"].where(cells["clear"], 1).clip(upper=_STRONGEST).to_numpy()
    figures = [
        "" if not row.enough else f"×{number(row.lift, '.1f')}" if row.clear else f"(×{number(row.lift, '.1f')})"
        for row in cells.itertuples()
    ]
    hover = [
        f"<b>{plain(row['label'])}</b>, {plain(names[row[kind]])}<br>{say('lift.hover', **row)}"
        if pd.notna(row["lift"])
        else ""
        for row in cells.to_dict("records")
    ]
    traces = [
        {"type": "heatmap", "z": shade.reshape(shape).tolist(), "zmin": 0, "zmax": _STRONGEST, "showscale": False,
         "x": list(range(shape[1])), "y": list(range(shape[0])), "xgap": 2, "ygap": 2,
         "colorscale": [[lift / _STRONGEST, colour] for lift, colour in _COLOURS.items()],
         "hovertext": np.reshape(hover, shape).tolist(), "hoverinfo": "text"},
        {"type": "scatter", "mode": "text", "hoverinfo": "skip",
         "x": list(range(shape[1])) * shape[0], "y": np.arange(shape[0]).repeat(shape[1]).tolist(),
         "text": figures,
         "textfont": {"size": 12, "color": np.select([~cells["clear"], (shade < 0.33) | (shade > 3)],
                                                     [_FAINT, "white"], INK).tolist()}},
    ]  # fmt: skip
    heads = [f"<b>{shortened(row.label, 15)}</b><br>{number(row.dispatches)}" for row in cells[: shape[1]].itertuples()]
    return Chart(
        say(f"lift.title_{kind}"),
        sentences(say("lift.note"), left_out(agencies, table, split)),
        drawing(
            traces,
            xaxis={"side": "top", "tickvals": list(range(shape[1])), "ticktext": heads, "ticks": "", "showline": False,
                   "range": [-0.5, max(shape[1], 4) - 0.5]},
            yaxis=row_axis([names[code] for code in order], 34, ticks=""),
            height=70 + 28 * shape[0],
            margin={"l": 8, "r": 12, "t": 46, "b": 8},
            showlegend=False,
        ),
        for_export(table).assign(subject=table[kind].map(names)),
        ["subject", "label"],
        [_LIFT, LABEL_SHARE, _REST, DISPATCHES, Measure("clear")],
        compares=True,
    )  # fmt: skip
