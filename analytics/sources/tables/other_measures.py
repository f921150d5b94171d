"""Numbers in a table of counts that are not mentions: coverage beside them, and rows of shares or lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import pyarrow as pa

from analytics.files.sheet import ROW, Advance, Sheet
from analytics.names import AgencyNames
from analytics.sources.choices import Choices
from analytics.sources.column_names import COVERAGE_NAMES
from analytics.sources.tables.heads import NO_CREDIT, read_head, unit_in
from analytics.sources.tables.layouts import WHEN, Layout, chosen_roles

_PART_OF = re.compile(r"\W*(dont|davon|darunter|of which|including)\b", re.I)


def without_other_rows(layout: Layout, names: AgencyNames) -> Layout:
    """A row may say what it counts in place of a name, as “in %” does, or in a column of its own."""
    sheet = layout.sheet
    if layout.kind != "counts" or not sheet.whole:
        return layout

    @cache
    def is_other(text: str) -> bool:
        head = read_head(text, names)
        measured = head.measure not in ("", "mentions") and (not head.rest or "%" in text)
        return bool(measured or _PART_OF.match(text) or NO_CREDIT.fullmatch(text.strip()))

    columns = [column for name, column in layout.fields.items() if name in ("newspaper", "agency")]
    for column in layout.unused:
        measures = {read_head(value[:80], names).measure for value in set(sheet.values(column))}
        columns += [column] if len(measures) > 1 and ("" not in measures or "%" in sheet.values(column)) else []
    rows = (row for batch in sheet.batches(columns) for row in batch.to_pylist())
    return replace(layout, other_rows=frozenset(r[ROW] for r in rows if any(is_other(r[c][:80]) for c in columns)))


def with_coverage(counts: Layout, choices: Choices, names: AgencyNames, by_day: bool) -> list[Layout]:
    """The issues or words that stand beside a newspaper's counts for a year or a month are its coverage."""
    sheet, roles = counts.sheet, chosen_roles(counts.sheet, choices)
    chosen = {role: column for column, role in roles.items() if role in COVERAGE_NAMES}
    heads = {column: read_head(column, names) for column in counts.unused if column not in roles}
    named = {head.measure: c for c, head in heads.items() if head.measure in ("words", "issues") and not head.agency}
    keys = {name: column for name, column in counts.fields.items() if name in ("newspaper", *WHEN)}
    if not (measures := chosen or ({} if by_day or counts.kind != "counts" else named)):
        return [counts]
    if counts.across != ["agency"]:
        once = None if counts.across else _once_each(sheet, list(keys.values()), list(measures.values()))
        if counts.across or not (once or chosen):
            return [counts]
        sheet = once or sheet
    units = {name: unit_in(column) for name, column in measures.items()}
    given = {name: value for name, value in counts.given.items() if name != "agency"}
    coverage = Layout(sheet, "coverage", keys | measures, given=given, units=units, elsewhere=sheet.columns)
    return [replace(counts, elsewhere=tuple(measures.values())), coverage]


def _once_each(sheet: Sheet, keys: list[str], measures: list[str]) -> Sheet | None:
    """The first row of each newspaper and period, if its other rows repeat the same coverage."""
    if not sheet.whole or not (batches := list(sheet.batches([*keys, *measures]))):
        return None
    cells = pa.concat_tables(batches)
    rows = cells.to_pandas()
    first = rows.drop_duplicates([*keys, *measures])
    if len(first) == len(rows) or first.duplicated(keys or None).any():
        return None

    def read(wanted: Sequence[str], advance: Advance) -> Iterator[pa.Table]:
        yield cells.take(first.index.to_numpy())

    return replace(sheet, read=read)
