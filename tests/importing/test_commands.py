import pytest

from analytics.corpus import corpus_names, open_corpus
from analytics.files.spreadsheets import to_xlsx
from analytics.sources.tables.templates import TEMPLATES

pytestmark = pytest.mark.usefixtures("empty_home")


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "notes.csv"
    path.write_text("Journal;Date;Qui\nLe Temps;03/04/41;Havaz\nLe Temps;jamais;=Havas\n", encoding="utf-8")
    return path


ANSWERS = ("--column", "agency=Qui", "--century", 1900, "--date-order", "dmy")


def test_each_question_names_its_option(wireatlas, table):
    for given in range(0, len(ANSWERS), 2):
        result = wireatlas("import", table, "--name", "notes", *ANSWERS[:given])
        assert result.exit_code == 1
        assert [option for option in ANSWERS[::2] if option in result.stderr] == list(ANSWERS[given::2])
    assert corpus_names() == []


def test_every_question_comes_in_one_message(wireatlas, tmp_path):
    path = tmp_path / "grid.csv"
    path.write_text("Date;Havas;Radio;Divers\n03/04/41;1;20;300\n")
    message = wireatlas("import", path, "--name", "grid").stderr
    answers = ["--newspaper", "A", "--role", "Radio=counts", "--role", "Divers=unused", *ANSWERS[2:]]
    assert [word for word in map(str, answers) if word not in message] == []
    assert "Found 21 mentions" in wireatlas("import", path, "--name", "grid", *answers).stderr


def test_a_corpus_grows_and_remembers(wireatlas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "1944.csv": "Journal;Année;Agence;Nombre\nGdL;1944;Havaz;10\n",
        "1945.csv": "Journal;Année;Agence;Nombre\nGdL;1945;Havaz;5\nGdL;1945;Reuter;7\n",
        "words.csv": "Journal;1944;1945\nGdL;1000;2000\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    names = ("--agency-name", "Havaz=Havas", "--newspaper-name", "GdL=Gazette")
    wireatlas("import", "1944.csv", "--name", "mine", "--title", "My notes", "--credit", "Me", *names)
    said = wireatlas("import", "1945.csv", "--name", "mine", "--add").stderr
    assert "Found 12 mentions" in said
    assert "set aside 5 mentions as implausible" in said
    said = wireatlas("import", "--coverage", "words.csv", "--kind", "words.csv=words", "--name", "mine", "--add").stderr
    assert "3,000 words" in said
    corpus = open_corpus("mine")
    counted = corpus.sql("SELECT newspaper, agency, sum(mentions)::INT FROM counts GROUP BY ALL ORDER BY ALL")
    assert counted.values.tolist() == [["Gazette", "Havas", 15], ["Gazette", "Reuters", 7]]
    assert corpus.sql("SELECT newspaper, sum(words) FROM coverage GROUP BY ALL").values.tolist() == [["Gazette", 3000]]
    assert (corpus.description.title, corpus.description.credit) == ("My notes", "Me")


def test_a_dry_run_shows_the_rows_and_saves_nothing(wireatlas, table, tmp_path):
    report = tmp_path / "report.csv"
    result = wireatlas("import", table, "--name", "notes", *ANSWERS, "--dry-run", "--report", report)
    assert result.stdout == "row,newspaper,date,agency\n2,Le Temps,1941-04-03,Havaz\n"
    assert "2 rows read: 1 kept, 1 left out." in result.stderr
    assert "Havaz (a misprint of Havas?)" in result.stderr
    assert report.read_text().splitlines()[1] == "notes.csv,3,not a date between 1500 and 2100,jamais"
    assert corpus_names() == []


def test_a_corpus_is_replaced_only_when_told(wireatlas, table):
    command = ("import", table, "--name", "notes", *ANSWERS)
    assert wireatlas(*command).exit_code == 0
    assert "already a corpus" in wireatlas(*command, "--agency-name", "Havaz=Havas").stderr
    assert list(open_corpus("notes").agencies.index) == ["Havaz"]
    wireatlas(*command, "--agency-name", "Havaz=Havas", "--replace")
    assert list(open_corpus("notes").agencies.index) == ["Havas"]


def test_the_templates_import_and_export(wireatlas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for kind, template in TEMPLATES.items():
        (tmp_path / f"{kind}.xlsx").write_bytes(to_xlsx(template))
    lists = [word for kind in ("coverage", "newspapers", "agencies") for word in (f"--{kind}", f"{kind}.xlsx")]
    result = wireatlas("import", "mentions.xlsx", "counts.xlsx", *lists, "--name", "mine", "--credit", "Me")
    assert "11 rows read: 11 kept" in result.stderr
    assert "mine: 448 mentions in 2 newspapers, 1940–1941" in result.stderr
    assert wireatlas("export", "mine").exit_code == 0
    assert "already exists" in wireatlas("export", "mine").stderr
    assert wireatlas("import", "mine.zip", "--name", "copy").exit_code == 0
    mine, copy = open_corpus("mine"), open_corpus("copy")
    assert (copy.checksum, copy.description.credit, copy.has_words) == (mine.checksum, "Me", True)
