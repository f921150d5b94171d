"""Charts of the Agencies page."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.series import Series, choose_series
from analytics.figures.style import ACCENT, INK, Spec, figure, hatching, plain, shortened
from analytics.figures.timeline import COUNT, Measure, Panel, bars, time_axis, timeline
from analytics.figures.trends import NOTES
from analytics.published import WEAK_BEFORE, is_the_study
from analytics.wording import counted

_MOST_ROWS = 30
_OUTSIDE = "Outside its plausible years"
_ALWAYS_SHOWN = "Implausible mentions are always shown here, hatched, even when set aside elsewhere."


def lifecycles_chart(corpus: Corpus, lives: pd.DataFrame, yearly: pd.DataFrame) -> Chart:
    """One ridge per agency over the rule of its lifetime."""
    largest = (lives["mentions"] + lives["before"] + lives["after"]).nlargest(_MOST_ROWS).index
    shown = lives.loc[sorted(largest)]
    first, last = int(yearly["year"].min()), int(yearly["year"].max())
    if last - first < 3:
        # A year or two alone would fill the chart with blocks, and hide every founding.
        first, last = first - 60, last + 10
    years = np.arange(first, last + 1)
    per_agency = dict(iter(yearly.groupby("agency")))
    ridges, outside, rules = [], [], []
    for row, life in enumerate(shown.itertuples()):
        own, base = per_agency[life.agency], len(shown) - 1 - row
        mentions = np.zeros((2, len(years)))
        mentions[own["plausible"].astype(int), own["year"] - first] = own["mentions"]
        height = mentions / mentions.max() * 0.88
        label = plain(corpus.names["agency"][life.agency])
        ridges.append(_ridge(years, base, height[1], corpus.colours[life.agency]) | {"showlegend": False})
        outside.append(_ridge(years, base, height[0], "rgba(0,0,0,0)") | _hatched(show=row == 0))
        ridges.append(
            {"type": "scatter", "mode": "lines", "x": own["year"].tolist(), "y": [base + 0.3] * len(own),
             "line": {"width": 0}, "name": label, "showlegend": False, "customdata": own["mentions"].tolist(),
             "hovertemplate": "<b>%{fullData.name}</b>, %{x}<br>%{customdata:,} mentions<extra></extra>"}
        )  # fmt: skip
        if pd.notna(life.founded):
            end = last + 50 if pd.isna(life.closed) else int(life.closed)
            rules += [(int(life.founded) - 0.5, base), (end + 0.5, base), (None, None)]
    lifetime = {"type": "scatter", "mode": "lines+markers", "x": [x for x, _ in rules], "y": [y for _, y in rules],
                "line": {"color": INK, "width": 1.5}, "marker": {"size": 6, "symbol": "diamond"},
                "name": "Founding to closing", "hoverinfo": "skip"}  # fmt: skip
    rest = f" The {len(shown)} most credited of {len(lives):,} are drawn." if len(shown) < len(lives) else ""
    return Chart(
        "Each agency’s lifetime, and when it was credited",
        f"Mentions per year, each agency scaled to its own highest year. {_ALWAYS_SHOWN}{rest}",
        figure(
            [*ridges, *outside, lifetime],
            xaxis={
                **time_axis([first, last], "year"),
                "showgrid": True,
                "gridcolor": "#EFE8D9",
                "side": "bottom",
            },
            yaxis={
                "tickvals": list(range(len(shown)))[::-1],
                "ticktext": [shortened(corpus.names["agency"][code], 22) for code in shown["agency"]],
                "range": [-0.4, len(shown)],
            },
            height=130 + 34 * len(shown),
            margin={"l": 8, "r": 12, "t": 8, "b": 8},
            showlegend=True,
            meta={"by": "year"},
        ),
        lives,
    )


def _ridge(years: np.ndarray, base: int, height: np.ndarray, colour: str) -> Spec:
    x = np.column_stack([years - 0.5, years + 0.5]).ravel().tolist()
    y = (base + height.repeat(2)).round(3).tolist()
    return {"type": "scatter", "mode": "none", "x": [x[0], *x, x[-1]], "y": [base, *y, base], "fill": "toself",
            "fillcolor": colour, "hoverinfo": "skip"}  # fmt: skip


def _hatched(show: bool) -> Spec:
    return {"fillpattern": hatching(), "name": _OUTSIDE, "legendgroup": _OUTSIDE, "showlegend": show}


def life_chart(
    corpus: Corpus, life: pd.Series, yearly: pd.DataFrame, measure: Measure, years: tuple[int, int] | None = None
) -> Chart:
    """One agency's curve between the rules of its founding and closing, or within the selected years."""
    measure.require(yearly)
    agency, curve = life["agency"], yearly.rename(columns={"year": "period"})
    label = corpus.names["agency"][agency]
    traces = bars(
        curve[curve["plausible"]],
        [Series("agency", (agency,), label, corpus.colours[agency])],
        measure,
        "year",
    )
    for trace in bars(curve[~curve["plausible"]], [Series("agency", (agency,), _OUTSIDE, ACCENT)], measure, "year"):
        trace["marker"]["pattern"] = hatching()
        trace["meta"]["filters"]["implausible"] = ("keep",)
        traces.append(trace)
    dates = {word: int(life[word.lower()]) for word in ("Founded", "Closed") if pd.notna(life[word.lower()])}
    rules = [Marker(year, f"{word} {year}") for word, year in dates.items()]
    return Chart(
        f"{label}: credits year by year",
        f"{NOTES[measure]} {_ALWAYS_SHOWN}",
        timeline(
            [Panel(traces, measure)],
            years or [*curve["period"], *dates.values()],
            "year",
            markers=rules,
        ),
        yearly,
    )


def clients_chart(corpus: Corpus, agency: str, table: pd.DataFrame, markers: Sequence[Marker] = ()) -> Chart:
    credited = table[table["mentions"] > 0]
    traces = bars(credited, choose_series(credited, "newspaper", corpus), COUNT, "year")
    return Chart(
        f"{corpus.names['agency'][agency]}: the newspapers that credited it",
        NOTES[COUNT] + " Dotted lines count the titles won (+) and lost (−) in a handover." * bool(markers),
        timeline([Panel(traces, COUNT)], credited["period"].unique(), "year", markers=markers, showlegend=True),
        table,
        keys=("period", "newspaper"),
    )


def life_story(corpus: Corpus, life: pd.Series) -> str:
    """What the lifecycles table says about one agency, in sentences."""
    agency = corpus.agencies.loc[life["agency"]]
    sentences = []
    if pd.notna(life["founded"]):
        # The catalogue's note may tell the closing in its own words.
        untold = pd.notna(life["closed"]) and str(life["closed"]) not in str(agency["note"])
        closing = f" and closed in {life['closed']}" if untold else ""
        sentences.append(f"{life['name']} was founded in {life['founded']}{closing}.")
    if pd.notna(agency["note"]):
        sentences.append(agency["note"])
    if pd.isna(life["regular_from"]):
        sentences.append("In this selection it was never credited regularly.")
    else:
        wait = ""
        if pd.notna(life["lag"]) and life["lag"] >= 0:
            wait = f", {counted(life['lag'], 'year')} after its founding" if life["lag"] else ", its first year"
        sentences.append(f"In this selection it was credited regularly from {life['regular_from']}{wait}.")
        if is_the_study(corpus) and life["regular_from"] < WEAK_BEFORE:
            sentences.append(f"Detection is weak before {WEAK_BEFORE}, so treat that date with care.")
    if pd.notna(life["peak_year"]):
        sentences.append(f"Its peak was {life['peak_year']}, with {counted(life['peak_mentions'], 'mention')}.")
    outside = [f"{life[side]:,} {side}" for side in ("before", "after") if life[side]]
    if outside:
        sentences.append(f"Mentions outside its plausible years: {' and '.join(outside)}.")
    return " ".join(sentences)
