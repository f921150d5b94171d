"""What each file calls its newspapers and agencies, kept so that names never depend on the order of additions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import duckdb
import pandas as pd
import pyarrow as pa

from analytics.corpus.corrections import Corrections
from analytics.corpus.schema import COLUMNS, INTEGER, SOURCE_FILE, UNKNOWN, arrow_schema
from analytics.names import UNNAMED, AgencyNames, agency_colour, catalogue, fold, spellings_of, tidy, usual_spellings

TABLES = {"newspaper": "newspapers", "agency": "agencies"}
SPELLING, COVERAGE_SPELLING = "spelling", "coverage_spelling"
_NONE = Corrections()


class Naming(NamedTuple):
    source_file: str | None
    # `newspaper` or `agency`, and its id in the rows.
    kind: str
    name: str
    # A column of its table, or one of the two kinds of spelling.
    field: str
    value: str
    uses: int = 1
    # What rows say is 0. A list counts for more, and a later list for more than an earlier one.
    turn: int = 0


def as_table(namings: Iterable[Naming]) -> pa.Table:
    schema = pa.schema(zip(Naming._fields, (*[pa.string()] * 5, pa.int64(), pa.int32()), strict=True))
    return pa.Table.from_pylist([naming._asdict() for naming in namings], schema)


def records(table: Any) -> list[dict[str, Any]]:
    """The rows of a small table, without their empty cells."""
    if isinstance(table, pa.RecordBatchReader):
        table = table.read_all()
    rows = [] if table is None else table.to_dict("records") if isinstance(table, pd.DataFrame) else table.to_pylist()
    return [{column: value for column, value in row.items() if pd.notna(value) and value != ""} for row in rows]


def read_namings(table: Any) -> list[Naming]:
    rows = (row for row in records(table) if "value" in row and "name" in row)
    return [Naming(row.pop(SOURCE_FILE, None), **row) for row in rows]


def from_list(kind: str, entries: Iterable[Mapping[str, Any]]) -> Iterator[Naming]:
    for entry in entries:
        for column, held in COLUMNS[TABLES[kind]].items():
            if column in entry and (column == kind or entry[column] != UNKNOWN):
                value = str(int(entry[column]) if held == INTEGER else entry[column])
                yield Naming(
                    entry.get(SOURCE_FILE), kind, entry[kind], SPELLING if column == kind else column, value, 1, 1
                )


def from_rows(db: duckdb.DuckDBPyConnection, tables: Mapping[str, str]) -> list[Naming]:
    """Where no spellings were recorded, each id stands for its own. `tables` gives the view of each table."""
    said = [("newspaper", "articles", SPELLING), ("newspaper", "coverage", COVERAGE_SPELLING)]
    said += [(kind, table, SPELLING) for kind in TABLES for table in ("mentions", "counts")]
    queries = [
        f"SELECT source_file, '{kind}', {kind}, '{field}', {kind}, count(*) FROM {tables[table]} GROUP BY ALL"
        for kind, table, field in said
    ]
    queries.append(
        f"""SELECT source_file, 'newspaper', newspaper, 'language', language, sum(words)::BIGINT
            FROM {tables["articles"]} GROUP BY ALL"""
    )
    return [Naming(*row) for query in queries for row in db.execute(query).fetchall() if None not in row[1:]]


def from_described(newspapers: Any, agencies: Any, main_languages: Mapping[str, str]) -> Iterator[Naming]:
    """Whatever a corpus's own tables say beyond the defaults, as if a list had said it."""
    for entry in records(newspapers):
        name = entry["newspaper"]
        defaults = {("title", name), ("country", UNKNOWN), ("language", main_languages.get(name, UNKNOWN))}
        own = list(from_list("newspaper", [dict(entry.items() - defaults)]))
        # An id with a title of its own was chosen, and is no mere spelling.
        yield from (naming for naming in own if naming.field != SPELLING or entry.get("title", name) != name)
    known = {entry["agency"]: entry for entry in records(catalogue().reset_index())}
    for entry in records(agencies):
        name = entry["agency"]
        usual = {"name": name, "colour": agency_colour(name)} | known.get(name, {})
        told = {key: value for key, value in entry.items() if key in COLUMNS["agencies"] and usual.get(key) != value}
        for plausible, dated in (("plausible_from", "founded"), ("plausible_to", "closed")):
            if dated in told and told.get(plausible) == told[dated]:
                del told[plausible]
        if told.keys() - {"agency"}:
            yield from from_list("agency", [told | {"agency": name}])


class SettledNames:
    """One id for each newspaper and agency of the stored rows and the new ones, and what is known of it."""

    def __init__(
        self, old: list[Naming], new: list[Naming], of_old: Corrections = _NONE, of_new: Corrections = _NONE
    ) -> None:
        latest = max((naming.turn for naming in old), default=0)
        new = [naming._replace(turn=latest + naming.turn) if naming.turn else naming for naming in new]
        self._corrections = [
            {
                "newspaper": {fold(written): [tidy(meant)] for written, meant in told.newspaper_names.items()},
                "agency": {fold(written): AgencyNames().in_cell(meant) for written, meant in told.agency_names.items()},
            }
            for told in (of_old, of_new)
        ]
        # Files record no spellings for agencies of the catalogue, which may be corrected too.
        old, new = (
            [
                *side,
                *(Naming(None, "agency", a, SPELLING, a, 0) for a in catalogue().index if fold(a) in told["agency"]),
            ]
            for side, told in zip((old, new), self._corrections, strict=True)
        )
        self._names = {(is_new, n.kind, n.name) for is_new, side in enumerate((old, new)) for n in side}
        corrected = {name: self._corrected(*name) for name in self._names}
        namings = [
            n if meant == n.name else n._replace(name=meant, value=meant if n.field.endswith(SPELLING) else n.value)
            for is_new, side in enumerate((old, new))
            for n in side
            for meant in corrected[is_new, n.kind, n.name]
        ]
        self._ids = {kind: _ids(kind, [n for n in namings if n.kind == kind]) for kind in TABLES}
        self.namings = [n._replace(name=self._ids[n.kind][n.name]) for n in namings]

    def _corrected(self, is_new: int, kind: str, name: str) -> list[str]:
        return self._corrections[is_new][kind].get(fold(name), [name])

    def renamed(self, kind: str) -> list[tuple[bool, str, list[str]]]:
        """Whether the rows are new, their id, and the ids that they get instead."""
        ids = (
            (bool(is_new), name, [self._ids[kind][meant] for meant in self._corrected(is_new, kind, name)])
            for is_new, its_kind, name in self._names
            if its_kind == kind
        )
        return [(is_new, name, meant) for is_new, name, meant in ids if meant != [name]]

    def table(self, kind: str) -> pa.Table:
        entries, columns = _entries(kind, [n for n in self.namings if n.kind == kind]), COLUMNS[TABLES[kind]]
        typed = [{key: int(v) if columns[key] == INTEGER else v for key, v in e.items()} for e in entries.values()]
        return pa.Table.from_pylist(typed, arrow_schema(TABLES[kind]))


def _entries(kind: str, namings: list[Naming]) -> dict[str, dict[str, str]]:
    """For each field, what the latest list says, or else what is said most."""
    said: Counter[tuple[int, str, str, str]] = Counter()
    for naming in namings:
        if not naming.field.endswith(SPELLING):
            said[naming.turn, naming.name, naming.field, naming.value] += naming.uses
    entries: dict[str, dict[str, str]] = {}
    for _, name, field, value in sorted(said, key=lambda key: (-key[0], -said[key], key)):
        entries.setdefault(name, {kind: name}).setdefault(field, value)
    return entries


def _ids(kind: str, namings: list[Naming]) -> dict[str, str]:
    """A listed id wins over any spelling, and the spellings beside mentions over those of the coverage."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    written: dict[str, set[str]] = defaultdict(set)
    for naming in namings:
        if not naming.turn and naming.field.endswith(SPELLING):
            uses[naming.field][naming.value] += naming.uses
            written[naming.name].add(fold(naming.value))
    names = sorted({naming.name for naming in namings})
    usual = usual_spellings(dict.fromkeys(names, 0))
    usual |= usual_spellings(uses[COVERAGE_SPELLING]) | usual_spellings(uses[SPELLING])
    listed = [n.name for n in sorted(namings, key=lambda n: -n.turn) if n.turn and n.field == SPELLING]
    described = _entries(kind, [naming for naming in namings if naming.turn])
    entries = [described.get(name, {kind: name}) for name in dict.fromkeys(listed)]
    if kind == "agency":
        known, fixed = AgencyNames(spellings_of(entries)).known, {*listed, *UNNAMED, *catalogue().index}
        return {name: name if name in fixed else (known(name) or usual[fold(name)]).split("|")[0] for name in names}
    titles = Counter(fold(entry.get("title", "")) for entry in entries)
    usual |= {fold(e["title"]): e[kind] for e in entries if "title" in e and titles[fold(e["title"])] == 1}
    usual |= {fold(name): name for name in listed}
    # An id that only a removed list gave turns back into what the files wrote.
    unlisted = {name: min(written[name]) for name in set(written) - set(listed) if fold(name) not in written[name]}
    return {name: usual[unlisted.get(name, fold(name))] for name in names}
