"""What did the occupation do to the press's sources? A sequence of steps, each with a few sentences and one chart."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pandas as pd

from analytics.corpus import Corpus, Selection, corpus_names, open_corpus
from analytics.corpus.store import REAL
from analytics.coverage import coverage
from analytics.errors import NotLoadedError
from analytics.figures import luxembourg as charts
from analytics.figures.chart import Chart
from analytics.figures.finishing import finished
from analytics.figures.measures import VARIETY, Measure
from analytics.figures.network.periods import periods_chart
from analytics.luxembourg import OBERMOSEL, OCCUPATION, TAGEBLATT, WORT, YEARS, cited, tables
from analytics.luxembourg.tables import Slice
from analytics.network.periods import links_by_period
from analytics.periods import MONTHS
from analytics.profiles import variety
from analytics.published import is_the_study
from analytics.studies import KeptView, Study
from analytics.trends import trends
from analytics.views.address import Address
from analytics.views.blocks import Blocks, MinimumWidth
from analytics.views.context import Context, choose_measure
from analytics.views.studies.steps import choose_step
from analytics.wording import describe, listed, name_of, say

Cite = Callable[[pd.DataFrame], cited.Figures]
_LUXEMBOURG, _BOTH = Selection(countries="LU", years=YEARS), Selection(years=YEARS)
_NETWORK_PERIODS = ((1935, 1939), (1941, 1944), (1945, 1949))
_TITLES = {WORT: "Luxemburger Wort", OBERMOSEL: "Obermosel-Zeitung"}
_THICKNESS = Measure("words_per_issue", ",.0f", "words_per_issue")


def _told(chart: Chart, corpus: Corpus | None, selection: Selection, cite: Cite) -> Chart:
    """The chart with the sentences that are worded under the name of `cite`, and with the figures that it gives."""
    # impresso has no months, so such a chart is of the user's own corpus, about which the story claims nothing.
    if corpus and chart.scale == MONTHS:
        return finished(chart, corpus, selection, finding=say("luxembourg.own"))
    figures = cite(chart.table)
    scope = chart.scope
    if corpus is None:
        places = [_TITLES[code] for code in selection.newspapers] or [
            name_of(None, "country", code) for code in selection.countries
        ]
        scope = say("scope.place", place=listed(places), years=selection.years)
    summary = pd.json_normalize(figures, sep=" ").melt(var_name="figure")
    return finished(
        chart, corpus, selection, scope=scope, finding=say(f"luxembourg.{cite.__name__}", **figures), summary=summary
    )


def _own_corpus(address: Address, context: Context | None) -> Corpus | None:
    offered = context and tables.has_luxembourg_by_month(context.corpus)
    return context.corpus if context and offered and address.switch("Draw it from my corpus", "own") else None


def _articles(cite: Cite, last: int, address: Address, context: Context | None) -> Chart:
    chart = charts.articles_chart(tables.yearly_articles().query(f"period <= {last}"), with_counts=last == YEARS[1])
    return _told(chart, None, _LUXEMBOURG.but(years=(YEARS[0], last)), cite)


def _ban(address: Address, context: Context | None) -> Chart:
    corpus = _own_corpus(address, context)
    chart = charts.monthly_articles_chart(tables.monthly_articles(corpus), corpus)
    return _told(chart, corpus, Slice("LU", (1940, 1940)).selection(), cited.ban)


def _months(cite: Cite, part: Slice, address: Address, context: Context | None) -> Chart:
    measure, corpus = choose_measure(address, None, "count", "share"), _own_corpus(address, context)
    subject = _TITLES.get(part.newspaper or "") or name_of(None, "country", part.country)
    if corpus and part.newspaper:
        title = address.menu("Newspaper", "title", tables.luxembourg_titles(corpus), width=260)
        part, subject = replace(part, newspaper=title), name_of(corpus, "newspaper", title)
    heading = say("luxembourg.months_title", subject=subject, years=part.years)
    chart = charts.monthly_chart(heading, tables.monthly_mentions(part, corpus), measure, corpus)
    return _told(chart, corpus, part.selection().but(keep_implausible=True), cite)


def _swiss_months(address: Address, context: Context | None) -> Chart:
    measure, corpus = choose_measure(address, None, "share", "count"), _own_corpus(address, context)
    both = Selection(countries=("CH", "LU"), years=(1940, 1940), keep_implausible=True)
    parts = [tables.monthly_mentions(Slice(code, (1940, 1940)), corpus).assign(country=code) for code in both.countries]
    chart = charts.monthly_chart(say("luxembourg.both_title"), pd.concat(parts, ignore_index=True), measure, corpus)
    return _told(chart, corpus, both, cited.switzerland_1940)


def _impresso() -> Corpus:
    if REAL in corpus_names() and is_the_study(corpus := open_corpus(REAL)):
        return corpus
    raise NotLoadedError("This step rests on impresso’s counts by newspaper, which are not loaded yet.")


def _side_by_side(
    cite: Cite, selection: Selection, kind: str, codes: tuple[str, str], address: Address, context: Context | None
) -> Chart:
    corpus = _impresso()
    measure, title = choose_measure(address, corpus, "rate", "share", "count"), say(f"luxembourg.{cite.__name__}_title")
    chart = charts.agencies_chart(corpus, title, tables.side_by_side(corpus, selection, kind, codes), kind, measure)
    return _told(chart, corpus, selection, cite)


def _newspapers(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    table, measure = trends(corpus, _LUXEMBOURG, split="newspaper"), choose_measure(address, corpus, "rate", "count")
    chart = charts.lines_chart(corpus, say("luxembourg.newspapers_title"), table, "newspaper", measure)
    return _told(chart, corpus, _LUXEMBOURG, cited.newspapers)


def _variety(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    table = variety(corpus, _BOTH, split="country")
    chart = charts.lines_chart(corpus, say("luxembourg.variety_title"), table, "country", VARIETY)
    return _told(chart, corpus, _BOTH, cited.variety)


def _network(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    found = links_by_period(corpus, _LUXEMBOURG, _NETWORK_PERIODS)
    chart = periods_chart(corpus, found, say("luxembourg.network_title"))
    return _told(
        replace(chart, scope=describe(corpus, _LUXEMBOURG, found.years)), corpus, found.covering, cited.network
    )


def _cautions(address: Address, context: Context | None) -> Chart:
    corpus, selection = _impresso(), _BOTH.but(newspapers=(WORT, OBERMOSEL, TAGEBLATT))
    table = tables.words_per_issue(coverage(corpus, selection))
    chart = charts.lines_chart(corpus, say("luxembourg.cautions_title"), table, "newspaper", _THICKNESS)
    return _told(chart, corpus, selection, cited.cautions)


class Step(NamedTuple):
    part: str
    chart: Callable[[Address, Context | None], Chart]


STORY = {
    "before": Step("story", partial(_articles, cited.before, OCCUPATION[0])),
    "invasion": Step("story", partial(_months, cited.invasion, Slice("LU", (1940, 1940), by_language=True))),
    "ban": Step("story", _ban),
    "takeover": Step("story", partial(_months, cited.takeover, Slice("LU", (1940, 1940), newspaper=WORT))),
    "obermosel": Step("story", partial(_months, cited.obermosel, Slice("LU", (1941, 1941), newspaper=OBERMOSEL))),
    "silence": Step("story", partial(_months, cited.silence, Slice("LU", (1940, 1942)))),
    "recovery": Step("story", partial(_articles, cited.recovery, YEARS[1])),
}
FURTHER = {
    "languages": Step("further", partial(_side_by_side, cited.languages, _LUXEMBOURG, "language", ("de", "fr"))),
    "newspapers": Step("further", _newspapers),
    "switzerland": Step("further", partial(_side_by_side, cited.switzerland, _BOTH, "country", ("LU", "CH"))),
    "switzerland-1940": Step("further", _swiss_months),
    "variety": Step("further", _variety),
    "network": Step("further", _network),
    "cautions": Step("further", _cautions),
}
STEPS = STORY | FURTHER


def study() -> Study:
    """In the language in force."""
    views = (
        KeptView(name, f"luxembourg?step={name}", say(f"luxembourg_step.{name}"), part=say(f"study_text.{step.part}"))
        for name, step in STEPS.items()
    )
    return Study(say("study_text.luxembourg"), say("study_text.luxembourg_about"), views=tuple(views))


def view(address: Address, context: Context | None) -> Blocks:
    chosen = choose_step(address, study())
    yield MinimumWidth(680)
    yield STEPS[chosen.id].chart(address, context)
