"""The user's lists of agencies and newspapers, and what else is known about a newspaper."""

from collections.abc import Sequence
from contextlib import suppress

import pandas as pd

from analytics.corpus import open_corpus
from analytics.corpus.schema import COLUMNS, INTEGER, UNKNOWN
from analytics.corpus.store import REAL
from analytics.errors import CorpusError, SourceError
from analytics.names import fold
from analytics.sources.tables.account import RowAccount
from analytics.sources.tables.finding import Given, find_tables
from analytics.sources.tables.lists import read_lists

_DETAILS = ["title", "country", "language"]


def read_list(kind: str, files: Sequence[Given]) -> pd.DataFrame | None:
    """A table of `agencies` or `newspapers`. A faulty row stops the run before it starts."""
    if not files:
        return None
    found = find_tables([], agencies=files) if kind == "agencies" else find_tables([], newspapers=files)
    for layout in found.layouts:
        if layout.problem:
            raise layout.problem
    report = RowAccount()
    entries = read_lists(found.layouts, kind, report)
    if report.reported or not entries:
        raise SourceError(" ".join([f"The list of {kind} cannot be used.", *found.notes, *report.by_cause()]))
    years = {column: "Int64" for column, held in COLUMNS[kind].items() if held == INTEGER}
    return pd.DataFrame(entries, columns=list(COLUMNS[kind])).astype(years)


def describe_newspapers(found: pd.DataFrame, listed: pd.DataFrame | None) -> pd.DataFrame:
    """The user's list comes first, then the real corpus for impresso's ids if it is loaded, then the files."""
    described = found.set_index("newspaper")[_DETAILS].astype(object)
    with suppress(CorpusError):
        known = open_corpus(REAL).newspapers[_DETAILS]
        described = known.mask(known == UNKNOWN).reindex(described.index).astype(object).fillna(described)
    if listed is not None:
        rows = listed.reindex(columns=["newspaper", *_DETAILS]).astype(object)
        places = {
            fold(name): place
            for column in ("title", "newspaper")
            for place, name in enumerate(rows[column])
            if isinstance(name, str)
        }
        matched = rows[_DETAILS].reset_index(drop=True).reindex([places.get(fold(code)) for code in described.index])
        described = matched.set_axis(described.index).fillna(described)
    return described.astype("str").reset_index()
