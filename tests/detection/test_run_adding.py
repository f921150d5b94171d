"""Articles added to a stored corpus give the corpus that all the files give at once."""

import json
import random
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from analytics.corpus import Description, Source, open_corpus, tables
from analytics.corpus.destination import Destination, store
from analytics.corpus.growing import remove_source
from analytics.detection.run import detect_files
from analytics.errors import CorpusError, SourceError
from analytics.files.questions import Question
from analytics.paths import ROOT
from analytics.sources.runner import running

pytestmark = pytest.mark.usefixtures("empty_home")
HAVAS = "PARIS, 5 avril. (Havas) La Chambre a siégé hier."
REUTER = "LONDRES, 5 avril. (Reuter) Les Communes ont siégé."
PLAIN = "Le conseil communal a siégé hier soir sans incident."


def save(path, *rows):
    usual = {"newspaper": "Le Phare", "date": "1931-04-05", "text": HAVAS}
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text("".join(json.dumps(usual | row) + "\n" for row in rows), encoding="utf-8")
    return path


def text(path, content=HAVAS):
    path.parent.mkdir(exist_ok=True, parents=True)
    path.write_text(content, encoding="utf-8")
    return path


def totals(name="mine"):
    """Mentions, articles and issues."""
    query = "SELECT (SELECT count(*) FROM mentions), sum(items), sum(issues) FROM coverage"
    return tuple(open_corpus(name).sql(query).iloc[0])


@pytest.fixture
def searched(monkeypatch):
    names, search = [], running.annotate
    monkeypatch.setattr(running, "annotate", lambda ts, how: names.extend(t.source_file for t in ts) or search(ts, how))
    return names


@pytest.mark.parametrize("seed", range(5))
def test_grown_in_any_order_equals_built_at_once(tmp_path, seed):
    """Files share issues and articles, and disagree on spellings and languages. One source is a folder."""
    draw = random.Random(seed)
    spellings = [("Le Phare", "LE PHARE", "le phare"), ("L’Écho", "L'Echo", "L’Echo")]
    pool = [
        (draw.choice(spellings), {"id": str(n), "date": draw.choice(["1931-04-05", "1931-04-06", "1931-05"])}
         | {"text": draw.choice([HAVAS, REUTER, PLAIN, "[Copyright restricted]"])})
        for n in range(14)
    ]  # fmt: skip
    names, drawn = ("a.jsonl", "b.jsonl", "in/c.jsonl", "in/d.jsonl"), []
    for name in names:
        drawn += (some := draw.sample(pool, 6))
        rows = (row | {"newspaper": draw.choice(paper), "language": draw.choice(["fr", "de"])} for paper, row in some)
        save(tmp_path / name, *rows)
    paths = [tmp_path / name for name in ("a.jsonl", "b.jsonl", "in")]
    at_once = detect_files(draw.sample(paths, 3), "once").corpus
    for turn, path in enumerate(draw.sample(paths, 3)):
        grown = detect_files([path], "mine", add=turn > 0).corpus
    assert (grown.checksum, set(grown.description.sources)) == (at_once.checksum, set(at_once.description.sources))
    assert totals()[0] == len({row["id"] for _, row in drawn if row["text"] in (HAVAS, REUTER)})
    gone = paths.pop(draw.randrange(3))
    assert remove_source("mine", gone.name).checksum == detect_files(paths, "rest").corpus.checksum


def test_only_the_new_and_changed_files_of_a_folder_are_read(tmp_path, searched):
    folder = tmp_path / "Le Phare"
    for day in (1, 2, 3):
        text(folder / f"1931-04-0{day}.txt")
    text(folder / "scan.jpg")
    detect_files([folder], "mine")
    text(folder / "1931-04-02.txt", PLAIN)
    text(folder / "1931-04-04.txt")
    searched.clear()
    report = detect_files([folder], "mine", add=True)
    assert [name for name in searched if name.endswith("txt")] == ["Le Phare/1931-04-02.txt", "Le Phare/1931-04-04.txt"]
    assert "The corpus now holds 3 mentions" in report.summary()
    once = detect_files([folder], "once").corpus
    assert (report.corpus.checksum, report.corpus.description.sources) == (once.checksum, once.description.sources)
    (folder / "1931-04-01.txt").unlink()
    assert detect_files([folder], "mine", add=True).summary().startswith("Found no new articles.")
    assert totals() == (3, 4, 4)
    remove_source("mine", "Le Phare/1931-04-01.txt")
    assert totals() == (2, 3, 3)


@pytest.mark.parametrize("name", ["a.jsonl", "Le Phare 1931-04-05.txt"])
def test_a_copy_is_not_read(tmp_path, searched, name):
    file = save(tmp_path / name, {}) if name.endswith("jsonl") else text(tmp_path / name)
    before = detect_files([file], "mine").corpus
    report = detect_files([shutil.copy(file, tmp_path / f"Copy of {name}")], "mine", add=True)
    assert (searched, report.corpus.checksum) == ([name], before.checksum)
    assert "counted once" in report.remarks()[0]


def test_a_namesake_from_another_newspaper_replaces_nothing_unasked(tmp_path):
    detect_files([text(tmp_path / "Le Phare" / "1931-04-05.txt")], "mine")
    other = [text(tmp_path / "Le Fanal" / "1931-04-05.txt", REUTER)]
    with pytest.raises(Question, match="--overlap new or --overlap both"):
        detect_files(other, "mine", add=True)
    assert list(detect_files(other, "mine", add=True, overlap="both").corpus.newspapers.index) == [
        "Le Fanal",
        "Le Phare",
    ]


@pytest.mark.parametrize(("answer", "expected"), [("old", (1, 1, 1)), ("new", (0, 1, 1)), ("both", (1, 2, 1))])
def test_a_corrected_article_under_another_file_name_is_asked_about(tmp_path, answer, expected):
    detect_files([save(tmp_path / "a.jsonl", {"id": "1", "text": HAVAS + PLAIN})], "mine")
    again = [save(tmp_path / "b.jsonl", {"id": "1", "text": HAVAS.replace("Havas", "suite") + PLAIN})]
    with pytest.raises(Question, match=r"b\.jsonl overlap those of a\.jsonl"):
        detect_files(again, "mine", add=True)
    detect_files(again, "mine", add=True, overlap=answer)
    assert totals() == expected


def test_a_sheet_that_overlaps_articles_cannot_displace_them(tmp_path):
    detect_files([save(tmp_path / "a.jsonl", {})], "mine")
    counts = pd.DataFrame({"newspaper": "Le Phare", "year": [1931, 1932], "agency": "Havas", "mentions": 9})
    sheet = {
        "description": Description("", sources=(Source("s.csv", "0"),)),
        "counts": counts.assign(source_file="s.csv"),
    }
    with pytest.raises(Question, match=r"with --overlap old or --overlap both\."):
        store(Destination("mine", add=True, overlap="new"), **sheet)
    corpus = store(Destination("mine", add=True, overlap="old"), **sheet).corpus
    assert corpus.sql("SELECT year, mentions FROM counts ORDER BY year").to_numpy().tolist() == [[1931, 1], [1932, 9]]


def test_a_file_that_became_unreadable_replaces_nothing(tmp_path):
    file = save(tmp_path / "a.jsonl", {})
    detect_files([file], "mine")
    file.write_bytes(b"")
    with pytest.raises(SourceError):
        detect_files([file], "mine", add=True)
    assert detect_files([file, save(tmp_path / "b.jsonl", {"date": "1931-04-06"})], "mine", add=True).problems
    assert totals() == (2, 2, 2)


def test_an_imported_export_grows_like_its_original(tmp_path, wireatlas):
    first = save(tmp_path / "in" / "a.jsonl", {"id": "1"}, {"id": "2", "text": "[Copyright restricted]"}).parent
    second = save(tmp_path / "b.jsonl", {"id": "3", "text": REUTER})
    detect_files([first], "first")
    wireatlas("export", "first", "--out", tmp_path / "first.zip")
    wireatlas("import", tmp_path / "first.zip", "--name", "mine")
    assert detect_files([first, second], "mine", add=True).articles == 1
    assert open_corpus("mine").checksum == detect_files([first, second], "once").corpus.checksum


def test_agencies_of_an_earlier_list_are_looked_for_again(tmp_path):
    listed = pd.DataFrame([{"agency": "Nordique", "spellings": "Norpress"}])
    detect_files([save(tmp_path / "a.jsonl", {"text": PLAIN})], "mine", agencies=listed)
    later = save(tmp_path / "b.jsonl", {"text": HAVAS.replace("Havas", "Norpress")})
    assert list(detect_files([later], "mine", add=True).corpus.agencies.index) == ["Nordique"]


def test_the_report_counts_what_the_corpus_holds(tmp_path):
    file = save(tmp_path / "a.jsonl", {"id": "1"}, {"id": "2", "date": ""}, {"id": "3", "date": ""})
    assert detect_files([file], "mine").summary() == "Found 1 credit in 1 article (9 words) from Le Phare."


def test_detection_keeps_to_the_limit_on_newspapers(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MOST_NEWSPAPERS", 2)
    with pytest.raises(CorpusError, match="the limit is 2"):
        detect_files([save(tmp_path / "a.jsonl", *({"newspaper": name} for name in "ABC"))], "mine")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_a_workbook_gets_one_message(tmp_path):
    (out := tmp_path / "out.xlsx").symlink_to("/dev/full")
    command = [sys.executable, "-m", "analytics.cli", "detect", save(tmp_path / "a.jsonl", {}), "--out", out]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, f"Error: {out} cannot be written: No space left on device.\n")
