"""Columns of numbers under agencies, periods or newspapers. Only a column whose head is understood is counted."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from analytics.files.numbers import read_counts
from analytics.files.questions import Question
from analytics.files.sheet import Sheet
from analytics.names import AgencyNames, fold, looks_like_title
from analytics.sources.choices import Choices
from analytics.sources.column_names import COLUMN_NAMES
from analytics.sources.tables.fields import holds_counts
from analytics.sources.tables.heads import DERIVED, SPAN, TIER, Head, is_no_count, is_unnamed, read_head
from analytics.sources.tables.layouts import COUNTS, Layout, chosen_roles


def spread_out(layout: Layout, choices: Choices, names: AgencyNames) -> Layout:
    """The layout with the columns that hold its measure, if their heads supply what its rows lack."""
    sheet, roles = layout.sheet, chosen_roles(layout.sheet, choices)
    fields = {name: column for name, column in layout.fields.items() if name != layout.measure}
    free = [c for c in sheet.columns if c not in fields.values() and roles.get(c, COUNTS) == COUNTS]
    heads = {column: read_head(column, names) for column in free}
    heads = {c: head for c, head in heads.items() if c in roles or _may_count(layout, c, head)}
    across = _across(layout, heads, roles, choices)
    if not across:
        return layout
    keys = {column: _key(head, across, column in roles or _under_agencies(column)) for column, head in heads.items()}
    plain = [key for column, key in keys.items() if key and not heads[column].total]
    totals = [c for c, head in heads.items() if c not in roles and _is_sum(head, keys[c], heads, plain)]
    keys = {column: key for column, key in keys.items() if column not in totals}
    identity = {c: _identity(key, names) for c, key in keys.items() if key}
    uses = Counter(identity.values())
    titles = Counter(head.rest for head in heads.values())
    sure: dict[str, Mapping[str, str]] = {}
    for column, key in keys.items():
        remark = heads[column].rest and "newspaper" not in across and key and heads[column].rest not in key.values()
        first = next((c for c in identity if identity[c] == identity.get(column) and not heads[c].rest), None)
        if column in roles:
            sure[column] = key or {across[0]: column}
        elif "newspaper" in across and not (_is_title(heads[column].rest) or titles[heads[column].rest] > 1):
            continue
        elif key and (column == first or (uses[identity[column]] == 1 and not (remark and _shared(column, heads)))):
            sure[column] = key
    unsure = [column for column in keys if column not in sure and sheet.values(column)]
    totals += [column for column in unsure if _adds_up(sheet, column, [c for c in keys if c != column])]
    unsure = [column for column in unsure if column not in totals]
    units = {heads[column].unit for column in sure} - {1}
    return replace(
        layout,
        kind="counts" if layout.measure == "mentions" else "coverage",
        fields=fields,
        spread=sure,
        units={layout.measure: max(units)} if units else layout.units,
        total_columns=tuple(totals),
        doubtful=tuple(unsure),
        problems=tuple(
            _question(layout, column, across, column in identity, uses[identity.get(column, ())] > 1)
            for column in unsure
        ),
    )


def _may_count(layout: Layout, column: str, head: Head) -> bool:
    if head.measure not in ("", layout.measure) and not (head.measure == "items" and head.agency):
        return False
    if head.measure == DERIVED or (is_no_count(column) and (head.rest or not head.agency)):
        return False
    if is_unnamed(column) and (column == layout.sheet.columns[0] or not layout.sheet.values(column)):
        return False
    # Under an agency or a year, cells that are not counts are reported; but shares beside the counts are not read.
    if (head.agency or head.date or head.month) and not head.rest:
        return not any("%" in value or value.startswith(("0.", "0,")) for value in layout.sheet.values(column)[:3])
    return holds_counts(layout.sheet, column) or layout.units.get(layout.measure, 1) > 1


def _across(layout: Layout, heads: Mapping[str, Head], roles: Mapping[str, str], choices: Choices) -> list[str]:
    """The fields that the rows lack and the heads give."""
    has, parts = layout.fields.keys(), [head for head in heads.values() if not head.total or head.agency]
    across = []
    needs_agency = "agency" not in has and layout.measure == "mentions"
    if needs_agency and any(head.agency for head in parts):
        across.append("agency")
    if not has & {"date", "year"} and any(head.date for head in parts):
        across.append("date")
    if not has & {"month", "day"} and any(head.month for head in parts):
        across.append("month")
    titles = {head.rest for head in parts if head.rest}
    if "newspaper" not in has and not choices.newspaper and titles:
        if across:
            titled = [head for head in parts if head.rest and (head.agency or head.date or head.month)]
            tiered = all(TIER in column for column, head in heads.items() if head in titled)
            fits = 2 * len(titled) > len(parts) and (any(map(_is_title, titles)) or (tiered and len(titles) > 1))
        else:
            named = layout.measure in has and not read_head(layout.fields[layout.measure], AgencyNames()).total
            plausible = any(map(_is_title, titles)) or layout.measure != "mentions" or bool(roles.keys() & heads)
            fits = plausible and not named and not (needs_agency and "agency" not in layout.given)
        across += ["newspaper"] if fits else []
    if needs_agency and not across and "agency" not in layout.given and "newspaper" in has and has & {"date", "year"}:
        filled = [column for column, head in heads.items() if head.rest and layout.sheet.values(column)]
        texts = [c for c in layout.unused if c not in heads and not holds_counts(layout.sheet, c)]
        across += ["agency"] if (len(filled) > 1 and not texts) or roles.keys() & heads else []
    return across


def _is_title(name: str) -> bool:
    return looks_like_title(name) or bool(re.match(r"(Le |La |Les |L['’]|Der |Die |Das |The |Il |De )[A-ZÀ-Ü]", name))


def _under_agencies(column: str) -> bool:
    return TIER in column and fold(column.split(TIER)[0]) in map(fold, COLUMN_NAMES["agency"])


def _key(head: Head, across: list[str], trusted: bool) -> dict[str, str] | None:
    """What the head says of each field, or None if it leaves one open."""
    agency = head.agency or (head.rest if trusted and "newspaper" not in across else "")
    said = {"agency": agency, "date": head.date, "month": str(head.month or ""), "newspaper": head.rest}
    return {name: said[name] for name in across} if all(said[name] for name in across) else None


def _identity(key: Mapping[str, str], names: AgencyNames) -> tuple[str, ...]:
    return tuple(fold((names.known(value) or value) if name == "agency" else value) for name, value in key.items())


def _shared(column: str, heads: Mapping[str, Head]) -> bool:
    """Whether an unknown word stands over this column and not over all, or may say what else it measures."""
    rest = heads[column].rest
    return rest[:1].islower() and any(head.rest != rest for head in heads.values())


def _is_sum(head: Head, key: Mapping[str, str] | None, heads: Mapping[str, Head], plain: list[dict[str, str]]) -> bool:
    if head.total:
        # “Total Havas” is Havas's own column unless it has another.
        return key is None or key in plain or "newspaper" in key
    if head.date and not head.month and any(other.month and other.date == head.date for other in heads.values()):
        return True
    span = SPAN.fullmatch(head.date)
    # Beside single years, a span of them is their sum.
    return bool(span and any(other.date == span[1] for other in heads.values()))


def _adds_up(sheet: Sheet, column: str, others: list[str]) -> bool:
    """Whether in every row it is the sum of two or more neighbouring columns."""

    def numbers(name: str) -> list[int]:
        place = sheet.columns.index(name)
        cells = [row[place] if place < len(row) else "" for row in sheet.sample]
        return [n or 0 for n in map(read_counts(cells).get, cells)]

    own, place = numbers(column), sheet.columns.index(column)
    before = [name for name in others if sheet.columns.index(name) < place]
    # A lone small number equals a sum too easily.
    if sum(map(bool, own)) < 2 and sum(own) < 30:
        return False
    for side in (before[::-1], [name for name in others if name not in before]):
        sums, addends = [0] * len(own), 0
        for cells in map(numbers, side):
            sums, addends = [a + b for a, b in zip(sums, cells, strict=True)], addends + any(cells)
            if addends > 1 and sums == own:
                return True
    return False


def _question(layout: Layout, column: str, across: list[str], has_key: bool, repeats: bool) -> Question:
    what = "a newspaper" if "newspaper" in across else "an agency" if "agency" in across else "a period"
    doubled = repeats or (has_key and "newspaper" not in across)
    cause = "may repeat another column, or measure something else" if doubled else f"is not known as {what}"
    answers = {f"{column}=counts": f"Count it as {layout.measure}", f"{column}=unused": "Leave it out"}
    if not has_key and "agency" not in across:
        del answers[f"{column}=counts"]
    return Question(f"In {layout.sheet.name}, the column “{column}” {cause}.", "role", answers)
