"""Which column holds what, whatever the case, accents or spacing of its name."""

import re
from collections.abc import Iterable, Mapping, Sequence

from analytics.names import fold

# For each field, the names that its column may have, the likeliest first.
Known = Mapping[str, Sequence[str]]


def match_columns(columns: Iterable[str], known: Known) -> dict[str, str]:
    """For each field that the table has, the column that holds it. No column serves two fields."""
    last_first = list(columns)[::-1]
    # A remark in brackets, as in “Date (dd/mm/yyyy)”, is no part of the name.
    free = {fold(re.sub(r"[(\[].*[)\]]", "", column)): column for column in last_first}
    free |= {fold(column): column for column in last_first}
    matched: dict[str, str] = {}
    for field, names in known.items():
        found = (free.get(fold(name)) for name in names)
        if column := next((column for column in found if column and column not in matched.values()), None):
            matched[field] = column
    return matched
