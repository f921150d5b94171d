"""The user's lists of agencies and newspapers, and what else is known about a newspaper."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import pandas as pd

from analytics.corpus import Corpus, open_corpus
from analytics.corpus.namings import SPELLING, Naming, SettledNames, from_list, read_namings, records
from analytics.corpus.schema import COLUMNS, INTEGER, NAMINGS, UNKNOWN
from analytics.corpus.store import REAL
from analytics.errors import CorpusError, SourceError
from analytics.sources.tables.account import RowAccount
from analytics.sources.tables.finding import Given, find_tables
from analytics.sources.tables.lists import read_lists

_DETAILS = ["title", "country", "language"]
_MORE_THAN_ANY_FILE = 10**15


def read_list(kind: str, files: Sequence[Given]) -> pd.DataFrame | None:
    """A table of `agencies` or `newspapers`. A faulty row stops the run before it starts."""
    if not files:
        return None
    found = find_tables([], agencies=files) if kind == "agencies" else find_tables([], newspapers=files)
    for layout in found.layouts:
        if layout.problems:
            raise layout.problems[0]
    report = RowAccount()
    entries = read_lists(found.layouts, kind, report)
    if report.reported or not entries:
        raise SourceError(" ".join([f"The list of {kind} cannot be used.", *found.notes, *report.by_cause()]))
    return _frame(kind, entries)


def _frame(kind: str, entries: Sequence[Mapping[str, object]]) -> pd.DataFrame:
    years = {column: "Int64" for column, held in COLUMNS[kind].items() if held == INTEGER}
    return pd.DataFrame(entries, columns=list(COLUMNS[kind])).astype(years)


def with_stored_agencies(listed: pd.DataFrame | None, corpus: Corpus) -> pd.DataFrame | None:
    """Additions are searched for the agencies of earlier lists too."""
    query = f"FROM {NAMINGS} WHERE kind = 'agency' AND turn > 0"
    if not (stored := read_namings(corpus.sql(query)) if NAMINGS in corpus.tables else []):
        return listed
    names = SettledNames(stored, list(from_list("agency", records(listed))))
    entries = {naming.name: {"agency": naming.name} for naming in names.namings}
    return _frame("agencies", list((entries | {e["agency"]: e for e in records(names.table("agency"))}).values()))


def describe_newspapers(found: Sequence[Naming], listed: pd.DataFrame | None) -> list[Naming]:
    """The user's list comes first, then the real corpus for impresso's ids if it is loaded, then the files."""
    said, names = list(found), {naming.name for naming in found}
    with suppress(CorpusError):
        known = records(open_corpus(REAL).newspapers.reset_index())
        of_study = _details((entry["newspaper"], entry, 0) for entry in known if entry["newspaper"] in names)
        said += [naming._replace(uses=_MORE_THAN_ANY_FILE) for naming in of_study]
    # A row of the list describes the newspaper that has its id or its title, and renames none.
    named = (
        (entry[column], entry, turn)
        for column, turn in (("title", 1), ("newspaper", 2))
        for entry in records(listed)
        if column in entry
    )
    return said + _details(named)


def _details(entries: Iterable[tuple[str, Mapping[str, str], int]]) -> list[Naming]:
    return [
        Naming(None, "newspaper", name, field, entry[field], turn=turn)
        for name, entry, turn in entries
        for field in _DETAILS
        if entry.get(field, UNKNOWN) != UNKNOWN
    ]


def titles(namings: list[Naming]) -> list[str]:
    """Of the newspapers that the files name."""
    names = SettledNames([], namings)
    given = {entry["newspaper"]: entry["title"] for entry in names.table("newspaper").to_pylist()}
    return sorted(given.get(name) or name for name in {n.name for n in names.namings if n.field == SPELLING})
