"""Export, then import, changes nothing."""

import io
import json
import zipfile

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.errors import CorpusError
from analytics.files.archives import InputFile
from analytics.sources.example import build_example
from analytics.sources.exported import export_corpus
from analytics.sources.tables.draft import save, understand
from analytics.sources.tables.finding import find_tables


def exported(corpus):
    export_corpus(corpus, content := io.BytesIO())
    return content.getvalue()


def reimported(content):
    return save(understand(find_tables([InputFile.holding("export.zip", content)])), "again", replace=True)


def edited(content, name, change):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == name else old.read(member))
    return result.getvalue()


def assert_comes_back(corpus):
    again = reimported(exported(corpus))
    assert (again.description, again.checksum, again.tables) == (corpus.description, corpus.checksum, corpus.tables)
    for table in corpus.tables:
        pd.testing.assert_frame_equal(*(one.sql(f"FROM {table} ORDER BY ALL") for one in (again, corpus)))


@pytest.fixture(scope="module")
def simulated(home):
    return build_example("to-export", mentions=3_000, replace=True)


def test_impresso_comes_back(impresso):
    assert_comes_back(impresso)


def test_a_simulated_corpus_comes_back_and_says_so_in_every_file(simulated):
    assert_comes_back(simulated)
    archive = zipfile.ZipFile(io.BytesIO(exported(simulated)))
    assert all(b"Simulated" in archive.read(name) for name in archive.namelist())


AWKWARD = ["=1+1", "'=x", "''", "@a", "-", "NA", "Total", "Reuter", 'a"b', "a,b\r\nc", " é ", "<b>", "x' OR 1"]
NAME = st.sampled_from(AWKWARD)
KEY = {"newspaper": NAME, "agency": NAME, "year": st.integers(1900, 1901), "month": st.sampled_from([None, 5])}
TEXT = st.none() | NAME | st.text(max_size=8)
MENTION = st.fixed_dictionaries(KEY | {"article_id": TEXT, "context": TEXT, "confidence": st.floats(0, 1)})
COUNT = st.fixed_dictionaries(KEY | {"mentions": st.integers(0, 9)})


@settings(max_examples=12)
@given(st.lists(MENTION, min_size=1, max_size=6), st.lists(COUNT, max_size=3))
def test_any_corpus_comes_back(make_corpus, mentions, counts):
    assert_comes_back(make_corpus("awkward", mentions=mentions, **({"counts": counts} if counts else {})))


def test_no_cell_is_a_formula(make_corpus):
    archive = zipfile.ZipFile(io.BytesIO(exported(make_corpus(counts=[("=1+1", 1940, "@x", 3)]))))
    assert pd.read_csv(archive.open("counts.csv")).loc[0, ["newspaper", "agency"]].tolist() == ["'=1+1", "'@x"]


def test_an_edited_export_is_read_as_tables_and_keeps_its_credit(simulated):
    row = b"New Title;;1940;5;10;Reuter;x;;;;;;\n".replace(b";", b",")
    again = reimported(edited(exported(simulated), "mentions.csv", lambda text: text + row))
    assert again.sql("SELECT sum(mentions) FROM counts").iat[0, 0] == 3_001
    assert (again.description.simulated, again.description.credit) == (True, simulated.description.credit)
    assert again.newspapers.drop("New Title").equals(simulated.newspapers)


def test_an_export_from_a_newer_version(simulated):
    newer = edited(
        exported(simulated), "corpus.json", lambda text: json.dumps(json.loads(text) | {"format_version": 99})
    )
    with pytest.raises(CorpusError, match="newer Wire Atlas"):
        reimported(newer)


def test_each_stored_row_names_the_file_that_was_given(imported):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("inner.csv", "newspaper,year,agency,mentions\nA,1941,Havas,5\n")
    files = "newspaper,date,agency\nA,1940,Havas\n", InputFile.holding("counts.zip", packed.getvalue())
    corpus = imported(*files, coverage=["newspaper,year,words\nA,1940,100\n"])
    tables = ("mentions", "counts_by_source", "coverage_by_source")
    named = [corpus.sql(f"FROM {table}")["source_file"].item() for table in tables]
    assert named == [source.name for source in corpus.description.sources] == ["table1.csv", "counts.zip", "table0.csv"]


def test_an_edited_export_keeps_articles_with_one_id_apart(make_corpus):
    same = {"newspaper": "A", "year": 1940, "agency": "Havas", "article_id": "1", "start": 1, "end": 6}
    corpus = make_corpus(mentions=[same | {"article_key": key} for key in ("a1", "b2")])
    again = reimported(edited(exported(corpus), "mentions.csv", lambda text: text.replace(b"1940", b"1939")))
    assert again.sql("SELECT year, sum(articles) FROM articles_by_year GROUP BY ALL").to_numpy().tolist() == [[1939, 2]]
