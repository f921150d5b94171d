import io
import uuid

import pytest
import xlsxwriter

from analytics.files.archives import InputFile
from analytics.sources.choices import Choices
from analytics.sources.tables.draft import Draft, save
from analytics.sources.tables.finding import find_tables


def _as_file(content, place):
    if isinstance(content, str | bytes):
        return InputFile.holding(f"table{place}.csv", content.encode() if isinstance(content, str) else content)
    return content


@pytest.fixture
def draft():
    """Understand files given as text, bytes or paths. Every draft must account for every row."""
    opened = []

    def understand(*contents, coverage=(), **choices):
        files = [_as_file(content, place) for place, content in enumerate(contents, 1)]
        found = find_tables(files, Choices(**choices), coverage=[_as_file(content, 0) for content in coverage])
        opened.append(understood := Draft(found))
        report = understood.report
        assert report.read == report.kept + report.reported == report.kept + len(report.rows_left_out())
        return understood

    yield understand
    for understood in opened:
        understood.close()


@pytest.fixture
def read(draft):
    """Each row as understood: newspaper, date, agency and, in a count table, mentions."""

    def rows(*contents, **choices):
        table = draft(*contents, **choices).preview().filter(["newspaper", "date", "agency", "mentions"])
        return list(table.itertuples(index=False, name=None))

    return rows


@pytest.fixture
def imported(draft):
    return lambda *contents, **choices: save(draft(*contents, **choices), f"test-{uuid.uuid4().hex[:8]}")


@pytest.fixture
def workbook():
    """An XLSX file from sheets of rows; `finish` may then merge cells or hide sheets."""

    def make(sheets, finish=lambda book: None):
        content = io.BytesIO()
        with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yyyy"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for place, row in enumerate(rows):
                    sheet.write_row(place, 0, row)
            finish(book)
        return InputFile.holding("book.xlsx", content.getvalue())

    return make
