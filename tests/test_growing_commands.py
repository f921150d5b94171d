"""`import --add` and `detect --add`, as a historian types them."""

import random
import shutil
from pathlib import Path

import pytest

from analytics.corpus import open_corpus
from tests.test_growing import Y44, Y45, held

pytestmark = pytest.mark.usefixtures("empty_home")
COUNTS = "Newspaper,Year,Agency,Mentions"


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(wireatlas):
    def succeed(*words):
        result = wireatlas(*words)
        assert result.exit_code == 0, result.stderr
        return result.stderr

    return succeed


def sheet(name, header, rows):
    Path(name).write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]), encoding="utf-8")
    return name


@pytest.mark.parametrize("seed", range(3))
def test_sheets_added_in_any_order_equal_those_imported_at_once(run, seed):
    draw = random.Random(seed)
    papers = [("Le Phare", "LE PHARE", "Le phare"), ("L’Écho", "L'Echo", "l'écho")]
    agencies = [("Havas", "Agence Havas"), ("Nordpress", "NORDPRESS", "NordPress")]
    files, total = [], 0
    for year in (1944, 1945, 1946):
        rows = [(draw.choice(p), year, draw.choice(a), draw.randint(1, 90)) for p in papers for a in agencies]
        files.append(sheet(f"{year}.csv", COUNTS, rows))
        total += sum(row[3] for row in rows)
    rows = [(draw.choice(draw.choice(papers)), f"1947-03-1{n}", draw.choice(draw.choice(agencies))) for n in range(7)]
    files.append(sheet("notes.csv", "Newspaper,Date,Agency", rows))
    draw.shuffle(files)
    for others in (
        sheet("words.csv", "Newspaper,Year,Words", [(draw.choice(paper), 1944, 90_000) for paper in papers]),
        sheet("titles.csv", "Newspaper,Title,Country", [("LP", "Le Phare", "CH")]),
    ):
        files.insert(draw.randint(1, len(files)), others)
    run("import", *draw.sample(files, len(files)), "--name", "once")
    for turn, file in enumerate(files):
        run("import", file, "--name", "mine", *["--add"] * bool(turn))
    assert open_corpus("mine").checksum == open_corpus("once").checksum
    assert sum(row[3] for row in held()) == total + 7
    for file in ("1945.csv", "titles.csv"):
        run("corpora", "remove-source", "mine", file, "--yes")
        files.remove(file)
        run("import", *files, "--name", "once", "--replace")
        assert open_corpus("mine").checksum == open_corpus("once").checksum


def test_years_of_work_on_one_corpus(run, wireatlas):
    first = sheet("1944.csv", COUNTS, [("Phare", *row[1:]) for row in Y44])
    run("import", first, "--name", "mine", "--credit", "A. Historian", "--newspaper-name", "Phare=Le Phare")
    run("import", sheet("1945.csv", COUNTS, [("Phare", *Y45[0][1:])]), "--name", "mine", "--add")
    assert "counted once" in run("import", shutil.copy(first, "copy.csv"), "--name", "mine", "--add")
    run(
        "import",
        "--coverage",
        sheet("w.csv", "Newspaper,Year,Words", [("Phare", 1944, 900)]),
        "--name",
        "mine",
        "--add",
    )
    assert (held(), held("coverage")) == (Y44 + Y45, [("Le Phare", 1944, None, 900)])

    file = Path("Le Phare 1945-04-05.txt")
    file.write_text("LONDRES, 5 avril. (Reuter) Les Communes ont siégé.", encoding="utf-8")
    asked = wireatlas("detect", file.name, "--name", "mine", "--add")
    assert (asked.exit_code, len(asked.stderr.splitlines()), "--overlap both" in asked.stderr) == (1, 1, True)
    assert "13 mentions" in run("detect", file.name, "--name", "mine", "--add", "--overlap", "both")
    run(
        "import",
        sheet("1946.csv", COUNTS, [("Phare", 1946, "AP", 0)]),
        "--name",
        "mine",
        "--add",
        "--agency-name",
        "Havas=AFP",
    )
    assert held()[0] == ("Le Phare", 1944, "AFP", 3)
    run("corpora", "undo", "mine")
    assert "removes its 13 mentions" in run("import", first, "--name", "mine", "--replace")
    assert (held(), open_corpus("mine").description.credit) == (Y44, "A. Historian")
    assert "13 mentions" in run("corpora", "undo", "mine")
