"""The sentences of the story. Every number is computed; every event is in Marxen 2023, section 5.3."""

from typing import Any

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.luxembourg import OBERMOSEL, OCCUPATION, TAGEBLATT, WORT
from analytics.newspapers import newspapers
from analytics.profiles import variety
from analytics.trends import trends
from analytics.wording import listed


def _about(number: float) -> str:
    """For values read from a chart, whose last digits are not to be quoted."""
    return f"about {float(f'{number:.2g}'):,.0f}"


def _article_share(table: pd.DataFrame, language: str, first: int, last: int) -> str:
    rows = table[table["language"].eq(language) & table["period"].between(first, last)]
    return f"{rows['articles_with_agency'].sum() / rows['articles'].sum():.1%}"


def _months(table: pd.DataFrame, first: str, last: str) -> pd.DataFrame:
    return table[table["period"].between(first, last)]


def _total(table: pd.DataFrame) -> float:
    return table.drop_duplicates([key for key in ("language", "period") if key in table])["all_mentions"].sum()


def _share(table: pd.DataFrame, agency: str) -> str:
    return f"{table.loc[table['agency'] == agency, 'mentions'].sum() / _total(table):.0%}"


def _monthly(table: pd.DataFrame) -> str:
    return _about(_total(table) / table["period"].nunique())


def before_the_war(articles: pd.DataFrame) -> str:
    return (
        f"From 1930 to 1938, {_article_share(articles, 'de', 1930, 1938)} of Luxembourg’s German-language articles "
        f"named an agency, against {_article_share(articles, 'fr', 1930, 1938)} of those in French. As war came, "
        f"the French-language press took up the habit: {_article_share(articles, 'fr', 1939, 1939)} in 1939, and "
        f"{_article_share(articles, 'fr', 1940, 1940)} in 1940."
    )


def invasion(mentions: pd.DataFrame) -> str:
    before, after = _months(mentions, "1940-01", "1940-04"), _months(mentions, "1940-06", "1940-12")
    return (
        f"German troops occupied Luxembourg on 10 May 1940. From January to April, Havas had {_share(before, 'Havas')} "
        f"of all credits, Reuters {_share(before, 'Reuters')} and the German DNB {_share(before, 'DNB')}. From June, "
        f"DNB had {_share(after, 'DNB')}, Havas {_share(after, 'Havas')} and Reuters {_share(after, 'Reuters')}. "
        "Credits in French end in May."
    )


def french_banned(articles: pd.DataFrame) -> str:
    french = articles[articles["language"] == "fr"].set_index("period")["articles"]
    return (
        "French was banned from public life on 6 August 1940, but it had already left these newspapers: "
        f"{french['1940-04']:,} French articles in April, {french['1940-05']:,} in May and {french['1940-06']:,} in "
        f"June. From August to December there are {french['1940-08':].sum():,} in all."
    )


def takeover(wort: pd.DataFrame) -> str:
    summer, autumn = _months(wort, "1940-06", "1940-09"), _months(wort, "1940-11", "1940-12")
    return (
        f"Through the summer the Luxemburger Wort still named its sources: {_monthly(summer)} credits a month, "
        f"{_share(summer, 'DNB')} of them to DNB. In October the Nazi administration took it over, along with the "
        f"Escher Tageblatt. In November and December it printed {_monthly(autumn)} credits a month."
    )


def last_year(obermosel: pd.DataFrame, luxembourg: pd.DataFrame) -> str:
    return (
        "The Obermosel-Zeitung was not taken over, and appeared until the end of 1941. In that year it printed "
        f"{_about(_total(obermosel))} credits: {_total(obermosel) / _total(luxembourg):.0%} of all those found in "
        f"Luxembourg’s digitised press. DNB had {_share(obermosel, 'DNB')} of them."
    )


def silence(mentions: pd.DataFrame, articles: pd.DataFrame) -> str:
    printed = articles.loc[articles["period"] == 1942, "articles"].sum()
    return (
        f"With the Obermosel-Zeitung the credits go too: from {_monthly(_months(mentions, '1941-01', '1941-12'))} a "
        f"month in 1941 to {_monthly(_months(mentions, '1942-01', '1942-12'))} in 1942. The news did not stop, for "
        f"the corpus holds {printed:,} articles from 1942. The newspapers had stopped saying where it came from."
    )


def recovery(articles: pd.DataFrame) -> str:
    french = articles[articles["language"].eq("fr") & (articles["period"] >= 1946)]
    return (
        f"From 1942 to 1944, {_article_share(articles, 'de', 1942, 1944)} of German-language articles named an "
        f"agency. From 1946 to 1949 it was {_article_share(articles, 'de', 1946, 1949)}, still short of the "
        f"{_article_share(articles, 'de', 1930, 1938)} of 1930 to 1938. In French the habit did not return: "
        f"{french['articles_with_agency'].sum():,} of {french['articles'].sum():,} articles."
    )


def _rate(corpus: Corpus, year: int, **filters: Any) -> str:
    table = trends(corpus, Selection(years=(year, year), **filters), split=None)
    return f"{table.at[0, 'per_million_words']:,.0f}"


def by_language(corpus: Corpus) -> str:
    rates = [f"{_rate(corpus, year, countries='LU', languages='de')} in {year}" for year in (1939, 1941, 1942, 1946)]
    return (
        "Fewer newspapers mean fewer credits, so counts alone could mislead. The rate allows for that, and the "
        f"collapse remains. Per million words, German-language titles printed {listed(rates)}. "
        "Here each title counts under its main language."
    )


def by_newspaper(corpus: Corpus) -> str:
    totals = newspapers(corpus, Selection(countries="LU", years=(1941, 1941))).groupby("newspaper")["mentions"].sum()
    return (
        f"The Luxemburger Wort falls from {_rate(corpus, 1940, newspapers=WORT)} credits per million words in 1940 to "
        f"{_rate(corpus, 1941, newspapers=WORT)} in 1941. Of Luxembourg’s {totals.sum():,} credits in 1941, "
        f"{totals[OBERMOSEL]:,} are in the Obermosel-Zeitung."
    )


def switzerland(corpus: Corpus) -> str:
    dnb = trends(corpus, Selection(agencies="DNB", years=(1941, 1941)), split="country").set_index("country")
    return (
        "Neutral Switzerland shows what the war did without an occupation. From 1939 to 1942 its rate went from "
        f"{_rate(corpus, 1939, countries='CH')} to {_rate(corpus, 1942, countries='CH')} credits per million words; "
        f"Luxembourg’s went from {_rate(corpus, 1939, countries='LU')} to {_rate(corpus, 1942, countries='LU')}. "
        f"In 1941 DNB had {dnb.at['CH', 'own_share']:.0%} of Swiss credits and {dnb.at['LU', 'own_share']:.0%} of "
        "Luxembourg’s."
    )


def switzerland_in_1940(mentions: pd.DataFrame) -> str:
    swiss, luxembourg = (mentions[mentions["country"] == country] for country in ("CH", "LU"))
    spring, rest = ("1940-01", "1940-04"), ("1940-06", "1940-12")
    return (
        f"In Switzerland DNB’s share went from {_share(_months(swiss, *spring), 'DNB')} before May 1940 to "
        f"{_share(_months(swiss, *rest), 'DNB')} after it, and Reuters’ from "
        f"{_share(_months(swiss, *spring), 'Reuters')} "
        f"to {_share(_months(swiss, *rest), 'Reuters')}. In Luxembourg DNB’s went from "
        f"{_share(_months(luxembourg, *spring), 'DNB')} to {_share(_months(luxembourg, *rest), 'DNB')}."
    )


def diversity(corpus: Corpus) -> str:
    table = variety(corpus, Selection(years=(1939, 1946)), split="country").set_index(["country", "period"])
    lu, ch = (
        listed(f"{table.at[(country, year), 'effective_agencies']:.1f}" for year in (1939, 1941, 1946))
        for country in ("LU", "CH")
    )
    return (
        f"In 1939, 1941 and 1946, Luxembourg’s credits were as varied as if {lu} agencies had shared them equally. "
        f"Switzerland’s figures are {ch}. From 1942 to {OCCUPATION[1]} Luxembourg’s value rests on few credits, "
        "among which errors of detection weigh heavily."
    )


def network(periods: dict[str, pd.DataFrame]) -> str:
    sizes = [
        f"{len(links)} links with {links['mentions'].sum():,} credits in {period}" for period, links in periods.items()
    ]
    return (
        "A link joins a newspaper to an agency that it credited at least 24 times in some year. Luxembourg’s "
        f"press had {listed(sizes)}. Links alone flatter the occupation: most of its credits are one title’s "
        "in 1941, and the thinnest links may be errors of detection. The invasion cuts 1940 in two, so it is left out."
    )


def cautions(thickness: pd.DataFrame, wort: pd.DataFrame) -> str:
    typical = thickness.groupby("newspaper")["found"].median()
    dpa = wort.loc[wort["agency"] == "DPA", "mentions"].sum()
    return (
        f"The corpus holds {_about(typical[TAGEBLATT])} words per issue of the Escher Tageblatt, against "
        f"{_about(typical[WORT])} of the Luxemburger Wort. Most of its text is missing, so its low counts say little "
        f"about its habits. And {_about(dpa)} credits in the Wort of 1940 were detected as “DPA”, an agency founded "
        "in 1949. They are errors: hatched in the monthly charts, and set aside in the yearly ones."
    )
