"""However a table was saved, it gives the clean result or a message that names the cause."""

import bz2
import datetime
import gzip
import io
import json
import zipfile

import pandas as pd
import pytest

from analytics.errors import SourceError
from analytics.files import archives
from analytics.files.archives import InputFile
from analytics.files.questions import Question
from analytics.sources.tables.layouts import SHEET_NAME

HEADER = ("newspaper", "date", "agency")
ROWS = [("La Liberté", "1940-05-10", "Havas"), ("Zürcher Blätter", "1895-12", "Wolff"), ("L’Écho", "1941", "DNB")]
CLEAN = "".join(",".join(row) + "\n" for row in (HEADER, *ROWS))
FRAME = pd.DataFrame(ROWS, columns=HEADER)


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


VARIATIONS = {
    **{f"separator {mark!r}": CLEAN.replace(",", mark) for mark in (",", ";", "\t", "|", ", ")},
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "title rows": "Agencies, by newspaper\nsep=,\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": CLEAN.replace("\n", ",\n").replace("agency,", "agency"),
    "quoted and spaced": "".join('"' + '", "'.join(row) + '"\n' for row in (HEADER, *ROWS)),
    "french": CLEAN.replace("newspaper,date,agency", " TITRE ,Date (jj/mm/aaaa),Agence de presse"),
    "german": CLEAN.replace("newspaper,date,agency", "Zeitung,DATUM,Nachrichten-Agentur"),
    "control characters": CLEAN.replace("Havas", "Havas\0\x1b"),
    "gz": gzip.compress(CLEAN.encode()),
    "bz2": bz2.compress(CLEAN.encode("cp1252")),
    "zip": zipped({"a/b.csv.gz": gzip.compress(CLEAN.encode()), "__MACOSX/._b": "\0", "read me.txt": "Hello"}),
    "json lines": "\n".join(map(json.dumps, FRAME.to_dict("records"))),
    "json": FRAME.to_json(orient="records", indent=2),
    "parquet": FRAME.to_parquet(),
    "zipped parquet": zipped({"t.parquet": FRAME.to_parquet()}),
}


@pytest.mark.parametrize("variation", VARIATIONS)
def test_variations_give_the_clean_result(read, variation):
    assert read(VARIATIONS[variation]) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "utf-8"])
@pytest.mark.parametrize("title", ["Genève", "Liberté", "Zürich", "L’Ami", "Preß", "Neuchâtel", "Köln"])
def test_a_single_accent_in_a_short_file(read, title, encoding):
    assert read(f"journal;date;agence\n{title};1940;Havas".encode(encoding)) == [(title, "1940", "Havas")]


@pytest.mark.parametrize("title", ["JOURNAL DE GENÈVE", "L'ACTION FRANÇAISE", "L'Œuvre", "Le Temps…", "N° 3"])
def test_capitals_and_signs_from_windows(read, title):
    assert read(f"journal;date;agence\n{title};1940;Havas".encode("cp1252")) == [(title, "1940", "Havas")]


def test_windows_wins_a_tie_unless_the_encoding_is_named(read):
    content = "journal;date;agence\nL'Œuvre;1940;Havas".encode("mac-roman")
    assert content == "journal;date;agence\nL'Îuvre;1940;Havas".encode("cp1252")
    assert [read(content)[0][0], read(content, encoding="mac-roman")[0][0]] == ["L'Îuvre", "L'Œuvre"]


@pytest.mark.parametrize("encodings", [("cp1252", "utf-8"), ("utf-8", "cp1252")])
def test_a_change_of_encoding_far_into_a_file(draft, encodings):
    rows = "La Liberté,1940,Havas\n" * 60_000
    with pytest.raises(SourceError, match=r"mixes text encodings.*row 60002"):
        draft(f"newspaper,date,agency\n{rows}".encode(encodings[0]) + "Genève,1940,AP\n".encode(encodings[1]))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_accents_far_into_a_file(draft, encoding):
    text = "newspaper,date,agency\n" + "Le Temps,1940,Havas\n" * 30_000 + "éèéè,1940,Havas\n" * 30_000
    for shift in ("", " "):
        assert draft((shift + text).encode(encoding)).newspapers == {"Le Temps", "éèéè"}


@pytest.mark.parametrize("title", ["tue■) Brux", "Über", "Maß", "Łódź"])
def test_utf_8_with_few_signs(read, title):
    assert read(f"journal;date;agence\n{title};1940;Havas") == [(title, "1940", "Havas")]


def test_rows_keep_their_spreadsheet_numbers_through_a_long_file(draft):
    sound = "Le Temps,1940,Havas,some words of context to fill the file\n" * 80_000
    text = (
        f'Title\n\nnewspaper,date,agency,context\nA,1940,Havas,"two\nlines"\nA,1940\n\n{sound}A,1940,Havas,a,b\nA,x,AP,'
    )
    assert draft(text).report.rows_left_out()[["row", "cause"]].values.tolist() == [
        [5, "no agency"],
        [80_007, "more cells than the header has"],
        [80_008, "not a date between 1500 and 2100"],
    ]


def test_quotation_marks_in_unquoted_tsv(draft):
    text = 'newspaper\tdate\tagency\tcontext\nA\t1940\tHavas\t"Paris\nA\t1941\tHavas\t"Lyon" dit\n'
    assert list(draft(text).preview()["context"]) == ['"Paris', '"Lyon" dit']


def test_a_quoted_text_may_have_lines_that_look_like_rows(draft):
    text = "Bourse\nOr 1,5 2,5 3,5\nCalme\nFin"
    assert list(draft(f'newspaper,date,agency,context\nA,1940,Havas,"{text}"\n').preview()["context"]) == [text]


def test_a_broken_json_line_is_reported(draft):
    report = draft(VARIATIONS["json lines"] + '\n{"newspaper": \n').report
    assert report.rows_left_out()[["row", "cause"]].values.tolist() == [[4, "not a JSON object"]]


def test_half_a_character_in_json(draft):
    line = json.dumps({"newspaper": "A", "date": 1940, "agency": "Havas", "context": "cut \ud83d"})
    assert list(draft(line).preview()["context"]) == ["cut ?"]


REFUSALS = {
    "holds no table": b"",
    "no rows under the header": "newspaper,date,agency\n",
    "no column for the agency": "newspaper,date,remark\nA,1940,x\n",
    "row 2: a quotation mark is opened": 'newspaper,date,agency\nA,1940,"Havas\nA,1941,Havas\nA,1942,Havas\n',
    "longer than the limit of 4 MB": CLEAN + "A,1940," + "x" * 13_000_000 + "\nA,1940,Havas\n",
    "damaged or incomplete": gzip.compress(CLEAN.encode())[:-12],
    "cannot be read": zipped({"t.csv": CLEAN})[:-30],
    "as Parquet": FRAME.to_parquet()[:-20],
    "cannot be opened as a workbook": zipped({"[Content_Types].xml": "<a/>"}),
    "mixes text encodings": CLEAN.encode() + "Genève,1940,Havas\n".encode("cp1252"),
    "row 1 is UTF-8, and row 2 is not": b"\n".join(
        '{"newspaper": "Genève", "date": 1940, "agency": "AP"}'.encode(name) for name in ("utf-8", "cp1252")
    ),
    "is not a table": b"\x89PNG" + bytes(range(256)) * 4,
    "archives deep": zipped({"a": zipped({"b": zipped({"c": zipped({"d": zipped({"e": CLEAN})})})})}),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusals_name_their_cause(draft, cause):
    with pytest.raises(SourceError, match=cause):
        draft(REFUSALS[cause])


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"t.csv": content})])
def test_the_limit_on_unpacked_size(draft, monkeypatch, pack):
    monkeypatch.setattr(archives, "GIGABYTE", 10**6)
    with pytest.raises(SourceError, match="unpacks to more than"):
        draft(pack(CLEAN.encode() + b"A,1940,Havas\n" * 400_000))


def test_archive_members_are_never_written_out(read, tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    assert read(zipped({"../outside.csv": CLEAN})) == ROWS
    assert [path.name for path in tmp_path.rglob("*")] == ["inner"]


def test_a_file_given_twice_counts_once(draft):
    twice = draft(*(InputFile.holding("t.csv", CLEAN.encode()) for _ in range(2)))
    assert (twice.mentions, twice.report.notes) == (3, ["t.csv is given twice and read once."])


def test_a_workbook_as_historians_keep_one(draft, workbook):
    def finish(book):
        book.get_worksheet_by_name("1940").merge_range("B4:B5", "La Liberté")
        book.get_worksheet_by_name("Old").hide()

    sheets = {
        "Read me": [["Collected in the reading room"]],
        "1940": [
            [None, "Credits"],
            [],
            [None, "Journal", "Date", "Agence"],
            [None, None, datetime.date(1940, 5, 10), "Havas"],
            [None, None, 1940, "Reuter"],
        ],
        "Earlier": [HEADER, ["LA LIBERTE", "3 mars 1871", "Wolff"]],
        "Old": [HEADER, ROWS[0]],
    }
    understood = draft(workbook(sheets, finish))
    assert understood.preview().values.tolist() == [
        [4, "La Liberté", "1940-05-10", "Havas"],
        [5, "La Liberté", "1940", "Reuters"],
        [2, "La Liberté", "1871-03-03", "Wolff"],
    ]
    assert sorted(note.split("“")[1].split("”")[0] for note in understood.report.notes) == ["Old", "Read me"]


def test_a_summary_sheet_is_not_added_to_what_it_sums_up(read, workbook):
    book = workbook({"Rows": [HEADER, *ROWS], "Pivot": [["newspaper", "year", "Havas"], ["La Liberté", 1940, 1]]})
    with pytest.raises(Question, match="--sheet Rows"):
        read(book)
    assert read(book, sheets=("rows",)) == ROWS


def test_a_sheet_for_each_newspaper(read, workbook):
    book = workbook({name: [["Jahr", "Havas"], [1940, count]] for name, count in (("Bund", 3), ("Tat", 1.234))})
    assert read(book, columns={"newspaper": SHEET_NAME}) == [("Bund", "1940", "Havas", 3)]
