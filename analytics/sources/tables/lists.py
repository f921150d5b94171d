"""The optional lists of newspapers and of agencies."""

import re
from collections.abc import Callable
from typing import Any

import pyarrow as pa

from analytics.corpus.schema import COLUMNS, INTEGER, SOURCE_FILE
from analytics.files.sheet import FAULT, ROW
from analytics.names import AgencyNames, country_code, fold, is_empty, language_code, tidy
from analytics.sources.tables.account import RowAccount
from analytics.sources.tables.layouts import Layout

Entry = dict[str, Any]


class _Unreadable(Exception):
    """Its arguments are the cause and the value."""


def read_lists(layouts: list[Layout], kind: str, report: RowAccount) -> list[Entry]:
    """The rows of every list of this kind, under the names of the stored columns."""
    key, understand = {"newspapers": ("newspaper", _newspaper), "agencies": ("agency", _agency)}[kind]
    entries: dict[str, Entry] = {}
    for layout in (layout for layout in layouts if layout.kind == kind):
        left_out = []
        for row in (row for batch in layout.sheet.batches(layout.used) for row in batch.to_pylist()):
            report.read += 1
            try:
                entry = _entry(row, layout, key, understand) | {SOURCE_FILE: layout.source_file}
                if entries.setdefault(fold(entry[key]), entry) is not entry:
                    raise _Unreadable("already listed", entry[key])
                report.kept += 1
            except _Unreadable as fault:
                left_out.append((row[ROW], *fault.args))
        if left_out:
            report.leave_out(layout.sheet.name, *map(pa.array, zip(*left_out, strict=True)))
    return list(entries.values())


def _entry(row: Entry, layout: Layout, key: str, understand: Callable[[Entry], Entry]) -> Entry:
    cells = {name: tidy(row.get(column, "")) for name, column in layout.fields.items()}
    entry: Entry = {name: text for name, text in cells.items() if not is_empty(text)}
    if row[FAULT] or key not in entry:
        raise _Unreadable(row[FAULT] or f"no {key}", "")
    for name, text in entry.items():
        if COLUMNS[layout.kind][name] == INTEGER:
            year = re.search(r"\b(1[5-9]|20)[0-9]{2}\b", text)
            if not year:
                raise _Unreadable("not a year", text)
            entry[name] = int(year[0])
    return understand(entry)


def _newspaper(entry: Entry) -> Entry:
    return entry | {
        "country": country_code(entry.get("country", "")),
        "language": language_code(entry.get("language", "")),
    }


def _agency(entry: Entry) -> Entry:
    if "colour" in entry:
        if not re.fullmatch(r"#?[0-9A-Fa-f]{6}", entry["colour"]):
            raise _Unreadable("not a colour such as #8C2F24", entry["colour"])
        entry["colour"] = "#" + entry["colour"].lstrip("#")
    if "spellings" in entry:
        entry["spellings"] = "|".join(filter(None, map(tidy, re.split(r"[|;,]", entry["spellings"]))))
    return entry | {
        name: AgencyNames().known(entry[name]) or entry[name] for name in ("agency", "successor") if name in entry
    }
