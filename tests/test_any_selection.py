"""Random selections through every analysis and page: no exception, shares sum to one, parts sum to the whole."""

import os
import random
import re
from contextlib import suppress
from pkgutil import resolve_name

import plotly.graph_objects as go
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from analytics.cli.table import KINDS
from analytics.corpus import Selection
from analytics.errors import WireAtlasError
from analytics.figures.story import STEPS
from analytics.holdings import holdings
from analytics.lifecycles import lifecycles
from analytics.newspapers import newspapers
from analytics.paths import ROOT
from analytics.trends import SPLITS, trends
from pages.components import address

MEASURES = ["rate", "share", "count"]
# Every view, with the controls that are drawn at random for it.
VIEWS = {
    "overview": {},
    "trends": {"measure": [*MEASURES, "issue", "articles"], "by": ["year", "decade", "month"],
               "split": [*SPLITS, "none"], "panel": ["fixed", "", ""], "events": ["on", ""]},
    **{f"agencies:{view}": {"measure": MEASURES, "after": ["first", "later"]} for view in ("all", "one", "heirs")},
    **{f"newspapers:{view}": {"measure": [*MEASURES, "variety"], "by": ["year", "decade", "month"]}
       for view in ("all", "one", "two", "changes")},
    **{f"network:{view}": {"threshold": ["1", "24", "24", "300"], "layout": ["columns", "force"], "silent": ["on", ""],
                           "periods": ["study", "two", "play"], "method": ["default", "thesis"],
                           "kind": ["newspaper", "agency"], "measure": ["density", "structure"]}
       for view in ("graph", "periods", "density", "nodes", "communities", "likeness")},
    **{f"compare:{view}": {"between": ["language", "country", "newspaper", "years"], "measure": MEASURES}
       for view in ("agencies", "time")},
    **{f"sources:{view}": {} for view in ("map", "turnover", "implausible", "precision")},
    **{f"mentions:{view}": {"month": ["any", "any", "5"], "search": ["", "", "a"]}
       for view in ("list", "spellings", "together")},
    "luxembourg": {"step": list(STEPS), "own": ["on", ""], "measure": MEASURES},
}  # fmt: skip
ROUNDS = int(os.environ.get("WIREATLAS_ROUNDS", 1))


@pytest.fixture(scope="module")
def awkward(make_corpus):
    """Corpora as historians bring them: tiny, without coverage, partly covered, mixed in precision and language."""
    dice = random.Random(5)
    rows = [
        {"newspaper": dice.choice("ABC"), "year": dice.choice([1938, 1939, 1940, 1940, 1941, 1950]),
         "month": dice.choice([None, 5, 6]), "language": dice.choice(["fr", "de", None]), "article_id": str(n // 2),
         "agency": dice.choice(["Havas", "Havas", "DNB", "DPA", "Own", "A", "ag"])}
        for n in range(1500)
    ]  # fmt: skip
    titles = [{"newspaper": "A", "country": "LU"}, {"newspaper": "B", "country": "CH", "language": "fr"}]
    return [
        make_corpus(counts=[("A", 1940, "Havas", 30)]),
        make_corpus(counts=[("A", 1940, "unk", 3), ("A", 1941, "DPA", 40), ("B", 1945, "Own", 0)]),
        make_corpus(mentions=rows, newspapers=titles),
        make_corpus(mentions=rows, newspapers=titles, coverage=[("A", 1940, 9, 900, 9000), ("D", 1930, 5, None, None)]),
        make_corpus(mentions=rows, coverage=[(title, 1940, 50, None, None) for title in "ABC"]),
    ]


def any_selection(corpus, dice):
    def some(kind, chance):
        codes = sorted(corpus.names[kind])
        return dice.sample(codes, dice.randint(1, min(3, len(codes)))) if dice.random() < chance else ()

    first = dice.randint(max(corpus.years[0], corpus.years[1] - 130), corpus.years[1])
    return Selection(
        countries=some("country", 0.3),
        languages=some("language", 0.3),
        newspapers=some("newspaper", 0.25),
        agencies=some("agency", 0.3),
        years=(first, first + dice.choice([0, 1, 9, 40])) if dice.random() < 0.6 else None,
        keep_implausible=dice.random() < 0.3,
    )


@pytest.mark.parametrize("seed", range(21 * ROUNDS))
def test_analyses(impresso, example, awkward, seed):
    corpus = [impresso, example, *awkward][seed % 7]
    selection = any_selection(corpus, random.Random(seed))
    whole = holdings(corpus, selection).mentions
    for split in SPLITS:
        for by in "year", "decade":
            table = trends(corpus, selection, by=by, split=split)
            assert table["mentions"].sum() == whole
            if not selection.agencies:
                assert table.groupby("period")["share"].sum(min_count=1).dropna().round(9).eq(1).all()
    titles, lives = newspapers(corpus, selection), lifecycles(corpus, selection)
    assert titles["mentions"].sum() == whole
    assert selection.agencies or titles.groupby("newspaper")["share"].sum().round(9).eq(1).all()
    assert lives[["mentions", *["before", "after"] * selection.keep_implausible]].to_numpy().sum() == whole
    for analysis, _, _ in KINDS.values():
        with suppress(WireAtlasError):
            table = resolve_name(analysis)(corpus, selection)
            for column in {"share", "density", "stability"} & set(table):
                assert table[column].dropna().between(0, 1).all(), (analysis, column)


def run_page(path):
    import runpy

    from analytics.errors import WireAtlasError
    from pages.components import prose, sidebar

    try:
        sidebar.show()
        runpy.run_path(path)
    except WireAtlasError as problem:
        prose.notice(str(problem))


@pytest.mark.parametrize("view", VIEWS)
def test_pages(impresso, example, awkward, monkeypatch, view):
    drawn = []
    draw = st.plotly_chart
    monkeypatch.setattr(st, "plotly_chart", lambda figure, **how: drawn.append(figure) or draw(figure, **how))
    monkeypatch.setattr(st, "page_link", lambda *page, **how: None)
    page, _, shown = view.partition(":")
    dice = random.Random(view)
    for corpus in [impresso, example, *awkward] * ROUNDS:
        app = AppTest.from_function(run_page, args=(str(ROOT / "pages" / f"{page}.py"),), default_timeout=60)
        link = {name: dice.choice(values) for name, values in VIEWS[view].items()}
        link |= {"corpus": corpus.name, "view": shown, **address.of_selection(any_selection(corpus, dice))}
        app.query_params.update({name: value for name, value in link.items() if value})
        assert not app.run().exception, link
        words = " ".join(element.proto.body for element in app.get("html"))
        assert not re.search(r"\bnan\b|&lt;NA&gt;|[a-z,] None\b|\binf\b", words), (link, words[-900:])
    for figure in drawn:
        assert go.Figure(figure.to_dict()).data
