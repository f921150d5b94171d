"""No command destroys a file: neither one that it reads, nor its own last good output."""

import errno
import os
from functools import partial
from pathlib import Path

import pandas as pd
import pytest

READ_EXCEL = partial(pd.read_excel, engine="openpyxl")
FILES = {
    "own.csv": "newspaper,date,agency\nA,1940,Havas\nA,soon,Havas\n",
    "sheets/own.csv": "newspaper,date,agency\nA,1940,Havas\n",
    "texts/articles.csv": "newspaper,date,text\nA,1931-04-05,PARIS 5 avril. (Havas) La Chambre a siégé hier.\n",
    "elsewhere/more.csv": "newspaper,date,text\nA,1931-04-06,Rien à signaler.\n",
    "gold.tsv": "TOKEN\tNE-COARSE-LIT\n# document_id = a\nHavas\tB-org\tO\tB-org.ent.pressagency.Havas\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, empty_home, make_corpus):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
    Path("link.csv").symlink_to("own.csv")
    Path("hard.csv").hardlink_to("own.csv")
    Path("texts/linked").symlink_to("../elsewhere")
    make_corpus("mine", counts=[("A", 1940, "Havas", 30)])


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".lock"}


@pytest.mark.parametrize(
    "command",
    [
        "import own.csv --dry-run --report own.csv",
        "import own.csv --name new --report sheets/../own.csv",
        "import own.csv --dry-run --report link.csv",
        "import link.csv --dry-run --report hard.csv",
        "import sheets --dry-run --report sheets/own.csv",
        "import sheets --coverage own.csv --dry-run --report own.csv",
        "detect texts --out texts/articles.csv",
        "detect texts --out elsewhere/more.csv",
        "evaluate gold.tsv --out gold.tsv",
        "network --corpus mine --out home/mine/corpus.json",
        "export mine --out home/mine/corpus.json",
    ],
)
def test_an_input_is_never_overwritten(wireatlas, command):
    before, result = contents(), wireatlas(*command.split())
    assert (result.exit_code, contents()) == (1, before)
    assert "one of the files to read" in result.stderr


@pytest.mark.parametrize(
    "command",
    [
        "table trends --corpus mine --out last.csv",
        "network --corpus mine --out last.csv",
        "export mine --out last.csv",
        "evaluate gold.tsv --out last.csv",
        "import own.csv --dry-run --report last.csv",
        "detect texts --out last.csv",
    ],
)
def test_a_full_disk_leaves_the_last_good_file(wireatlas, monkeypatch, command):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("last.csv").write_text("good")
    monkeypatch.setattr(os, "fsync", full)
    before, result = contents(), wireatlas(*command.split())
    assert (result.exit_code, contents()) == (1, before)
    assert "No space left" in result.stderr


@pytest.mark.parametrize(("out", "read"), [("texts/credits.csv", pd.read_csv), ("texts/credits.xlsx", READ_EXCEL)])
def test_a_command_replaces_its_own_earlier_output_in_an_input_folder(wireatlas, out, read):
    assert [wireatlas("detect", "texts", "--out", out).exit_code for _ in range(2)] == [0, 0]
    assert read(out)["agency"].tolist() == ["Havas"]
