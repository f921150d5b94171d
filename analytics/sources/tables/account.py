"""The account of an import: every row that was read is either kept or reported."""

from collections import Counter
from dataclasses import dataclass, field

import pandas as pd
import pyarrow as pa

from analytics.wording import listed, say

MOST_LISTED = 1_000_000
LEFT_OUT_COLUMNS = ("file", "row", "cause", "value")
_EXAMPLES, _MOST_MARKED = 5, 20_000


def some(names: list[str], most: int = 8) -> str:
    return listed(names[:most] + ([f"{len(names) - most:,} more"] if len(names) > most else []))


@dataclass
class RowAccount:
    read: int = 0
    kept: int = 0
    # Rows left out, by cause.
    causes: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    _listed: list[pa.Table] = field(default_factory=list)

    @property
    def reported(self) -> int:
        return self.causes.total()

    def tell(self, note: str) -> None:
        if note not in self.notes:
            self.notes.append(note)

    def leave_out(self, table: str, rows: pa.Array, causes: pa.Array, values: pa.Array) -> None:
        if self.reported < MOST_LISTED:
            names = pa.repeat(table, len(rows))
            self._listed.append(pa.table([names, rows, causes, values], LEFT_OUT_COLUMNS))
        self.causes.update({entry["values"]: entry["counts"] for entry in causes.value_counts().to_pylist()})

    def rows_left_out(self) -> pd.DataFrame:
        """File, row number, cause and offending value, for the first million such rows."""
        if not self._listed:
            return pd.DataFrame(columns=LEFT_OUT_COLUMNS)
        return pa.concat_tables(self._listed).slice(0, MOST_LISTED).to_pandas()

    def places(self) -> set[tuple[str, int]]:
        """The table and row number of the first rows that are left out."""
        return set(self.rows_left_out().head(_MOST_MARKED)[["file", "row"]].itertuples(index=False, name=None))

    def balance(self) -> str:
        return f"{say('counted.row', count=self.read)} read: {self.kept:,} kept, {self.reported:,} left out."

    def by_cause(self) -> list[str]:
        """A line for each cause, with its first rows."""
        first = self.rows_left_out().groupby("cause").head(_EXAMPLES)
        lines = []
        for cause, number in self.causes.most_common():
            places, previous = [], None
            for file, row, _, value in first[first["cause"] == cause].itertuples(index=False):
                shown = f" (“{' '.join(value.split())[:60]}”)" if value.strip() else ""
                places.append(f"{'' if file == previous else file + ', '}row {row}{shown}")
                previous = file
            more = f" and {number - len(places):,} more" if number > len(places) > 0 else ""
            lines.append(f"{say('counted.row', count=number)}, {cause}: {', '.join(places)}{more}".rstrip(": ") + ".")
        return lines
