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
from analytics.profiles import variety
from analytics.published import is_the_study
from analytics.trends import trends
from analytics.views.address import Address, Changes
from analytics.views.blocks import Blocks, Wide
from analytics.views.context import Context, choose_measure
from analytics.wording import describe, listed, name_of, number, say

_LUXEMBOURG, _BOTH = Selection(countries="LU", years=YEARS), Selection(years=YEARS)
_NETWORK_PERIODS = ((1935, 1939), (1941, 1944), (1945, 1949))
_TITLES = {WORT: "Luxemburger Wort", OBERMOSEL: "Obermosel-Zeitung"}
_THICKNESS = Measure("words_per_issue", ",.0f", "words_per_issue")


def _told(step: str, chart: Chart, corpus: Corpus | None, selection: Selection, figures: cited.Figures | None) -> Chart:
    """Without figures the chart is of the user's own corpus, about which the story claims nothing."""
    places = (
        listed(
            _TITLES.get(code) or name_of(None, "country", code) for code in selection.newspapers or selection.countries
        )
        if corpus is None
        else ""
    )
    scope = chart.scope or (say("scope.place", place=places, years=selection.years) if places else "")
    if figures is None:
        return finished(chart, corpus, selection, scope=scope, finding=say("luxembourg.own"))
    summary = pd.json_normalize(figures, sep=" ").melt(var_name="figure") if chart.summary is None else chart.summary
    fields = (
        {name: [number(n, ".1f") for n in values.values()] for name, values in figures.items()}
        if step == "variety"
        else figures
    )
    return finished(chart, corpus, selection, scope=scope, finding=say(f"luxembourg.{step}", **fields), summary=summary)


def _own_corpus(address: Address, context: Context | None) -> Corpus | None:
    offered = context and tables.has_luxembourg_by_month(context.corpus)
    return context.corpus if context and offered and address.switch("Draw it from my corpus", "own") else None


def _articles(step: str, last: int, address: Address, context: Context | None) -> Chart:
    table = tables.yearly_articles().query(f"period <= {last}")
    chart = charts.articles_chart(table, with_counts=step == "recovery")
    return _told(step, chart, None, _LUXEMBOURG.but(years=(YEARS[0], last)), getattr(cited, step)(table))


def _ban(address: Address, context: Context | None) -> Chart:
    corpus = _own_corpus(address, context)
    table = tables.monthly_articles(corpus)
    chart = charts.monthly_articles_chart(table, corpus)
    return _told("ban", chart, corpus, Slice("LU", (1940, 1940)).selection(), None if corpus else cited.ban(table))


def _months(step: str, part: Slice, address: Address, context: Context | None) -> Chart:
    measure, corpus = choose_measure(address, None, "count", "share"), _own_corpus(address, context)
    subject = _TITLES.get(part.newspaper or "") or name_of(None, "country", part.country)
    if corpus and part.newspaper:
        part = replace(
            part, newspaper=address.menu("Newspaper", "title", titles := tables.luxembourg_titles(corpus), width=260)
        )
        subject = titles[part.newspaper or ""]
    table = tables.monthly_mentions(part, corpus)
    chart = charts.monthly_chart(
        say("luxembourg.months_title", subject=subject, years=part.years), table, measure, corpus
    )
    return _told(
        step,
        chart,
        corpus,
        part.selection().but(keep_implausible=True),
        None if corpus else getattr(cited, step)(table),
    )


def _swiss_months(address: Address, context: Context | None) -> Chart:
    measure, corpus = choose_measure(address, None, "share", "count"), _own_corpus(address, context)
    both = Selection(countries=("CH", "LU"), years=(1940, 1940), keep_implausible=True)
    parts = [tables.monthly_mentions(Slice(code, (1940, 1940)), corpus).assign(country=code) for code in both.countries]
    table = pd.concat(parts, ignore_index=True)
    chart = charts.monthly_chart(say("luxembourg.both_title"), table, measure, corpus)
    return _told("switzerland_1940", chart, corpus, both, None if corpus else cited.switzerland_1940(table))


def _impresso() -> Corpus:
    if REAL in corpus_names() and is_the_study(corpus := open_corpus(REAL)):
        return corpus
    raise NotLoadedError("This step rests on impresso’s counts by newspaper, which are not loaded yet.")


def _languages(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    table, measure = (
        tables.side_by_side(corpus, _LUXEMBOURG, "language", ("de", "fr")),
        choose_measure(address, corpus, "rate", "count", "share"),
    )
    chart = charts.agencies_chart(corpus, say("luxembourg.languages_title"), table, "language", measure)
    return _told("languages", chart, corpus, _LUXEMBOURG, cited.languages(corpus))


def _newspapers(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    table, measure = trends(corpus, _LUXEMBOURG, split="newspaper"), choose_measure(address, corpus, "rate", "count")
    chart = charts.lines_chart(corpus, say("luxembourg.newspapers_title"), table, "newspaper", measure)
    return _told("newspapers", chart, corpus, _LUXEMBOURG, cited.newspapers(corpus, table))


def _switzerland(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    table, measure = (
        tables.side_by_side(corpus, _BOTH, "country", ("LU", "CH")),
        choose_measure(address, corpus, "rate", "share", "count"),
    )
    chart = charts.agencies_chart(corpus, say("luxembourg.switzerland_title"), table, "country", measure)
    return _told("switzerland", chart, corpus, _BOTH, cited.switzerland(corpus, table))


def _variety(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    table = variety(corpus, _BOTH, split="country")
    chart = charts.lines_chart(corpus, say("luxembourg.variety_title"), table, "country", VARIETY)
    return _told("variety", chart, corpus, _BOTH, cited.variety(table))


def _network(address: Address, context: Context | None) -> Chart:
    corpus = _impresso()
    found = links_by_period(corpus, _LUXEMBOURG, _NETWORK_PERIODS)
    sizes = cited.network(found.links)
    chart = periods_chart(corpus, found, say("luxembourg.network_title"))
    chart = replace(chart, scope=describe(corpus, _LUXEMBOURG, found.years), summary=sizes)
    periods = [say("luxembourg.network_period", **size) for size in sizes.to_dict("records")]
    return _told("network", chart, corpus, found.covering, {"least": found.min_mentions, "periods": periods})


def _cautions(address: Address, context: Context | None) -> Chart:
    corpus, selection = _impresso(), _BOTH.but(newspapers=(WORT, OBERMOSEL, TAGEBLATT))
    table = tables.words_per_issue(coverage(corpus, selection))
    chart = charts.lines_chart(corpus, say("luxembourg.cautions_title"), table, "newspaper", _THICKNESS)
    return _told("cautions", chart, corpus, selection, cited.cautions(table))


class Step(NamedTuple):
    label: str
    chart: Callable[[Address, Context | None], Chart]


STORY = {
    "before": Step("Before the war", partial(_articles, "before", OCCUPATION[0])),
    "invasion": Step("Invasion", partial(_months, "invasion", Slice("LU", (1940, 1940), by_language=True))),
    "ban": Step("French banned", _ban),
    "takeover": Step("Takeover", partial(_months, "takeover", Slice("LU", (1940, 1940), newspaper=WORT))),
    "obermosel": Step("A last year", partial(_months, "obermosel", Slice("LU", (1941, 1941), newspaper=OBERMOSEL))),
    "silence": Step("Silence", partial(_months, "silence", Slice("LU", (1940, 1942)))),
    "recovery": Step("Recovery", partial(_articles, "recovery", YEARS[1])),
}
FURTHER = {
    "languages": Step("By language", _languages),
    "newspapers": Step("By newspaper", _newspapers),
    "switzerland": Step("Switzerland", _switzerland),
    "switzerland-1940": Step("Switzerland in 1940", _swiss_months),
    "variety": Step("Variety", _variety),
    "network": Step("Network", _network),
    "cautions": Step("Two cautions", _cautions),
}
STEPS = STORY | FURTHER
LABELS = {name: step.label for name, step in STEPS.items()}


def to_step(step: str | None) -> Changes:
    # Each step has its own measures and titles.
    return {"step": step, "measure": None, "title": None} if step else {}


def view(address: Address, context: Context | None) -> Blocks:
    chosen = address.one_of("step", LABELS)
    for place, (title, steps) in enumerate({"The story": STORY, "A closer look": FURTHER}.items()):
        address.add(
            "steps",
            title,
            f"step-{place}",
            chosen if chosen in steps else None,
            {name: LABELS[name] for name in steps},
            changes=to_step,
        )
        address.new_row()
    yield Wide(680)
    yield STEPS[chosen].chart(address, context)
