"""Rows, columns and tables that only add up or repeat others, known by their arithmetic."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from operator import attrgetter
from typing import NamedTuple

from analytics.files.dates import month_number
from analytics.files.numbers import read_counts, read_ticks
from analytics.files.questions import Question
from analytics.files.sheet import ROW
from analytics.names import AgencyNames, fold, is_empty, is_total, looks_like_title
from analytics.sources.choices import Choices
from analytics.sources.column_names import COVERAGE_NAMES
from analytics.sources.tables.fields import MissingColumns
from analytics.sources.tables.layouts import CREDITS, WHEN, Layout, chosen_kind
from analytics.wording import listed

_SUMMARY = re.compile(r"\b(tot|ges|cumul|synth|r[ée]cap|bilan|summ|somme|[üu]bersicht|overview|all|tous|toutes)", re.I)
# The product of a name's numbers says how unlikely it is that all equal a sum by chance.
_SUSPECT, _CERTAIN = 20, 10**6
_LONGEST_RUN, _MOST_TRIED = 60, 8
_BLANK = "blank"


class Fact(NamedTuple):
    """One number of a table, or one row of mentions."""

    table: int
    row: int
    column: str
    measure: str
    newspaper: str
    date: tuple[str, ...]
    agency: str
    other: str
    number: int
    # What tells apart rows of the same newspaper, date and agency, such as their quarter.
    part: str = ""


def checked(layouts: list[Layout], choices: Choices, names: AgencyNames) -> list[Layout]:
    """The layouts without their totals, and with a question wherever numbers may be there twice."""
    layouts = list(layouts)
    files: dict[str, list[int]] = defaultdict(list)
    for place, layout in enumerate(layouts):
        if layout.kind in (*CREDITS, "coverage") and not layout.raw:
            files[layout.sheet.file].append(place)
    coverage: dict[int, list[Fact]] = {}
    for places in files.values():
        wanted = [n for n in places if len(places) > 1 or layouts[n].kind != "mentions"]
        facts = {n: list(_facts(n, layouts[n], names)) for n in wanted}
        _mark_totals(layouts, [f for n in facts if layouts[n].kind != "mentions" for f in facts[n]], choices, names)
        for n, own in facts.items():
            facts[n] = [
                f for f in own if f.row not in layouts[n].total_rows and f.column not in layouts[n].total_columns
            ]
        for n, own in facts.items():
            _tell_of_repeats(layouts, n, own)
        coverage |= {n: facts.pop(n) for n in list(facts) if layouts[n].kind == "coverage"}
        _mark_summaries(layouts, facts, choices)
        _mark_overlaps(layouts, {n: own for n, own in facts.items() if layouts[n].kind != "skip"}, choices)
    _mark_overlaps(layouts, coverage, choices)
    return layouts


def _facts(place: int, layout: Layout, names: AgencyNames) -> Iterator[Fact]:
    sheet, spare = layout.sheet, layout.unused[:_MOST_TRIED] if layout.kind != "mentions" else []
    if sheet.whole:
        rows = [row for batch in sheet.batches([*layout.used, *spare]) for row in batch.to_pylist()]
    else:
        rows = [dict(zip(sheet.columns, row, strict=False)) | {ROW: 0} for row in sheet.sample]
    columns = dict.fromkeys(layout.spread, layout.measure)
    columns |= {column: name for name, column in layout.fields.items() if name in ("mentions", *COVERAGE_NAMES)}
    rows = [row for row in rows if row[ROW] not in layout.other_rows]
    cells = [row.get(column, "") for row in rows for column in columns]
    numbers = read_ticks(cells) or read_counts(cells)
    part = _column_of_parts(rows, [c for c in layout.fields.values() if c not in columns], spare)
    agency = cache(lambda text: names.known(text) or text)
    for row in rows:
        keys = {**layout.given, **{name: row.get(column, "").strip() for name, column in layout.fields.items()}}
        for column, measure in (columns or {"": "mentions"}).items():
            said = keys | dict(layout.spread.get(column, {}))
            date = tuple(str(month_number(said[name]) or said[name]) for name in WHEN if said.get(name))
            needed = [*(said[name] for name in ("newspaper", "agency") if name in said), *date]
            number = numbers[row.get(column, "")] if column else 1
            dated = date or not layout.has & {*WHEN}
            if number is not None and dated and not any(is_empty(text) or is_total(text) for text in needed):
                other = said.get("language", "") + said.get("article_id", "") + said.get("country", "")
                about = (said.get("newspaper", ""), date, agency(said.get("agency", "")), other)
                yield Fact(
                    place,
                    row[ROW],
                    column,
                    measure,
                    *about,
                    number,
                    (row.get(part, "").strip() or _BLANK) if part else "",
                )


def _column_of_parts(rows: list[dict[str, str]], keys: list[str], spare: list[str]) -> str:
    """The unused column that best tells apart the rows whose keys are the same, if any does."""

    def merit(column: str) -> tuple[int, int]:
        labels = {row.get(column) for row in rows}
        distinct = {tuple(row.get(name) for name in (*keys, column)) for row in rows}
        return len(distinct) if len(labels) <= _LONGEST_RUN else 0, -len(labels)

    return max(["", *spare], key=merit) if spare else ""


def _mark_totals(layouts: list[Layout], facts: list[Fact], choices: Choices, names: AgencyNames) -> None:
    facts = [fact for fact in facts if fact.row]
    answers = {fold(name): answer for name, answer in choices.totals.items()}
    totals = _yearly_sums(facts)
    parts = Counter(key for key, _ in {(fact[2:8], fact.part) for fact in facts})
    divided = [fact for fact in facts if parts[fact[2:8]] > 1]
    for field, among in (("part", divided), ("newspaper", facts), ("agency", facts)):
        others = attrgetter("measure", "date", *({"newspaper", "agency"} - {field}))
        numbers: dict[str, Counter[object]] = defaultdict(Counter)
        own: dict[str, list[Fact]] = defaultdict(list)
        for fact in among:
            if fact not in totals and fact.number:
                numbers[getattr(fact, field)][others(fact)] += fact.number
            own[getattr(fact, field)].append(fact)
        labels = list(numbers)
        for label in list(labels):
            answer = answers.get(fold(label))
            if not label or answer == "no" or (field == "agency" and names.known(label)):
                continue
            verdict = "total" if answer or is_total(label) else _verdict(label, labels, numbers)
            if verdict == "total":
                totals.update(own[label])
                labels.remove(label)
            elif verdict:
                layout = layouts[place := own[label][0].table]
                text = f"In {layout.sheet.name}, the numbers of “{label}” are the sums of others."
                meanings = {f"{label}=yes": "It is a total: leave it out", f"{label}=no": "It is no total: count it"}
                layouts[place] = replace(layout, problems=(*layout.problems, Question(text, "total", meanings)))
    for place in {fact.table for fact in totals}:
        layout, mine = layouts[place], [fact for fact in facts if fact.table == place]
        kept = {fact.column for fact in mine if fact not in totals}
        columns = [c for c in {fact.column: 0 for fact in mine} if c in layout.spread and c not in kept] if kept else []
        layouts[place] = replace(
            layout,
            spread={column: head for column, head in layout.spread.items() if column not in columns},
            total_columns=(*layout.total_columns, *columns),
            total_rows=frozenset(fact.row for fact in mine if fact in totals and fact.column not in columns),
        )


def _verdict(label: str, labels: list[str], numbers: dict[str, Counter[object]]) -> str | None:
    """Gives `total` or `ask` if all of a name's numbers are the sums of the names next to it, or of all the others."""
    own, place = numbers[label], labels.index(label)
    chance = math.prod(sorted(own.values())[-8:])
    sides = [labels[max(place - _LONGEST_RUN, 0) : place][::-1], labels[place + 1 : place + 1 + _LONGEST_RUN]]
    if place in (0, len(labels) - 1) or _SUMMARY.search(label):
        sides.append([other for other in labels if other != label])
    for side in sides:
        sums: Counter[object] = Counter()
        for addends, other in enumerate(side, 1):
            sums.update({key: n for key, n in numbers[other].items() if key in own})
            if any(n > own[key] for key, n in sums.items()):
                break
            if addends > 1 and sums == own:
                of_all = addends == len(labels) - 1
                if looks_like_title(label) and not _SUMMARY.match(label):
                    return "ask" if chance >= _CERTAIN and len(own) > 1 else None
                if _SUMMARY.search(label) or (chance >= _CERTAIN and len(own) > 1):
                    return "total"
                return "ask" if chance >= _SUSPECT and (of_all or len(own) > 1) else None
    return None


def _yearly_sums(facts: list[Fact]) -> set[Fact]:
    """The numbers for a whole year that stand beside those of its months."""
    parts: dict[tuple[str, ...], list[int]] = defaultdict(list)
    whole: dict[Fact, tuple[str, ...]] = {}
    for fact in facts:
        if year := re.search(r"\d{4}", " ".join(fact.date)):
            key = (fact.measure, fact.newspaper, fact.agency, fact.other, year[0])
            if set(fact.date) == {year[0]}:
                whole[fact] = key
            else:
                parts[key].append(fact.number)
    sums = {fact for fact, key in whole.items() if key in parts and sum(parts[key]) == fact.number}
    rows = {(fact.table, fact.row) for fact in sums if len(parts[whole[fact]]) > 1}
    rows -= {(fact.table, fact.row) for fact in whole if fact not in sums and fact.number}
    return {fact for fact in whole if (fact.table, fact.row) in rows}


def _tell_of_repeats(layouts: list[Layout], place: int, facts: list[Fact]) -> None:
    layout = layouts[place]
    first: dict[object, Fact] = {}
    again = next((fact for fact in facts if first.setdefault(fact[2:8], fact) is not fact), None)
    if again and again.row and layout.kind != "mentions":
        rows = f"rows {first[again[2:8]].row} and {again.row}"
        note = f"In {layout.sheet.name}, rows for the same newspaper and period are added up, such as {rows}."
        layouts[place] = replace(layout, sheet=replace(layout.sheet, notes=(*layout.sheet.notes, note)))


def _skip(layouts: list[Layout], place: int, why: str) -> None:
    sheet = layouts[place].sheet
    note = f"{sheet.name} {why}, and was not read."
    layouts[place] = Layout(replace(sheet, notes=(note,)), "skip", {}, source_file=layouts[place].source_file)


def _mark_summaries(layouts: list[Layout], facts: dict[int, list[Fact]], choices: Choices) -> None:
    """A table that lacks a newspaper, date or agency, and has the total of the complete ones, sums them up."""
    lacking = [n for n in facts if any(isinstance(problem, MissingColumns) for problem in layouts[n].problems)]
    total = sum(fact.number for n in facts if n not in lacking for fact in facts[n])
    for n in lacking:
        open_counts = layouts[n].kind == "counts" and not chosen_kind(layouts[n].sheet, choices)
        if open_counts and total and total == sum(fact.number for fact in facts[n]):
            _skip(layouts, n, "sums up the other rows")


def _are_shares(facts: Sequence[Fact], of: Sequence[Fact]) -> bool:
    counts = {fact[3:8]: fact.number for fact in of}
    sums: Counter[object] = Counter()
    for fact in of:
        sums[fact[3:6]] += fact.number
    shares = (100 * counts.get(fact[3:8], 0) / (sums[fact[3:6]] or 1) for fact in facts)
    return all(abs(share - fact.number) < 1 for share, fact in zip(shares, facts, strict=True))


def _mark_overlaps(layouts: list[Layout], facts: dict[int, list[Fact]], choices: Choices) -> None:
    """A file may hold the same mentions twice: in a summary, or as percentages. Coverage must never be there twice."""
    keys = {n: {(f.measure, fold(f.newspaper), f.date, fold(f.agency), f.other) for f in facts[n]} for n in facts}
    for first, second in combinations(facts, 2):
        one, other = layouts[first], layouts[second]
        if "skip" in (one.kind, other.kind) or any(
            isinstance(p, MissingColumns) for p in one.problems + other.problems
        ):
            continue
        same_sheet = (one.sheet.file, one.sheet.tab) == (other.sheet.file, other.sheet.tab)
        if chosen_kind(one.sheet, choices) or chosen_kind(other.sheet, choices):
            continue
        if one.kind != other.kind:
            overlap = True
        elif one.kind == "mentions":
            within = keys[first] <= keys[second] or keys[second] <= keys[first]
            overlap = (
                within
                and bool(keys[first] and keys[second])
                and not same_sheet
                and one.given.get("newspaper") == other.given.get("newspaper")
            )
        else:
            overlap = bool(keys[first] & keys[second]) and one.sheet.label != other.sheet.label
        if not overlap:
            continue
        if same_sheet and one.kind == other.kind == "counts" and _are_shares(facts[second], facts[first]):
            _skip(layouts, second, f"gives table {one.sheet.part} as percentages")
        elif same_sheet or one.kind == "coverage":
            place, layout = (first, one) if other.kind == "mentions" else (second, other)
            text = f"{layout.sheet.name} may repeat or sum up {(other if layout is one else one).sheet.name}."
            label = layout.sheet.label
            answers = {f"{label}=skip": "Leave it out", f"{label}={layout.chosen_kind}": "Add its numbers"}
            layouts[place] = replace(layout, problems=(*layout.problems, Question(text, "kind", answers)))
        elif not choices.sheets:
            tabs = {layouts[n].sheet.tab: layouts[n].sheet.tab for n in facts}
            text = f"In {one.sheet.file}, one of the sheets {listed(f'“{tab}”' for tab in tabs)} may sum up another."
            layouts[second] = replace(other, problems=(*other.problems, Question(text, "sheet", tabs)))
            return
