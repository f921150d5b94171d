"""Which column of a table holds its newspaper, date or agency: by its name, checked against what stands in it."""

import re
from collections.abc import Callable, Mapping

from analytics.errors import SourceError
from analytics.files.columns import Known, match_columns
from analytics.files.dates import month_number
from analytics.files.numbers import read_counts, read_ticks
from analytics.files.sheet import Sheet
from analytics.names import UNNAMED, AgencyNames, fold, is_empty, is_total, looks_like_title, split_id
from analytics.sources.choices import Choices
from analytics.sources.column_names import COLUMN_NAMES, TEXT_NAMES, match_loosely
from analytics.sources.tables.account import some
from analytics.sources.tables.heads import DERIVED, SPAN, TIER, YEAR, is_unnamed, measure_in, read_head
from analytics.sources.tables.layouts import HEADING, SHEET_NAME, WHEN, chosen_roles
from analytics.wording import listed

# Names that may mean something else, and count only where no better column is there.
_DOUBTFUL: Known = {
    "newspaper": ("title", "titre", "titel", "source", "quelle", "name", "nom"),
    "agency": ("source", "quelle", "credit", "sigle", "kürzel"),
}
_ABOUT_THE_TABLE = re.compile(r"agen[ct]|dépouill|tableau|tabelle|\btable\b|\b(par|per|pro|by|dans|in)\b", re.I)


class MissingColumns(SourceError):
    def __init__(self, sheet: Sheet, fields: list[str]) -> None:
        found = some([f"“{column[:40]}”" for column in sheet.columns], 12)
        self.text = f"{sheet.name} has no column for the {listed(fields)}. Its columns are {found}."
        self.fields = fields
        self.has_text = "agency" in fields and bool(match_columns(sheet.columns, {"text": TEXT_NAMES}))
        if self.has_text:
            advice = "It seems to hold articles: find their credits with “wireatlas detect”."
        else:
            advice = f"Name the column with {' '.join(f'--column {name}=NAME' for name in fields)}"
            advice += ", or the one newspaper with --newspaper." if "newspaper" in fields else "."
            if sheet.tab and "newspaper" in fields:
                advice += f' If each sheet is one newspaper, give --column "newspaper={SHEET_NAME}".'
            if sheet.heading and "newspaper" in fields:
                advice += f" If its heading is the newspaper, give --column newspaper={HEADING}."
            if fields == ["newspaper"] and sum(holds_counts(sheet, column) for column in sheet.columns) > 2:
                advice += " If it has a column for each newspaper, give --role COLUMN=counts for each."
            if "agency" in fields:
                advice += f' If its numbers are words, give --kind "{sheet.label}=words" (or issues, or articles).'
            if sheet.tab or sheet.part:
                advice += f' To pass it over, give --kind "{sheet.label}=skip".'
        super().__init__(f"{self.text} {advice}")


def match(sheet: Sheet, known: Known, choices: Choices) -> dict[str, str]:
    roles = chosen_roles(sheet, choices)
    wanted = {name: column for name, column in choices.columns.items() if name in known}
    named = {name: (column,) for name, column in wanted.items() if column}
    chosen = match_columns((c for c in (SHEET_NAME, HEADING, *sheet.columns) if c not in roles), named)
    chosen |= {role: column for column, role in roles.items() if role in known}
    open_fields = {name: names for name, names in known.items() if name not in chosen and wanted.get(name) != ""}
    free = [c for c in sheet.columns if c not in chosen.values() and c not in roles and measure_in(c) != DERIVED]
    return match_columns(free, open_fields) | chosen


def has_impresso_ids(sheet: Sheet, fields: Mapping[str, str]) -> bool:
    return fields.get("article_id") in sheet.columns and any(map(split_id, sheet.values(fields["article_id"])))


def holds_counts(sheet: Sheet, column: str) -> bool:
    values = [value for value in sheet.values(column) if not is_empty(value)]
    counts = read_ticks(values) or read_counts(values)
    return 2 * sum(counts[value] is not None for value in values) >= len(values)


def with_unnamed_keys(sheet: Sheet, named: Mapping[str, str], choices: Choices, names: AgencyNames) -> dict[str, str]:
    """With the newspaper, date and agency that no column is plainly named for."""
    fields, roles = dict(named), chosen_roles(sheet, choices)

    def free() -> list[str]:
        return [c for c in sheet.columns if c not in fields.values() and c not in roles and sheet.values(c)]

    def wanted(name: str) -> bool:
        if name == "date":
            return not fields.keys() & {"date", "year"} and name not in choices.columns
        return name not in fields and name not in choices.columns and not (name == "newspaper" and choices.newspaper)

    def mostly(column: str, fits: Callable[[str], object]) -> bool:
        values = [value for value in sheet.values(column) if not is_total(value) and not is_empty(value)]
        return bool(values) and sum(bool(fits(value)) for value in values) >= 0.75 * len(values)

    def is_agency(value: str) -> bool:
        return any(names.known(agency) not in (None, *UNNAMED) for agency in names.in_cell(value[:200]))

    if has_impresso_ids(sheet, fields):
        return fields | (match_columns(free(), {"agency": _DOUBTFUL["agency"]}) if wanted("agency") else {})
    texts = [column for column in free() if not holds_counts(sheet, column)]
    # What stands at the left of a grid has a corner for its name.
    for column in [c for n, c in enumerate(sheet.columns[:3]) if c in free() and (is_unnamed(c) or n == 0)]:
        if wanted("date") and mostly(column, lambda value: re.search(rf"\b{YEAR}\b", value) and len(value) < 25):
            fields["date"] = column
        elif "month" not in fields and mostly(column, month_number):
            fields["month"] = column
    for column in texts:
        if wanted("agency") and column in free() and mostly(column, is_agency):
            fields["agency"] = column
    for name in ("newspaper", "agency"):
        found = match_columns((c for c in free() if c in texts), {name: _DOUBTFUL[name]}).get(name)
        if wanted(name) and found and (name == "agency" or _are_titles(sheet, found, fields)):
            fields[name] = found
    loose = [c for c in free() if c in texts or match_loosely([c], ["date"])]
    fields |= match_loosely(loose, filter(wanted, ("newspaper", "date", "agency")))
    for column in [column for column in free() if column in texts]:
        corner = is_unnamed(column) and column in sheet.columns[:2] and len(texts) < len(free())
        if wanted("newspaper") and (corner or (column in sheet.columns[:2] and mostly(column, looks_like_title))):
            fields["newspaper"] = column
    return fields


def titles_over_agencies(sheet: Sheet, names: AgencyNames) -> list[str]:
    """Columns that are named for a newspaper and list the agencies that it credits."""
    titled = [c for c in sheet.columns if looks_like_title(c) and not match_columns([c], COLUMN_NAMES)]
    return [c for c in titled if any(names.known(a) for value in sheet.values(c) for a in names.in_cell(value[:200]))]


def _are_titles(sheet: Sheet, column: str, fields: Mapping[str, str]) -> bool:
    """A newspaper comes back on other dates; a headline does not."""
    dates = [sheet.columns.index(c) for name, c in fields.items() if name in WHEN and c in sheet.columns]
    place = sheet.columns.index(column)
    rows = [row for row in sheet.sample if len(row) > max([place, *dates]) and row[place].strip()]
    pairs = {(fold(row[place]), *(row[n] for n in dates)) for row in rows}
    titles = set(sheet.values(column))
    if not dates or not ("day" in fields or any(len(re.findall(r"\w+", row[dates[0]])) > 2 for row in rows)):
        return True
    return len(titles) <= 0.67 * len(pairs) or 2 * sum(map(looks_like_title, titles)) >= len(titles)


def title_in(text: str) -> str:
    """The last line of a heading, without its years and its label."""
    line = re.sub(rf"\(?\b({SPAN.pattern}|{YEAR})\b\)?", "", text.rpartition("\n")[2])
    label, _, value = line.partition(":")
    return (value if value and match_columns([label], COLUMN_NAMES) else line).strip(" ,;:-–")


def said_above(sheet: Sheet, names: AgencyNames, corner: str = "") -> dict[str, str]:
    """The year, month, agency and newspaper that a table's heading or the name of its sheet gives."""
    said: dict[str, str] = {}
    for line in filter(None, (sheet.tab, *sheet.heading.split("\n"), corner)):
        head = read_head(line[:200].replace(TIER, " "), names)
        years = re.findall(rf"(?<!\d){YEAR}(?!\d)", line)
        # A recent year among other words is when the sheet was made.
        if len(years) == 1 and not SPAN.search(line) and (int(years[0]) < 2000 or not head.rest):
            said["year"] = years[0]
        if head.month and (head.date or line.isalpha()):
            said["month"] = str(head.month)
        if head.agency and not head.rest:
            said["agency"] = head.agency
        title = title_in(line) if line != sheet.tab and head.rest and not head.measure else ""
        likely = looks_like_title(title) or (sheet.part and line != corner and len(title.split()) < 5)
        if title and likely and not _ABOUT_THE_TABLE.search(title):
            said["newspaper"] = title
    return said
