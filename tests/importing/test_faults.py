"""Sheets as historians keep them, each of which once gave a wrong number or was refused; and their relatives."""

import datetime
from collections import Counter
from pathlib import Path

import pytest

from analytics.errors import SourceError
from analytics.files.questions import Question
from analytics.sources.choices import Choices

SHEETS = Path(__file__).parents[1] / "faults" / "sheets"
BY_SHEET = {"columns": {"newspaper": "sheet name"}}


def sums(understood, *keys):
    totals = Counter()
    for row in understood.preview().to_dict("records"):
        totals[" ".join(row[key] for key in keys)] += row.get("mentions", 1)
    return dict(totals)


@pytest.mark.parametrize(
    ("file", "keys", "right", "choices"),
    [
        ("brackets.csv", "agency", {"Havas": 1, "Reuters": 1, "DNB": 1}, {}),
        ("paren.csv", "agency", {"Havas": 2, "Reuters": 3}, {}),
        ("paren2.csv", "agency", {"Havas": 2, "Reuters": 3}, {}),
        ("slash.csv", "agency", {"Havas": 3, "Reuters": 2, "unk": 1}, {}),
        ("heads2.csv", "agency", {"Havas": 10, "Reuters": 30}, {}),
        ("heads3.csv", "agency", {"Havas": 10, "Reuters": 30}, {}),
        ("tworow5.xlsx", "agency", {"Havas": 40, "Reuters": 60}, {}),
        ("grid-extra.csv", "agency", {"Havas": 40, "Reuters": 60}, {}),
        ("dep-n2.csv", "agency", {"Havas": 5, "Reuters": 7}, {}),
        ("tot-col.csv", "agency", {"Havas": 11, "DNB": 22}, {}),
        ("sheet-total.xlsx", "newspaper", {"Le Temps": 30, "NZZ": 70}, BY_SHEET),
        ("totnames.csv", "newspaper",
         {"La Somme": 1, "Le Progrès de la Somme": 1, "Le Courrier de la Somme": 1, "Le Temps": 1}, {}),
        ("stacked.xlsx", "newspaper agency",
         {"Le Temps Havas": 10, "Le Temps Reuters": 20, "NZZ DNB": 30, "NZZ Stefani": 40}, {}),
        ("side.xlsx", "newspaper agency date",
         {"Le Temps Havas 1940-05-10": 1, "Le Temps Havas 1940-05-11": 1, "NZZ DNB 1941-05-10": 1,
          "NZZ DNB 1941-05-11": 1}, {}),
        ("pct-below.xlsx", "agency", {"Havas": 40, "Reuters": 60}, {}),
        ("year-in-date.xlsx", "date", {"1940-05-10": 1, "1941": 1, "1871": 1}, {"early_dates": "years"}),
        ("pre1900-pandas.xlsx", "date", {"1871-04-02": 1, "1914-08-01": 1}, {}),
        ("year-plus-date.xlsx", "date", {"1940-05-10": 1, "1941-03-23": 1}, {}),
        ("sheet-year2.xlsx", "date", {"1940-05-10": 1, "1940-05-11": 1}, {}),
        ("span-h.csv", "date", {"1900": 1, "1905": 2, "1910": 4}, {"spans": "first"}),
        ("thou-typo.csv", "date", {"1940": 3000, "1941": 2000}, {}),
        ("copy", "newspaper", {"A": 2}, {}),
        ("samename.csv", "newspaper", {"Tageblatt (LU)": 10, "Tageblatt (CH)": 90}, {}),
        ("onepaper.xlsx", "newspaper", {"Gazette de Lausanne": 4}, {}),
        ("papers-cols.xlsx", "newspaper", {"Le Temps": 40, "NZZ": 60}, {}),
        ("tworow.xlsx", "date agency",
         {"1940 Havas": 11, "1940 Reuters": 22, "1941 Havas": 33, "1941 Reuters": 44}, {}),
        ("tworow2.xlsx", "newspaper agency",
         {"Le Temps Havas": 4, "Le Temps Reuters": 6, "NZZ Havas": 40, "NZZ Reuters": 60}, {}),
        ("heads.csv", "date agency", {"1940 Havas": 1, "1940 Reuters": 2, "1941 Havas": 3, "1941 Reuters": 4}, {}),
        ("months-across.csv", "date", {"1940-01": 5, "1940-02": 7, "1940-03": 9}, {}),
        ("grid-corner.xlsx", "date", {"1940": 30, "1941": 70}, {"newspaper": "Bund"}),
        ("stray2.xlsx", "agency", {"Havas": 1}, {}),
        ("stray3.xlsx", "agency", {"Havas": 1}, {}),
    ],
)  # fmt: skip
def test_the_right_number(draft, file, keys, right, choices):
    assert sums(draft(SHEETS / file, **choices), *keys.split()) == right


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("year-in-date.xlsx", "--early-dates years"),
        ("span-h.csv", "spans of years"),
        ("mixenc.csv", "mixes text encodings.*row 7"),
        ("mots-par-an.xlsx", "no column for the newspaper"),
    ],
)
def test_what_is_ambiguous_is_asked(draft, file, cause):
    with pytest.raises(SourceError, match=cause):
        draft(SHEETS / "cov/m.csv", SHEETS / file)


@pytest.mark.parametrize(
    ("file", "covered"),
    [
        *((f"mots-{name}.xlsx", {"words": 15_000_000}) for name in ("header", "large", "total", "par-an")),
        ("covk.xlsx", {"words": 10_000_000}),
        ("grid-extra.csv", {"issues": 610}),
        ("cov", {"words": 1_000_000}),
    ],
)
def test_coverage_alone_and_beside_mentions(draft, file, covered):
    choices = {"newspaper": "Bund"} if "par-an" in file else {}
    assert +draft(SHEETS / file, **choices).covered == covered
    assert +draft("journal,date,agence\nBund,1944,Havas", SHEETS / file, **choices).covered == covered


def test_what_is_passed_over_is_told(draft):
    assert draft(SHEETS / "thou-typo.csv").report.rows_left_out()[["row", "value"]].values.tolist() == [[4, "1.20"]]
    assert "XFD5001" in draft(SHEETS / "stray2.xlsx").report.notes[0]
    assert "“Havas, Paris” as Havas" in draft(SHEETS / "slash.csv").report.notes[0]


# Each holds the same counts. Rows are parted by “/”.
FOUR = {"Le Temps Havas 1940": 12, "Le Temps Reuters 1940": 25, "NZZ Havas 1940": 31, "NZZ Reuters 1940": 47}
GRID = "Journal;Année;Havas;Reuter/Le Temps;1940;12;25/NZZ;1940;31;47"
RELATIVES = {
    "a total row under any name": f"{GRID}/Cumul;1940;43;72",
    "a total row on top": "Journal;Année;Havas;Reuter/Tot.;1940;43;72/Le Temps;1940;12;25/NZZ;1940;31;47",
    "a total column in front": "Journal;Année;Dépêches;Havas;Reuter/Le Temps;1940;37;12;25/NZZ;1940;78;31;47",
    "a total column without a name": "Journal;Année;Havas;Reuter;/Le Temps;1940;12;25;37/NZZ;1940;31;47;78",
    "a total among agencies": "Journal;Année;Agence;n/Le Temps;1940;Havas;12/Le Temps;1940;Reuter;25/"
    "Le Temps;1940;Ges.;37/NZZ;1940;Havas;31/NZZ;1940;Reuter;47/NZZ;1940;Ges.;78",
    "a total among newspapers": "Année;Agence;Le Temps;NZZ;Tot./1940;Havas;12;31;43/1940;Reuter;25;47;72",
    "shares without a heading": f"{GRID}//Journal;Année;Havas;Reuter/Le Temps;1940;32;68/NZZ;1940;40;60",
    "shares without a header": f"{GRID}//En %/Le Temps;1940;32;68/NZZ;1940;40;60",
    "shares beside": "Journal;Année;Havas;Reuter;;Journal;Année;Havas;Reuter/Le Temps;1940;12;25;;Le Temps;1940;32;68/"
    "NZZ;1940;31;47;;NZZ;1940;40;60",
    "shares under each agency": "Journal;Année;Havas;;Reuter;/;;n;%;n;%/Le Temps;1940;12;32;25;68/NZZ;1940;31;40;47;60",
    "a summary below": f"{GRID}//Agence;Total/Havas;43/Reuter;72",
    "a summary beside, lower": "Journal;Année;Havas;Reuter;;;/Le Temps;1940;12;25;;Agence;Total/"
    "NZZ;1940;31;47;;Havas;43/;;;;;Reuter;72",
    "columns that change places":
        "Journal;Année;Havas;Reuter/Le Temps;1940;12;25/Journal;Année;Reuter;Havas/NZZ;1940;47;31",
    "a second header of agencies alone":
        "Journal;Année;Havas;Reuter/Le Temps;1940;12;25//;;Reuter;Havas/NZZ;1940;47;31",
    "a table under each title": "Le Temps/Année;Havas;Reuter/1940;12;25//NZZ/Année;Havas;Reuter/1940;31;47",
    "titles between the rows": "Année;Havas;Reuter/Le Temps/1940;12;25/NZZ/1940;31;47",
    "titles over tables side by side":
        "Le Temps;;;;NZZ;;/Année;Havas;Reuter;;Année;Havas;Reuter/1940;12;25;;1940;31;47",
    "the year in the heading": "Dépouillement 1940//Journal;Havas;Reuter/Le Temps;12;25/NZZ;31;47",
    "the year in the corner": "1940;Havas;Reuter/Le Temps;12;25/NZZ;31;47",
    "agencies down an unnamed side": "Mentions en 1940/;Le Temps;NZZ/Havas;12;31/Reuter;25;47",
    "a table for each agency": "Havas/Journal;1940/Le Temps;12/NZZ;31//Reuter/Journal;1940/Le Temps;25/NZZ;47",
    "years under newspapers": ";Le Temps;NZZ/Agence;1940;1940/Havas;12;31/Reuter;25;47",
    "a pivot table of pandas": "year;1940;1940/agency;Havas;Reuter/newspaper;;/Le Temps;12;25/NZZ;31;47",
    "heads written as code": "newspaper;havas_1940;reuter_1940;total_1940/Le Temps;12;25;37/NZZ;31;47;78",
    "heads that say mentions":
        "Zeitung;Jahr;Anzahl Havas;Anzahl Reuter;Zeilen Havas/Le Temps;1940;12;25;300/NZZ;1940;31;47;900",
    "heads that say total": "Journal;Année;Total Havas;Total Reuter;Total/Le Temps;1940;12;25;37/NZZ;1940;31;47;78",
    "empty columns between": "Journal;Année;;Havas;;Reuter/Le Temps;1940;;12;;25/NZZ;1940;;31;;47",
    "far from the corner": "//;;Journal;Année;Havas;Reuter/;;Le Temps;1940;12;25/;;NZZ;1940;31;47//;;Source: archives",
    "facts above the table": f"Auteur;M. X/Date;12.03.2024//{GRID}",
    "a line for Excel on top": f"sep=;/{GRID}",
    "rows of shares": f"{GRID}/en %;1940;37;63",
    "a column that says what a row counts": "Journal;Année;Mesure;Havas;Reuter/Le Temps;1940;mentions;12;25/"
    "Le Temps;1940;lignes;250;750/NZZ;1940;mentions;31;47",
    "rows that are no agencies": "Année;Agence;Le Temps;NZZ/1940;Havas;12;31/1940;dont Vichy;4;5/1940;Reuter;25;47/"
    "1940;Reuter (%);68;60/1940;Sans mention;400;500",
    "counts in the cell": "Journal;Année;Agences/Le Temps;1940;Havas x12, Reuter x25/NZZ;1940;31 Havas + 47 Reuter",
}  # fmt: skip


@pytest.mark.parametrize("name", RELATIVES)
@pytest.mark.parametrize("as_workbook", [False, True])
def test_relatives(imported, workbook, name, as_workbook):
    rows = RELATIVES[name].split("/")
    corpus = imported(workbook({"Feuil1": [row.split(";") for row in rows]}) if as_workbook else "\n".join(rows))
    counted = corpus.sql("SELECT concat_ws(' ', newspaper, agency, year), sum(mentions)::INT FROM counts GROUP BY ALL")
    assert dict(counted.values.tolist()) == FOUR


@pytest.mark.parametrize(
    ("table", "choice", "answer", "mentions"),
    [
        ("Journal;Année;Havas;Radio/A;1940;10;5", "role", "Radio=counts", 15),
        ("Journal;Année;Havas;Reuter;Havas/A;1940;10;5;7", "role", "Havas (5)=unused", 15),
        ("Journal;Année;Havas;Havas (une)/A;1940;10;5", "role", "Havas (une)=unused", 10),
        ("Journal;Année;Agence;Total;Dépêches/A;1940;Havas;500;3", "column", "mentions=Dépêches", 3),
        ("Journal;Date;Agence;Dépêches/A;13.05.1940;Havas;3", "column", "mentions=Dépêches", 3),
        (f"{GRID}/Suisse;1940;43;72", "total", "Suisse=yes", 115),
        (f"{GRID}//Journal;Année;Havas;Reuter/NZZ;1940;310;470", "kind", "table1.csv:2=skip", 115),
        ("Journal;Année;Date;Agence/A;1940;13.05.1941;Havas", "year_from", "date", 1),
        ("Journal;Date;Agence/A;1940;Havas, Tartempion", "after_comma", "remark", 1),
        ("Journal;Date;Agence;Pays/A;1940;Havas;FR/A;1940;DNB;DE", "namesakes", "together", 2),
        ("Journal;Période;Havas/A;1900-04;3/A;1905-09;4", "spans", "first", 7),
    ],
)
def test_relatives_that_need_an_answer(draft, table, choice, answer, mentions):
    with pytest.raises(Question) as asked:
        draft(table.replace("/", "\n"))
    assert (asked.value.choice, answer in asked.value.answers) == (choice, True)
    choices = vars(Choices().answering(choice, answer))
    assert draft(table.replace("/", "\n"), **choices).mentions == mentions


@pytest.mark.parametrize(
    "table",
    [
        "Journal;Année;Mots (millions)/A;1940;1,5/A;1941;2",
        "Zeitung;Jahr;Wörter in Tsd./A;1940;1.500/A;1941;2.000",
        "Words in thousands/;1940;1941;Total/The Times;1500;2000;3500",
        "Nombre de mots/Année;Le Temps;NZZ/1940;1500000;2000000",
        "Journal;1940;;1941;/;Mots;Numéros;Mots;Numéros/A;1500000;300;2000000;310",
        "Journal;Année;Agence;Mentions;Mots/A;1940;Havas;10;3500000/A;1940;Reuter;5;3500000",
        "Journal;Année;Mots par numéro;Mots/A;1940;5000;3500000",
    ],
)
def test_relatives_of_coverage(draft, table):
    assert draft(table.replace("/", "\n")).covered["words"] == 3_500_000


def test_a_year_beside_its_months_is_their_total(draft):
    assert draft("Journal;Année;Mois;Havas\nA;1940;1;3\nA;1940;2;4\nA;1940;;7\n").mentions == 7
    assert draft("Journal;Agence;janv. 1940;févr. 1940;1940\nA;Havas;3;4;7\n").mentions == 7


def test_dates_are_completed_from_the_sheets_name(read, workbook):
    rows = [["Journal", "Date", "Agence"], ["A", datetime.date(2026, 5, 10), "Havas"], ["A", "13.05.40", "Havas"]]
    assert [row[1] for row in read(workbook({"1940": rows}))] == ["1940-05-10", "1940-05-13"]
    assert read(workbook({"mai 1940": [["Journal", "Jour", "Agence"], ["A", 10, "AP"]]})) == [("A", "1940-05-10", "AP")]


def test_a_column_of_agencies_for_each_newspaper(draft):
    understood = draft("Date;Le Temps;NZZ\n10.05.1940;Havas;DNB\n13.05.1940;Reuter;DNB\n")
    assert sums(understood, "newspaper", "agency") == {"Le Temps Havas": 1, "Le Temps Reuters": 1, "NZZ DNB": 2}


def test_a_row_is_no_header_for_holding_the_words_of_one(draft):
    assert draft("Journal;Date;Agence;Note\nA;1940;AP;\nTag;13.05.1940;Agentur;Artikel\nA;1941;AP;\n").mentions == 3


def test_days_of_1905_are_days(read, workbook):
    rows = [["A", datetime.date(1905, 4, day), "Havas"] for day in (24, 25)]
    assert [row[1] for row in read(workbook({"S": [["Journal", "Date", "Agence"], *rows]}))] == [
        "1905-04-24",
        "1905-04-25",
    ]


def test_tables_side_by_side_in_a_file_too_long_to_hold(draft):
    rows = "Le Temps;1940-05-10;Havas;;NZZ;1941-05-10;DNB\n" * 30_000 + "Le Temps;1940-05-10;Havas;;;;\n"
    understood = draft(f"Journal;Date;Agence;;Journal;Date;Agence\n{rows}")
    assert (understood.mentions, understood.report.reported) == (60_001, 0)


def test_the_agency_column_is_the_printed_form(imported):
    corpus = imported("journal;date;agence\nA;1940;Agence Havas / D.N.B.\nA;1941;Reuter\n")
    assert dict(corpus.sql("SELECT agency, surface FROM mentions").values.tolist()) == {
        "Havas": "Agence Havas",
        "DNB": "D.N.B.",
        "Reuters": "Reuter",
    }
