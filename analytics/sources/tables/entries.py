"""A batch of entries joined to their lookups: which rows are kept, and what is stored for them."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analytics.corpus.schema import SOURCE_FILE, arrow_schema
from analytics.files.dates import date_text
from analytics.files.sheet import FAULT, ROW
from analytics.sources.tables.account import RowAccount
from analytics.sources.tables.layouts import Layout
from analytics.sources.tables.lookups import Lookup

REPEATED = "the same mention as an earlier row"
Mask = np.ndarray[Any, np.dtype[np.bool_]]


class Entries:
    def __init__(self, batch: pa.RecordBatch, lookups: Mapping[str, Lookup]) -> None:
        self.batch, self._lookups = batch, lookups
        # Which row of the batch each entry comes from.
        self._row = batch["place"].to_numpy()

    @cached_property
    def _places(self) -> dict[str, np.ndarray[Any, Any]]:
        return {name: lookup.places(self.batch[name]) for name, lookup in self._lookups.items()}

    def _faulty(self) -> Mask:
        faulty = self.batch[FAULT].is_valid().to_numpy(zero_copy_only=False)
        for name, lookup in self._lookups.items():
            if lookup.faulty.any():
                faulty = faulty | lookup.faulty[self._places[name]]
        return faulty

    def sound(self) -> Mask:
        """The entries of rows in which everything can be read."""
        return ~np.isin(self._row, self._row[self._faulty()])

    def account(self, table: str, repeated: Mask, report: RowAccount) -> Mask:
        """Enter each row in the report, and return the entries that are kept."""
        kept = self.sound() & ~repeated
        report.read += int(self._row[-1]) + 1
        report.kept += int(np.count_nonzero(np.diff(self._row[kept], prepend=-1)))
        culprits = np.flatnonzero(self._faulty() | repeated)
        first = culprits[np.unique(self._row[culprits], return_index=True)[1]]
        if len(first):
            telling = [
                self.batch[name].take(first) for name in ("surface", "article_id") if name in self.batch.column_names
            ]
            causes, values = pa.repeat(REPEATED, len(first)), pc.coalesce(*telling, pa.repeat("", len(first)))
            for name, lookup in reversed(list(self._lookups.items())):
                places = self._places[name][first]
                texts = lookup.texts.take(places)
                if name == "date":
                    distinct = texts.dictionary_encode()
                    texts = pa.array(map(date_text, distinct.dictionary.to_pylist())).take(distinct.indices)
                causes = pc.coalesce(lookup.causes.take(places), causes)
                values = pc.if_else(lookup.faulty[places], texts, values)
            report.leave_out(
                table, self.batch[ROW].take(first), pc.coalesce(self.batch[FAULT].take(first), causes), values
            )
        return kept

    def column(self, field: str, name: str, entries: Mask) -> pa.Array:
        return self._lookups[field].columns[name].take(self._places[field][entries])

    def distinct(self, field: str, name: str, entries: Mask) -> pa.Array:
        used = np.flatnonzero(np.bincount(self._places[field][entries]))
        return self._lookups[field].columns[name].take(used)

    def mentions(self, entries: Mask) -> int:
        agencies = pc.list_value_length(self._lookups["agency"].columns["agency"]).to_numpy()
        return int(agencies[self._places["agency"][entries]] @ self._weights(entries))

    def _weights(self, entries: Mask) -> np.ndarray[Any, Any]:
        if "mentions" in self._places:
            return np.asarray(self.column("mentions", "mentions", entries))
        return np.ones(np.count_nonzero(entries), np.int64)

    def by_agency_and_year(self, entries: Mask) -> Counter[tuple[str, int]]:
        cells = {"cell": self._places["agency"][entries], "year": self.column("date", "year", entries)}
        sums = pa.table(cells | {"n": self._weights(entries)}).group_by(list(cells)).aggregate([("n", "sum")])
        agencies = self._lookups["agency"].columns["agency"].take(sums["cell"]).to_pylist()
        mentions: Counter[tuple[str, int]] = Counter()
        for named, year, number in zip(agencies, sums["year"].to_pylist(), sums["n_sum"].to_pylist(), strict=True):
            for agency in named:
                mentions[agency, year] += number
        return mentions

    def total(self, measure: str, entries: Mask) -> int:
        return int(pc.sum(self.column(measure, measure, entries)).as_py() or 0) if measure in self._lookups else 0

    def stored(self, layout: Layout, entries: Mask) -> pa.RecordBatch:
        """These entries as rows of the corpus's table, one for each agency, and last their row numbers."""
        schema = arrow_schema(layout.kind).append(pa.field(ROW, pa.int64()))
        batch = self.batch.select([n for n in self.batch.column_names if n in schema.names and n not in self._lookups])
        batch = batch if entries.all() else batch.filter(entries)
        columns = {name: batch[name] for name in batch.column_names}
        for field, lookup in self._lookups.items():
            columns |= {name: self.column(field, name, entries) for name in lookup.columns}
        if "agency" in columns:
            lists = {name: columns.pop(name) for name in self._lookups["agency"].columns}
            if len(lists["agency"].flatten()) > len(batch):
                origins = pc.list_parent_indices(lists["agency"])
                columns = {name: column.take(origins) for name, column in columns.items()}
            columns |= {name: column.flatten() for name, column in lists.items()}
        size = len(columns[ROW])
        columns[SOURCE_FILE] = pa.repeat(layout.source_file, size)
        return pa.record_batch([columns.get(column.name, pa.nulls(size, column.type)) for column in schema], schema)
