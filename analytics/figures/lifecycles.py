"""Charts of an agency's life."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.inferred_part import INFERRED_MENTIONS
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.inferred import striped
from analytics.figures.markers import Marker
from analytics.figures.measures import COUNT, Measure
from analytics.figures.series import Series, choose_series
from analytics.figures.style import ACCENT, GRID, INK, PAPER, Spec, drawing, hatching, plain, shortened
from analytics.figures.timeline import Panel, bars, hatched, time_axis, time_chart
from analytics.periods import YEARS
from analytics.wording import name_of, number, say, sentences

_MOST_ROWS = 30
_TOTALS = [
    Measure("mentions", name="plausible_mentions"),
    Measure("before", name="mentions_early"),
    Measure("after", name="mentions_late"),
]


def lifecycles_chart(corpus: Corpus, lives: pd.DataFrame, yearly: pd.DataFrame) -> Chart:
    """One ridge per agency over the rule of its lifetime, with its number of mentions beside it."""
    sizes = (lives["mentions"] + lives["before"] + lives["after"]).nlargest(_MOST_ROWS)
    shown = lives.loc[sorted(sizes.index)]
    first, last = int(yearly["year"].min()), int(yearly["year"].max())
    if last - first < 3:
        # A year or two alone would fill the chart with blocks, and hide every founding.
        first, last = first - 60, last + 10
    years, highest = np.arange(first, last + 1), yearly["mentions"].max()
    per_agency = dict(iter(yearly.groupby("agency")))
    outside = {"fillpattern": hatching(), "name": say("life.outside"), "legendgroup": "outside"}
    hover = f"<b>%{{fullData.name}}</b>, %{{x}}<br>{say('hover.mentions', number='%{customdata:,}')}<extra></extra>"
    ridges, errors, rules = [], [], []
    totals = [_total(f"<i>{say('life.totals')}</i>", len(shown) - 0.35)]
    for row, life in enumerate(shown.itertuples()):
        own, base = per_agency[life.agency], len(shown) - 1 - row
        mentions = np.zeros((2, len(years)))
        mentions[own["plausible"].astype(int), own["year"] - first] = own["mentions"]
        # In square roots a small agency keeps its shape, and still looks small.
        height = np.sqrt(mentions / highest) * 0.95
        colour = corpus.colours[life.agency]
        if INFERRED_MENTIONS in own:
            stripes = {"fillpattern": striped(colour)["pattern"], "showlegend": False}
            ridges.append(_ridge(years, base, height[1], PAPER) | stripes)
            height[1, own["year"] - first] *= 1 - own[INFERRED_MENTIONS] / own["mentions"] * own["plausible"]
        ridges.append(_ridge(years, base, height[1], colour) | {"showlegend": False})
        errors.append(_ridge(years, base, height[0], "rgba(0,0,0,0)") | outside | {"showlegend": row == 0})
        ridges.append(
            {"type": "scatter", "mode": "lines", "x": own["year"].tolist(), "y": [base + 0.3] * len(own),
             "line": {"width": 0}, "name": plain(name_of(corpus, "agency", life.agency)), "showlegend": False,
             "customdata": own["mentions"].tolist(), "hovertemplate": hover}
        )  # fmt: skip
        totals.append(_total(number(life.mentions), base))
        if pd.notna(life.founded):
            end = last + 50 if pd.isna(life.closed) else int(life.closed)
            rules += [(int(life.founded) - 0.5, base), (end + 0.5, base), (None, None)]
    lifetime = {"type": "scatter", "mode": "lines+markers", "x": [x for x, _ in rules], "y": [y for _, y in rules],
                "line": {"color": INK, "width": 1}, "marker": {"size": 6, "symbol": "diamond"},
                "name": say("life.lifetime"), "hoverinfo": "skip"}  # fmt: skip
    labels = [shortened(name_of(corpus, "agency", code), 22) for code in shown["agency"]]
    return Chart(
        say("life.all_title"),
        sentences(
            say("life.all_note", highest=highest),
            say("life.hatched"),
            say("stories.striped") * (INFERRED_MENTIONS in yearly),
            partly_drawn(len(shown), len(lives), "agency"),
        ),
        drawing(
            [*ridges, *errors, lifetime],
            xaxis={**time_axis([first, last]), "showgrid": True, "gridcolor": GRID},
            yaxis={"tickvals": list(range(len(shown)))[::-1], "ticktext": labels, "range": [-0.4, len(shown)]},
            annotations=totals,
            height=130 + 36 * len(shown),
            margin={"l": 8, "r": 76, "t": 8, "b": 8},
            showlegend=True,
        ),
        lives,
        ["agency"],
        [*_TOTALS, *map(Measure, ("founded", "closed", "peak_year", "peak_mentions"))],
        YEARS,
    )


def _total(text: str, y: float) -> Spec:
    return {"text": text, "y": y, "xref": "paper", "x": 1, "xshift": 72, "xanchor": "right"}


def _ridge(years: np.ndarray, base: int, height: np.ndarray, colour: str) -> Spec:
    x = np.column_stack([years - 0.5, years + 0.5]).ravel().tolist()
    y = (base + height.repeat(2)).round(3).tolist()
    return {"type": "scatter", "mode": "none", "x": [x[0], *x, x[-1]], "y": [base, *y, base], "fill": "toself",
            "fillcolor": colour, "hoverinfo": "skip"}  # fmt: skip


def life_chart(
    corpus: Corpus, life: pd.Series, yearly: pd.DataFrame, measure: Measure, years: tuple[int, int] | None = None
) -> Chart:
    """One agency's curve between the rules of its founding and closing, or within the selected years."""
    measure.require(yearly)
    agency, curve = life["agency"], yearly.rename(columns={"year": "period"})
    label = name_of(corpus, "agency", agency)
    traces = [
        *bars(curve[curve["plausible"]], [Series("agency", (agency,), label, corpus.colours[agency])], measure),
        *hatched(bars(curve[~curve["plausible"]], [Series("agency", (agency,), say("life.outside"), ACCENT)], measure)),
    ]
    dates = {event: int(life[event]) for event in ("founded", "closed") if pd.notna(life[event])}
    return time_chart(
        say("life.title", agency=label),
        sentences(measure.note, say("life.hatched")),
        yearly,
        ["year", "agency"],
        [Panel(traces, measure)],
        periods=years or [*curve["period"], *dates.values()],
        markers=[Marker(year, say(f"life.{event}_mark", year=year)) for event, year in dates.items()],
    )


def clients_chart(corpus: Corpus, agency: str, table: pd.DataFrame, markers: Sequence[Marker] = ()) -> Chart:
    credited = table[table["mentions"] > 0]
    return time_chart(
        say("life.clients_title", agency=name_of(corpus, "agency", agency)),
        sentences(COUNT.note, say("life.clients_marks") if markers else ""),
        table,
        ("period", "newspaper"),
        [Panel(bars(credited, choose_series(credited, "newspaper", corpus), COUNT), COUNT)],
        periods=credited["period"].unique(),
        markers=markers,
        showlegend=True,
    )
