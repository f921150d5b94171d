"""Charts of the Sources page."""

from typing import Any

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.coverage import DIP, THIN
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.newspapers import row_axis
from analytics.figures.series import choose_series
from analytics.figures.style import ACCENT, SERIES, SOFT_INK, Spec, figure, plain
from analytics.figures.timeline import COUNT, Panel, bars, time_axis, timeline
from analytics.turnover import text_unit
from analytics.wording import counted, listed, rounded, span

_MOST_ROWS = 80
_DEPTH = [[0, "#DDE6E4"], [0.5, "#9DB9C4"], [1, "#2F5876"]]


def coverage_map(corpus: Corpus, table: pd.DataFrame) -> Chart:
    unit = text_unit(corpus)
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
    how_much = "" if unit == "newspapers" else f"<br>%{{customdata:,}} {unit}"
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
        "hovertext": [plain(f"{year.title}, {year.year}: {_why(year)}") for year in flagged.itertuples()],
    }  # fmt: skip
    shade = "" if unit == "newspapers" else f"Darker years have more {unit}; "
    rest = f" {len(rows)} of {len(titles):,} titles are drawn: the flagged, then the largest." * (
        len(rows) < len(titles)
    )
    return Chart(
        "What is digitised, by newspaper and year",
        f"{shade}blank years are not digitised; red squares are flagged.".capitalize() + rest,
        figure(
            [cells, flags],
            xaxis={**time_axis([first, last], "year"), "side": "top", "showgrid": True, "gridcolor": "#EFE8D9"},
            yaxis={**row_axis(labels), "type": "category", "tickvals": cells["y"], "showgrid": False,
                   "tickfont": {"size": 11}},
            height=90 + (15 if len(rows) > 30 else 24) * len(rows),
            margin={"l": 8, "r": 16, "t": 8, "b": 44},
            showlegend=False,
        ),
        table,
        cautioned=False,
    )  # fmt: skip


def _why(flagged: Any) -> str:
    against = {DIP: "in nearby years", THIN: "in comparable titles"}.get(flagged.flag)
    if not against:
        return "the text of most items was withheld"
    return f"{flagged.found:,.0f} {flagged.unit}, against {flagged.expected:,.0f} {against}"


def spell_words(spell: Any) -> str:
    return f"{spell.title}, {span(spell.first_year, spell.last_year)}: {_why(spell)}."


def coverage_story(table: pd.DataFrame, spells: pd.DataFrame) -> str:
    titles = counted(table["newspaper"].nunique(), "newspaper")
    held = f"This selection holds {counted(len(table), 'digitised year')} of {titles}."
    if not len(spells) and (table["unit"] == "").all():
        return f"{held} Lost text cannot be found without coverage: a table of each title’s issues or words per year."
    if not len(spells):
        return f"{held} None of them looks suspiciously thin."
    flagged = int(spells["years"].sum())
    return (
        f"{held} Flagged as suspiciously thin: {flagged:,} of them, in "
        f"{counted(spells['newspaper'].nunique(), 'title')}. Low counts there may be lost text, not a change of habit."
    )


def implausible_chart(corpus: Corpus, table: pd.DataFrame) -> Chart:
    traces = bars(table, choose_series(table, "agency", corpus), COUNT, "year")
    for trace in traces:
        trace["meta"]["filters"]["implausible"] = ("keep",)
    return Chart(
        "Mentions dated outside their agency’s plausible years",
        "Raw counts, shown here whether or not they are set aside elsewhere.",
        timeline([Panel(traces, COUNT)], table["period"].unique(), "year", showlegend=True),
        table,
        keys=("period", "agency"),
    )


def implausible_story(corpus: Corpus, table: pd.DataFrame, mentions: int, kept: bool) -> str:
    """`mentions` is the selection's total, which includes the implausible ones only if they are `kept`."""
    if table.empty:
        raise SelectionError("No mention in this selection is dated outside its agency’s plausible years.")
    total = int(table["mentions"].sum())
    most = table.groupby("agency")["mentions"].sum().nlargest(3)
    named = listed(f"{corpus.names['agency'][code]} ({number:,})" for code, number in most.items())
    fate = "You have chosen to keep them" if kept else "They are set aside unless you keep them in the sidebar"
    return (
        f"{counted(total, 'mention')} ({total / (mentions + total * (not kept)):.1%} of the selection) "
        f"{'falls' if total == 1 else 'fall'} outside the agency’s plausible years, led by {named}. "
        f"Such mentions are nearly always errors of detection. {fate}."
    )


def precision_chart(decades: pd.DataFrame) -> Chart:
    precision = decades["precision"]
    hovered = decades[["first_year", "correct", "checked", "precision_low", "precision_high"]]
    points: Spec = {
        "type": "scatter", "mode": "markers", "x": (decades["first_year"] + 4.5).tolist(), "y": precision.tolist(),
        "marker": {"size": 9, "color": [ACCENT if part < 0.5 else SERIES[0] for part in precision]},
        "cliponaxis": False,
        "error_y": {"array": (decades["precision_high"] - precision).tolist(), "width": 0, "thickness": 1.2,
                    "arrayminus": (precision - decades["precision_low"]).tolist(), "color": SOFT_INK},
        "customdata": hovered.to_numpy().tolist(),
        "hovertemplate": "<b>%{customdata[0]}s</b>: %{customdata[1]} of %{customdata[2]} right<br>95% interval: "
                         "%{customdata[3]:.0%} to %{customdata[4]:.0%}<extra></extra>",
    }  # fmt: skip
    return Chart(
        "How many detected mentions were right, in the study’s own check",
        "Part of the mentions checked in each decade (the study’s Figure 5.3), with exact 95% intervals; red is under "
        "half. The table says which counts were printed and which were read from that figure.",
        figure(
            [points],
            xaxis=time_axis(decades["first_year"].tolist(), "decade"),
            yaxis={"title": {"text": "Mentions that were right"}, "tickformat": ".0%", "range": [-0.03, 1.03]},
            height=400,
        ),
        decades,
        selection=f"Whole impresso corpus; {span(decades['first_year'].min(), decades['last_year'].max())}",
        published=True,
        cautioned=False,
    )


def precision_story(eras: pd.DataFrame) -> str:
    checks = (
        f"{era.correct} of {era.checked} were right in {span(era.first_year, era.last_year)} ({era.precision:.0%}; "
        f"95% interval {era.precision_low:.0%} to {era.precision_high:.0%})"
        for era in eras.itertuples()
    )
    return f"Of the mentions that the study checked, {listed(checks)}. This check cannot show what was missed."
