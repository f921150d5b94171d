"""The historian's work survives other tabs, other processes, rebuilds and the trip through an export."""

import io
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from analytics.corpus import Workspace, open_corpus, remove_corpus
from analytics.errors import CorpusError
from analytics.sources.exported import export_corpus

TEXT = "PARIS 5 avril. (Havas) " + "La Chambre a siégé hier. " * 10 + "Sous licence."
APPEND = """
from analytics.corpus import Workspace
for n in range(20):
    Workspace("mine").update("notes", lambda notes: [*notes, "{}" + str(n)], [])
"""


@pytest.fixture
def workspace(empty_home, wireatlas, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text(f"newspaper,date,text\nA,1931-04-05,{TEXT}\n", encoding="utf-8")
    wireatlas("detect", "a.csv", "--name", "mine")
    return Workspace("mine")


def test_two_tabs_and_two_processes_lose_nothing(workspace):
    def tab(name):
        for n in range(20):
            workspace.update("notes", lambda notes, n=n: [*notes, f"{name}{n}"], [])

    others = [subprocess.Popen([sys.executable, "-c", APPEND.format(n)], cwd=Path(__file__).parents[1]) for n in "ab"]
    while workspace.read("notes") is None:
        assert any(other.poll() is None for other in others)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(tab, "cd"))
    assert [other.wait() for other in others] == [0, 0]
    assert sorted(workspace.read("notes")) == sorted(f"{name}{n}" for name in "abcd" for n in range(20))


def test_a_replacement_keeps_it_and_a_removal_says_that_it_goes(workspace, wireatlas, empty_home):
    workspace.update("notes", lambda _: ["é"])
    assert wireatlas("detect", "a.csv", "--name", "mine", "--replace").exit_code == 0
    assert workspace.documents() == {"notes": ["é"]}
    assert "with the work saved in it" in wireatlas("corpora", "remove", "mine", input="y\n").stderr
    assert not (empty_home / "mine").exists()


def test_a_tab_left_open_does_not_bring_a_removed_corpus_back(workspace, empty_home):
    remove_corpus("mine")
    with pytest.raises(CorpusError, match="no corpus named"):
        workspace.update("notes", lambda _: [])
    assert not (empty_home / "mine").exists()


def test_a_damaged_document_is_not_overwritten_and_a_name_stays_in_its_folder(workspace, empty_home):
    workspace.update("notes", lambda _: [1])
    (empty_home / "mine/workspace/notes.json").write_text("[1, ")
    for name, cause in (("notes", "cannot be read"), ("../corpus", "cannot name")):
        with pytest.raises(CorpusError, match=cause):
            workspace.update(name, lambda _: [])
    assert (empty_home / "mine/workspace/notes.json").read_text() == "[1, "


@pytest.mark.parametrize("options", [[], ["--newspaper", "B"]], ids=["unchanged", "read as tables"])
def test_the_export_carries_text_and_work_and_overwrites_none(workspace, wireatlas, options):
    workspace.update("notes", lambda _: ["old"])
    wireatlas("export", "mine")
    workspace.update("notes", lambda _: ["new"])
    for name in ("copy", "mine", "mine"):
        assert wireatlas("import", "mine.zip", "--name", name, "--replace", *options).exit_code == 0
    assert Workspace("copy").documents() == {"notes": ["old"]}
    assert workspace.documents() == {"notes": ["new"], "notes-2": ["old"]}
    joined = open_corpus("copy").sql("SELECT text FROM articles JOIN mentions USING (article_key)")
    assert joined["text"].tolist() == [TEXT]


def test_a_visitor_gets_neither_text_nor_work(workspace):
    workspace.update("notes", lambda _: ["private"])
    export_corpus(open_corpus("mine"), content := io.BytesIO(), for_visitor=True)
    archive = zipfile.ZipFile(content)
    assert archive.namelist() == ["mentions.csv", "coverage.csv", "newspapers.csv", "agencies.csv", "corpus.json"]
    assert not any(word in archive.read(name) for name in archive.namelist() for word in (b"private", b"licence"))
