"""The six steps of a turning point. Each context's years are those around the date."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from analytics.cautions.column import stacked
from analytics.changes import turning_point as around
from analytics.changes.control_group import REST, controls
from analytics.changes.turning_point import SIDES, Turn
from analytics.corpus import Corpus, Selection
from analytics.coverage import coverage
from analytics.errors import SelectionError
from analytics.figures.chart import Chart, Pool
from analytics.figures.coverage import coverage_map
from analytics.figures.measures import COUNT, PER_ISSUE, RATE, VARIETY, Measure
from analytics.figures.turning_point import gains_chart, lines_chart
from analytics.published import events
from analytics.views import network
from analytics.views.address import Address
from analytics.views.blocks import Blocks, MinimumWidth
from analytics.views.context import Context
from analytics.wording import describe, name_of, say, sentences, titles_of
from analytics.wording import turning_point as words
from analytics.wording.source_criticism import coverage_words


def _labels(context: Context, turn: Turn) -> dict[str, str]:
    return words.side_labels(around.spans(context.corpus, context.selection, turn))


def _finished(context: Context, turn: Turn, chart: Chart, finding: str, **changes: Any) -> Chart:
    spans = around.spans(context.corpus, context.selection, turn)
    scope = describe(context.corpus, context.selection, words.side_labels(spans).values())
    selection = context.selection.but(years=around.years_of(*spans.values()))
    return context.finished(chart, selection, scope=scope, finding=finding, **changes)


def _measure(*tables: pd.DataFrame) -> Measure:
    """A rate if it is known on both sides."""
    for measure in (RATE, PER_ISSUE):
        if all(set(SIDES) <= set(table.dropna(subset=measure.column)["side"]) for table in tables):
            return measure
    return COUNT


def _lines(tables: Mapping[str, pd.DataFrame | None]) -> pd.DataFrame:
    return stacked(table.assign(newspapers=name) for name, table in tables.items() if table is not None)


def _summary(pairs: Mapping[str, Mapping[str, float]], **columns: Any) -> pd.DataFrame:
    """The figures that the sentence cites, a row for each line."""
    table = pd.DataFrame([{"newspapers": name, **pair} for name, pair in pairs.items()])
    return table.assign(relative_change=table["after"] / table["before"].where(table["before"] > 0) - 1, **columns)


def _levels_summary(tables: Mapping[str, pd.DataFrame], measure: Measure, titles: Any) -> pd.DataFrame:
    pairs = {name: around.pooled_levels(table, measure.column) for name, table in tables.items()}
    return _summary(pairs, titles_steady=titles)


def _with_steady(
    context: Context, turn: Turn, analysis: Callable[[Corpus, Selection, Turn], pd.DataFrame]
) -> tuple[dict[str, pd.DataFrame], int]:
    """The selection's table; and, unless that is the same, that of its titles digitised throughout."""
    corpus, selection = context.corpus, context.selection
    steady, others = around.titles_throughout(corpus, selection, turn)
    tables = {say("turning.selected"): analysis(corpus, selection, turn)}
    if steady and others:
        tables[say("turning.steady", count=len(steady))] = analysis(corpus, selection.but(newspapers=steady), turn)
    return tables, len(steady)


def _level(address: Address, context: Context, turn: Turn) -> Blocks:
    labels, (tables, titles) = _labels(context, turn), _with_steady(context, turn, around.levels)
    context.with_mentions()
    whole, steady = [*tables.values(), None][:2]
    measure = _measure(whole)
    finding = words.level_words(whole, steady, titles, measure.column, turn, labels)
    chart = lines_chart(say("turning.level_title", day=words.turn_words(turn)), _lines(tables), measure, turn)
    yield _finished(context, turn, chart, finding, summary=_levels_summary(tables, measure, titles))


def _sides(context: Context, turn: Turn) -> dict[str, Selection]:
    spans = around.spans(context.corpus, context.selection, turn)
    return {side: context.selection.but(years=around.years_of(spans[side])) for side in SIDES}


def _gains(address: Address, context: Context, turn: Turn) -> Blocks:
    corpus, labels = context.corpus, _labels(context, turn)
    table = around.gains(corpus, context.selection, turn)
    chart = gains_chart(corpus, table, labels, _sides(context, turn))
    lives = corpus.agencies.loc[table["agency"].unique(), ["founded", "closed", "plausible_to"]].reset_index()
    yield _finished(context, turn, chart, words.gains_words(corpus, table, labels, turn.years), summary=lives)


def _variety(address: Address, context: Context, turn: Turn) -> Blocks:
    context = replace(context, selection=context.selection.but(agencies=()))
    labels, (tables, _) = _labels(context, turn), _with_steady(context, turn, around.varieties)
    whole, *steady = tables.values()
    if whole.empty:
        raise SelectionError(say("turning.no_variety"))
    checks = {"throughout": around.mean_varieties(steady[0])} if steady else {}
    if "without_blind_spots" in whole:
        checks["without_blind_spots"] = around.mean_varieties(whole, "without_blind_spots")
    chart = lines_chart(say("turning.variety_title", day=words.turn_words(turn)), _lines(tables), VARIETY, turn)
    pairs = {name: around.mean_varieties(table) for name, table in tables.items()}
    summary = _summary(pairs | {say(f"heading.{name}"): pair for name, pair in checks.items() if name != "throughout"})
    finding = words.variety_words(around.mean_varieties(whole), checks, labels)
    yield _finished(context, turn, chart, finding, summary=summary, compares=True)


def network_parameters(context: Context, turn: Turn) -> dict[str, list[str]]:
    periods = {side: ["{}-{}".format(*part.years or ())] for side, part in _sides(context, turn).items()}
    return {"view": ["periods"], "periods": ["two"], **periods}


def _network(address: Address, context: Context, turn: Turn) -> Blocks:
    blocks = network.view(Address(network_parameters(context, turn)), context)
    yield from (block for block in blocks if isinstance(block, Chart | MinimumWidth))


def _control_name(corpus: Corpus, key: str, group: Selection) -> str:
    kind, _, code = key.partition(":")
    if key == REST:
        return say("turning.rest")
    name = name_of(corpus, kind, code)
    name = say("compare.language_side", language=name) if kind == "language" else name
    return say("turning.rest_of", name=name) if group.newspapers else name


def _control(address: Address, context: Context, turn: Turn) -> Blocks:
    corpus = context.corpus
    studied, is_part, groups = controls(corpus, context.selection, turn)
    options = {key: _control_name(corpus, key, group) for key, group in groups.items()}
    usable = (key for key, group in groups.items() if around.digitised(corpus, group, turn)["side"].nunique() == 2)
    key = address.menu("Control group", "control", options, next(usable, None), width=280)
    own = describe(corpus, studied.but(agencies=(), keep_implausible=False), ["\n"]).partition("; \n")[0]
    spans = around.common_spans(corpus, (studied, groups[key]), turn)
    labels, shown = words.side_labels(spans), [*spans["before"], *turn.periods("between"), *spans["after"]]
    tables, pools, titles = {}, [], []
    for name, group in ((own, studied), (options[key], groups[key])):
        steady, _ = around.titles_throughout(corpus, group, turn)
        titles.append(len(steady))
        group = group.but(newspapers=steady) if steady else group
        label = say("turning.group", name=name, count=len(steady)) if steady else name
        levels = around.levels(corpus, group, turn)
        tables[label] = levels[levels["period"].isin(shown)].reset_index(drop=True)
        pools.append(Pool({**group.filters, "groups": group.groups}))
    measure = _measure(*tables.values())
    finding = sentences(
        say("turning.no_outside") * is_part,
        words.control_words(tables, measure.column, turn, labels),
        say("turning.control_steady" if all(titles) else "turning.control_unsteady"),
    )
    chart = lines_chart(say("turning.control_title", one=own, other=options[key]), _lines(tables), measure, turn)
    summary = _levels_summary(tables, measure, titles)
    scope = say("scope.compared", one=describe(corpus, studied, labels.values()), other=options[key])
    selection = context.selection.but(years=around.years_of(shown))
    yield context.finished(chart, selection, finding=finding, scope=scope, summary=summary, pools=pools, compares=True)


def _cautions(address: Address, context: Context, turn: Turn) -> Blocks:
    corpus, pages = context.corpus, context.selection.but(agencies=(), keep_implausible=False)
    before, after = around.spans(corpus, pages, turn).values()
    steady, others = around.titles_throughout(corpus, pages, turn)
    years = coverage(corpus, pages)
    largest = years.groupby("newspaper")[corpus.text_unit].sum() if corpus.text_unit in years else pd.Series()
    others.sort(key=lambda title: -largest.get(title, 0))
    nearby = events(pages.countries or tuple(corpus.names["country"]))
    nearby = nearby[nearby["year"].between(*turn.years)]
    finding = sentences(
        say("turning.unsteady", count=len(others), all=len(steady + others), titles=titles_of(corpus, others[:3]))
        if others
        else say("turning.all_throughout"),
        say("turning.unequal", earlier=len(before), later=len(after), wanted=turn.length)
        * (min(len(before), len(after)) < turn.length),
        coverage_words(years),
        say("turning.events", events=[f"{say(f'event.{row.event}')} ({row.year})" for row in nearby.itertuples()])
        * bool(len(nearby)),
        say("turning.no_cause"),
    )
    counts = {"titles_selected": len(steady + others), "titles_unsteady": len(others), "periods_wanted": turn.length,
              "periods_before": len(before), "periods_after": len(after)}  # fmt: skip
    summary = pd.DataFrame([counts | {"event_year": year} for year in list(nearby["year"].unique()) or [None]])
    yield MinimumWidth()
    yield context.finished(coverage_map(corpus, years), pages, finding=finding, summary=summary)


STEPS: dict[str, Callable[[Address, Context, Turn], Blocks]] = {
    "level": _level,
    "gains": _gains,
    "variety": _variety,
    "network": _network,
    "control": _control,
    "cautions": _cautions,
}
