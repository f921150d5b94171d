"""Horizontal bars that rank spellings, names and pairs of agencies."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.measures import COUNT, Measure
from analytics.figures.style import ACCENT, SOFT_INK, Spec, drawing, row_axis
from analytics.wording import name_of, number, say, sentences

MOST_BARS = 24
_SPELLINGS_PER_AGENCY = 3
_ARTICLES = Measure("articles")


def spellings_chart(corpus: Corpus, table: pd.DataFrame) -> Chart:
    if table.empty:
        raise SelectionError(say("mentions.no_spellings"))
    several = table["agency"].nunique() > 1
    shown = (table.groupby("agency").head(_SPELLINGS_PER_AGENCY) if several else table).head(MOST_BARS)
    labels = [
        say("mentions.spelling", agency=name_of(corpus, "agency", row.agency), printed=row.surface)
        for row in shown.itertuples()
    ]
    bars = ranking(labels, shown, COUNT, [corpus.colours[agency] for agency in shown["agency"]])
    note = sentences(say("mentions.spellings_note"), partly_drawn(len(shown), len(table), "spelling"))
    return Chart(say("mentions.spellings_title"), note, bars, table, ("agency", "surface"), [COUNT])


def together_chart(corpus: Corpus, table: pd.DataFrame) -> Chart:
    if table.empty:
        raise SelectionError(say("mentions.no_pairs"))
    shown = table.head(MOST_BARS)
    labels = [
        say(
            "mentions.pair",
            one=name_of(corpus, "agency", row.agency),
            other=name_of(corpus, "agency", row.other_agency),
        )
        for row in shown.itertuples()
    ]
    bars = ranking(labels, shown, _ARTICLES, [SOFT_INK] * len(shown))
    note = sentences(say("mentions.together_note"), partly_drawn(len(shown), len(table), "pair"))
    return Chart(say("mentions.together_title"), note, bars, table, ("agency", "other_agency"), [_ARTICLES])


def unidentified_chart(table: pd.DataFrame) -> Chart:
    readings = [say(f"reading.{row.reading}", agency=row.agency) for row in table.itertuples()]
    labels = [say("mentions.quoted", printed=printed) for printed in table["printed"]]
    bars = ranking(labels, table, COUNT, [ACCENT if kind == "mislabelled" else SOFT_INK for kind in table["reading"]])
    bars["data"][0]["text"] = [f"{number(n)}: {words}" for n, words in zip(table["mentions"], readings, strict=True)]
    bars["layout"]["xaxis"]["range"] = [0, table["mentions"].max() * 1.7]
    title, note, table = say("blind.unidentified_title"), say("blind.unidentified_note"), table.assign(reading=readings)
    return Chart(title, note, bars, table, ["printed"], [COUNT, Measure("reading")], scope=say("scope.study"))


def ranking(labels: list[str], table: pd.DataFrame, measure: Measure, colours: list[str]) -> Spec:
    values = table[measure.column].tolist()
    bars = {"type": "bar", "orientation": "h", "x": values, "y": list(range(len(labels))), "marker": {"color": colours},
            "text": list(map(number, values)), "textposition": "outside", "cliponaxis": False,
            "hoverinfo": "skip"}  # fmt: skip
    return drawing(
        [bars],
        xaxis={"title": {"text": measure.label}, "tickformat": ","},
        yaxis=row_axis(labels, 38),
        height=90 + 24 * len(labels),
        margin={"l": 8, "r": 60, "t": 8, "b": 8},
    )
