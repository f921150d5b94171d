"""A grouping as a table, from a file as people save it or from the rows of the editor."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePath

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.grouping import EARLIEST, LATEST, LONGEST_NAME, MOST_MEMBERSHIPS, NO_GROUP, Grouping, Membership
from analytics.errors import SelectionError, SourceError
from analytics.files.archives import InputFile
from analytics.files.columns import match_columns
from analytics.files.fill_down import filled_down
from analytics.files.formats import sheets_of
from analytics.files.sheet import FAULT, ROW, Sheet
from analytics.groups.cells import MemberNames, spans_of
from analytics.names import fold, is_empty, tidy, usual_spellings
from analytics.wording import listed, name_of

COLUMNS = {
    "group": ("group", "groups", "group name", "groupe", "gruppe", "camp", "side", "bloc", "lager", "category"),
    "agency": ("agency", "agencies", "news agency", "agency name", "agency id", "agence", "agences",
               "agence de presse", "agentur", "agenturen", "nachrichtenagentur"),
    "newspaper": ("newspaper", "newspapers", "newspaper id", "title", "titles", "newspaper title", "paper", "journal",
                  "journaux", "titre", "zeitung", "zeitungen", "titel", "only in"),
    "from": ("from", "from year", "year from", "start", "start year", "first", "first year", "since", "begin", "de",
             "du", "depuis", "début", "von", "ab", "seit", "beginn", "valid from", "start date", "année de début",
             "date de début", "startjahr", "anfang", "jahr von"),
    "to": ("to", "to year", "year to", "end", "end year", "last", "last year", "until", "till", "through", "à", "au",
           "jusqu'à", "jusqu'en", "fin", "bis", "ende", "valid to", "valid until", "end date", "année de fin",
           "date de fin", "endjahr", "jahr bis"),
    "years": ("years", "year", "period", "années", "année", "période", "jahre", "jahr", "zeitraum"),
}  # fmt: skip
_MOST_PROBLEMS = 5
# A year, a date or a span of years; but not a reference, such as “Marxen 2023”.
_DATED = re.compile(r"[\d\s./–—-]*\b[12]\d{3}\b([\d\s./:–—-]*|\D{1,4}\d{2,4})")
# Where it stands, and its cells by the names in `COLUMNS`.
Row = tuple[str, Mapping[str, str]]
Tell = Callable[[str], None]


def read_grouping(corpus: Corpus, file: InputFile, tell: Tell = lambda note: None) -> Grouping:
    """Named after its file. `tell` hears of whatever is not read just as it stands."""
    sheets = [(sheet, match_columns(sheet.columns, COLUMNS)) for sheet in sheets_of(file, COLUMNS) if not sheet.hidden]
    tables = [(sheet, found) for sheet, found in sheets if "group" in found and found.keys() & {"agency", "newspaper"}]
    if not tables:
        has = listed(f"“{column}”" for sheet, _ in sheets[:1] for column in sheet.columns[:10]) or "none"
        raise SourceError(
            f"A grouping needs the columns “group” and either “agency” or “newspaper”; {file.name} has {has}."
        )
    if len(tables) > 1:
        raise SourceError(f"{listed(sheet.name for sheet, _ in tables)} each hold a grouping. Save one to a file.")
    name = tidy(PurePath(file.name).stem[:LONGEST_NAME]) or "Groups"
    return grouping_from_rows(corpus, name, _rows(*tables[0], tell), tell=tell)


def _rows(sheet: Sheet, columns: dict[str, str], tell: Tell) -> Iterator[Row]:
    if not ({"from", "to"} <= columns.keys() or "years" in columns):
        for column in (column for column in sheet.columns if column not in columns.values()):
            dated = [bool(_DATED.fullmatch(tidy(cell))) for cell in sheet.values(column) if not is_empty(cell)]
            if dated and 2 * sum(dated) >= len(dated):
                raise SourceError(
                    f"The column “{column}” of {sheet.name} holds years. Call it “from” or “to”, or else remove it."
                )
    sheet = filled_down(sheet, [columns[name] for name in ("group", "agency", "newspaper") if name in columns])
    for note in sheet.notes:
        tell(note)
    read = 0
    for batch in sheet.batches(columns.values()):
        if (read := read + batch.num_rows) > MOST_MEMBERSHIPS:
            raise SourceError(f"{sheet.name} has more than {MOST_MEMBERSHIPS:,} rows, which is a grouping’s limit.")
        for row in batch.to_pylist():
            if row[FAULT]:
                raise SourceError(f"Row {row[ROW]} of {sheet.name} cannot be read: {row[FAULT]}.")
            yield f"Row {row[ROW]}", {name: row[column] for name, column in columns.items()}


def grouping_from_rows(
    corpus: Corpus, name: str, rows: Iterable[Row], source: str = "", tell: Tell = lambda note: None
) -> Grouping:
    """With agencies and newspapers in one row, the agency belongs to the group in that newspaper only."""
    filled = [(place, {key: cell for key, cell in cells.items() if tidy(cell)}) for place, cells in rows]
    kind = "agency" if any("agency" in cells for _, cells in filled) else "newspaper"
    spelled = usual_spellings(Counter(tidy(cells.get("group", "")) for _, cells in filled))
    names, memberships = MemberNames(corpus), []
    problems: list[str] = []
    for place, cells in filled:
        group = tidy(cells.get("group", ""))
        # Names that differ by a sign, as “A+” and “A-” do, are two groups.
        group = usual if _same_but_for_case(usual := spelled[fold(group)], group) else group
        try:
            if kind not in cells:
                if cells.keys() - {"group"}:
                    raise SelectionError(f"It names no {kind}. A grouping is of agencies or of newspapers, not both.")
                if group:
                    tell(f"{place} names no member, and is passed over: “{group}”.")
            elif fold(cells[kind]) in map(fold, COLUMNS[kind]) and fold(group) in map(fold, COLUMNS["group"]):
                continue
            elif (is_empty(group) and group != "NA") or fold(group) == fold(NO_GROUP):
                tell(f"{place} gives “{tidy(cells[kind])}” no group.")
            else:
                titles = names.newspapers(cells["newspaper"]) if kind == "agency" and "newspaper" in cells else [""]
                members = names.agencies(cells[kind]) if kind == "agency" else names.newspapers(cells[kind])
                for years in spans_of(cells):
                    memberships += [Membership(group, member, *years, title) for member in members for title in titles]
        except SelectionError as problem:
            if len(problems) == _MOST_PROBLEMS:
                break
            problems += [f"{place}: {problem}"]
    if problems:
        raise SelectionError(f"The grouping “{name}” cannot be read. {' '.join(dict.fromkeys(problems))}")
    if absent := dict.fromkeys(one.member for one in memberships if one.member not in corpus.names[kind]):
        tell(f"This corpus has no mention of {listed(absent, 'or')}.")
    return Grouping(tidy(name), kind, tuple(dict.fromkeys(memberships)), tidy(source), ids=tuple(corpus.names[kind]))


def _same_but_for_case(one: str, other: str) -> bool:
    return re.sub(r"[\w\s.]", "", one) == re.sub(r"[\w\s.]", "", other)


def as_table(corpus: Corpus, grouping: Grouping) -> pd.DataFrame:
    """In the form that `read_grouping` takes."""

    def label(kind: str, code: str) -> str:
        return name_of(corpus, kind, code) if code in corpus.names[kind] else code

    rows = [
        {"group": one.group, grouping.kind: label(grouping.kind, one.member), "from": one.first, "to": one.last}
        | ({"newspaper": label("newspaper", one.only_in)} if one.only_in else {})
        for one in grouping.memberships
        if grouping.kind == "agency" or one.member in corpus.names["newspaper"]
    ]
    table = pd.DataFrame(rows or {name: [] for name in ("group", grouping.kind, "from", "to")})
    return table.assign(
        **{end: table[end].astype("Int64").mask(table[end].isin((EARLIEST, LATEST))) for end in ("from", "to")}
    )
