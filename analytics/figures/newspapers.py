"""Charts of the Newspapers page."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from analytics.catalogue import UNNAMED
from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.series import choose_series
from analytics.figures.style import HEAT, Spec, figure, plain, shortened
from analytics.figures.timeline import SHARE, Measure, Panel, bars, lines, timeline
from analytics.figures.trends import NOTES
from analytics.network.links import MIN_MENTIONS
from analytics.wording import counted, listed, span

_MOST_AGENCIES, _SLIVER = 20, 0.03
_MARKS = " ◆ marks a handover, ▲ and ▼ a lasting jump and fall in the rate, and ? a suspect one."
VARIETY = Measure("effective_agencies", "Effective number of agencies", ".1f")


def heat_map(corpus: Corpus, table: pd.DataFrame, most_titles: int) -> Chart:
    titles = table["newspaper"].unique()
    top = table[table["newspaper"].isin(titles[:most_titles])]
    sizes = top.groupby("agency").agg(mentions=("mentions", "sum"), share=("share", "max"))
    # A column of blanks only crowds the others.
    visible = sizes[sizes["share"] >= sizes["share"].max() * _SLIVER]
    largest = visible["mentions"].nlargest(_MOST_AGENCIES).index
    agencies = sorted(largest, key=lambda code: code in UNNAMED)
    rows = list(titles[:most_titles])
    cells = top.set_index(["newspaper", "agency"])
    share, mentions = (
        cells[column].unstack().reindex(index=rows, columns=agencies).fillna(0) for column in ("share", "mentions")
    )
    newspapers, labels = corpus.names["newspaper"], corpus.names["agency"]
    trace = {
        "z": share.to_numpy().tolist(),
        "text": [[f"{value * 100:.0f}" if value >= 0.005 else "" for value in row] for row in share.to_numpy()],
        "customdata": [
            [f"<b>{plain(newspapers[title])}</b><br>{plain(labels[agency])}: {count:,.0f} mentions"
             for agency, count in zip(agencies, counts, strict=True)]
            for title, counts in zip(rows, mentions.to_numpy(), strict=True)
        ],
        "hovertemplate": "%{customdata}, %{z:.1%} of its credits<extra></extra>",
        "colorscale": HEAT,
        "zmin": 0,
    }  # fmt: skip
    rest = (
        f" The {len(rows)} of {len(titles):,} titles with most mentions are drawn." if len(rows) < len(titles) else ""
    )
    if left_out := len(sizes) - len(agencies):
        rest += f" The table also has {counted(left_out, 'smaller agency', 'smaller agencies')}."
    return Chart(
        "Which agencies each newspaper credited",
        f"Per cent of all the newspaper’s mentions.{rest}",
        grid([trace], [newspapers[code] for code in rows], [labels[code] for code in agencies]),
        table,
        keys=("newspaper", "agency"),
    )


def grid(traces: list[Spec], rows: list[str], columns: list[str], **layout: Any) -> go.Figure:
    """A heat map with numbers in its cells, under its column labels. Further traces lie on top of it."""
    cells = {"type": "heatmap", "texttemplate": "%{text}", "showscale": False, "xgap": 2, "ygap": 2}
    # Left to overflow, or a slanted label that passes the right edge is dropped.
    slanted = {"side": "top", "tickangle": -45, "ticks": "", "showline": False, "ticklabeloverflow": "allow"}
    return figure(
        [cells | traces[0], *traces[1:]],
        xaxis={**slanted, "tickvals": list(range(len(columns))), "range": [-0.5, len(columns) - 0.5],
               "ticktext": [shortened(label, 22) for label in columns]},
        yaxis=row_axis(rows) | {"showgrid": False},
        height=130 + 27 * len(rows),
        margin={"l": 8, "r": 56, "t": 8, "b": 8},
        **layout,
    )  # fmt: skip


def row_axis(labels: list[str]) -> Spec:
    """An axis of numbered rows, the first on top."""
    return {
        "range": [len(labels) - 0.5, -0.5],
        "tickvals": list(range(len(labels))),
        "ticktext": [shortened(label, 27) for label in labels],
        "tickfont": {"size": 12},
    }


def mix_chart(corpus: Corpus, table: pd.DataFrame, measure: Measure, by: str, markers: Sequence[Marker] = ()) -> Chart:
    """Each title's agencies over time; two titles stand side by side on the same scales."""
    measure.require(table)
    drawn = _from_first_mention(table)
    series = choose_series(table, "agency", corpus)
    titles = {code: corpus.names["newspaper"][code] for code in table["newspaper"].unique()}
    panels = []
    for code, title in titles.items():
        traces = bars(drawn[drawn["newspaper"] == code], series, measure, by)
        for trace in traces:
            trace["meta"]["filters"]["newspaper"] = (code,)
        panels.append(Panel(traces, measure, title if len(titles) > 1 else ""))
    note = "Part of all the newspaper’s mentions in each period." if measure is SHARE else NOTES[measure]
    return Chart(
        f"The sources of {listed(titles.values())}",
        note + _MARKS * bool(markers),
        timeline(panels, drawn["period"].unique(), by, across=True, markers=markers, showlegend=True),
        table,
        keys=("newspaper", "period", "agency"),
    )


def variety_chart(corpus: Corpus, table: pd.DataFrame, by: str, markers: Sequence[Marker] = ()) -> Chart:
    drawn = table[table["mentions"] >= MIN_MENTIONS]
    if drawn.empty:
        raise SelectionError(f"Variety needs a {by} with at least {MIN_MENTIONS} mentions of named agencies.")
    series = choose_series(drawn, "newspaper", corpus)
    return Chart(
        f"How varied the sources of {listed(one.label for one in series)} were",
        "1 is a single supplier; 4 is as varied as four agencies credited equally. Named agencies only, whichever "
        f"are selected, in periods with at least {MIN_MENTIONS} such mentions.{_MARKS * bool(markers)}",
        timeline([Panel(lines(drawn, series, VARIETY, by), VARIETY)], drawn["period"].unique(), by, markers=markers),
        table,
        keys=("period", "newspaper"),
    )


def _from_first_mention(table: pd.DataFrame) -> pd.DataFrame:
    credited = table.loc[table["mentions"] > 0, "period"]
    if credited.empty:
        raise SelectionError("These pages are digitised, but they credit none of the selected agencies.")
    return table[table["period"] >= credited.min()]


def title_story(regular: pd.Series, yearly: pd.DataFrame) -> str:
    """A title's row of `regular_crediting` and its yearly `variety`, in sentences."""
    if pd.isna(regular["regular_from"]):
        habit = "never credited named agencies regularly"
    elif regular["regular_from"] == regular["first_year"]:
        habit = "credited named agencies regularly from the start"
    else:
        habit = f"began to credit named agencies regularly in {regular['regular_from']}"
    story = f"In this selection ({span(regular['first_year'], regular['last_year'])}), {regular['title']} {habit}."
    # Before the habit set in, a handful of stray mentions would pass for variety.
    since = 0 if pd.isna(regular["regular_from"]) else regular["regular_from"]
    known = yearly[(yearly["mentions"] >= MIN_MENTIONS) & (yearly["period"] >= since)]
    # Pooling a decade would make one supplier after another look like several at once.
    decades = known.groupby(known["period"] // 10 * 10)["effective_agencies"].agg(["mean", "size"])
    number = decades.loc[decades["size"] >= min(5, decades["size"].max()), "mean"]
    if len(number) > 1:
        story += (
            f" Its sources were most varied in the {number.idxmax()}s, like {number.max():.1f} agencies credited "
            f"equally in an average year, and least in the {number.idxmin()}s ({number.min():.1f})."
        )
    elif len(number):
        story += f" Its sources were as varied as {number.iat[0]:.1f} agencies credited equally."
    return story


def likeness(similar: Any) -> str:
    """A row of `similar_titles` in words."""
    years = f"{counted(similar.years, 'year')}, {span(similar.first_year, similar.last_year)}"
    return f"{similar.title}: {similar.overlap:.0%} in common ({years})"
