"""The map, and the dispatches of a town on it."""

from collections.abc import Iterator
from functools import partial

import pandas as pd

from analytics.content import origins
from analytics.content.dispatches import Dates, by_period, crediting, dates_text, halves_of, most_credited, parse_dates
from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.exports.citation import Citation
from analytics.figures.content.maps import Side, map_chart, played_map_chart
from analytics.figures.content.regions import REGIONS, fitting_region
from analytics.figures.content.rows import colour_of
from analytics.figures.style import ACCENT
from analytics.files.passages import window
from analytics.files.spreadsheets import labelled, to_csv
from analytics.scans import scan_address
from analytics.search.index import is_indexed, text_of
from analytics.search.results import NO_AGENCY
from analytics.views.address import Address
from analytics.views.blocks import Blocks, File, MinimumWidth, Note, Passage, Passages
from analytics.views.content.controls import agencies_or_groups, choose_located, choose_scale, finished_with, rests_on
from analytics.views.context import Context
from analytics.wording import describe, name_of, say, sentences
from analytics.wording.content import dates_words, gap_words, peak_words, period_words, place_accuracy, towns_words
from analytics.wording.messages import written_date

_MAPS = {"one": "One map", "play": "Over time", "agencies": "Two agencies", "periods": "Two periods"}
_ALL, _NONE, _PER_PAGE, _HEAD = "all", "none", 10, 600
_PERIOD = "Years, a month or days: 1914-1918, 1916-06, or 1916-06-01 to 1916-06-15."
# A map's title and colour, and all its dispatches, located or not.
_Part = tuple[str, str, pd.DataFrame]


def map_view(address: Address, context: Context) -> Blocks:
    corpus, selection = context.corpus, context.selection
    origins.towns_of(corpus)
    mode = address.choice("Maps", "between", _MAPS)
    address.new_row()
    parts = _parts(address, context, mode)
    located = choose_located(address)
    switch, placed = address.rows[-1].pop(), [origins.placed(rows, located) for *_, rows in parts]
    sides = [Side(*part[:2], origins.count_towns(corpus, rows)) for part, rows in zip(parts, placed, strict=True)]
    if empty := [side.title for side in sides if side.towns.empty]:
        address.rows[-1].append(switch)
        raise SelectionError(say("map.empty", side=empty[0]))
    scale = choose_scale(address, context, placed[0], most_days=31) if mode == "play" else None
    towns = pd.concat([side.towns for side in sides], ignore_index=True)
    regions = {name: name.replace("_", " ").title() for name in REGIONS}
    region = REGIONS[address.menu("Region", "region", regions, fitting_region(towns), width=165)]
    town = _choose_town(address, corpus, towns)
    listed = pd.concat(placed)
    listed = listed[~listed.index.duplicated()]
    used, held = len(listed), len(parts[0][2].index.union(parts[-1][2].index))
    basis = rests_on(f"map.rests_on_{located}", used, held)
    limits = basis, place_accuracy(corpus, selection, located), say("map.limits")
    scope, shown = describe(corpus, selection), [side.title for side in sides]
    scope += "" if shown == [say("map.all")] else "; " + " / ".join(shown)

    if scale:
        listed = by_period(corpus, selection, listed, scale.by)
        towns = origins.count_towns(corpus, listed, "period")
        periods = {str(period): period_words(period, scale) for period in scale.every(towns["period"])}
        at = address.typed("at") if address.typed("at") in periods else next(iter(periods))
        chart = played_map_chart(region, sides[0]._replace(towns=towns), periods, at, town)
        summary = origins.sharpest_peak(towns)
        finding, shown = peak_words(summary, scale), [f"{shown[0]}, {periods[at]}"]
        listed = listed[listed["period"].astype(str) == at]
    else:
        chart = map_chart(region, sides, town)
        summary = origins.widest_gap(sides[0].towns, sides[-1].towns)
        finding = sentences(towns_words({side.title: side.towns for side in sides}), gap_words(summary))
    address.rows[-1].append(switch)
    of_agencies = bool(selection.agencies) or any(side.colour != ACCENT for side in sides)
    yield MinimumWidth(820)
    yield finished_with(context, chart, *limits, by_agency=of_agencies, finding=finding, summary=summary, scope=scope)
    if town:
        yield _listing(address, context, town, listed[listed["town"] == town], " / ".join(shown))
    else:
        yield Note("Click a town, or choose it in the menu, to read its dispatches.")


def _parts(address: Address, context: Context, mode: str) -> list[_Part]:
    corpus, selection = context.corpus, context.selection
    rows = origins.with_origins(corpus, selection)
    grouping, split = corpus.resolve(selection).groups_of("agency"), agencies_or_groups(context)
    groups = {name: name_of(corpus, "group", name) for name in grouping.present} if grouping else {}
    known = {code: name_of(corpus, "agency", code) for code in corpus.names["agency"]} | groups
    known[_ALL] = say("map.selected" if selection.agencies else "map.all")
    known[_NONE] = name_of(corpus, "agency", NO_AGENCY)
    offered = [*most_credited(corpus, selection, origins.placed(rows, "any"), split), _NONE]

    def part(label: str, name: str, default: str) -> _Part:
        # An agency that the selection lacks stays chosen, and the view says that it has nothing.
        code = address.one_of(name, known, default)
        address.add("menu", label, name, code, {one: known[one] for one in (_ALL, *offered, code)}, width=175)
        credit, kind = {_ALL: None, _NONE: NO_AGENCY}.get(code, code), "group" if code in groups else "agency"
        colour = ACCENT if credit is None else colour_of(corpus, selection, kind, credit)
        return known[code], colour, crediting(corpus, selection, rows, credit, kind)

    if mode == "agencies":
        first, second = [*offered, _ALL][:2]
        chosen = [part("First", "first_agency", first), part("Second", "second_agency", second)]
        if chosen[0][0] == chosen[1][0]:
            raise SelectionError("Choose two different agencies.")
        return chosen
    title, colour, own = part("Dispatches", "of", _ALL)
    if mode != "periods":
        return [(title, colour, own)]
    early, late = halves_of(rows)
    spans = [_period(address, "First", "first_period", early), _period(address, "Second", "second_period", late)]
    if spans[0] == spans[1]:
        raise SelectionError("Choose two different periods.")
    before = "" if title == known[_ALL] else f"{title}, "
    return [(before + dates_words(dates), colour, own[own["date"].between(*dates)]) for dates in spans]


def _period(address: Address, label: str, name: str, default: Dates) -> Dates:
    dates = address.years(name, parse_dates) or default
    address.add("text", label, name, dates_text(dates), width=215, help=_PERIOD)
    return dates


def _choose_town(address: Address, corpus: Corpus, towns: pd.DataFrame) -> str | None:
    """The menu has the towns of these maps, the largest first. An address may name any other."""
    known = origins.town_names(corpus)
    town = next(iter(address.codes("town", known)), None)
    offered = towns.sort_values("dispatches", ascending=False, kind="stable")["town"].tolist()
    options = {code: known[code] for code in [*offered, *filter(None, [town])]}
    looks = {"placeholder": "Any", "width": 175, "changes": lambda new: {"town": new, "page": None}}
    address.add("menu", "Town", "town", town, options, **looks)
    return town


def _listing(address: Address, context: Context, town: str, rows: pd.DataFrame, shown: str) -> Passages | Note:
    corpus, name = context.corpus, origins.town_names(context.corpus)[town]
    if rows.empty:
        return Note(f"{shown}: no dispatch from {name}.")
    if not corpus.has_text or (context.visitor and not is_indexed(corpus)):
        return Note("The text of this corpus is not available for reading.")
    rows = rows.sort_index()
    skip, pages = address.page(len(rows), _PER_PAGE)
    found = origins.town_dispatches(corpus, rows[skip : skip + _PER_PAGE])
    filename = f"{Citation(name, describe(corpus, context.selection), corpus).filename()}.csv"
    return Passages(
        f"{name}: {say('counted.dispatch', count=len(rows))}",
        f"{shown}. In order of date.",
        list(_passages(context, found)),
        pages,
        File("This list (CSV)", filename, partial(_csv, corpus, rows)),
    )


def _passages(context: Context, found: pd.DataFrame) -> Iterator[Passage]:
    for row in found.itertuples():
        text = text_of(context.corpus, row.number)[row.start : row.end]
        written = row.written if isinstance(row.written, str) else ""
        # The headline may name the place too; in the dateline a comma mostly follows it.
        at = text.find(f"{written}," if f"{written}," in text[:_HEAD] else written) if written else -1
        start, end = (at, at + len(written)) if at >= 0 else (0, 0)
        first, last = window(text, start, end)
        how = "located by a place in its text" if row.located_by == "text" else ""
        title = name_of(context.corpus, "newspaper", row.newspaper)
        caption = " · ".join(filter(None, (written_date(row.date), title, how)))
        opens = {"article": row.article_key, "at": str(row.start)} if context.may_read_text else None
        marks = [(start - first, end - first, "")] if at >= 0 else []
        yield Passage(caption, text[first:last], marks, scan_address(row.article_id), opens)


def _csv(corpus: Corpus, rows: pd.DataFrame) -> bytes:
    table = corpus.titled(origins.town_dispatches(corpus, rows).drop(columns=["number", "article_key"]))
    return to_csv(labelled(table, corpus.description.simulated), for_excel=True)
