"""Analyses through the library, and against pandas."""

import statistics
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from analytics.analyses import ANALYSES
from analytics.balance import balance
from analytics.changes.heirs import inheritance
from analytics.compare import compare
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.description import read_manifest
from analytics.corpus.merged import by_group
from analytics.corpus.store import corpus_folder
from analytics.exports.network_files import NetworkView
from analytics.figures.network.graph import network_chart
from analytics.files.spreadsheets import to_csv, to_xlsx
from analytics.groups.lookup import find_grouping
from analytics.groups.members import members
from analytics.lifecycles import lifecycles
from analytics.mentions import Search, mentions
from analytics.network.communities import communities
from analytics.network.density import density
from analytics.network.graph import network, snapshot
from analytics.newspapers import newspapers, ranked
from analytics.profiles import similar_titles, variety
from analytics.trends import article_share, trends
from analytics.turnover import turnover
from benchmarks.baseline import Notebook
from benchmarks.measuring import corpora, ms, seconds, table

GROUPING = "second-world-war"
UNSUPPORTED = "not in this corpus"
_OF_TEXT = ("analytics.stories.", "analytics.content.", "analytics.places.", "analytics.dispatch_share.")
# Each analysis, with the keys and columns that the baseline's answer must equal.
_COMPARED: list[tuple[Callable[[Corpus], Any], list[str], Any]] = [
    (trends, ["period", "agency"], "per_million_words"),
    (lifecycles, ["agency"], ["before", "after", "peak_year"]),
    (newspapers, ["newspaper", "agency"], "share"),
    (article_share, ["period"], "share"),
    (density, ["year"], "density"),
    (network, [], None),
]


def against_pandas() -> None:
    corpus = corpora()["medium"]
    notebook = Notebook(corpus)
    row = table("Analyses against pandas, at 4.5 million", "Analysis", "Wire Atlas (ms)", "pandas (ms)", "Times faster")
    for analysis, keys, columns in _COMPARED:
        baseline = getattr(notebook, analysis.__name__)
        _check(analysis(corpus), baseline(), keys, columns)
        ours, theirs = seconds(partial(analysis, corpus), 15), seconds(baseline, 3)
        row([analysis.__name__, ms(ours), ms(theirs), f"{theirs / ours:.0f}"])


def kinds(corpus: Corpus) -> dict[str, bool]:
    """Every kind of table that needs no text, and whether this corpus supports it."""
    return {
        kind: kind != "articles" or (corpus.has_articles and corpus.has_items)
        for kind, analysis in ANALYSES.items()
        if not analysis.function.startswith(_OF_TEXT)
    }


def _analyses(corpus: Corpus) -> dict[str, Callable[[Corpus], object] | None]:
    """None for those that the corpus cannot support."""
    title, forties = ranked(corpus, EVERYTHING, "newspaper")[0], Selection(years=(1940, 1949))
    sides = {"French": Selection(languages="fr"), "German": Selection(languages="de")}
    grouped = Selection(grouping=find_grouping(corpus, GROUPING))
    table = trends(corpus)
    analyses = {kind: ANALYSES[kind].load() if supported else None for kind, supported in kinds(corpus).items()}
    page = partial(mentions, selection=forties, most=20)
    return analyses | {
        "communities": lambda corpus: communities(corpus, forties),
        "balance": lambda corpus: balance(corpus, grouped),
        "members of groups": lambda corpus: members(corpus, grouped),
        "trends by group": lambda corpus: trends(corpus, grouped, split="group"),
        "network of groups": lambda corpus: network(*by_group(corpus, grouped)),
        "trends by newspaper": partial(trends, split="newspaper"),
        "variety": variety,
        "similar titles": lambda corpus: similar_titles(corpus, EVERYTHING, title),
        "heirs": lambda corpus: inheritance(corpus, EVERYTHING, "Havas"),
        "titles in and out": turnover,
        "compare": lambda corpus: compare(corpus, sides),
        "a page of mentions": page if corpus.has_mentions else None,
        "search of mentions": partial(page, search=Search("havas")) if corpus.has_mentions else None,
        "drawn graph, columns": lambda corpus: network_chart(corpus, snapshot(corpus, forties), 24).figure,
        "drawn graph, force": lambda corpus: (
            network_chart(corpus, snapshot(corpus, forties), 24, layout="force").figure
        ),
        "trends as CSV": lambda corpus: to_csv(table),
        "trends as Excel": lambda corpus: to_xlsx(table),
        "GEXF": lambda corpus: NetworkView(corpus, forties).file("gexf"),
        "ZIP of decades": lambda corpus: NetworkView(corpus, EVERYTHING).archive("decade"),
    }


def _first_call(analysis: Callable[[Corpus], object] | None, name: str) -> str:
    """On a corpus just opened, so that nothing is cached."""
    if analysis is None:
        return UNSUPPORTED
    folder = corpus_folder(name)
    times: list[float] = []
    while len(times) < 3 and sum(times) < 2:
        times.append(seconds(partial(analysis, Corpus(folder, read_manifest(folder))), 1))
    return ms(statistics.median(times))


def every_analysis() -> None:
    row = table("First call on a corpus just opened (ms; networks and mentions of the 1940s)", "Analysis", *corpora())
    work = {name: _analyses(corpus) for name, corpus in corpora().items()}
    for kind in work["medium"]:
        row([kind, *(_first_call(analyses[kind], name) for name, analyses in work.items())])


def _check(ours: Any, theirs: Any, keys: list[str], columns: Any) -> None:
    if isinstance(ours, pd.DataFrame):
        values = ours.set_index(keys)[columns].astype(float)
        np.testing.assert_allclose(values, theirs.reindex(values.index).fillna(0).astype(float))
        np.testing.assert_allclose(values.sum(), theirs.sum())
    else:
        assert (ours.size(), ours.size("weight")) == (theirs.size(), theirs.size("weight"))
