"""A sheet as it stands, with the role that each of its cells was given."""

from collections.abc import Collection, Sequence

import pandas as pd
from xlsxwriter.utility import xl_col_to_name

from analytics.sources.tables.layouts import COUNTS, UNUSED, WHEN, Layout

TOTAL, DOUBTFUL, LEFT_OUT = "total", "doubtful", "left out"
_ROWS_EACH, _COLUMNS, _ABOVE = 40, 60, 3


def column_roles(layouts: Sequence[Layout]) -> dict[str, str]:
    """The role of each column, from the layouts of one table."""
    roles = dict.fromkeys(layouts[0].sheet.columns, UNUSED)
    for layout in layouts:
        roles |= dict.fromkeys(layout.total_columns, TOTAL) | dict.fromkeys(layout.doubtful, DOUBTFUL)
        roles |= dict.fromkeys(layout.spread, COUNTS) | dict.fromkeys(layout.more_agencies, "agency")
        roles |= {column: name for name, column in layout.fields.items()}
    return roles


def _group(role: str, layout: Layout) -> str:
    role = layout.measure if role == COUNTS else role
    if role in ("words", "issues", "items", "withheld"):
        return "coverage"
    plain = ("newspaper", "agency", "mentions", UNUSED, TOTAL, DOUBTFUL)
    return "date" if role in WHEN else role if role in plain else "detail"


def cell_roles(tables: Sequence[Sequence[Layout]], left_out: Collection[tuple[str, int]]) -> tuple[pd.DataFrame, ...]:
    """The first rows of each table of one sheet, and the same with each cell's role or group of roles."""
    sheet = tables[0][0].sheet
    grid = sheet.grid or [sheet.columns, *sheet.sample]
    shown: set[int] = set()
    roles: dict[tuple[int, int], str] = {}
    for layouts in tables:
        layout, name = layouts[0], layouts[0].sheet.name
        top, first, end, left = layout.sheet.place if sheet.grid else (0, 1, len(grid), 0)
        rows = [*range(first, end)]
        rows = rows if len(rows) <= _ROWS_EACH else rows[: _ROWS_EACH - 3] + rows[-3:]
        header = range(top, min(first, top + _ABOVE))
        shown.update(range(max(top - _ABOVE, 0), top), header, range(max(first - 1, 0), first), rows)
        for place, (column, role) in enumerate(column_roles(layouts).items(), left):
            group = _group(role, layout)
            heads = [_group(field, layout) for field in layout.spread.get(column, ())]
            for row in header:
                # Of two rows of heads, the lower names the agency.
                head = heads[-1 if row < header[-1] else 0] if heads else group
                roles.setdefault((row, place), head)
            for row in rows:
                lost = row + 1 in layout.other_rows or (sheet.grid and (name, row + 1) in left_out)
                roles[row, place] = TOTAL if row + 1 in layout.total_rows else LEFT_OUT if lost else group
    numbers = sorted(row for row in shown if row < len(grid))
    columns = range(min(max((len(grid[row]) for row in numbers), default=0), _COLUMNS))
    texts = [[grid[row][n][:120] if n < len(grid[row]) else "" for n in columns] for row in numbers]
    kinds = [[roles.get((row, n), UNUSED) if texts[i][n] else "" for n in columns] for i, row in enumerate(numbers)]
    labels = {"index": [row + 1 for row in numbers], "columns": list(map(xl_col_to_name, columns))}
    return pd.DataFrame(texts, **labels), pd.DataFrame(kinds, **labels)
