"""Titles entering and leaving, and what that does to a curve."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.markers import Marker
from analytics.figures.series import Series
from analytics.figures.style import ACCENT, OTHER, SERIES
from analytics.figures.timeline import COUNT, Measure, Panel, bars, timeline
from analytics.turnover import ENTERING, LEAVING, OTHERS, STAYING, text_unit
from analytics.wording import counted, titles_of

_YEARS_AROUND = 15


def turnover_chart(corpus: Corpus, table: pd.DataFrame, year: int) -> Chart:
    unit = text_unit(corpus)
    drawn = table[(table["period"] - year + 0.5).abs() < _YEARS_AROUND]
    millions = bool(drawn["amount"].max() >= 1e6)
    drawn = drawn.assign(amount=drawn["amount"] / 1e6) if millions else drawn
    text = Measure("amount", f"{'Million' if millions else 'Digitised'} {unit}", ",.1f" if millions else ",", "amount")
    series = [
        Series("group", (STAYING,), f"Titles present in both {year - 1} and {year}", "#8E979C"),
        Series("group", (LEAVING,), f"Leaving after {year - 1}", ACCENT),
        Series("group", (ENTERING,), f"Entering in {year}", SERIES[2]),
        Series("group", (OTHERS,), "Other titles", OTHER),
    ]
    # A group is no filter of the sidebar's, so a click on it leads nowhere.
    panels = [Panel([t | {"meta": None} for t in bars(drawn, series, m, "year")], m) for m in (text, COUNT)]
    periods = [*drawn["period"], year - 1, year]
    return Chart(
        f"The corpus around {year}: titles that stay, leave and enter",
        f"Digitised {unit} above, raw counts of mentions below. "
        "At the dotted line, only the step in the grey part is like for like.",
        timeline(panels, periods, "year", markers=[Marker(year - 0.5, str(year))], showlegend=True),
        table.assign(unit=unit),
        keys=("period", "group"),
    )


def moves_words(corpus: Corpus, moves: pd.DataFrame, year: int) -> str:
    """Who leaves and enters in one year of a `turnover` table."""
    clauses = []
    for move, verb in ((LEAVING, "leave"), (ENTERING, "enter")):
        titles = moves.loc[(moves["year"] == year) & (moves["move"] == move), "newspaper"]
        if len(titles):
            clauses.append(f"{titles_of(corpus, titles)} {verb}{'s' * (len(titles) == 1)}")
    return "; ".join(clauses)


def turnover_story(corpus: Corpus, table: pd.DataFrame, moves: pd.DataFrame, year: int) -> str:
    unit = text_unit(corpus)
    both = table[table["period"].isin([year - 1, year])]
    staying = both[both["group"] == STAYING]

    def change(rows: pd.DataFrame, column: str) -> str:
        before, after = (rows.loc[rows["period"] == one, column].sum() for one in (year - 1, year))
        if not before or not after:
            return f"go from {before:,} to {after:,}"
        part = after / before - 1
        return "hold steady" if abs(part) < 0.005 else f"{'rise' if part > 0 else 'fall'} by {abs(part):.0%}"

    story = (
        f"From {year - 1} to {year}, {moves_words(corpus, moves, year)}. Digitised {unit} {change(both, 'amount')} "
        f"and mentions {change(both, 'mentions')}."
    )
    if staying.empty:
        return f"{story} No title is present in both years, so nothing here shows a change in the press."
    text = "" if unit == "newspapers" else f"{unit} {change(staying, 'amount')} and "
    return (
        f"{story} In the {counted(staying['newspapers'].iat[0], 'title')} present in both years, {text}mentions "
        f"{change(staying, 'mentions')}: that is the like-for-like change, and the rest comes from the corpus."
    )
