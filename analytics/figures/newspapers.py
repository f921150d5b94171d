"""Charts of the Newspapers page."""

from collections.abc import Sequence

import pandas as pd

from analytics.catalogue import UNNAMED
from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.series import choose_series
from analytics.figures.style import HEAT, figure, plain, shortened
from analytics.figures.timeline import SHARE, Marker, Measure, Panel, bars, timeline
from analytics.figures.trends import NOTES
from analytics.wording import listed

_MOST_AGENCIES = 20


def heat_map(corpus: Corpus, table: pd.DataFrame, most_titles: int) -> Chart:
    titles = table["newspaper"].unique()
    top = table[table["newspaper"].isin(titles[:most_titles])]
    largest = top.groupby("agency")["mentions"].sum().nlargest(_MOST_AGENCIES).index
    agencies = sorted(largest, key=lambda code: code in UNNAMED)
    rows = list(titles[:most_titles])
    cells = top.set_index(["newspaper", "agency"])
    share, mentions = (
        cells[column].unstack().reindex(index=rows, columns=agencies).fillna(0) for column in ("share", "mentions")
    )
    newspapers, labels = corpus.names["newspaper"], corpus.names["agency"]
    trace = {
        "type": "heatmap",
        "z": share.to_numpy().tolist(),
        "text": [[f"{value * 100:.0f}" if value >= 0.005 else "" for value in row] for row in share.to_numpy()],
        "texttemplate": "%{text}",
        "textfont": {"size": 11},
        "customdata": [
            [f"<b>{plain(newspapers[title])}</b><br>{plain(labels[agency])}: {count:,.0f} mentions"
             for agency, count in zip(agencies, counts, strict=True)]
            for title, counts in zip(rows, mentions.to_numpy(), strict=True)
        ],
        "hovertemplate": "%{customdata}, %{z:.1%} of its credits<extra></extra>",
        "colorscale": HEAT,
        "zmin": 0,
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }  # fmt: skip
    rest = (
        f" The {len(rows)} of {len(titles):,} titles with most mentions are drawn." if len(rows) < len(titles) else ""
    )
    return Chart(
        "Which agencies each newspaper credited",
        f"Per cent of all the newspaper’s mentions.{rest}",
        figure(
            [trace],
            xaxis={"side": "top", "tickvals": list(range(len(agencies))), "tickangle": -45, "ticks": "",
                   "ticktext": [shortened(labels[code], 22) for code in agencies], "showline": False},
            yaxis={"autorange": "reversed", "tickvals": list(range(len(rows))), "showgrid": False,
                   "ticktext": [shortened(newspapers[code]) for code in rows]},
            height=130 + 25 * len(rows),
            margin={"l": 8, "r": 60, "t": 8, "b": 8},
        ),
        table,
        keys=("newspaper", "agency"),
    )  # fmt: skip


def mix_chart(corpus: Corpus, table: pd.DataFrame, measure: Measure, by: str, markers: Sequence[Marker] = ()) -> Chart:
    """Each title's agencies over time; two titles stand side by side on the same scales."""
    measure.require(table)
    series = choose_series(table, "agency", corpus)
    titles = {code: corpus.names["newspaper"][code] for code in table["newspaper"].unique()}
    panels = []
    for code, title in titles.items():
        traces = bars(table[table["newspaper"] == code], series, measure, by)
        for trace in traces:
            trace["meta"]["filters"]["newspaper"] = (code,)
        panels.append(Panel(traces, measure, title if len(titles) > 1 else ""))
    return Chart(
        f"The sources of {listed(titles.values())}",
        "Part of all the newspaper’s mentions in each period." if measure is SHARE else NOTES[measure],
        timeline(panels, table["period"].unique(), by, across=True, markers=markers, showlegend=True),
        table,
        keys=("newspaper", "period", "agency"),
    )
