"""Days to print, foreign news and topics: each for the whole selection, or over time."""

from functools import lru_cache

import pandas as pd

from analytics.content.delays import KEYS, LONGEST, delay_table, delays, is_mixed, timed
from analytics.content.dispatches import crediting, on_pages, require_table
from analytics.content.foreign import foreign_news, home_or_abroad, inferred_homes
from analytics.content.origins import placed, town_names, with_origins
from analytics.content.topics import labelled, topics
from analytics.errors import SelectionError
from analytics.figures.content.bars import (
    FOREIGN,
    MEDIAN,
    SAME_DAY,
    delay_chart,
    drawn_delays,
    foreign_chart,
    slowest_last,
)
from analytics.figures.content.lifts import LABEL_SHARE, lift_chart
from analytics.figures.content.rows import MOST_LINES, lines_chart, with_labels
from analytics.labels import label_name
from analytics.views.address import Address
from analytics.views.blocks import Blocks, MinimumWidth
from analytics.views.content.controls import agencies_or_groups, choose_located, choose_scale, finished_with, rests_on
from analytics.views.context import Context
from analytics.wording import content, say, sentences

_SPLITS = {"agency": "Agency", "place": "Town", "newspaper": "Newspaper"}
_WEEKLIES = "A weekly prints late whatever the speed of the wire, so only dailies are counted unless you add the rest."
# The view over time needs it too, for its menu.
_all_topics = lru_cache(maxsize=4)(topics)


def _over_time(address: Address) -> bool:
    return address.switch("Over time", "time")


def _require(rows: pd.DataFrame, key: str) -> None:
    if rows.empty:
        raise SelectionError(say(key))


def _choose_lines(address: Address, context: Context, rows: pd.DataFrame, kind: str) -> list[str]:
    """Some of the towns or newspapers of these dispatches; at first, the largest."""
    known = town_names(context.corpus) if kind == "town" else context.corpus.names[kind]
    sizes = rows[kind].value_counts()
    offered, chosen = list(sizes.index[sizes > 0]), address.codes(f"{kind}s", known)[:MOST_LINES]
    looks = {"placeholder": f"The {MOST_LINES} largest", "max_selections": MOST_LINES, "width": 300}
    options = {code: known[code] for code in (*offered, *chosen)}
    address.add("several", f"{kind.capitalize()}s", f"{kind}s", chosen, options, **looks)
    return chosen or offered[:MOST_LINES]


def delays_view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.corpus, context.selection
    mixed = is_mixed(corpus, selection)
    address.new_row()
    split = address.choice("Compare", "split", _SPLITS)
    split = agencies_or_groups(context) if split == "agency" else split
    titles = "all" if mixed and address.switch("Add weeklies", "titles", on="all", help=_WEEKLIES) else "dailies"
    over_time, kind = _over_time(address), KEYS[split]
    rows = crediting(corpus, selection, timed(corpus, selection, split, titles))
    _require(rows, "delay.empty")
    note = sentences(say("delay.note"), say(f"delay.titles_{titles}") if mixed else "")
    held = len(crediting(corpus, selection, on_pages(corpus, selection)))
    basis = rests_on("delay.rests_on", len(rows), held)
    limits = basis, content.place_accuracy(corpus, selection), say("delay.limits", longest=LONGEST)
    total = delay_table(rows)
    yield MinimumWidth()
    if over_time:
        scale = choose_scale(address, context, rows)
        measures = {"same_day": "Same day", "median": "Median days"}
        usual = "median" if total["median_days"].iloc[0] > 0 else "same_day"
        measure = MEDIAN if address.choice("Measure", "measure", measures, usual) == "median" else SAME_DAY
        lines = [] if split in ("agency", "group") else _choose_lines(address, context, rows, kind)
        table = delays(corpus, selection, by=scale.by, split=split, titles=titles, only=lines)
        _require(table, "delay.empty")
        table = with_labels(corpus, selection, table, kind)
        chart = lines_chart(say("delay.time_title"), note, table, kind, measure, scale)
        finding = content.range_words(table, measure.column, say(f"delay.what_{measure.column}"), scale)
        total = None
    else:
        table = with_labels(corpus, selection, delays(corpus, selection, split=split, titles=titles), kind)
        finding = content.delay_words(slowest_last(drawn_delays(table, kind)), total)
        chart = delay_chart(table, kind, note)
    of_agencies = split in ("agency", "group") or bool(selection.agencies)
    yield finished_with(context, chart, *limits, by_agency=of_agencies, finding=finding, summary=total)


def foreign_view(address: Address, context: Context) -> Blocks:
    corpus, selection, split = context.corpus, context.selection, agencies_or_groups(context)
    every = with_origins(corpus, selection)
    address.new_row()
    located, over_time = choose_located(address), _over_time(address)
    _require(placed(every, located), "foreign.empty")
    rows = home_or_abroad(corpus, selection, located)
    _require(rows, "foreign.no_country")
    note = sentences(say("foreign.note"), say("foreign.note_text") if located == "any" else "")
    basis = rests_on(f"map.rests_on_{located}", len(rows), len(every))
    limits = [basis, content.place_accuracy(corpus, selection, located), say(f"foreign.limits_{located}")]
    inferred = len(inferred_homes(corpus, rows))
    limits += [say("foreign.inferred", count=inferred) if inferred else "", say("content.no_credit")]
    scale = choose_scale(address, context, rows) if over_time else None
    table = with_labels(
        corpus,
        selection,
        foreign_news(corpus, selection, by=scale.by if scale else None, split=split, located=located),
        split,
    )
    _require(table, "chart.empty")
    yield MinimumWidth()
    if scale:
        chart = lines_chart(say("foreign.time_title"), note, table, split, FOREIGN, scale)
        finding = content.range_words(table, "share", say("foreign.what"), scale)
    else:
        chart, finding = foreign_chart(table, split, note), content.foreign_words(table)
    yield finished_with(context, chart, *limits, finding=finding)


def topics_view(address: Address, context: Context) -> Blocks:
    corpus, selection, split = context.corpus, context.selection, agencies_or_groups(context)
    require_table(corpus, "labels")
    address.new_row()
    kind = address.choice("Of", "kind", {"topic": "Topics", "genre": "Genres"})
    over_time, rows = _over_time(address), labelled(corpus, selection, kind)
    _require(rows, "lift.empty")
    table = with_labels(corpus, selection, _all_topics(corpus, selection, split=split, kind=kind), split)
    names = {code: label_name(code) for code in table[kind].unique()}
    basis = rests_on("lift.rests_on", len(rows), len(on_pages(corpus, selection)))
    limits = [basis, content.accuracy_words(corpus, selection, kind)]
    credited = table[table["credited"]]
    _require(credited, "lift.no_agency")
    yield MinimumWidth()
    if over_time:
        order = credited.groupby(kind)["labelled"].sum().sort_values(ascending=False).index
        code = address.menu(kind.capitalize(), f"shown_{kind}", {code: names[code] for code in order}, width=230)
        scale = choose_scale(address, context, rows)
        table = topics(corpus, selection, by=scale.by, split=split, kind=kind, only=code)
        table = with_labels(corpus, selection, table, split)
        title, note = say("lift.time_title", subject=names[code]), say("lift.time_note")
        chart = lines_chart(title, note, table, split, LABEL_SHARE, scale)
        finding = content.range_words(table, "share", say("lift.what", subject=names[code]), scale)
        limits.append(say("content.no_credit"))
    else:
        chart, finding = lift_chart(table, split, kind, names), content.lift_words(table, kind, names)
        limits.append(say("lift.limits"))
    yield finished_with(context, chart, *limits, finding=finding)
