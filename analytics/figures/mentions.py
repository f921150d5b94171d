"""Charts and captions of the Mentions page."""

from collections.abc import Iterator

import pandas as pd
import plotly.graph_objects as go

from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.figures.style import SOFT_INK, Spec, figure, shortened
from analytics.mentions import credit_span

_MOST_BARS = 24
_SPELLINGS_PER_AGENCY = 3


def passages(corpus: Corpus, table: pd.DataFrame) -> Iterator[tuple[str, str, list[tuple[int, int, str]], str]]:
    """Each mention as a caption, its text, the place of the credit in it, and its link."""
    texts = dict.fromkeys(("surface", "context", "article_id", "link"), "str")
    for row in table.astype(texts).fillna(dict.fromkeys(texts, "")).itertuples():
        caption = " · ".join(filter(None, (row.date, row.title, corpus.names["agency"][row.agency], row.article_id)))
        text = row.context or row.surface
        found = credit_span(text, row.surface or row.agency)
        yield caption, text, [(*found, "")] if found else [], row.link


def spellings_chart(corpus: Corpus, table: pd.DataFrame, scope: str) -> Chart:
    if table.empty:
        raise SelectionError("These mentions do not say how the credits were printed.")
    several = table["agency"].nunique() > 1
    shown = (table.groupby("agency").head(_SPELLINGS_PER_AGENCY) if several else table).head(_MOST_BARS)
    labels = [f"{corpus.names['agency'][row.agency]}: “{row.surface}”" for row in shown.itertuples()]
    colours = [corpus.colours[agency] for agency in shown["agency"]]
    return Chart(
        "How the credits were printed",
        "Mentions of the commonest spellings of the most credited agencies; the table has more.",
        _ranking(labels, shown["mentions"], colours, "Mentions"),
        table,
        selection=scope,
    )


def together_chart(corpus: Corpus, table: pd.DataFrame, scope: str) -> Chart:
    if table.empty:
        raise SelectionError("No article in this selection credits two different agencies.")
    shown, names = table.head(_MOST_BARS), corpus.names["agency"]
    labels = [f"{names[row.agency]} with {names[row.other_agency]}" for row in shown.itertuples()]
    return Chart(
        "Agencies credited in the same article",
        "Number of articles that credit both; the table has every pair.",
        _ranking(labels, shown["articles"], [SOFT_INK] * len(shown), "Articles"),
        table,
        selection=scope,
    )


def _ranking(labels: list[str], values: pd.Series, colours: list[str], unit: str) -> go.Figure:
    places = list(range(len(labels)))
    bars: Spec = {"type": "bar", "orientation": "h", "x": values.tolist(), "y": places, "marker": {"color": colours},
                  "texttemplate": "%{x:,}", "textposition": "outside", "cliponaxis": False,
                  "hoverinfo": "skip"}  # fmt: skip
    return figure(
        [bars],
        xaxis={"title": {"text": unit}, "tickformat": ","},
        yaxis={
            "tickvals": places,
            "ticktext": list(map(shortened, labels)),
            "autorange": "reversed",
            "showgrid": False,
        },
        height=90 + 24 * len(labels),
        margin={"l": 8, "r": 60, "t": 8, "b": 8},
    )
