"""What kind of table a sheet is, and which of its columns hold what."""

import re
from collections.abc import Mapping
from dataclasses import replace

from analytics.errors import SourceError
from analytics.files.columns import Known, match_columns
from analytics.files.fill_down import filled_down
from analytics.files.numbers import read_counts
from analytics.files.questions import Question
from analytics.files.sheet import Sheet
from analytics.names import AgencyNames, fold, is_empty, is_total, split_id
from analytics.sources.choices import Choices
from analytics.sources.column_names import (
    AGENCY_NAMES,
    COLUMN_NAMES,
    COVERAGE_NAMES,
    NEWSPAPER_NAMES,
    TEXT_NAMES,
    match_loosely,
)
from analytics.sources.tables.account import some
from analytics.sources.tables.layouts import SHEET_NAME, WHEN, Layout
from analytics.wording import listed

_DETAILS = ("article_id", "article_key", "surface", "start", "end", "context", "confidence")
_COVERAGE: Known = {name: COLUMN_NAMES[name] for name in ("newspaper", *WHEN)} | dict(COVERAGE_NAMES)
# Names that may mean something else, and count only where no better column is there.
_DOUBTFUL: Known = {
    "newspaper": ("title", "titre", "titel", "source", "quelle", "name", "nom"),
    "agency": ("source", "quelle", "credit", "sigle", "kürzel"),
}
_NOT_A_COUNT = re.compile(
    r"(column|unnamed)?\d*|n[or]?|id|index|rows?|(nb)?pages?|p|seiten?|issue|numero|nummer|volume|jahrgang|decade"
    r"|decennie|jahrzehnt|notes?|remarks?|comments?|remarques?|commentaires?|bemerkung(en)?|notiz(en)?|kommentar"
    r"|circulation|tirage|auflage|price|prix|preis|lines|lignes|zeilen|columns|colonnes|spalten|rank|rang"
)
_DERIVED = re.compile(r"%|share|percent|prozent|anteil|pourcentage|average|moyenne|durchschnitt|per.?million", re.I)
_YEAR, _YEARS = re.compile(r"\b(1[5-9]|20)\d\d\b"), re.compile(r"\d{4} ?[-–/] ?(\d{4}|1[3-9]|[2-9]\d)\b")
_HOW_MANY = re.compile(r"\b(nb|nbre|nombre|anz|anzahl|zahl|count|number of)\b", re.I)


def header_names(choices: Choices) -> Known:
    """Every name by which a header can be told from the rows above it."""
    usual = {**AGENCY_NAMES, **COVERAGE_NAMES, **COLUMN_NAMES}
    return usual | {f"chosen {name}": (column,) for name, column in choices.columns.items() if column}


def lay_out(sheet: Sheet, choices: Choices, kind: str | None = None) -> Layout:
    """The sheet as the kind of table that its columns suggest, unless a kind is given."""
    credits = _credits(sheet, choices)
    if kind is None and (not credits.problem or isinstance(credits.problem, Question)):
        return _written_out(credits, choices)
    coverage = Layout(sheet, "coverage", _match(sheet, _COVERAGE, choices))
    newspapers = Layout(sheet, "newspapers", _titled(_match(sheet, NEWSPAPER_NAMES, choices), "newspaper", "title"))
    agencies = Layout(sheet, "agencies", _titled(_match(sheet, AGENCY_NAMES, choices), "agency", "name"))
    lacking = {
        "coverage": _lacking(coverage, choices) or ([] if coverage.fields.keys() & COVERAGE_NAMES else ["words"]),
        "newspapers": [] if "newspaper" in newspapers.fields else ["newspaper"],
        "agencies": [] if "agency" in agencies.fields else ["agency"],
    }
    if kind is None:
        has = credits.fields.keys()
        if "agency" not in has and not lacking["coverage"]:
            kind = "coverage"
        elif not has & {*WHEN, "agency", "mentions"} and not lacking["newspapers"] and len(newspapers.fields) > 1:
            kind = "newspapers"
        elif not has & {*WHEN, "mentions"} and "agency" in has and agencies.fields.keys() - {"agency", "note"}:
            kind = "agencies"
        else:
            return _written_out(_by_telling_words(credits, choices), choices)
    layout = {"coverage": coverage, "newspapers": newspapers, "agencies": agencies}[kind]
    layout = replace(layout, problem=_no_column(sheet, lacking[kind]))
    return _written_out(layout, choices) if kind == "coverage" else layout


def _by_telling_words(layout: Layout, choices: Choices) -> Layout:
    """A last resort, taken only if it leaves nothing missing."""
    sheet = layout.sheet
    missing = layout.problem.fields if isinstance(layout.problem, MissingColumns) else []
    free = [column for column in layout.unused if match_loosely([column], ["date"]) or not _holds_counts(sheet, column)]
    guessed = _credits(sheet, replace(choices, columns={**match_loosely(free, missing), **choices.columns}))
    return layout if isinstance(guessed.problem, MissingColumns) else guessed


def _written_out(layout: Layout, choices: Choices) -> Layout:
    if layout.raw or _has_impresso_ids(layout.sheet, layout.fields):
        return layout
    # A row of mentions with no agency is an article without a credit.
    content = ["agency"] if layout.kind == "mentions" else []
    keys = {*WHEN, "agency", *([] if choices.newspaper else ["newspaper"])} - {*content}
    columns = ([column for name, column in layout.fields.items() if name in names] for names in (keys, content))
    return replace(layout, sheet=filled_down(layout.sheet, *columns))


def _match(sheet: Sheet, known: Known, choices: Choices) -> dict[str, str]:
    wanted = {name: column for name, column in choices.columns.items() if name in known}
    chosen = match_columns((*sheet.columns, SHEET_NAME), {name: (column,) for name, column in wanted.items() if column})
    open_fields = {name: names for name, names in known.items() if name not in chosen and wanted.get(name) != ""}
    return match_columns((column for column in sheet.columns if column not in chosen.values()), open_fields) | chosen


def _titled(fields: dict[str, str], key: str, label: str) -> dict[str, str]:
    """A list without ids is known by its names."""
    return {key: fields[label], **fields} if label in fields else fields


def _has_impresso_ids(sheet: Sheet, fields: Mapping[str, str]) -> bool:
    return "article_id" in fields and any(map(split_id, sheet.values(fields["article_id"])))


def _credits(sheet: Sheet, choices: Choices) -> Layout:
    fields = _match(sheet, COLUMN_NAMES, choices)
    # A plain “id” numbers the rows, not the articles.
    if fold(fields.get("article_id", "")) in ("id", "identifiant") and not _has_impresso_ids(sheet, fields):
        fields = _match(sheet, COLUMN_NAMES, replace(choices, columns={"article_id": "", **choices.columns}))
    if "day" in fields and not fields.keys() & {"month", "date"}:
        fields["date"] = fields.pop("day")
    if "month" in fields and not fields.keys() & {"year", "date"}:
        fields["date"] = fields.pop("month")
    title = fields.pop("title", None)
    for name, names in _DOUBTFUL.items():
        given = name == "newspaper" and (choices.newspaper or _has_impresso_ids(sheet, fields))
        if name not in fields and name not in choices.columns and not given:
            fields |= match_columns((c for c in sheet.columns if c not in fields.values()), {name: names})
    layout = _spread(Layout(sheet, "counts" if "mentions" in fields else "mentions", fields))
    # Beside a mention, a plain “title” is the article's headline.
    if title and title not in fields.values():
        chosen = "title" in choices.columns
        of_newspaper = layout.kind == "counts" and _one_for_each(sheet, title, fields.get("newspaper", title))
        if chosen or of_newspaper or match_columns([title], {"newspaper": COLUMN_NAMES["newspaper"]}):
            layout = replace(layout, fields={**layout.fields, "title": title})
    if layout.kind == "counts" and not _has_impresso_ids(sheet, fields):
        layout = replace(layout, fields={name: c for name, c in layout.fields.items() if name not in _DETAILS})
    raw = fold(fields.get("agency", "")) == "newsagenciesmentioned"
    lacking = _lacking(layout, choices) + ([] if "agency" in layout.fields or layout.across == "agency" else ["agency"])
    return replace(layout, raw=raw, problem=_no_column(sheet, lacking) or _possible_count(layout, choices))


def _one_for_each(sheet: Sheet, column: str, key: str) -> bool:
    places = [sheet.columns.index(name) for name in (key, column) if name != SHEET_NAME]
    pairs = {tuple(fold(row[place]) for place in places) for row in sheet.sample if len(row) > max(places)}
    pairs = {pair for pair in pairs if all(pair)}
    return len(pairs) == len({pair[:-1] for pair in pairs})


def _spread(layout: Layout) -> Layout:
    """Find agencies or years that head columns."""
    sheet, fields = layout.sheet, dict(layout.fields)
    rest = [column for column in sheet.columns if column not in fields.values() and not is_total(column)]
    without_counts = {name: column for name, column in fields.items() if name != "mentions"}
    dated = tuple(column for column in rest if _YEAR.search(column) and not _DERIVED.search(column))
    # Beside single years, a span of years is their sum.
    years = tuple(column for column in dated if not _YEARS.search(column)) or dated
    if years and not fields.keys() & set(WHEN):
        return Layout(sheet, "counts", without_counts, "year", years)
    numbered = [c for c in rest if match_columns([c.rstrip("0123456789")], {"agency": COLUMN_NAMES["agency"]})]
    if numbered and "agency" not in fields:
        fields["agency"] = numbered.pop(0)
    if "agency" in fields:
        return replace(layout, fields=fields, more_agencies=tuple(c for c in numbered if re.search(r"\d\)?$", c)))
    others = match_columns(rest, COVERAGE_NAMES).values()
    rest = [column for column in rest if column not in others and _may_be_count(column)]
    known = [column for column in rest if AgencyNames().known(column)]
    numeric = [column for column in rest if column in known or _holds_counts(sheet, column)]
    if known or len(numeric) == len(rest) > 1:
        return Layout(sheet, "counts", without_counts, "agency", tuple(numeric))
    return layout


def _may_be_count(column: str) -> bool:
    return not _DERIVED.search(column) and not _NOT_A_COUNT.fullmatch(fold(column))


def _holds_counts(sheet: Sheet, column: str) -> bool:
    values = [value for value in sheet.values(column) if not is_empty(value)]
    counts = read_counts(values)
    return 2 * sum(counts[value] is not None for value in values) >= len(values)


def _lacking(layout: Layout, choices: Choices) -> list[str]:
    if _has_impresso_ids(layout.sheet, layout.fields):
        return []
    dated = layout.fields.keys() & {"date", "year"} or layout.across == "year"
    return ([] if "newspaper" in layout.fields or choices.newspaper else ["newspaper"]) + ([] if dated else ["date"])


def _no_column(sheet: Sheet, lacking: list[str]) -> SourceError | None:
    return MissingColumns(sheet, lacking) if lacking else None


class MissingColumns(SourceError):
    def __init__(self, sheet: Sheet, fields: list[str]) -> None:
        found = some([f"“{column[:40]}”" for column in sheet.columns], 12)
        self.text = f"{sheet.name} has no column for the {listed(fields)}. Its columns are {found}."
        self.fields = fields
        self.has_text = "agency" in fields and bool(match_columns(sheet.columns, {"text": TEXT_NAMES}))
        if self.has_text:
            advice = "It seems to hold articles: find their credits with “wireatlas detect”."
        else:
            advice = f"Name the column with --column {fields[0]}=NAME"
            advice += ", or the one newspaper with --newspaper." if "newspaper" in fields else "."
            if sheet.tab and "newspaper" in fields:
                advice += f' If each sheet is one newspaper, give --column "newspaper={SHEET_NAME}".'
        super().__init__(f"{self.text} {advice}")


def _possible_count(layout: Layout, choices: Choices) -> Question | None:
    """Counting each row once would be wrong if a column of numbers under an unknown name holds the counts."""
    sheet, fields = layout.sheet, layout.fields
    if layout.kind != "mentions" or "mentions" in choices.columns or fields.keys() & {*_DETAILS}:
        return None
    dates = sheet.values(fields["date"]) if "date" in fields else []
    by_day = "day" in fields or any(len(re.findall(r"\w+", date)) > 2 for date in dates)
    # Rows that have a day are mostly single mentions, so there the name must speak of a number too.
    for column in filter(_HOW_MANY.search, layout.unused) if by_day else layout.unused:
        if (_may_be_count(column) or fold(column) == "n") and _holds_counts(sheet, column):
            answers = {f"mentions={column}": f"“{column}” counts mentions", "mentions=": "Each row is one mention"}
            return Question(f"In {sheet.name}, “{column}” may or may not be a count of mentions.", "column", answers)
    return None
