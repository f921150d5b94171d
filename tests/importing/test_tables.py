"""What the rows of mention, count and coverage tables become."""

import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.errors import SourceError
from analytics.files.questions import Question

COUNTS = [("Bund", "1940", "Havas", 1234), ("Bund", "1940", "Radio", 5), ("Bund", "1941", "Havas", 7)]


def left_out(understood):
    return understood.report.rows_left_out()[["row", "cause"]].values.tolist()


def rows_of(corpus, query):
    return corpus.sql(query).astype(object).where(lambda table: table.notna(), None).values.tolist()


@pytest.mark.parametrize(
    "table",
    [
        "newspaper,year,agency,mentions\nBund,1940,Havas,1234\nBund,1940,Radio,5\nBund,1941,Havas,7\n",
        "Zeitung;Jahr;Agentur;Total\nBund;1940;Havas;1'234\nBund;1940;Radio;5\nBund;1941;Havas;7\nSumme;;;1'246\n",
        "Journal;Année;Havas;Radio;Total;Notes;Page\nBund;1940;1 234;5;1239;x;3\nBund;1941;7;–;7;;4\nBund;Total\n",
        "Journal;Année;Agences;\n;;Havas;Radio\nBund;1940;1234;5\nBund;1941;7;\n",
        "Zeitung;Agentur;1940;1941;Gesamt\nBund;Havas;1.234;7;1.241\nBund;Radio;5;;5\nBund;Total;1.239;7;1.246\n",
        "Zeitung;Jahr;Agentur;Anzahl\nBund;1940;Havas;1234\n;;Radio;5\n;1941;Havas;7\n;;;1246\n",
        "Zeitung;Agentur;1940;% 1940;1941;Anteil 1941;1940–41\nBund;Havas;1234*;99;7;100;1241\nBund;Radio;5;1;;;5\n",
        "Zeitung;Jahr;Havas;Radio;Auflage\nBund;1940;1234;5;9000\nBund;1941;7;#NV;9000\n",
        "Agentur;Zeitung;1940;1941\nHavas;Bund;1234;7\nRadio;dito;5;\n;;1239;7\n",
        "Journal;Année;Havas;Radio;Ensemble\nBund;1940;1234;5;1239\n;1941;7;;7\nTous les journaux;1941;7;;7\n",
        "Journal;Année;Agence;Nombre\nBund;1940;Havas;1234\nBund;1940;Radio;5\nBund;1940;Toutes agences;1239\n"
        "Bund;1941;Havas;7\nMoyenne;1941;Havas;7\n",
    ],
)
def test_every_shape_of_count_table(read, table):
    assert sorted(read(table, agency_names={"Radio": "Radio"})) == COUNTS


def test_unreadable_rows_are_listed_by_number_and_cause(draft):
    understood = draft(
        "newspaper,year,Havas,DNB\nA,1940,1,2\n,1940,1,2\nA,,1,2\nA,1941,1,many\nA,1942,,\nTotal,,4,4\nA,1943,0,0\n"
    )
    assert left_out(understood) == [
        [3, "no newspaper"],
        [4, "no date"],
        [5, "not a whole number"],
        [6, "no count"],
        [7, "a total of other rows"],
    ]
    assert (understood.report.read, understood.mentions) == (7, 3)
    assert "1 row, not a whole number: table1.csv, row 5 (“many”)." in understood.report.by_cause()


def test_a_newspaper_or_date_written_once_holds_for_the_rows_below(draft, read):
    table = "Zeitung;Datum;Agentur\nBund;1940;Havas\n;;DNB\n;1941;idem\n;1942;\nNZZ;;AP\n;1943;AP\n\n;;siehe oben\n"
    assert read(table) == [
        ("Bund", "1940", "Havas"),
        ("Bund", "1940", "DNB"),
        ("Bund", "1941", "DNB"),
        ("NZZ", "1943", "AP"),
    ]
    understood = draft(table)
    assert left_out(understood) == [[5, "no agency"], [6, "no date"], [9, "no newspaper"]]
    assert "under “Zeitung”, “Datum” and “Agentur” are read as the cell above" in understood.report.notes[0]


def test_ticks_under_agencies_are_mentions(read, imported, draft):
    table = "Journal;Date;Titre;Havas;Reuter\nA;1940;La guerre;x;\nA;1941;La paix;X;oui\n"
    assert read(table) == [("A", "1940", "Havas", 1), ("A", "1941", "Havas", 1), ("A", "1941", "Reuters", 1)]
    # Its headlines are not the newspaper's title.
    assert imported(table).newspapers.at["A", "title"] == "A"
    assert left_out(draft("Journal;Année;Havas\nA;1940;x\nA;1941;12\n")) == [[2, "not a whole number"]]


def test_columns_are_known_by_a_word_in_their_names(read):
    table = "Titel der Zeitung;Datum der Ausgabe;Zitierte Agentur\nBund;1940;Havas\n"
    assert read(table) == [("Bund", "1940", "Havas")]


@pytest.mark.parametrize(
    ("other", "choices", "told"), [("05.04.1941", {}, 1), ("25.04.1941", {}, 0), ("1941", {"date_order": "dmy"}, 0)]
)
def test_an_assumed_order_of_day_and_month_is_told(draft, other, choices, told):
    understood = draft(f"newspaper,date,agency\nA,03.04.1941,Havas\nA,{other},Havas\n", **choices)
    assert understood.preview()["date"][0] == "1941-04-03"
    assert sum("read day first" in note for note in understood.report.notes) == told


def test_sheets_that_overlap_are_asked_about(draft, workbook):
    counts, mentions = ["Journal", "Année", "Havas", "Reuter"], ["Journal", "Date", "Agence"]
    first, second = ["A", "1940", "Havas"], ["B", "1940", "Havas"]
    for sheets in (
        {"Counts": [counts, ["A", 1938, 10, 30]], "Other": [counts, ["A", 1938, 25, 70]]},
        {"Both": [mentions, first, second], "A": [mentions, first]},
    ):
        with pytest.raises(Question, match="may sum up another"):
            draft(workbook(sheets))
    assert draft(workbook({"A": [counts, ["A", 1938, 1, 2]], "B": [counts, ["B", 1938, 1, 2]]})).mentions == 6
    alike = workbook({name: [counts[1:], [1938, 1, 2]] for name in "AB"})
    assert draft(alike, columns={"newspaper": "sheet name"}).mentions == 6


def test_a_number_for_each_day_is_asked_about(draft):
    with pytest.raises(Question, match="mentions=Anzahl Meldungen"):
        draft("Zeitung;Datum;Agentur;Anzahl Meldungen\nBund;13.05.1940;Havas;3\n")
    assert draft("Zeitung;Datum;Agentur;Heft\nBund;13.05.1940;Havas;3\n").mentions == 1


@pytest.mark.parametrize(
    ("cell", "agencies"),
    [("Havas (Reuter)", ["Havas", "Reuters"]), ("Reuter via Havas", ["Reuters", "Havas"]), ("Wolff (WTB)", ["Wolff"]),
     ("sans agence", []), ("(Leer)", []), ("#REF!", [])],
)  # fmt: skip
def test_cells_with_two_agencies_or_none(read, cell, agencies):
    assert [row[2] for row in read(f"journal;date;agence\nA;1940;{cell}\nA;1941;AP\n")] == [*agencies, "AP"]


def test_numbers_under_an_unknown_name_are_asked_about(draft):
    table = "newspaper,year,agency,Meldungen\nA,1940,Havas,12\n"
    with pytest.raises(Question, match="mentions=Meldungen"):
        draft(table)
    assert [draft(table, columns={"mentions": column}).mentions for column in ("Meldungen", "")] == [12, 1]


@pytest.mark.parametrize(
    ("header", "cells", "date"),
    [
        ("Jahr;Monat;Tag", "1940;Mai;10", "1940-05-10"),
        ("year;month;day", "1940.0;5.0;", "1940-05"),
        ("year;month;day", "1940;;", "1940"),
        ("year;date", "1940;10 mai", "1940-05-10"),
        ("year;date", "1940;", "1940"),
        ("month", "1940-05", "1940-05"),
        ("year;id", "1940;A-1940-05-10-a-i0001", "1940-05-10"),
    ],
)
def test_dates_spread_over_columns(read, header, cells, date):
    assert read(f"newspaper;agency;{header}\nA;Havas;{cells}\n") == [("A", date, "Havas")]


def test_another_part_of_the_table_settles_the_date_order(read):
    parts = [f"newspaper,date,agency\nA,{date},Havas\n" for date in ("03/04/1941", "04/25/1941")]
    assert [row[1] for row in read(*parts)] == ["1941-03-04", "1941-04-25"]


def test_spellings_of_one_name_are_merged(imported):
    corpus = imported(
        "journal;date;agence;langue;pays\nLa Liberté;1940;Agence Radio;français;Suisse\n"
        "LA  LIBERTE ;1940;AGENCE RADIO;FR;\nla liberté;1940;agence radio;French;ch\n"
    )
    assert rows_of(corpus, "FROM counts") == [["La Liberté", "fr", 1940, None, "Agence Radio", 3]]
    assert corpus.newspapers.at["La Liberté", "country"] == "CH"


def test_the_user_corrects_columns_and_names(read):
    table = "Organ,Wann,Wer\nJdG,1940,Havaz\n,1941,H+R\n"
    choices = {
        "columns": {"newspaper": "organ", "date": "Wann", "agency": "Wer"},
        "agency_names": {"havaz": "agence havas", "H+R": "Havas|Reuter"},
        "newspaper_names": {"JdG": "Journal de Genève"},
        "newspaper": "Bund",
    }
    assert read(table, **choices) == [
        ("Journal de Genève", "1940", "Havas"),
        ("Bund", "1941", "Havas"),
        ("Bund", "1941", "Reuters"),
    ]
    with pytest.raises(SourceError, match="No table has a column “Who”"):
        read(table, columns={"agency": "Who"})


def test_several_columns_of_agencies(read):
    rows = read("newspaper,date,Agency 1,Agency 2\nA,1940,Havas,Reuter\nA,1941,,DNB\n")
    assert [row[2] for row in rows] == ["Havas", "Reuters", "DNB"]


def test_the_same_offsets_count_once_and_equal_rows_without_them_twice(draft):
    header = "article_id,agency,start,end\n"
    first = header + "A-1940-05-10-a-i0001,Reuter,3,9\nA-1940-05-10-a-i0001,Reuter,30,36\n"
    second = header + "A-1940-05-10-a-i0001,Reuters,3,9\nA-1940-05-10-a-i0002,Reuter,3,9\n"
    understood = draft(first, second + "A-1940-05-10-a-i0003,AP,,\n" * 2)
    assert (understood.mentions, left_out(understood)) == (5, [[2, "the same mention as an earlier row"]])


def test_articles_are_counted_only_if_every_mention_names_one(draft, imported):
    # Article numbers start again with each issue.
    table = "newspaper,date,agency,article\nA,1940-05-10,Havas/Reuter,1\nA,1940-05-11,Havas,1\n"
    assert rows_of(imported(table), "SELECT sum(articles) FROM articles_by_year") == [[2]]
    table += "A,1940-05-12,Havas,\n"
    assert not imported(table).has_articles
    assert draft(table).report.notes == ["The article id is missing for 1 mention, so articles will not be counted."]


def test_coverage_and_lists_join_by_any_spelling(imported):
    corpus = imported(
        "newspaper,year,agency,mentions\njournal de geneve,1940,Ag. Ex.,4\nJDG,1941,Reuter,2\n",
        "Journal;Année;Numéros;Mots\njdg;1940;300;2 000 000\nJDG;1942;10;\n",
        "id,title,country,language\nJDG,Journal de Genève,Suisse,French\n",
        "agency,name,founded,spellings\nEXA,Example Agency,1920,Ag. Ex.|Exemple\n",
    )
    assert rows_of(corpus, "SELECT newspaper, agency, mentions FROM counts ORDER BY year") == [
        ["JDG", "EXA", 4],
        ["JDG", "Reuters", 2],
    ]
    assert rows_of(corpus, "SELECT year, issues, words FROM coverage ORDER BY year") == [
        [1940, 300, 2_000_000],
        [1942, 10, None],
    ]
    assert corpus.newspapers.loc["JDG", ["title", "country", "language"]].tolist() == ["Journal de Genève", "CH", "fr"]
    assert corpus.agencies.at["EXA", "plausible_from"] == 1920


def test_entities_in_json_lines(draft):
    def entity(label, surface, start):
        return {"type": label, "surface": surface, "lOffset": start, "rOffset": start + 5, "confidence_ner": 90}

    names = [
        entity("org.ent.pressagency.Havas", "Havas", 0),
        entity("org.ent.pressagency.Havas", "Havas", 0),
        entity("org.ent.pressagency", "Reuter", 10),
        entity("org.ent.pressagency", "Zz.", 20),
        entity("pers.ind.articleauthor", "M. X", 30),
        entity("loc.adm.town", "Berne", 40),
    ]
    understood = draft(json.dumps({"ci_id": "GZ-1931-02-03-a-i0004", "nes": names}))
    rows = understood.preview()[["newspaper", "date", "agency", "start", "confidence"]].values.tolist()
    assert rows == [
        ["GZ", "1931-02-03", agency, start, 0.9] for agency, start in (("Havas", 0), ("Reuters", 10), ("unk", 20))
    ]
    assert understood.report.reported == 3


NEWSPAPERS = {"Le Temps": "le temps", "LE TEMPS": "le temps", "Le  temps": "le temps", "Bund": "bund"}
AGENCIES = {"Havas": ["havas"], "Reuter": ["reuters"], "Radio": ["radio"], "RADIO; havas": ["radio", "havas"], "": []}
DATES = {"1940": 1940, "1940-05": 1940, "10.05.1941": 1941, "3 mars 1871": 1871, "soon": None}
ROW = st.tuples(*(st.sampled_from(list(values)) for values in (NEWSPAPERS, DATES, AGENCIES)))


@settings(max_examples=8)
@given(st.lists(ROW, min_size=5, max_size=30), st.randoms(), st.integers(1, 4))
def test_totals_survive_any_order_and_split(imported, rows, random, parts):
    rows.append(("Bund", "1940", "Havas"))
    expected = sorted((NEWSPAPERS[n], DATES[d], agency) for n, d, a in rows if DATES[d] for agency in AGENCIES[a])

    def as_file(rows, part=0):
        # Two identical files would count once.
        return "newspaper,date,agency\n" + "\n" * part + "".join(",".join(row) + "\n" for row in rows)

    whole = imported(as_file(rows))
    random.shuffle(rows)
    split = imported(*(as_file(rows[part::parts], part) for part in range(parts)))
    assert split.checksum == whole.checksum
    counted = rows_of(split, "SELECT lower(newspaper), year, lower(agency), sum(mentions) FROM counts GROUP BY ALL")
    assert sorted(counted) == [[*key, len(list(same))] for key, same in itertools.groupby(expected)]
