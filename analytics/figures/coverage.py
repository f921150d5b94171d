"""The map of what is digitised."""

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.measures import Measure
from analytics.figures.rankings import MOST_BARS, ranking
from analytics.figures.style import GRID, drawing, plain, row_axis
from analytics.figures.timeline import time_axis
from analytics.wording import rounded, say, sentences

_MOST_ROWS = 80
_DEEPEST = "#2F5876"
_DEPTH = [[0, "#DDE6E4"], [0.5, "#9DB9C4"], [1, _DEEPEST]]


def coverage_map(corpus: Corpus, table: pd.DataFrame) -> Chart:
    unit = corpus.text_unit
    if corpus.years[0] == corpus.years[1] and unit != "newspapers" and table[unit].notna().any():
        return _one_year(corpus, table, unit)
    table_by_title = table.assign(
        amount=1 if unit == "newspapers" else table[unit].astype(float), bad=table["flag"] != ""
    )
    titles = table_by_title.groupby("newspaper").agg(first=("year", "min"), size=("amount", "sum"), bad=("bad", "any"))
    rows = titles.sort_values(["bad", "size"], ascending=False).head(_MOST_ROWS).sort_values("first").index
    drawn = table_by_title[table["newspaper"].isin(rows)]
    first, last = int(drawn["year"].min()), int(drawn["year"].max())
    amount = np.full((len(rows), last - first + 1), np.nan)
    # A year with mentions but no amount was digitised all the same.
    amount[rows.get_indexer(drawn["newspaper"]), drawn["year"] - first] = drawn["amount"].fillna(0)
    labels = [corpus.names["newspaper"][code] for code in rows]
    depth = np.log10(amount.clip(min=1)).round(2)
    highest = max(float(np.nanmax(depth)), 1)
    powers = [power for power in range(13) if highest - 2.5 <= power <= highest]
    how_much = "" if unit == "newspapers" else f"<br>%{{customdata:,}} {say(f'unit.{unit}')}"
    cells = {
        "type": "heatmap", "z": depth.astype("float32"), "x0": first, "y": list(map(plain, labels)),
        "customdata": np.nan_to_num(amount), "hoverongaps": False, "ygap": 2, "colorscale": _DEPTH,
        "hovertemplate": f"<b>%{{y}}</b>, %{{x}}{how_much}<extra></extra>",
        "zmin": max(highest - 2.5, -1), "zmax": highest, "showscale": unit != "newspapers",
        "colorbar": {"orientation": "h", "x": 1, "xanchor": "right", "y": 0, "yanchor": "top", "ypad": 4, "len": 200,
                     "lenmode": "pixels", "thickness": 8, "outlinewidth": 0, "tickvals": powers, "tickangle": 0,
                     "ticktext": [rounded(10**power) for power in powers], "tickfont": {"size": 10}},
    }  # fmt: skip
    flagged = drawn[drawn["bad"]]
    flags = {
        "type": "scatter", "mode": "markers", "x": flagged["year"].tolist(), "y": list(map(plain, flagged["title"])),
        "marker": {"symbol": "square", "size": 6 if last - first > 60 else 11, "color": "#D1361F"},
        "hoverinfo": "text",
        "hovertext": [plain(say("coverage.hover", **year)) for year in flagged.to_dict("records")],
    }  # fmt: skip
    shade = "" if unit == "newspapers" else say("coverage.shade", unit=say(f"unit.{unit}"))
    return Chart(
        say("coverage.title"),
        sentences(shade, say("coverage.note"), partly_drawn(len(rows), len(titles), "newspaper", "flagged")),
        drawing(
            [cells, flags],
            xaxis={**time_axis([first, last]), "side": "top", "showgrid": True, "gridcolor": GRID},
            yaxis=row_axis(labels, type="category", tickvals=cells["y"], tickfont={"size": 11}),
            height=90 + (15 if len(rows) > 30 else 24) * len(rows),
            margin={"l": 8, "r": 16, "t": 8, "b": 44},
            showlegend=False,
        ),
        table,
        ("newspaper", "year"),
        [Measure(column) for column in (unit, "flag") if column in table],
        pools=(),
    )


def _one_year(corpus: Corpus, table: pd.DataFrame, unit: str) -> Chart:
    shown = table.dropna(subset=unit).nlargest(MOST_BARS, unit)
    names = [corpus.names["newspaper"][code] for code in shown["newspaper"]]
    bars = ranking(names, shown, Measure(unit), [_DEEPEST] * len(shown))
    note = sentences(
        say("coverage.one_year_note", unit=say(f"unit.{unit}")),
        partly_drawn(len(shown), len(table), "newspaper", "fullest"),
    )
    values = [Measure(unit), Measure("flag")]
    return Chart(say("coverage.one_year_title"), note, bars, table, ("newspaper", "year"), values, pools=())
