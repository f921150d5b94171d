import io

import openpyxl
import pandas as pd

from analytics import __version__
from analytics.exports.citation import Citation
from analytics.exports.tables import widened
from analytics.files.spreadsheets import to_csv, to_xlsx
from analytics.paths import ROOT

RISKY = pd.DataFrame({"title": ["=1+1", "@Zürich", "Genève"], "lag": [-3, 0, 4]})


def test_csv_keeps_accents_for_excel_and_formulas_inert():
    assert to_csv(RISKY, for_excel=True) == "\ufefftitle,lag\n'=1+1,-3\n'@Zürich,0\nGenève,4\n".encode()
    assert to_csv(RISKY).startswith(b"title")


def test_workbook_holds_text_as_text():
    workbook = openpyxl.load_workbook(io.BytesIO(to_xlsx(RISKY, {"Citation": "=Marxen"})))
    cells = workbook["Table"]["A2"], workbook["Table"]["B2"], workbook["About"]["B1"]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), (-3, "n"), ("=Marxen", "s")]


def test_wide_table_keeps_counts_and_one_denominator():
    long = pd.DataFrame(
        {
            "period": [1940, 1940, 1941],
            "agency": ["DNB", "Havas", "DNB"],
            "mentions": [1, 2, 3],
            "words": [10, 10, 20],
        }
    )
    expected = b"period,words,DNB: mentions,Havas: mentions\n1940,10,1,2\n1941,20,3,\n"
    assert to_csv(widened(long, ("period", "agency"))) == expected


def test_citation_names_authors_checksum_and_version(impresso):
    citation = Citation("Havas & {co} 100%", "1940", impresso, "http://localhost/trends?corpus=impresso")
    for text in citation.text(), citation.bibtex():
        for part in "Lea Marxen", "impresso project", impresso.checksum[:16], __version__, citation.link:
            assert part in text
    assert r"Havas \& \textbraceleft{}co\textbraceright{} 100\%" in citation.bibtex()


def test_citation_of_simulated_data_says_so(example):
    assert "Simulated" in Citation("Title", "1940", example).text()


def test_citation_file_has_the_current_version():
    assert f"version: {__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")
