"""What kind of table a sheet is, and how it is to be read."""

import re
from collections import Counter
from dataclasses import replace

from analytics.files.columns import Known, match_columns
from analytics.files.fill_down import filled_down
from analytics.files.numbers import read_counts, read_ticks
from analytics.files.questions import Question
from analytics.files.sheet import Sheet
from analytics.names import AgencyNames, fold, is_total
from analytics.sources.choices import Choices
from analytics.sources.column_names import AGENCY_NAMES, COLUMN_NAMES, COVERAGE_NAMES, NEWSPAPER_NAMES, TEXT_NAMES
from analytics.sources.tables.fields import (
    MissingColumns,
    has_impresso_ids,
    holds_counts,
    match,
    said_above,
    title_in,
    titles_over_agencies,
    with_unnamed_keys,
)
from analytics.sources.tables.grids import spread_out
from analytics.sources.tables.heads import DERIVED, is_no_count, is_unnamed, measure_in, read_head, unit_in
from analytics.sources.tables.layouts import (
    COUNTS,
    CREDITS,
    HEADING,
    MEASURED,
    SHEET_NAME,
    WHEN,
    Layout,
    chosen_kind,
    chosen_roles,
    own_name,
)
from analytics.sources.tables.other_measures import with_coverage, without_other_rows

_DETAILS = ("article_id", "article_key", "surface", "start", "end", "context", "confidence", "role")
_COVERAGE: Known = {name: COLUMN_NAMES[name] for name in ("newspaper", *WHEN)} | dict(COVERAGE_NAMES)


def header_names(choices: Choices) -> Known:
    """Every name by which a header can be told from the rows above it."""
    usual = {**AGENCY_NAMES, **COVERAGE_NAMES, **COLUMN_NAMES}
    return usual | {f"chosen {name}": (column,) for name, column in choices.columns.items() if column}


def lay_out(sheet: Sheet, choices: Choices, names: AgencyNames, given_as: str | None = None) -> list[Layout]:
    """The table as the kind that it seems to be, unless one is given. Counts may have their coverage beside them."""
    kind = chosen_kind(sheet, choices) or given_as
    if kind == "skip":
        return [Layout(sheet, kind, {})]
    if kind in ("newspapers", "agencies"):
        return [_list(sheet, kind, choices)]
    if kind and kind not in CREDITS:
        return _coverage(sheet, choices, names, MEASURED.get(kind))
    titles = (
        []
        if match(sheet, COLUMN_NAMES, choices).keys() & {"newspaper", "agency"}
        else titles_over_agencies(sheet, names)
    )
    if titles:
        each = (replace(choices, newspaper=title, columns={**choices.columns, "agency": title}) for title in titles)
        layouts = ((one.newspaper, _credits(sheet, one, names, "mentions")) for one in each)
        return [replace(t, given={**t.given, "newspaper": title}, elsewhere=tuple(titles)) for title, t in layouts]
    credits = _credits(sheet, choices, names, kind)
    if kind is None and credits.kind == "counts" and _measure_above(sheet) == DERIVED:
        note = f"{sheet.name} holds shares or other derived figures, by its heading, and was not read."
        return [Layout(replace(sheet, notes=(*sheet.notes, note)), "skip", {})]
    if kind or not any(isinstance(problem, MissingColumns) for problem in credits.problems):
        return with_coverage(without_other_rows(credits, names), choices, names, _by_day(credits))
    coverage = _coverage(sheet, choices, names, None)
    measured = coverage[0].spread or coverage[0].fields.keys() & COVERAGE_NAMES
    of_articles = coverage[0].problems and match_columns(sheet.columns, {"text": TEXT_NAMES})
    if "agency" not in credits.has and measured and not of_articles:
        return coverage
    has = match(sheet, COLUMN_NAMES, choices).keys()
    newspapers, agencies = _list(sheet, "newspapers", choices), _list(sheet, "agencies", choices)
    if credits.spread or has & {*WHEN, "mentions"}:
        return [credits]
    if "agency" not in has and not newspapers.problems and len(newspapers.fields) > 1:
        return [newspapers]
    return [agencies if "agency" in has and agencies.fields.keys() - {"agency", "note"} else credits]


def _list(sheet: Sheet, kind: str, choices: Choices) -> Layout:
    known, key, label = (
        (NEWSPAPER_NAMES, "newspaper", "title") if kind == "newspapers" else (AGENCY_NAMES, "agency", "name")
    )
    fields = match(sheet, known, choices)
    # A list without ids is known by its names.
    fields = {key: fields[label], **fields} if label in fields else fields
    return Layout(sheet, kind, fields, problems=() if key in fields else (MissingColumns(sheet, [key]),))


def _measure_above(sheet: Sheet) -> str:
    """A heading such as “Mentions and shares” leaves it to the columns."""
    for line in (*reversed(sheet.heading.split("\n")), sheet.tab):
        if measure := measure_in(line):
            plainly = measure != DERIVED or re.search(r"%|cent|prozent|anteil|million", line, re.I)
            return measure if plainly and not re.search(r"\b(and|et|und)\b|&", line) else ""
    return ""


def _keyed(sheet: Sheet, kind: str, fields: dict[str, str], choices: Choices, names: AgencyNames) -> Layout:
    """With whatever else says whose numbers these are, and of when."""
    fields = with_unnamed_keys(sheet, fields, choices, names)
    first = sheet.columns[0] if sheet.columns else ""
    corner = first if first in fields.values() and not match_columns([first], COLUMN_NAMES) else ""
    given = said_above(sheet, names, corner)
    if choices.newspaper:
        given.pop("newspaper", None)
    for name, column in list(fields.items()):
        if column in (SHEET_NAME, HEADING) and column not in sheet.columns:
            heading = title_in(sheet.heading) if name == "newspaper" else sheet.heading
            given[name] = own_name(sheet) if column == SHEET_NAME else heading
            del fields[name]
    if "day" in fields and not {*fields, *given} & {"month", "date"}:
        fields["date"] = fields.pop("day")
    if (
        "month" in fields
        and not {*fields, *given} & {"year", "date"}
        and re.search(r"\d{4}|\D.*\d", " ".join(sheet.values(fields["month"])[:1]))
    ):
        fields["date"] = fields.pop("month")
    return Layout(sheet, kind, fields, given={name: value for name, value in given.items() if name not in fields})


def _finished(layout: Layout, choices: Choices) -> Layout:
    sheet, across = layout.sheet, layout.across
    taken = {*across, *(["year", "month"] if "date" in across else []), *(["month"] if "date" in layout.fields else [])}
    taken |= {"agency"} if layout.kind == "coverage" else set()
    layout = replace(layout, given={name: value for name, value in layout.given.items() if name not in taken})
    identified = has_impresso_ids(sheet, layout.fields)
    needs = {
        "newspaper": identified or choices.newspaper or "newspaper" in layout.has,
        "date": identified or layout.has & {"date", "year"},
        "agency": layout.kind == "coverage" or "agency" in layout.has,
        "words": layout.kind != "coverage" or layout.spread or layout.doubtful or layout.has & COVERAGE_NAMES.keys(),
    }
    needs["agency"] = needs["agency"] or bool(layout.doubtful and layout.kind == "counts" and not layout.spread)
    if lacking := [name for name, met in needs.items() if not met]:
        layout = replace(layout, problems=(MissingColumns(sheet, lacking), *layout.problems))
    if layout.raw or identified:
        return layout
    # A row of mentions with no agency is an article without a credit.
    content = ["agency"] if layout.kind == "mentions" else []
    keys = {*WHEN, "agency", *([] if choices.newspaper else ["newspaper"])} - {*content}
    columns = ([column for name, column in layout.fields.items() if name in names] for names in (keys, content))
    return replace(layout, sheet=filled_down(sheet, *columns))


def _coverage(sheet: Sheet, choices: Choices, names: AgencyNames, measure: str | None) -> list[Layout]:
    """A layout for the columns that are named for a measure, or one for each measure that is spread out."""
    layout = _keyed(sheet, "coverage", match(sheet, _COVERAGE, choices), choices, names)
    fields, roles = dict(layout.fields), chosen_roles(sheet, choices)
    heads = {c: read_head(c, names) for c in sheet.columns if c not in fields.values() and c not in roles}
    above = measure or _measure_above(sheet)
    unit = unit_in(sheet.heading) if above else 1
    measures = [name for name in COVERAGE_NAMES if name == above or any(h.measure == name for h in heads.values())]
    grids = [spread_out(replace(layout, measure=name, units={name: unit}), choices, names) for name in measures]
    if grids := [grid for grid in grids if grid.spread]:
        read = tuple(column for grid in grids for column in grid.spread)
        return [_finished(replace(grid, elsewhere=read), choices) for grid in grids]
    for column, head in heads.items():
        if head.measure in COVERAGE_NAMES and not head.agency and re.search(r"\d", "".join(sheet.values(column))):
            fields.setdefault(head.measure, column)
    numbers = [c for c in heads if sheet.values(c) and holds_counts(sheet, c)]
    numbers = [column for column in numbers if not is_no_count(column)] or (numbers if measure else [])
    if above in COVERAGE_NAMES and not fields.keys() & COVERAGE_NAMES and len(numbers) == 1:
        fields[above] = numbers[0]
    elif measure and measure not in fields and len(named := list(fields.keys() & COVERAGE_NAMES)) == 1:
        fields[measure] = fields.pop(named[0])
    units = {name: max(unit_in(fields[name]), unit if name == above else 1) for name in fields.keys() & COVERAGE_NAMES}
    return [_finished(replace(layout, fields=fields, units=units), choices)]


def _credits(sheet: Sheet, choices: Choices, names: AgencyNames, kind: str | None) -> Layout:
    fields = match(sheet, COLUMN_NAMES, choices)
    # A plain “id” numbers the rows, not the articles.
    if fold(fields.get("article_id", "")) in ("id", "identifiant") and not has_impresso_ids(sheet, fields):
        fields = match(sheet, COLUMN_NAMES, replace(choices, columns={"article_id": "", **choices.columns}))
    title = fields.pop("title", None)
    roles = chosen_roles(sheet, choices)
    free = [column for column in sheet.columns if column not in fields.values() and column not in roles]
    agency = {"agency": COLUMN_NAMES["agency"]}
    more = [c for c in free if match_columns([c.rstrip("0123456789.")], agency) and re.search(r"\d\)?$", c)]
    more += [column for column, role in roles.items() if role == "agency" and column != fields["agency"]]
    if more and "agency" not in fields:
        fields["agency"] = more.pop(0)
    layout = replace(_keyed(sheet, "mentions", fields, choices, names), more_agencies=tuple(more))
    if kind == "mentions":
        layout = replace(layout, fields={name: c for name, c in layout.fields.items() if name != "mentions"})
    else:
        layout = spread_out(layout, choices, names)
        layout = layout if layout.kind == "counts" else _with_count(layout, choices, names, kind == "counts")
    fields = dict(layout.fields)
    # Beside a mention, a plain “title” is the article's headline.
    if title and title not in fields.values():
        chosen = "title" in choices.columns or title in roles
        of_newspaper = (
            layout.kind == "counts" and "newspaper" in fields and _one_each(sheet, title, fields["newspaper"])
        )
        if chosen or of_newspaper or match_columns([title], {"newspaper": COLUMN_NAMES["newspaper"]}):
            fields["title"] = title
    if layout.kind == "counts" and not has_impresso_ids(sheet, fields):
        fields = {name: column for name, column in fields.items() if name not in _DETAILS}
    raw = fold(fields.get("agency", "")) == "newsagenciesmentioned"
    return _finished(replace(layout, fields=fields, raw=raw), choices)


def _one_each(sheet: Sheet, column: str, key: str) -> bool:
    places = [sheet.columns.index(name) for name in (key, column)]
    pairs = {tuple(fold(row[place]) for place in places) for row in sheet.sample if len(row) > max(places)}
    pairs = {pair for pair in pairs if all(pair)}
    return len(pairs) == len({pair[:-1] for pair in pairs})


def _by_day(layout: Layout) -> bool:
    dates = layout.sheet.values(layout.fields["date"]) if "date" in layout.fields else []
    return "day" in layout.fields or any(len(re.findall(r"\w+", date)) > 2 for date in dates)


def _ticks_off_agencies(layout: Layout, column: str) -> bool:
    """A checklist goes through the same agencies again and again, and says yes or no to each."""
    sheet = layout.sheet
    rows = Counter(sheet.values(layout.fields["agency"])).values() if "agency" in layout.fields else ()
    in_turn = len(rows) > 1 and min(rows) > 1 and max(rows) - min(rows) <= 1
    return in_turn and {0, 1} <= {*(read_ticks(sheet.values(column)) or {}).values()}


def _with_count(layout: Layout, choices: Choices, names: AgencyNames, is_counts: bool) -> Layout:
    """Counting each row once would be wrong if a column of numbers under an unknown name holds the counts."""
    sheet, fields, roles = layout.sheet, layout.fields, chosen_roles(layout.sheet, choices)
    counts = [fields["mentions"]] if "mentions" in fields else [c for c, role in roles.items() if role == COUNTS]
    unsure = []
    if len(counts) > 1:
        return replace(layout, kind="counts", spread={column: {} for column in counts})
    # A column called “Total” may be of anything.
    vague = bool(counts) and counts[0] not in roles and is_total(counts[0])
    if (vague or not counts) and "mentions" not in choices.columns and "agency" in layout.has:
        for column in (c for c in layout.unused if c not in roles and holds_counts(sheet, c)):
            head, values = read_head(column, names), sheet.values(column)
            numbers = [n for n in map(read_counts(values).get, values) if n is not None]
            running = len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
            if not numbers and _ticks_off_agencies(layout, column):
                unsure.append(column)
            if not numbers or (running and (is_unnamed(column) or fold(column) in ("n", ""))):
                continue
            may_count = column == "N" or not (is_no_count(column) or head.measure not in ("", "mentions", "items"))
            may_count |= bool(re.search("%|cent|prozent", column, re.I)) and not (counts or _by_day(layout))
            # A day's mentions are few, and a row with an article's details is a single mention.
            single = fields.keys() & {*_DETAILS} or (_by_day(layout) and min(numbers) > 50)
            if column in ("n", "nb", "Nb", "Nb.", "Anz.") or (head.measure == "mentions" and not head.rest):
                counts.append(column)
            elif may_count and not single:
                unsure.append(column)
    if (len(counts) == 1 and not (vague and unsure)) or (is_counts and len(counts + unsure) == 1):
        column = (counts + unsure)[0]
        return replace(
            layout, kind="counts", fields={**fields, "mentions": column}, units={"mentions": unit_in(column)}
        )
    if not (unsure := counts + unsure):
        return replace(layout, problems=(MissingColumns(sheet, ["mentions"]),)) if is_counts else layout
    answers = {f"mentions={c}": f"“{c}” counts mentions" for c in unsure} | {"mentions=": "Each row is one mention"}
    quoted = " or ".join(f"“{column}”" for column in unsure)
    question = Question(f"In {sheet.name}, {quoted} may or may not be a count of mentions.", "column", answers)
    return replace(layout, doubtful=tuple(unsure), problems=(question,))
