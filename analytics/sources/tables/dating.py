"""A table's dates, checked against each other, the year column and the sheet's name."""

import datetime
import re
from collections.abc import Callable, Collection, Iterable
from itertools import pairwise

from analytics.files.dates import EXCEL_EPOCH, JOINT, Date, date_text, read_dates
from analytics.files.questions import Question
from analytics.sources.choices import Choices
from analytics.sources.tables.heads import SPAN, YEAR
from analytics.sources.tables.layouts import Layout

Dates = dict[str, Date | None]
# A spreadsheet completes “10 May” with the year in which it is typed.
_TYPED_SINCE = 2005


def settle_dates(joined: Collection[str], layout: Layout, choices: Choices, tell: Callable[[str], None]) -> Dates:
    """The date of each row's joined date cells."""
    where = layout.sheet.name
    texts = {cells: date_text(cells) for cells in joined}
    years = {cells: int(said) for cells in joined if re.fullmatch(YEAR, said := cells.split(JOINT)[2].strip())}
    spans = _spans(set(texts.values()), where, choices)
    texts = {cells: spans.get(text, text) for cells, text in texts.items()}
    century = choices.century
    if century is None and years and max(years.values()) - min(years.values()) < 90:
        century = min(years.values()) - 5
    read = read_dates(texts.values(), choices.date_order, century, where=where, tell=tell)
    dates = {cells: read[text] for cells, text in texts.items()}
    if layout.sheet.tab:
        dates |= _years_shown_as_days(dates, years, layout, choices)
    for cells, year in years.items():
        if (date := dates[cells]) and date.year != year:
            dates[cells] = _with_year(date, year, layout, choices, tell)
    found = sorted({date.year for date in dates.values() if date})
    if any(later >= 2015 and later - year > 40 for year, later in pairwise(found)):
        tell(f"{where} has dates in {found[-1]}, far from the others. A spreadsheet adds the current year to “10 May”.")
    return dates


def date_questions(joined: Collection[str], layout: Layout, choices: Choices) -> list[Question]:
    """All of them, since one may hide another."""
    questions: list[Question] = []
    while True:
        try:
            settle_dates(joined, layout, choices, lambda note: None)
            return questions
        except Question as question:
            questions.append(question)
            choices = choices.answering(
                question.choice, "1900" if question.choice == "century" else min(question.answers)
            )


def _spans(texts: Iterable[str], where: str, choices: Choices) -> dict[str, str]:
    """1900-04 is April 1900, unless 1905-09 follows it. A stray span among dates is left to be reported."""
    filled = [text for text in texts if re.search(r"\d", text)]
    found = sorted((m for text in filled if (m := SPAN.fullmatch(text))), key=lambda m: m[0])
    ends = [int(m[1][: 4 - len(m[2])] + m[2]) for m in found]
    if len(found) < len(filled) or not found or any(end <= int(m[1]) for m, end in zip(found, ends, strict=True)):
        return {}
    certain = any(int(m[2]) > 12 for m in found)
    if not certain and not (
        len(found) > 1 and all(int(m[1]) - end in (0, 1) for m, end in zip(found[1:], ends, strict=False))
    ):
        return {}
    if choices.spans is None:
        answers = {"first": "Count each span under its first year"} | ({} if certain else {"months": "They are months"})
        raise Question(
            f"{where} has spans of years, such as “{found[-1][0]}”, but counts are kept by year.", "spans", answers
        )
    return {m[0]: m[1] for m in found} if choices.spans == "first" else {}


def _years_shown_as_days(dates: Dates, years: dict[str, int], layout: Layout, choices: Choices) -> Dates:
    """In a cell formatted as a date, the year 1941 becomes the 1,941st day: 24 April 1905."""
    days = {cells: date for cells, date in dates.items() if date and date.day and 1904 <= date.year <= 1905}
    serials = {c: (datetime.date(d.year, d.month or 1, d.day or 1) - EXCEL_EPOCH).days for c, d in days.items()}
    confirmed: Dates = {cells: Date(n) for cells, n in serials.items() if years.get(cells) == n}
    suspect = {
        c: n for c, n in serials.items() if 1700 <= n <= 2030 and c not in confirmed and years.get(c) != days[c].year
    }
    others = [date.year for cells, date in dates.items() if date and cells not in suspect and cells not in confirmed]
    if not suspect or any(1903 <= year <= 1906 for year in others):
        return confirmed
    near = (
        any(min(others) - 10 <= n <= max(others) + 10 for n in suspect.values())
        if others
        else layout.kind != "mentions"
    )
    if near and choices.early_dates is None:
        cells = min(suspect)
        text = f"{layout.sheet.name} has {days[cells]}, which is how a date cell shows the year {suspect[cells]}."
        raise Question(text, "early_dates", {"years": "They are years", "days": "They are days of 1904 and 1905"})
    return confirmed | ({cells: Date(n) for cells, n in suspect.items()} if choices.early_dates == "years" else {})


def _with_year(date: Date, year: int, layout: Layout, choices: Choices, tell: Callable[[str], None]) -> Date | None:
    where, in_column = layout.sheet.name, "year" in layout.fields
    if choices.year_from == "date":
        return date
    if date.year >= _TYPED_SINCE and date.year - year > 10:
        source = "the year column" if in_column else "the sheet’s name or heading"
        tell(f"In {where}, dates in {date.year} take their year from {source}: a spreadsheet adds the current one.")
    elif not in_column:
        tell(f"{where} is headed {year}, but has dates in other years. They are read as written.")
        return date
    elif choices.year_from is None:
        text = f"{where} has a row dated {date} whose year column says {year}."
        raise Question(text, "year_from", {"date": "The date is right", "column": "The year column is right"})
    return read_dates([text := str(date._replace(year=year))])[text]
