"""Sheets and coverage added to a stored corpus: what counts, what is asked, and what can be taken back."""

import hashlib
import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from analytics.corpus import Description, Source, open_corpus, tables, write_corpus
from analytics.corpus.corrections import Corrections
from analytics.corpus.description import STUDY_CREDIT
from analytics.corpus.destination import Destination, store
from analytics.corpus.growing import remove_source, undo, undoable
from analytics.errors import CorpusError
from analytics.files.questions import Question
from analytics.published import is_the_study
from analytics.sources.summary import what_will_go

pytestmark = pytest.mark.usefixtures("empty_home")
TESTS = Path(__file__).parent
COLUMNS = {
    "counts": ["newspaper", "year", "agency", "mentions"],
    "coverage": ["newspaper", "year", "issues", "words"],
    "mentions": ["newspaper", "year", "agency", "article_id", "start"],
}
Y44 = [("Le Phare", 1944, "Havas", 3), ("Le Phare", 1944, "Reuters", 4)]
Y45 = [("Le Phare", 1945, "Reuters", 5)]


def put(file, rows, kind="counts", *, simulated=False, corrections=None, **how):
    """Store one file's rows in “mine”, adding unless told otherwise."""
    source = Source(file, hashlib.sha256(repr(rows).encode()).hexdigest())
    table = pd.DataFrame(rows, columns=COLUMNS[kind]).assign(source_file=file)
    where = Destination("mine", **{"add": not how.get("replace")} | how)
    return store(where, Description("", "", (source,), simulated), corrections=corrections, **{kind: table})


def held(table="counts"):
    columns = ", ".join(COLUMNS[table])
    rows = open_corpus("mine").batches(f"SELECT {columns} FROM {table} ORDER BY ALL").read_all().to_pylist()
    return [tuple(row.values()) for row in rows]


def sources():
    return [source.name for source in open_corpus("mine").description.sources]


@pytest.fixture
def mine(empty_home):
    return put("1944.csv", Y44, add=False, title="War years", credit="A. Historian").corpus


def test_a_year_and_then_coverage_alone_are_added_under_the_same_title_and_credit(mine):
    put("1945.csv", [("LE PHARE", 1945, "Reuters", 5)])
    about = put("words.csv", [("le phare", 1944, 300, 9000)], "coverage").corpus.description
    assert (held(), held("coverage")) == (Y44 + Y45, [("Le Phare", 1944, 300, 9000)])
    assert (about.title, about.credit, sources()) == (
        "War years",
        "A. Historian",
        ["1944.csv", "1945.csv", "words.csv"],
    )


def test_a_corrected_file_replaces_its_own_rows_and_says_so(mine):
    put("1945.csv", Y45)
    assert "1944.csv (7 mentions, 1944)" in what_will_go(Destination("mine", add=True), ["1944.csv"])[0]
    notes = put("1944.csv", [("Le Phare", 1944, "Havas", 2)]).notes
    assert held() == [("Le Phare", 1944, "Havas", 2), *Y45]
    assert notes == ("Replaced the rows of 1944.csv. Mentions before: 7; now: 2.",)


@pytest.mark.parametrize("name", ["1944.csv", "copy.csv"])
def test_an_identical_file_counts_once_and_does_not_use_up_the_undo(mine, name):
    put("1945.csv", Y45)
    assert "counted once" in put(name, Y44).notes[0]
    assert (held(), sources(), undoable("mine")) == (Y44 + Y45, ["1944.csv", "1945.csv"], "the addition of 1945.csv")


@pytest.mark.parametrize(("answer", "havas"), [("old", 3), ("new", 10), ("both", 13)])
def test_another_overlap_is_asked_about(mine, answer, havas):
    again = [("LE PHARE", 1944, "Havas", 10), *Y45]
    with pytest.raises(Question, match=r"again.csv.*1944.csv: Le Phare, 1944.*3 stored, 10 new.*--overlap old or"):
        put("again.csv", again)
    assert open_corpus("mine").checksum == mine.checksum
    put("again.csv", again, overlap=answer)
    assert held() == [("Le Phare", 1944, "Havas", havas), Y44[1], *Y45]


@pytest.mark.parametrize("seed", range(4))
def test_an_answer_settles_every_overlapping_count_and_no_other(seed):
    draw, answer = random.Random(seed), ("old", "new")[seed % 2]
    cells = [(paper, year, agency) for paper in "AB" for year in (1944, 1945) for agency in ("AFP", "Havas", "Reuters")]
    old, new = ({cell: draw.randint(1, 99) for cell in draw.sample(cells, 8)} for _ in range(2))
    put("old.csv", [(*cell, n) for cell, n in old.items()], add=False)
    put("new.csv", [(*cell, n) for cell, n in new.items()], overlap=answer)
    assert {row[:3]: row[3] for row in held()} == (new | old if answer == "old" else old | new)


def test_coverage_overlaps_only_in_the_same_unit(mine):
    put("issues.csv", [("Le Phare", 1944, 300, None)], "coverage")
    put("words.csv", [("Le Phare", 1944, None, 9000)], "coverage")
    with pytest.raises(Question, match=r"words\.csv"):
        put("better.csv", [("Le Phare", 1944, None, 9500)], "coverage")
    put("better.csv", [("Le Phare", 1944, None, 9500)], "coverage", overlap="new")
    assert held("coverage") == [("Le Phare", 1944, 300, 9500)]


def test_a_mention_in_two_files_counts_once_until_both_are_gone():
    one, two, three = (("A", 1940, "Havas", "x", start) for start in (1, 20, 300))
    put("a.csv", [one, two], "mentions", add=False)
    put("b.csv", [two, three], "mentions")
    assert held("mentions") == [one, two, three]
    with pytest.raises(Question):
        put("c.csv", [("A", 1940, "Havas", "x", None)], "mentions")
    remove_source("mine", "a.csv")
    assert (held("mentions"), held()) == ([two, three], [("A", 1940, "Havas", 2)])


def test_corrections_reach_stored_rows_and_later_ones_and_are_undone(mine):
    corrections = Corrections({"Havas": "AFP"}, {"Le Phare": "Le Fanal"})
    put("1945.csv", [("Le Fanal", 1945, "Reuters", 5)], corrections=corrections)
    undo("mine")
    assert (held(), Destination("mine", add=True).remembered().corrections) == (Y44, Corrections())
    put("1945.csv", [("Le Fanal", 1945, "Reuters", 5)], corrections=corrections)
    put("1946.csv", [("le phare", 1946, "Havas", 1)])
    assert [(row[0], row[2]) for row in held()] == [("Le Fanal", a) for a in ("AFP", "Reuters", "Reuters", "AFP")]


@pytest.mark.parametrize(
    "change",
    [
        lambda: put("1946.csv", [("A", 1946, "AFP", 1)]),
        lambda: put("1944.csv", Y44[:1]),
        lambda: put("other.csv", Y44[:1], replace=True, credit="Another"),
        lambda: remove_source("mine", "1944.csv"),
    ],
    ids=["addition", "corrected file", "replacement", "removal"],
)
def test_the_last_change_is_undone_once_even_after_a_failed_one(mine, wireatlas, change):
    before = put("1945.csv", Y45).corpus
    change()
    assert open_corpus("mine").checksum != before.checksum
    with pytest.raises(CorpusError, match="needs a newspaper"):
        put("bad.csv", [("A", None, "AFP", 1)])
    assert "12 mentions" in wireatlas("corpora", "undo", "mine").stderr
    assert (open_corpus("mine").checksum, open_corpus("mine").description) == (before.checksum, before.description)
    assert "no change that can be undone" in wireatlas("corpora", "undo", "mine").stderr


def test_a_replacement_says_what_will_go_and_keeps_the_users_credit(mine):
    (line,) = what_will_go(Destination("mine", replace=True))
    assert "removes its 7 mentions in 1 newspaper, 1944, from 1944.csv" in line
    about = put("1945.csv", Y45, replace=True).corpus.description
    assert (held(), about.title, about.credit) == (Y45, "War years", "A. Historian")


def test_the_commands_list_and_remove_sources(mine, wireatlas):
    put("1945.csv", Y45)
    listing = wireatlas("corpora", "sources", "mine").stdout
    assert listing == "1944.csv: 7 mentions, 1944\n1945.csv: 5 mentions, 1945\n"
    assert "takes 5 mentions" in wireatlas("corpora", "remove-source", "mine", "1945.csv", input="n\n").stderr
    assert held() == Y44 + Y45
    wireatlas("corpora", "remove-source", "mine", "1945.csv", "--yes")
    assert (open_corpus("mine").checksum, sources()) == (mine.checksum, ["1944.csv"])
    for source, cause in (("1945.csv", "has no source"), ("1944.csv", "leave the corpus empty")):
        assert cause in wireatlas("corpora", "remove-source", "mine", source, "--yes").stderr


@pytest.mark.parametrize("simulated", [True, False])
def test_simulated_and_real_data_do_not_mix(simulated):
    put("1944.csv", Y44, add=False, simulated=simulated)
    with pytest.raises(CorpusError, match="cannot be added"):
        put("1945.csv", Y45, simulated=not simulated)


def test_the_studys_corpus_stops_being_the_studys_when_its_rows_change():
    put("1944.csv", Y44, add=False, credit=STUDY_CREDIT)
    assert is_the_study(put("copy.csv", Y44).corpus)
    for how in ({}, {"credit": STUDY_CREDIT}, {"replace": True}):
        assert not is_the_study(put("1945.csv", Y45, **how).corpus)
        undo("mine")
        assert is_the_study(open_corpus("mine"))
    put("1945.csv", Y45)
    put("1946.csv", [("Le Phare", 1946, "AFP", 1)])
    assert [is_the_study(remove_source("mine", file)) for file in ("1945.csv", "1946.csv")] == [False, True]


def test_a_title_finds_the_id_and_details_that_the_corpus_has_for_it():
    listed = pd.DataFrame([{"newspaper": "JDG", "title": "Journal de Genève", "country": "CH", "listed_from": 1826}])
    agencies = pd.DataFrame([{"agency": "Nordique", "spellings": "Norpress", "founded": 1920}])
    counts = pd.DataFrame([("JDG", 1944, "Nordique", 1), ("JDG", 1944, "Havas", 1)], columns=COLUMNS["counts"])
    old = write_corpus("mine", Description("Test"), counts=counts, newspapers=listed, agencies=agencies)
    new = put("1945.csv", [("Journal de Geneve", 1945, "Norpress", 2)]).corpus
    assert held()[-1] == ("JDG", 1945, "Nordique", 2)
    assert new.newspapers.equals(old.newspapers)
    assert new.agencies.equals(old.agencies)
    assert remove_source("mine", "1945.csv").checksum == old.checksum


def test_the_limit_on_newspapers_holds_for_the_grown_corpus(mine, monkeypatch):
    monkeypatch.setattr(tables, "MOST_NEWSPAPERS", 2)
    with pytest.raises(CorpusError, match="3 newspapers; the limit is 2"):
        put("more.csv", [("B", 1944, "Havas", 1), ("C", 1944, "Havas", 1)])
    assert held() == Y44


def format_1(home, *names):
    """Three mentions in L’Écho of May 1940, and its coverage."""
    manifest = shutil.copytree(TESTS / "released" / "format-1", home / "mine") / "corpus.json"
    listed = [{"name": name, "sha256": name} for name in names]
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | {"sources": listed, "simulated": False}))
    return open_corpus("mine").newspapers.index[0]


def test_format_1_with_one_file_grows_and_is_corrected(empty_home):
    paper = format_1(empty_home, "old.csv")
    put("1945.csv", Y45)
    assert sum(row[3] for row in held()) == 8
    put("old.csv", [(paper, 1940, "Havas", 2)])
    assert set(held()) == {(paper, 1940, "Havas", 2), *Y45}
    with pytest.raises(Question, match="other newspapers or years"):
        put("old.csv", [(paper, 1941, "Havas", 1)])
    put("old.csv", [(paper, 1941, "Havas", 1)], overlap="new")
    assert set(held()) == {(paper, 1941, "Havas", 1), *Y45}


def test_format_1_asks_where_rows_do_not_know_their_file(empty_home):
    paper, before = format_1(empty_home, "old.csv", "words.csv"), open_corpus("mine").checksum
    put("1945.csv", Y45)
    assert remove_source("mine", "1945.csv").checksum == before
    with pytest.raises(CorpusError, match="cannot be told from the rest"):
        remove_source("mine", "words.csv")
    corrected = [(paper, 1940, "AFP", 2)]
    with pytest.raises(Question, match=r"earlier old.csv.*3 stored, 2 new"):
        put("old.csv", corrected)
    put("old.csv", corrected, overlap="new")
    assert (held(), held("coverage")[0][3]) == (corrected, 1000)
    remove_source("mine", "words.csv")
    assert (held(), held("coverage"), sources()) == (corrected, [], ["old.csv"])


# Dies at the nth step that saves a table, switches a file or deletes a folder.
KILLED = """
import os, sys
sys.path.insert(0, "tests")
from test_growing import *
import shutil
from analytics.corpus.table_writer import TableWriter
steps = 0
def dying(act):
    def step(*given, **named):
        global steps
        if (steps := steps + 1) == last:
            os._exit(9)
        return act(*given, **named)
    return step
for owner, name in ((os, "replace"), (os, "rmdir"), (TableWriter, "save_given")):
    setattr(owner, name, dying(getattr(owner, name)))
for last in range(1, 100):
    os.environ["WIREATLAS_HOME"] = shutil.copytree(sys.argv[1], f"{sys.argv[1]}-{last}")
    if not (child := os.fork()):
        eval(sys.argv[2])
        os._exit(0)
    if not os.waitpid(child, 0)[1]:
        break
"""


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.parametrize(
    ("change", "after"),
    [
        ("put('1944.csv', Y44[:1], corrections=Corrections({'X': 'Y'}))", [Y44[0], *Y45]),
        ("remove_source('mine', '1944.csv')", Y45),
        ("undo('mine')", Y44),
    ],
)
def test_a_kill_at_any_step_leaves_the_corpus_as_before_or_after(mine, empty_home, monkeypatch, change, after):
    put("1945.csv", Y45)
    subprocess.run([sys.executable, "-c", KILLED, empty_home, change], cwd=TESTS.parent, check=True, timeout=120)
    homes = sorted(empty_home.parent.glob(f"{empty_home.name}-*"))
    found = []
    for home in homes:
        monkeypatch.setenv("WIREATLAS_HOME", str(home))
        found.append(held())
        assert found[-1] in (Y44 + Y45, after)
        assert sources() == sorted({f"{row[1]}.csv" for row in found[-1]}, key=sources().index)
        if found[-1] != after:
            assert undoable("mine") == "the addition of 1945.csv"
    assert (Y44 + Y45 in found, after in found) == (True, True)
    monkeypatch.setenv("WIREATLAS_HOME", str(random.Random(1).choice(homes[:-1])))
    put("1946.csv", [("Le Phare", 1946, "AFP", 1)])
    assert held()[-1] == ("Le Phare", 1946, "AFP", 1)
