"""Workbooks and CSV files as LibreOffice Calc reads them."""

import subprocess

import pandas as pd
import pytest
from lxml import etree

from analytics.corpus import open_stored
from analytics.exports.tables import plain_table
from analytics.files.spreadsheets import to_csv, to_xlsx
from analytics.review.sample import draw_sample
from analytics.review.spreadsheet import to_spreadsheet
from analytics.views import chart_at
from tests.integration.conftest import TITLES

LIKE_FORMULAS = ["=1+1", "{=1+1}", "+1+1", "-1+1", "@SUM(1)", "=A1", "#N/A", "007", "1940-05", "<r>Écho</r>"]
_TABLE, _OFFICE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office"))


@pytest.fixture(scope="module")
def opened(program, press_home, wireatlas, tmp_path_factory):
    """Each file as Calc saved it again."""
    calc, folder = program("soffice"), tmp_path_factory.mktemp("calc")
    odd = pd.DataFrame({"=2+2": LIKE_FORMULAS, "number": -1.5})
    (folder / "odd.xlsx").write_bytes(to_xlsx(odd, {"Title": "=3+3", "Note": "{=3+3}"}))
    (folder / "plain.csv").write_bytes(to_csv(odd, for_excel=True))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIREATLAS_HOME", str(press_home))
        wireatlas("table", "newspapers", "--corpus", "press", "--out", folder / "command.xlsx")
        chart = chart_at("trends?corpus=press&measure=count&by=year&split=newspaper")
        (folder / "page.xlsx").write_bytes(to_xlsx(plain_table(chart, wide=True)))
        stored = open_stored("press")
        (folder / "sample.xlsx").write_bytes(to_spreadsheet(stored, draw_sample(stored), "=4+4"))
    files, profile = list(folder.iterdir()), f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    # For CSV, Calc asks the user for the separator, the quote and the encoding: comma, " and UTF-8.
    for pattern, answers in ("*.xlsx", []), ("*.csv", ["--infilter=CSV:44,34,76"]):
        command = [calc, profile, "--headless", *answers, "--convert-to", "fods", "--outdir", folder]
        subprocess.run([*command, *folder.glob(pattern)], check=True, capture_output=True, timeout=180)
    return {file.stem: etree.parse(file.with_suffix(".fods")) for file in files}


def rows(document, sheet=0):
    """The cells that are filled: text as text, and numbers as numbers."""

    def value(cell):
        if cell.get(f"{_OFFICE}value-type") == "float":
            return float(cell.get(f"{_OFFICE}value"))
        return "".join(text for paragraph in cell for text in paragraph.itertext())

    lines = document.findall(f".//{_TABLE}table")[sheet].iter(f"{_TABLE}table-row")
    return list(filter(None, ([value(cell) for cell in line if len(cell)] for line in lines)))


def test_no_cell_is_a_formula(opened):
    assert [name for name, document in opened.items() if document.findall(f".//*[@{_TABLE}formula]")] == []


def test_text_stays_as_it_was_and_numbers_are_numbers(opened):
    assert rows(opened["odd"]) == [["=2+2", "number"], *([text, -1.5] for text in LIKE_FORMULAS)]
    assert rows(opened["odd"], 1) == [["Title", "=3+3"], ["Note", "{=3+3}"]]
    assert rows(opened["plain"])[:2] == [["'=2+2", "number"], ["'=1+1", -1.5]]


def test_the_workbooks_of_the_command_the_page_and_the_review(opened):
    for title, credits in zip(TITLES, (30, 20, 10), strict=True):
        assert [credits in row for row in rows(opened["command"]) if title in row] == [True]
        assert any(heading.startswith(title) for heading in rows(opened["page"])[0])
    assert {1938, 30, 20, 10} <= set(rows(opened["page"])[1])
    sample = rows(opened["sample"])[1:]
    assert {row[0] for row in sample} == set(TITLES) and all("=4+4" in row for row in sample)
