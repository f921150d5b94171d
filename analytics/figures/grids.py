"""Newspapers by agencies, with a number in each cell."""

from typing import Any

import numpy as np
import pandas as pd

from analytics.cautions.blind_spots import blind_spots
from analytics.changes.steps import WINDOW
from analytics.corpus import Corpus
from analytics.corpus.inferred_part import INFERRED_MENTIONS
from analytics.figures.chart import Chart, Pool, partly_drawn
from analytics.figures.measures import COUNT, SHARE, Measure
from analytics.figures.style import HEAT, INK, OTHER, Spec, drawing, plain, row_axis, shortened
from analytics.names import UNNAMED
from analytics.wording import name_of, number, say, sentences

_MOST_AGENCIES, _SLIVER = 20, 0.03
_MOST_CLIENTS, _MOST_GAINERS = 30, 6
HEIRS_SHARES = [Measure(side, ".1%", name=f"share_{side}") for side in ("before", "after")]
_LOSS_AND_GAIN = [[0, "#C9805F"], [0.5, "#F6EEDC"], [1, "#5B9BC4"]]


def heat_map(corpus: Corpus, table: pd.DataFrame, most_titles: int) -> Chart:
    """Each title's shares, and beside them a bar of its mentions, since a share hides how few there are."""
    titles = table["newspaper"].unique()
    rows = list(titles[:most_titles])
    top = table[table["newspaper"].isin(rows)]
    sizes = top.groupby("agency").agg(mentions=("mentions", "sum"), share=("share", "max"))
    # A column of blanks only crowds the others.
    visible = sizes[sizes["share"] >= sizes["share"].max() * _SLIVER]
    agencies = sorted(visible["mentions"].nlargest(_MOST_AGENCIES).index, key=lambda code: code in UNNAMED)
    cells = top.set_index(["newspaper", "agency"])
    share, mentions = (
        cells[column].unstack().reindex(index=rows, columns=agencies).fillna(0).to_numpy()
        for column in ("share", "mentions")
    )
    text = [[number(value * 100) if value >= 0.005 else "" for value in row] for row in share]
    hover = [[say("heat.hover", mentions=count, share=part) for count, part in zip(*row, strict=True)]
             for row in zip(mentions, share, strict=True)]  # fmt: skip
    if starred := INFERRED_MENTIONS in table:
        inferred = cells[INFERRED_MENTIONS].unstack().reindex(index=rows, columns=agencies).fillna(0).to_numpy()
        for row, column in zip(*inferred.nonzero(), strict=True):
            text[row][column] += "*" * bool(text[row][column] and 2 * inferred[row, column] > mentions[row, column])
            hover[row][column] += f"<br>{say('heading.inferred_mentions')}: {number(inferred[row, column])}"
    labels = [corpus.names["newspaper"][code] for code in rows]
    grid, blind = _grid(
        corpus, rows, labels, agencies, share, text, hover, colorscale=HEAT, zmin=0, textfont={"size": 11}
    )
    totals = top.drop_duplicates("newspaper")["all_mentions"].tolist()
    grid["data"].append(
        {"type": "bar", "orientation": "h", "xaxis": "x2", "x": totals, "y": list(range(len(rows))), "width": 0.6,
         "marker": {"color": OTHER}, "text": list(map(number, totals)), "textposition": "outside", "hoverinfo": "skip",
         "textfont": {"size": 11}, "constraintext": "none", "cliponaxis": False, "showlegend": False}
    )  # fmt: skip
    grid["layout"]["xaxis"]["domain"] = [0, 0.88]
    grid["layout"]["xaxis2"] = {"domain": [0.89, 1], "range": [0, max(totals) * 1.1], "anchor": "y", "side": "top",
                                "ticks": "", "showline": False, "tickvals": [max(totals) * 0.7], "tickangle": 0,
                                "ticktext": [f"<i>{COUNT.label}</i>"]}  # fmt: skip
    parts = partly_drawn(len(rows), len(titles), "newspaper"), partly_drawn(len(agencies), len(sizes), "agency")
    values = [Measure("share", SHARE.number_format, name="own_share"), Measure("all_mentions", name="own_mentions")]
    note = sentences(say("heat.note"), say("stories.starred") * starred, blind, *parts)
    pools = [Pool({"newspaper": rows}, "newspaper")]
    return Chart(
        say("heat.title"), note, grid, table, ("newspaper", "agency"), values, pools=pools, compares=bool(blind)
    )


def heirs_chart(corpus: Corpus, agency: str, table: pd.DataFrame, *, later: bool = False) -> Chart:
    clients = table[table["agency"] == agency]
    shown = clients.loc[sorted(clients["before"].nlargest(_MOST_CLIENTS).index)]
    gains = table.pivot(index="newspaper", columns="agency", values="gain").reindex(shown["newspaper"]).fillna(0)
    heir = table[table["heir"]].set_index("newspaper")["agency"].reindex(gains.index)
    others = gains.drop(columns=agency)
    gainers = others.max().nlargest(_MOST_GAINERS).index.union(heir.dropna().unique())
    columns = [agency, *sorted(others.sum()[gainers].sort_values(ascending=False).index, key=UNNAMED.__contains__)]
    points = (gains[columns].to_numpy() * 100).round(1)
    text = [[_points(value, heir[code] == label) for label, value in zip(columns, row, strict=True)]
            for code, row in zip(gains.index, points, strict=True)]  # fmt: skip
    hover = [[say("heirs.hover", points=value) for value in row] for row in points]
    labels = [f"{client.year}  {client.title}" for client in shown.itertuples()]
    look = {"colorscale": _LOSS_AND_GAIN, "zmid": 0, "textfont": {"size": 12, "color": INK}}
    grid, blind = _grid(corpus, list(gains.index), labels, columns, points, text, hover, **look)
    # Only the years around the partings matter here, whatever the sidebar spans.
    years = (shown["year"].min() - WINDOW, shown["year"].max() + WINDOW * (1 + later))
    after = say("heirs.later" if later else "heirs.first")
    return Chart(
        say("heirs.title", agency=name_of(corpus, "agency", agency), after=after),
        sentences(
            say("heirs.note", after=after), blind, partly_drawn(len(shown), len(clients), "newspaper", "dependent")
        ),
        grid,
        table,
        ("newspaper", "year", "agency"),
        [Measure("gain", ".1%"), *HEIRS_SHARES, Measure("heir")],
        pools=[Pool({"newspaper": list(gains.index), "years": years}, "newspaper")],
        compares=bool(blind),
    )


def _points(value: float, largest: bool) -> str:
    text = "+−"[int(value < 0)] + number(abs(value)) if abs(value) > 0.5 else ""
    return f"<b>{text}</b>" if largest else text


def _grid(
    corpus: Corpus,
    titles: list[str],
    labels: list[str],
    agencies: list[str],
    values: np.ndarray,
    text: list[list[str]],
    hover: list[list[str]],
    **look: Any,
) -> tuple[Spec, str]:
    """The drawing, and a sentence for its note if the detector is blind to some cells."""
    names, spots, note = [name_of(corpus, "agency", code) for code in agencies], blind_spots(corpus), ""
    for row, language in enumerate(corpus.newspapers.loc[titles, "language"]):
        for column, agency in enumerate(agencies):
            if agency in spots.get(language, ()) and not text[row][column]:
                text[row][column], hover[row][column] = f"<i>{say('chart.blind_cell')}</i>", say("chart.blind")
                note = say("chart.blind_key")
            hover[row][column] = f"<b>{plain(labels[row])}</b><br>{plain(names[column])}: {hover[row][column]}"
    cells = {"type": "heatmap", "z": values.tolist(), "text": text, "customdata": hover, "texttemplate": "%{text}",
             "hovertemplate": "%{customdata}<extra></extra>", "showscale": False, "xgap": 2, "ygap": 2,
             **look}  # fmt: skip
    # Left to overflow, or a slanted label that passes the right edge is dropped.
    across = {"side": "top", "tickangle": -45, "ticks": "", "showline": False, "ticklabeloverflow": "allow",
              "tickvals": list(range(len(names))), "range": [-0.5, len(names) - 0.5],
              "ticktext": [shortened(name, 22) for name in names]}  # fmt: skip
    return drawing([cells], xaxis=across, yaxis=row_axis(labels), height=130 + 27 * len(labels)), note
