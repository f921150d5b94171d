"""Agencies, or an agency's newspapers, by their mentions: for a span too short to draw over time."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart, partly_drawn
from analytics.figures.measures import COUNT, Measure
from analytics.figures.rankings import MOST_BARS, ranking
from analytics.wording import name_of, say, sentences


def agencies_chart(corpus: Corpus, table: pd.DataFrame) -> Chart:
    """For a table of `newspapers`."""
    totals = table.groupby("agency", as_index=False).agg(mentions=("mentions", "sum"), newspapers=("newspaper", "size"))
    totals = totals.sort_values("mentions", ascending=False, kind="stable", ignore_index=True)
    shown = totals.head(MOST_BARS)
    names = [name_of(corpus, "agency", code) for code in shown["agency"]]
    bars = ranking(names, shown, COUNT, [corpus.colours[code] for code in shown["agency"]])
    bars["layout"]["height"] += 10 * len(shown)
    note = sentences(say("ranking.note"), partly_drawn(len(shown), len(totals), "agency"))
    named = totals[corpus.agencies["named"].reindex(totals["agency"]).to_numpy(bool)]
    leads = len(named) == 1 or (len(named) > 1 and named["mentions"].iat[0] > named["mentions"].iat[1])
    finding = ""
    for top in named.head(int(leads)).to_dict("records"):
        finding = say("ranking.first", name=name_of(corpus, "agency", top["agency"]), **top)
    values = [COUNT, Measure("newspapers")]
    return Chart(say("ranking.title"), note, bars, totals, ["agency"], values, finding=finding)


def titles_chart(corpus: Corpus, agency: str, table: pd.DataFrame) -> Chart:
    """For a table of `newspapers` with one agency."""
    table = table.sort_values("mentions", ascending=False, kind="stable", ignore_index=True)
    shown = table.head(MOST_BARS)
    names = [name_of(corpus, "newspaper", code) for code in shown["newspaper"]]
    bars = ranking(names, shown, COUNT, [corpus.colours[agency]] * len(shown))
    title = say("life.clients_title", agency=name_of(corpus, "agency", agency))
    note = sentences(say("ranking.note"), partly_drawn(len(shown), len(table), "newspaper"))
    return Chart(title, note, bars, table, ["newspaper"], [COUNT])
