"""Random selections through every analysis and view: parts sum to the whole, and all that is shown agrees."""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from datetime import datetime
from urllib.parse import urlencode

import numpy as np
import plotly.graph_objects as go
import pytest

from analytics.analyses import ANALYSES
from analytics.corpus import Selection
from analytics.corpus.inferred_part import INFERRED_MENTIONS
from analytics.dimensions import SPLITS
from analytics.errors import WireAtlasError
from analytics.exports.tables import can_be_wide, in_plain_words, plain_table
from analytics.figures.chart import Chart
from analytics.holdings import holdings
from analytics.lifecycles import lifecycles
from analytics.newspapers import newspapers
from analytics.trends import trends
from analytics.views import visit
from analytics.views.address import of_selection
from analytics.views.blocks import Drawer, Links, Notice, Passages
from analytics.views.visits import PAGES
from analytics.wording import name_of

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
    for analysis in ANALYSES.values():
        with suppress(WireAtlasError):
            table = analysis.load()(corpus, selection)
            assert {*analysis.columns.split(), "caution"} <= set(table)
            for column in {"share", "density", "stability"} & set(table):
                assert table[column].dropna().between(0, 1).all(), (analysis, column)


def any_view(page, corpus, selection, dice):
    """Open a page, and then set its controls at random, as they come to be offered."""
    wanted, done = {"corpus": corpus.name, **of_selection(selection)}, set()
    if page == "turning_point":
        wanted["date"] = "1940"
    if page == "articles":
        wanted["search"] = dice.choice(["neige", "radio", "tele*"])
    while True:
        url = f"{page}?{urlencode({name: value for name, value in wanted.items() if value}, doseq=True)}"
        address, blocks = visit(url)
        fresh = [control for row in address.rows for control in row if control.name not in done]
        if not fresh:
            assert address.problems == [], url
            return url, blocks
        for control in fresh:
            done.add(control.name)
            options = list(control.options)[:12] or {"switch": [True, False, False], "number": [1, 24, 24, 200]}.get(
                control.kind
            )
            if options and (control.kind != "steps" or dice.random() < 0.6):
                value = dice.choice(options)
                if page == "turning_point" and control.kind == "number":
                    value = min(value, control.looks["max_value"])
                wanted |= control.changes([value] if control.kind == "several" else value)
            # What these choose decides which controls follow.
            if control.name in ("view", "between", "periods", "measure", "step-1"):
                break


def numbers_of(*tables):
    columns = (table[name] for table in tables for name in table.select_dtypes("number"))
    return np.concatenate([[0.0], *(column.dropna().to_numpy(float) for column in columns)])


def check_drawing(chart):
    """Every drawn value is the table's: a point over time by its keys, any other by its value."""
    table = chart.table.rename(columns={"year": "period"}) if "period" not in chart.table else chart.table
    drawn = numbers_of(table[[measure.column for measure in chart.values]])
    checked = 0
    for trace in go.Figure(chart.figure.to_dict()).data:
        meta = trace.meta or {}
        if meta.get("customdata") == ["period"] and "side" not in table:
            rows = table
            for kind, codes in meta["filters"].items():
                rows = rows[rows[kind].isin(codes)] if kind in rows else rows
            if "plausible" in rows:
                rows = rows[rows["plausible"] != ("implausible" in meta["filters"])]
            periods = rows.groupby(rows["period"].map(chart.scale.label))
            sums = periods[[m.column for m in chart.values]].sum()
            if INFERRED_MENTIONS in rows:
                # The trace that can be clicked is the credited part alone.
                whole = periods[chart.values[0].count].sum().clip(lower=1)
                sums = sums.mul(1 - periods[INFERRED_MENTIONS].sum() / whole, axis=0)
            points = {label: y for (label, *_), y in zip(trace.customdata, trace.y, strict=True) if not np.isnan(y)}
            assert any(
                np.allclose(sums.loc[list(points), name].to_numpy(float), list(points.values())) for name in sums
            )
        elif trace.name == "links" and meta:
            assert (
                set(map(tuple, trace.customdata))
                <= set(zip(table.get("newspaper", ()), table.get("agency", ()), strict=True))
                or "node" in table
            )
        elif trace.type == "bar" and trace.orientation == "h" and "detectable" not in [m.column for m in chart.values]:
            assert np.isin(np.round(trace.x, 9), drawn.round(9)).all()
        elif trace.type == "heatmap" and trace.texttemplate:
            assert np.isin(np.round(trace.z, 1), np.r_[drawn, drawn * 100].round(1)).all()
        else:
            continue
        checked += 1
    return checked


def check_finding(chart):
    """Every number of the sentence stands in the table or its summary, or counts or adds up their rows."""
    tables = [chart.table, *([] if chart.summary is None else [chart.summary])]
    known = [numbers_of(*tables)]
    for table in tables:
        known += [table.select_dtypes("number").sum(), table.nunique(), [len(table)]]
        for name in table.select_dtypes(["str", "bool"]):
            known += [table[name].value_counts()]
    if "flag" in chart.table:
        known += [chart.table.query("flag != ''")["newspaper"].agg(["size", "nunique"])]
    known = np.abs(np.concatenate([np.asarray(some, float) for some in known]))
    # Names, the catalogue's notes and references have numbers of their own.
    text = re.sub(r"section [\d.]+|takes 3 in a row|<1%", "", chart.finding)
    for words in (
        *chart.corpus.names["newspaper"].values(),
        *chart.corpus.agencies["note"].dropna(),
        *chart.table.get("side", ()),
    ):
        text = text.replace(words, "") if any(map(str.isdigit, words)) else text
    for month in re.findall(r"\d{4}-\d\d(?:-\d\d)?", text):
        assert month in set(chart.table["period"])
        text = text.replace(month, "")
    for day in re.findall(r"\d\d? [A-Z][a-z]+ \d{4}", text) if "date" in chart.table else ():
        assert str(datetime.strptime(day, "%d %B %Y").date()) in set(chart.table["date"])
        text = text.replace(day, "")
    labels = map(chart.scale.label, chart.table.get("period", ())) if chart.scale else ()
    years = set(map(int, re.findall(r"\d{4}", " ".join([chart.scope, *labels]))))
    for whole, decimals, percent in re.findall(r"(\d+(?:,\d{3})*)(?:\.(\d+))?(%?)", text):
        said = float(f"{whole.replace(',', '')}.{decimals}0")
        held = np.abs(known * (100 if percent else 1) - said).min() <= 0.5001 / 10 ** len(decimals)
        assert held or said in years, (said, chart.finding)


def check_citation(chart):
    """The table holds the cited selection: no more and, where it counts mentions over time, no less."""
    corpus, selection, table = chart.corpus, chart.selection, chart.table
    for kind, codes in selection.filters.items():
        if len(codes) <= 10 and not selection.fixed_panel:
            assert all(name_of(corpus, kind, code) in chart.scope for code in codes) or "compared" in chart.scope
        # A table of pairs or of heirs names the selected agency's partners too, and a node has its main language.
        if codes and kind in table and not {"other_agency", "other_title", "heir", "node"} & set(table):
            assert set(table[kind].dropna()) <= set(codes)
    if selection.years and chart.scale and (time := next((n for n in ("period", "year") if n in table), None)):
        assert str(selection.years[1]) in chart.scope
        last = chart.scale.first_years(table[time])
        assert (last <= selection.years[1]).all() and (last + chart.scale.length > selection.years[0]).all()
    over_time = chart.scale and not chart.scale.days and "side" not in table
    if over_time and {"mentions", "per_million_words"} <= set(table):
        assert table["mentions"].sum() == holdings(corpus, selection).mentions


@pytest.mark.parametrize("page", PAGES)
def test_sentence_drawing_table_and_citation_agree(impresso, example, awkward, page):
    dice, seen = random.Random(page), Counter()
    tries = [example if page in ("mentions", "articles", "stories", "content") else impresso, example] * (
        9 if page == "network" else 5
    ) + awkward * 2
    for number, corpus in enumerate(tries * ROUNDS):
        url, blocks = any_view(page, corpus, any_selection(corpus, dice) if number > 3 else Selection(), dice)
        charts = [block for block in blocks if isinstance(block, Chart)]
        charts += [block.chart for block in blocks if isinstance(block, Drawer)]
        charts += [block.table for block in blocks if isinstance(block, Links) and block.table]
        words = [block.text for block in blocks if isinstance(block, Notice)]
        words += [link.text for block in blocks if isinstance(block, Links) for link in block.links]
        assert charts or words or isinstance(blocks[-1], Passages), url
        for chart in charts:
            words += [chart.title, chart.note, chart.finding, chart.cautions, chart.scope]
            try:
                plain = plain_table(chart)
                assert len(plain_table(chart, everything=True)) == len(plain) == len(chart.table)
                assert list(plain)[len(chart.keys)] == next(
                    iter(in_plain_words(chart, chart.table[[chart.values[0].column]]))
                )
                if can_be_wide(chart):
                    plain_table(chart, wide=True)
                seen["values"] += check_drawing(chart) if chart.drawing else 0
                if chart.corpus:
                    check_citation(chart)
                    # The story's sentences also hold dates from the study; test_luxembourg.py has their figures.
                    if page != "luxembourg":
                        check_finding(chart)
            except Exception as error:
                error.add_note(f"{url}: {chart.title}")
                raise
        seen["charts"] += bool(charts) or isinstance(blocks[-1], Passages)
        assert not re.search(r"\bnan\b|<NA>|[a-z,] None\b|\binf\b", " ".join(words)), (url, words)
    assert seen["charts"] >= len(tries) * ROUNDS / 4
    assert seen["values"] or page == "sources"
