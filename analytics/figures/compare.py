"""Charts of the Compare page."""

import pandas as pd

from analytics.compare import Sides
from analytics.corpus import Corpus
from analytics.dimensions import OF_PAGES
from analytics.errors import SelectionError
from analytics.figures.chart import Chart, Pool, partly_drawn
from analytics.figures.measures import NAMED_SHARE, Measure
from analytics.figures.series import choose_series
from analytics.figures.style import GRID, SOFT_INK, Spec, drawing, plain, row_axis, shortened, whiskers
from analytics.figures.timeline import Panel, bars, time_chart
from analytics.periods import YEARS, TimeScale
from analytics.wording import name_of, percent, say, sentences

_MOST_AGENCIES, _MOST_BARS = 12, 36
# None stands for a language, country or agency on another page.
_COLOURS = ("#2F5876", "#D2AE6D", "#8C2F24", "#8FB8A8", "#4D4033", "#C9A3C4")


def difference_chart(corpus: Corpus, sides: Sides, table: pd.DataFrame) -> Chart:
    """Bars of shares: the first side's favourites on top, the second's at the bottom.

    With more sides, the agencies in which they differ most come first.
    """
    if table.empty:
        raise SelectionError(say("compare.none_named"))
    first = table[table["side"] == next(iter(sides))]
    paired, width = len(sides) == 2, 0.76 / len(sides)
    drawn = first.head(_MOST_AGENCIES if paired else _MOST_BARS // len(sides))
    order = (drawn.sort_values("difference", ascending=False) if paired else drawn)["agency"]
    labels = [name_of(corpus, "agency", code) for code in order]
    traces: list[Spec] = []
    for place, (side, colour) in enumerate(zip(sides, _COLOURS, strict=False)):
        shift = (place - (len(sides) - 1) / 2) * width
        rows = table[table["side"] == side].set_index("agency").loc[order]
        places = [row + shift for row in range(len(rows))]
        seen = [getattr(row, "detectable", True) for row in rows.itertuples()]
        figures = [
            plain(percent(share)) if ok else f"<i>{say('chart.blind')}</i>"
            for share, ok in zip(rows["share"], seen, strict=True)
        ]
        hover = [
            say("compare.hover" if ok else "chart.blind", **row._asdict())
            for row, ok in zip(rows.itertuples(), seen, strict=True)
        ]
        # The numbers stand beyond the whiskers, which would otherwise strike them through.
        traces.append(
            {"type": "scatter", "mode": "text", "x": rows["share_high"].tolist(), "y": places, "showlegend": False,
             "text": [f"\u00a0{words}" for words in figures], "textposition": "middle right",
             "textfont": {"size": 11}, "legendgroup": colour, "cliponaxis": False, "hoverinfo": "skip"}
        )  # fmt: skip
        traces.append(
            {"type": "bar", "orientation": "h", "name": shortened(side, 60), "x": rows["share"].tolist(),
             "y": places, "width": width, "marker": {"color": colour}, "legendgroup": colour, "hoverinfo": "text",
             "error_x": whiskers(rows, "share", SOFT_INK),
             "hovertext": [f"<b>{plain(name)}</b>, {plain(side)}<br>{words}"
                           for name, words in zip(labels, hover, strict=True)]}
        )  # fmt: skip
    one, other, *_ = sides
    return Chart(
        say("compare.title", one=one, other=other) if paired else say("compare.title_several", sides=sides),
        sentences(say("compare.note"), partly_drawn(len(order), len(first), "agency", "differing")),
        drawing(
            traces,
            xaxis={"tickformat": ".0%", "side": "top", "range": [0, table["share_high"].max() * 1.15],
                   "showline": False, "ticks": "", "showgrid": True, "gridcolor": GRID},
            yaxis=row_axis(labels, tickfont={"size": 13}),
            barmode="overlay",
            height=100 + 19 * len(sides) * len(labels),
        ),
        table,
        ("agency", "side"),
        [Measure("share", NAMED_SHARE.number_format, name="named_share"), Measure("clear")],
        pools=[Pool({**part.filters, "years": part.years, "groups": part.groups}) for part in sides.values()],
        compares=True,
    )  # fmt: skip


def both_over_time(
    corpus: Corpus, sides: Sides, table: pd.DataFrame, measure: Measure, scale: TimeScale = YEARS
) -> Chart:
    measure.require(table)
    drawn = table[(table["period"] >= table.loc[table["mentions"] > 0, "period"].min()) & table[measure.column].notna()]
    if drawn.empty:
        raise SelectionError(say("compare.no_credits" if len(sides) == 2 else "compare.no_credits_several"))
    series = choose_series(drawn, "agency", corpus)
    panels = [
        Panel(
            bars(drawn[drawn["side"] == side], series, measure, scale),
            measure,
            side,
            {kind: part.filters[kind] for kind in OF_PAGES} | ({"group": part.groups} if part.groups else {}),
            part.years,
        )
        for side, part in sides.items()
    ]
    scales = say("compare.same_scales" if len(sides) == 2 else "compare.same_scales_several")
    title, note = say("compare.time_title", sides=sides), sentences(measure.note, scales)
    return time_chart(
        title,
        note,
        table,
        ("side", "period", "agency"),
        panels,
        scale,
        periods=drawn["period"].unique(),
        showlegend=True,
    )
