"""What each distinct text of a table means, worked out once and then joined to its rows."""

from collections.abc import Callable, Container, Iterable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.files.dates import FIRST_YEAR, LAST_YEAR, Date, date_text
from analytics.files.numbers import read_counts, read_ticks
from analytics.files.questions import Question
from analytics.names import TOTAL, is_empty, is_total, language_code, why_no_agency
from analytics.sources.choices import Choices
from analytics.sources.tables.dating import date_questions, settle_dates
from analytics.sources.tables.layouts import Layout
from analytics.sources.tables.naming import Naming
from analytics.sources.tables.staging import COUNTED, Staged

NOT_A_DATE = f"not a date between {FIRST_YEAR} and {LAST_YEAR}"
NOT_CREDITED = "a title of the manifest that has no mentions here"


class Lookup:
    """For each text of one field: its stored columns, or the cause for which its rows are left out."""

    def __init__(self, texts: Iterable[str], causes: Iterable[str | None], **columns: pa.Array) -> None:
        self.texts = pa.array(texts, pa.string())
        self.causes = pa.array(causes, pa.string())
        self.faulty = self.causes.is_valid().to_numpy(zero_copy_only=False)
        self.columns = columns

    def places(self, column: pa.DictionaryArray) -> np.ndarray[Any, Any]:
        """Where each entry's text stands in this table."""
        return pc.index_in(column.dictionary, self.texts).to_numpy()[column.indices.to_numpy()]


def look_up_values(
    table: Staged,
    others: list[Staged],
    naming: Naming,
    choices: Choices,
    credited: Container[str],
    tell: Callable[[str], None],
) -> dict[str, Lookup]:
    """The lookups of every field that the table has, in the order in which their faults are reported."""
    texts = {name: values.to_pylist() for name, values in table.distinct.items()}
    lookups = {"newspaper": _newspapers(table, naming, credited), "date": _dates(table, others, choices, tell)}
    if table.agencies:
        lookups["agency"] = _agencies(table, naming)
    if "language" in texts:
        codes = pa.array(map(language_code, texts["language"]), pa.string())
        lookups["language"] = Lookup(texts["language"], [None] * len(codes), language=codes)
    return lookups | {name: _counts(name, texts[name], table.layout) for name in COUNTED if name in texts}


def _fault(text: str, field: str) -> str | None:
    return f"no {field}" if is_empty(text) else TOTAL if is_total(text) else None


def _newspapers(table: Staged, naming: Naming, credited: Container[str]) -> Lookup:
    ids = {written: naming.newspaper(written) for written, _, _ in table.press}
    # A manifest lists every title of impresso; those that were not searched are not zeros.
    manifest = table.layout.raw and table.layout.kind == "coverage"
    causes = [
        _fault(newspaper, "newspaper") or (NOT_CREDITED if manifest and newspaper not in credited else None)
        for written, newspaper in ids.items()
    ]
    return Lookup(list(ids), causes, newspaper=pa.array(ids.values(), pa.string()))


def _agencies(table: Staged, naming: Naming) -> Lookup:
    layout = table.layout
    credits = {written: naming.credits(written, layout.raw) for written in table.agencies}
    if layout.kind == "mentions":
        credits = {written: [c for c in found for _ in range(c.times)] for written, found in credits.items()}
    causes = [None if found else why_no_agency(written) or "no agency" for written, found in credits.items()]
    lists = {"agency": pa.array([[c.agency for c in found] for found in credits.values()], pa.list_(pa.string()))}
    if layout.kind == "mentions" and not layout.raw and "surface" not in layout.fields:
        printed = [[credit.printed or None for credit in found] for found in credits.values()]
        lists["surface"] = pa.array(printed, pa.list_(pa.string()))
    return Lookup(list(credits), causes, **lists)


def _counts(name: str, texts: list[str], layout: Layout) -> Lookup:
    ticked = layout.spread or name == "mentions"
    numbers = (ticked and read_ticks(texts)) or read_counts(texts, layout.units.get(name, 1))
    missing = "no count" if name == "mentions" else None
    causes = [None if numbers[t] is not None else missing if is_empty(t) else "not a whole number" for t in texts]
    return Lookup(texts, causes, **{name: pa.array(map(numbers.get, texts), pa.int64())})


def _alike(table: Staged, others: list[Staged]) -> set[str]:
    """Tables with the same columns are parts of one, and another part may settle the order of day and month."""
    parts = (other for other in others if other.layout.sheet.columns == table.layout.sheet.columns)
    return {cells for part in parts for cells in part.distinct["date"].to_pylist()}


def open_dates(table: Staged, others: list[Staged], choices: Choices) -> list[Question]:
    questions = date_questions(table.distinct["date"].to_pylist(), table.layout, choices)
    return questions if questions and date_questions(_alike(table, others), table.layout, choices) else []


def _dates(table: Staged, others: list[Staged], choices: Choices, tell: Callable[[str], None]) -> Lookup:
    own = table.distinct["date"].to_pylist()
    try:
        dates = settle_dates(own, table.layout, choices, tell)
    except Question:
        if open_dates(table, others, choices):
            raise
        dates = settle_dates(_alike(table, others), table.layout, choices, tell)
    found = [dates[cells] for cells in own]
    causes = [None if dates[cells] else _fault(date_text(cells), "date") or NOT_A_DATE for cells in own]
    parts = {name: pa.array([date and date[n] for date in found], pa.int32()) for n, name in enumerate(Date._fields)}
    return Lookup(list(own), causes, **parts)
