"""What each distinct text of a table means, worked out once and then joined to its rows."""

from collections.abc import Callable, Container, Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.files.dates import FIRST_YEAR, LAST_YEAR, Date, date_text, read_dates
from analytics.files.numbers import read_counts, read_ticks
from analytics.files.questions import Question
from analytics.names import TOTAL, is_empty, is_total, language_code, why_no_agency
from analytics.sources.choices import Choices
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
    return lookups | {name: _counts(name, texts[name], bool(table.layout.spread)) for name in COUNTED if name in texts}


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
    ids = {written: naming.agencies(written, table.layout.raw) for written in table.agencies}
    causes = [None if agencies else why_no_agency(written) or "no agency" for written, agencies in ids.items()]
    return Lookup(list(ids), causes, agency=pa.array(ids.values(), pa.list_(pa.string())))


def _counts(name: str, texts: list[str], spread: bool) -> Lookup:
    numbers = (spread and read_ticks(texts)) or read_counts(texts)
    missing = "no count" if name == "mentions" else None
    causes = [None if numbers[t] is not None else missing if is_empty(t) else "not a whole number" for t in texts]
    return Lookup(texts, causes, **{name: pa.array(map(numbers.get, texts), pa.int64())})


def _dates(table: Staged, others: list[Staged], choices: Choices, tell: Callable[[str], None]) -> Lookup:
    def written(tables: Iterable[Staged]) -> dict[str, str]:
        return {joined: date_text(joined) for t in tables for joined in t.distinct["date"].to_pylist()}

    def read(texts: Mapping[str, str]) -> dict[str, Date | None]:
        return read_dates(texts.values(), choices.date_order, choices.century, where=table.layout.sheet.name, tell=tell)

    own = written([table])
    try:
        dates = read(own)
    except Question as question:
        # Tables with the same columns are parts of one, and another part may settle the order.
        try:
            dates = read(written(t for t in others if t.layout.sheet.columns == table.layout.sheet.columns))
        except Question:
            raise question from None
    found = [dates[text] for text in own.values()]
    causes = [None if dates[text] else _fault(text, "date") or NOT_A_DATE for text in own.values()]
    parts = {name: pa.array([date and date[n] for date in found], pa.int32()) for n, name in enumerate(Date._fields)}
    return Lookup(list(own), causes, **parts)
