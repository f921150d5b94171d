import bz2
import json
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.files.archives import InputFile
from analytics.files.questions import Question
from analytics.sources.articles import rows
from analytics.sources.articles.article import Kind
from analytics.sources.articles.sorting import Container
from analytics.sources.choices import Choices

TABLE = pd.DataFrame(
    {
        "id": ["1", "2"],
        "date": ["1931-04-05", "1931-04-25"],
        "newspaper": ["Le Phare", "Le Phare"],
        "text": ["Genève, 5 avril.\n« Oui », dit-il; (Havas)", "  Rien à signaler."],
    }
)
FRENCH = TABLE.set_axis(["Identifiant", "Date de parution", "Journal", "Texte"], axis="columns")
FORMS = {
    "a.csv": lambda: TABLE.to_csv(index=False),
    "b.csv": lambda: ("Mes articles;;;\n\n" + FRENCH.to_csv(index=False, sep=";")).encode("cp1252"),
    "c.txt": lambda: TABLE.assign(date=["05/04/1931", "25/04/1931"]).to_csv(index=False, sep="\t").encode("utf-16"),
    "d.jsonl": lambda: TABLE.to_json(orient="records", lines=True),
    "e.jsonl.bz2": lambda: bz2.compress(FRENCH.to_json(orient="records", lines=True, force_ascii=False).encode()),
    "f.json": lambda: TABLE.to_json(orient="records", indent=2),
    "g.parquet": lambda: TABLE.to_parquet(),
    "h.csv": lambda: TABLE.drop(columns="date").assign(year=1931, month="avril", day=[5, 25]).to_csv(index=False),
}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_table_gives_the_same_articles(put, read, name):
    articles, problems = read(put(name, FORMS[name]()))
    assert [[a.id, str(a.date), a.newspaper, a.text] for a in articles] == TABLE.to_numpy().tolist()
    assert problems == []


def test_an_impresso_id_gives_newspaper_date_and_edition(put, read):
    put("a.jsonl", lines({"id": "SOC_2-1940-07-22-b-i0001", "tp": "ad", "lg": "de", "ft": "Kauft!"}))
    (article,), _ = read()
    assert article[1:7] == ("SOC_2", (1940, 7, 22), "Kauft!", "de", Kind.ADVERTISEMENT, "b")


def test_withheld_text_is_not_an_article(put, read):
    put("a.csv", "id,is_content_available,content\n1,N,[Copyright restricted]\n2,N,\n3,Y,\n4,N,Texte\n")
    assert [article.kind for article in read()[0]] == [Kind.WITHHELD, Kind.WITHHELD, Kind.ARTICLE, Kind.ARTICLE]


def test_faulty_rows_are_reported_by_number_and_the_rest_is_read(put, read):
    put("a.jsonl", lines({"date": "1931", "text": "a"}) + '{"text": \n' + lines({"date": "1931-02-30", "text": "b"}))
    articles, problems = read()
    assert [(article.text, article.date) for article in articles] == [("a", (1931, None, None)), ("b", None)]
    assert problems == [
        "files/a.jsonl, row 2, left out: not a JSON object.",
        "files/a.jsonl, row 3, undated: “1931-02-30” is not a date.",
    ]


@pytest.mark.parametrize("first", ['{"text": "cut off,\n', "# My articles\n"])
def test_a_broken_first_line_loses_only_itself(put, read, first):
    articles, problems = read(put("a.jsonl", first + lines({"text": "a"}, {"text": "b"})))
    assert ([article.text for article in articles], len(problems)) == (["a", "b"], 1)


def test_ambiguous_dates_are_asked_about(put, read):
    put("a.csv", "date,text\n03/04/1941,Texte\n")
    with pytest.raises(Question, match="--date-order"):
        read()
    assert read(date_order="mdy")[0][0].date == (1941, 3, 4)


def test_the_last_row_of_a_long_file_settles_the_dates_of_the_first(put, read, monkeypatch):
    monkeypatch.setattr(rows, "BLOCK_BYTES", 100)
    put("a.jsonl", lines(*[{"date": "03/04/1941", "text": "a"}] * 50, {"date": "03/25/1941", "text": "b"}))
    assert {article.date.month for article in read()[0]} == {3}


def test_a_column_of_text_can_be_named(put, read):
    put("a.csv", "date,article,ocr_result\n1941,A-17,Texte\n")
    assert read()[1] == ["files/a.csv has no column of text. Name it “text”, or say which it is with --text-column."]
    assert read(text_column="OCR result")[0][0].text == "Texte"


@given(st.lists(st.text().map("é".__add__), min_size=1, max_size=20), st.integers(1, 200))
def test_cutting_json_lines_loses_and_doubles_nothing(texts, size):
    content = "\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in texts).encode()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rows, "BLOCK_BYTES", size)
        articles = list(Container(InputFile.holding("a.jsonl", content)).read(Choices()))
    assert [(a.id, a.text) for a in articles] == [(f"a.jsonl, row {n}", text) for n, text in enumerate(texts, 1)]


@pytest.mark.parametrize(
    ("file", "kinds"),
    [
        ("impresso-csv/export-2023.csv", {"article": 50}),
        ("impresso-csv/export-2025.csv", {"article": 5, "withheld": 21}),
        ("impresso-json/JDG-1830.jsonl.bz2", {"article": 773, "advertisement": 4}),
        ("zeitungsportal-pages.xlsx", {"article": 199}),
    ],
)
def test_real_exports(shared, read, file, kinds):
    articles, problems = read(shared / "formats" / file)
    assert (Counter(article.kind for article in articles), problems) == (kinds, [])
    assert all(article.newspaper and article.date.day and article.language in ("de", "fr") for article in articles)
