"""Charts of the Compare page."""

import pandas as pd

from analytics.compare import Sides, overlap
from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.newspapers import row_axis
from analytics.figures.series import choose_series
from analytics.figures.style import SOFT_INK, Spec, figure, plain, shortened
from analytics.figures.timeline import Measure, Panel, bars, timeline
from analytics.figures.trends import NOTES
from analytics.wording import counted, describe, listed, percent

_MOST_AGENCIES = 12
# Neither stands for a language, country or agency on another page.
_COLOURS = ("#2F5876", "#D2AE6D")
# Smaller differences are not worth a sentence, however sure.
_ERA = 5
_NOTABLE = 0.02


def _scope(corpus: Corpus, sides: Sides) -> str:
    return " compared with ".join(describe(corpus, selection) for selection in sides.values())


def difference_chart(corpus: Corpus, sides: Sides, table: pd.DataFrame) -> Chart:
    """Paired bars of shares: the first side's favourites on top, the second's at the bottom."""
    if table.empty:
        raise SelectionError("Only named agencies are compared, and none is selected.")
    first = table[table["side"] == next(iter(sides))]
    order = first.head(_MOST_AGENCIES).sort_values("difference", ascending=False)["agency"]
    labels = [corpus.names["agency"][code] for code in order]
    traces: list[Spec] = []
    for side, colour, shift in zip(sides, _COLOURS, (-0.19, 0.19), strict=True):
        rows = table[table["side"] == side].set_index("agency").loc[order]
        reach = {"array": rows["share_high"] - rows["share"], "arrayminus": rows["share"] - rows["share_low"]}
        places = [row + shift for row in range(len(rows))]
        # The numbers stand beyond the whiskers, which would otherwise strike them through.
        traces.append(
            {"type": "scatter", "mode": "text", "x": rows["share_high"].tolist(), "y": places, "showlegend": False,
             "text": [f"\u00a0{_per_cent(share)}" for share in rows["share"]], "textposition": "middle right",
             "textfont": {"size": 11}, "legendgroup": colour, "cliponaxis": False, "hoverinfo": "skip"}
        )  # fmt: skip
        traces.append(
            {"type": "bar", "orientation": "h", "name": shortened(side, 60), "x": rows["share"].tolist(),
             "y": places, "width": 0.38, "marker": {"color": colour}, "legendgroup": colour,
             "error_x": {**{end: length.tolist() for end, length in reach.items()}, "color": SOFT_INK, "width": 0,
                         "thickness": 1},
             "hovertext": [f"<b>{plain(label)}</b>, {plain(side)}<br>{row.share:.1%}: {row.mentions:,} of "
                           f"{row.all_mentions:,} mentions"
                           for label, row in zip(labels, rows.itertuples(), strict=True)],
             "hoverinfo": "text"}
        )  # fmt: skip
    rest = f" The {len(order)} that differ most are drawn." if len(order) < len(first) else ""
    return Chart(
        f"The agencies that distinguish {' from '.join(sides)}",
        f"Share of each side’s mentions of named agencies, with 95% intervals, in order of difference.{rest}",
        figure(
            traces,
            xaxis={"tickformat": ".0%", "side": "top", "range": [0, table["share_high"].max() * 1.15],
                   "showline": False, "ticks": "", "showgrid": True, "gridcolor": "#EFE8D9"},
            yaxis=row_axis(labels) | {"showgrid": False, "tickfont": {"size": 13}},
            barmode="overlay",
            height=100 + 38 * len(labels),
        ),
        table,
        keys=("agency", "side"),
        selection=_scope(corpus, sides),
    )  # fmt: skip


def _per_cent(share: float) -> str:
    return plain(percent(share))


def both_over_time(corpus: Corpus, sides: Sides, table: pd.DataFrame, measure: Measure) -> Chart:
    measure.require(table)
    drawn = table[table["period"] >= table.loc[table["mentions"] > 0, "period"].min()]
    if drawn.empty:
        raise SelectionError("Neither side credits the selected agencies.")
    series = choose_series(drawn, "agency", corpus)
    panels = []
    for side, selection in sides.items():
        traces = bars(drawn[drawn["side"] == side], series, measure, "year")
        filters = {"country": selection.countries, "language": selection.languages, "newspaper": selection.newspapers}
        for trace in traces:
            trace["meta"]["filters"] |= {kind: codes for kind, codes in filters.items() if codes}
        panels.append(Panel(traces, measure, side))
    return Chart(
        f"{listed(sides)}, year by year",
        f"{NOTES[measure]} Both panels have the same scales.",
        timeline(panels, drawn["period"].unique(), "year", showlegend=True),
        table,
        keys=("side", "period", "agency"),
        selection=_scope(corpus, sides),
    )


def comparison_story(corpus: Corpus, table: pd.DataFrame, leaders: pd.DataFrame, *, whole: bool) -> str:
    """`whole` says that the table has every agency, without which an overlap means nothing."""
    sentences = [f"The two sides have {overlap(table):.0%} of their credits in common."] if whole else []
    notable = table[table["clear"] & (table["difference"] >= _NOTABLE)]
    for side in leaders["side"]:
        if len(own := notable[notable["side"] == side].head(2)):
            favourites = (
                f"{corpus.names['agency'][row.agency]} "
                f"({percent(row.share)} against {percent(row.share - row.difference)})"
                for row in own.itertuples()
            )
            sentences.append(f"More credited in {side}: {listed(favourites)}.")
    if notable.empty:
        sentences.append("No agency’s share differs clearly.")
    sentences += [
        f"Note that {side.title} alone gives {side.part:.0%} of the credits in {side.side} "
        f"({counted(side.newspapers, 'title')} in all)."
        for side in leaders.itertuples()
        if side.newspapers > 1 and side.part > 0.5
    ]
    middles = leaders.loc[leaders["same_years"], "middle_year"].tolist()
    if len(middles) == 2 and abs(middles[0] - middles[1]) > _ERA:
        sentences.append(
            f"Their credits centre on different years, {middles[0]} and {middles[1]}, so some of this may be a "
            "difference of era. Choose a decade to rule that out."
        )
    return " ".join(sentences)
