"""The Luxembourg story as a sequence of steps, each with a few sentences and one chart."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.coverage import coverage
from analytics.figures import luxembourg as charts
from analytics.figures.chart import Chart
from analytics.figures.network.periods import periods_chart
from analytics.figures.timeline import COUNT, Measure
from analytics.figures.trends import NOTES
from analytics.luxembourg import OBERMOSEL, OCCUPATION, TAGEBLATT, WORT, YEARS, narrative
from analytics.luxembourg.tables import Slice, monthly_articles, monthly_mentions, side_by_side, yearly_articles
from analytics.network.graph import links
from analytics.network.periods import links_by_period
from analytics.profiles import variety
from analytics.trends import trends
from analytics.wording import span

_LUXEMBOURG = Selection(countries="LU", years=YEARS)
_BOTH = Selection(years=YEARS)
_NETWORK_PERIODS = ((1935, 1939), (1941, 1944), (1945, 1949))


@dataclass(frozen=True)
class Evidence:
    """What a step is drawn from: a corpus, or else the published figures."""

    corpus: Corpus | None = None
    measure: Measure = COUNT
    # In a corpus of one's own, the title that stands in for the study's.
    newspaper: str | None = None


@dataclass(frozen=True)
class Reading:
    # Empty for a corpus of one's own, about which the story claims nothing.
    text: str
    chart: Chart
    selection: Selection


@dataclass(frozen=True)
class Step:
    label: str
    read: Callable[[Evidence], Reading]
    measures: tuple[str, ...] = ()
    needs_impresso: bool = False
    by_month: bool = False
    of_one_title: bool = False


def _before(evidence: Evidence) -> Reading:
    table = yearly_articles()
    return Reading(
        narrative.before_the_war(table), charts.articles_chart(table[table["period"] <= OCCUPATION[0]]), _LUXEMBOURG
    )


def _recovery(evidence: Evidence) -> Reading:
    table = yearly_articles()
    return Reading(narrative.recovery(table), charts.articles_chart(table, with_counts=True), _LUXEMBOURG)


def _ban(evidence: Evidence) -> Reading:
    table = monthly_articles(evidence.corpus)
    text = "" if evidence.corpus else narrative.french_banned(table)
    return Reading(text, charts.monthly_articles_chart(table, evidence.corpus), Slice("LU", (1940, 1940)).selection())


def _months(part: Slice, name: str, tell: Callable[[pd.DataFrame], str]) -> Callable[[Evidence], Reading]:
    def read(evidence: Evidence) -> Reading:
        corpus, shown, subject = evidence.corpus, part, name
        if corpus and evidence.newspaper:
            shown, subject = replace(part, newspaper=evidence.newspaper), corpus.names["newspaper"][evidence.newspaper]
        table, years = monthly_mentions(shown, corpus), span(*part.years)
        title = f"{subject}: agencies credited in {years}, month by month"
        chart = charts.monthly_chart(title, f"{subject}; {years}", table, evidence.measure, corpus)
        return Reading("" if corpus else tell(table), chart, shown.selection())

    return read


def _last_year(table: pd.DataFrame) -> str:
    return narrative.last_year(table, monthly_mentions(Slice("LU", (1941, 1941))))


def _swiss_months(evidence: Evidence) -> Reading:
    corpus = evidence.corpus
    tables = [monthly_mentions(Slice(code, (1940, 1940)), corpus).assign(country=code) for code in ("CH", "LU")]
    table = pd.concat(tables, ignore_index=True)
    title, scope = "Switzerland and Luxembourg in 1940, month by month", "Switzerland and Luxembourg; 1940"
    chart = charts.monthly_chart(title, scope, table, evidence.measure, corpus)
    return Reading("" if corpus else narrative.switzerland_in_1940(table), chart, Selection(years=(1940, 1940)))


def _on_impresso(label: str, read: Callable[[Corpus, Measure], Reading], *measures: str) -> Step:
    def with_corpus(evidence: Evidence) -> Reading:
        assert evidence.corpus
        return read(evidence.corpus, evidence.measure)

    return Step(label, with_corpus, measures, needs_impresso=True)


def _languages(corpus: Corpus, measure: Measure) -> Reading:
    table = side_by_side(corpus, _LUXEMBOURG, "language", ("de", "fr"))
    chart = charts.agencies_chart(corpus, "Luxembourg’s agencies, by language", table, "language", measure)
    return Reading(narrative.by_language(corpus), chart, _LUXEMBOURG)


def _newspapers(corpus: Corpus, measure: Measure) -> Reading:
    table = trends(corpus, _LUXEMBOURG, split="newspaper")
    note = f"{NOTES[measure]} The titles with most mentions are drawn; the table has all."
    chart = charts.lines_chart(corpus, "Luxembourg’s credits, by newspaper", note, table, "newspaper", measure)
    return Reading(narrative.by_newspaper(corpus), chart, _LUXEMBOURG)


def _switzerland(corpus: Corpus, measure: Measure) -> Reading:
    table = side_by_side(corpus, _BOTH, "country", ("LU", "CH"))
    chart = charts.agencies_chart(corpus, "Luxembourg beside Switzerland", table, "country", measure)
    return Reading(narrative.switzerland(corpus), chart, _BOTH)


def _variety(corpus: Corpus, measure: Measure) -> Reading:
    note = "The number of equally credited agencies that would give the same variety; named agencies only."
    table = variety(corpus, _BOTH, split="country")
    chart = charts.lines_chart(corpus, "How varied the sources were", note, table, "country", charts.VARIETY)
    return Reading(narrative.diversity(corpus), chart, _BOTH)


def _network(corpus: Corpus, measure: Measure) -> Reading:
    periods = {span(*years): links(corpus, _LUXEMBOURG.but(years=years)) for years in _NETWORK_PERIODS}
    selection = _LUXEMBOURG.but(years=(_NETWORK_PERIODS[0][0], _NETWORK_PERIODS[-1][1]))
    title = "Luxembourg’s network before, during and after the occupation"
    chart = periods_chart(corpus, selection, links_by_period(corpus, selection, _NETWORK_PERIODS), title=title)
    return Reading(narrative.network(periods), chart, selection)


def _cautions(corpus: Corpus, measure: Measure) -> Reading:
    selection = _BOTH.but(newspapers=(WORT, OBERMOSEL, TAGEBLATT))
    table = coverage(corpus, selection).rename(columns={"year": "period"})
    title, note = "How much text the corpus holds", "Digitised words in an average issue."
    chart = charts.lines_chart(corpus, title, note, table, "newspaper", charts.THICKNESS)
    return Reading(
        narrative.cautions(table, monthly_mentions(Slice("LU", (1940, 1940), newspaper=WORT))), chart, selection
    )


def _monthly_step(label: str, part: Slice, name: str, tell: Callable[[pd.DataFrame], str]) -> Step:
    return Step(label, _months(part, name, tell), ("count", "share"), by_month=True, of_one_title=bool(part.newspaper))


STORY = {
    "before": Step("Before the war", _before),
    "invasion": _monthly_step(
        "Invasion", Slice("LU", (1940, 1940), by_language=True), "Luxembourg", narrative.invasion
    ),
    "ban": Step("French banned", _ban, by_month=True),
    "takeover": _monthly_step(
        "Takeover", Slice("LU", (1940, 1940), newspaper=WORT), "Luxemburger Wort", narrative.takeover
    ),
    "obermosel": _monthly_step(
        "A last year", Slice("LU", (1941, 1941), newspaper=OBERMOSEL), "Obermosel-Zeitung", _last_year
    ),
    "silence": _monthly_step(
        "Silence", Slice("LU", (1940, 1942)), "Luxembourg", lambda table: narrative.silence(table, yearly_articles())
    ),
    "recovery": Step("Recovery", _recovery),
}
FURTHER = {
    "languages": _on_impresso("By language", _languages, "rate", "count", "share"),
    "newspapers": _on_impresso("By newspaper", _newspapers, "rate", "count"),
    "switzerland": _on_impresso("Switzerland", _switzerland, "rate", "share", "count"),
    "switzerland-1940": Step("Switzerland in 1940", _swiss_months, ("share", "count"), by_month=True),
    "variety": _on_impresso("Variety", _variety),
    "network": _on_impresso("Network", _network),
    "cautions": _on_impresso("Two cautions", _cautions),
}
STEPS = STORY | FURTHER
