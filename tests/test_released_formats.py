"""A corpus stored by an earlier release opens whole. The folders in tests/released are never rewritten."""

import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from analytics.corpus import Selection, Workspace, open_corpus, write_corpus
from analytics.corpus.description import FORMAT_VERSION
from analytics.errors import CorpusError
from analytics.mentions import mentions
from analytics.trends import article_share, trends

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_opens_whole(empty_home, version):
    """Each holds three invented mentions in two of 10 articles, with 1,000 words, in May 1940."""
    shutil.copytree(RELEASED / f"format-{version}", empty_home / "old")
    corpus, kept = open_corpus("old"), Selection(keep_implausible=True)
    row = trends(corpus, by="month", split="newspaper").iloc[0]
    assert (row["period"], row["title"], row["mentions"], row["per_million_words"]) == ("1940-05", "L’Écho", 2, 2000)
    assert article_share(corpus, kept)["share"].tolist() == [0.2]
    assert mentions(corpus, kept)["context"].tolist() == ["(Havas, Reuter)", "(Havas, Reuter)", "(dpa)"]


def test_format_2_keeps_its_text_its_workspace_and_its_checksum(empty_home):
    """A rebuild from the same rows must give the checksum that people have cited, whatever DuckDB's version."""
    shutil.copytree(RELEASED / "format-2", empty_home / "old")
    old = open_corpus("old")
    assert old.sql("SELECT text FROM articles ORDER BY day")["text"].tolist() == ["(Havas, Reuter)", "(dpa)"]
    assert Workspace("old").read("notes") == ["Invented"]
    tables = {name: old.batches(query) for name, query in old.given_tables().items()}
    assert write_corpus("again", old.description, **tables).checksum == old.checksum


@pytest.fixture
def old(empty_home):
    return Path(shutil.copytree(RELEASED / "format-1", empty_home / "old"))


def version_of(folder):
    return json.loads((folder / "corpus.json").read_bytes())["format_version"]


def stored_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_is_whole(corpus):
    counted = corpus.sql("SELECT agency, mentions FROM counts ORDER BY agency").to_numpy().tolist()
    assert counted == [["DPA", 1], ["Havas", 1], ["Reuters", 1]]
    assert corpus.sql("SELECT count(*), count(article_key) FROM mentions").iloc[0].tolist() == [3, 0]


def open_elsewhere(first=""):
    code = f"import os\nfrom analytics.corpus import open_corpus\n{first}\nprint(open_corpus('old').checksum)"
    return subprocess.run([sys.executable, "-c", code], cwd=RELEASED.parents[1], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("moment", "version"),
    [
        ("import analytics.corpus.tables as t; t._save_agencies = lambda writer: os._exit(9)", 1),
        ("os.fsync = lambda file: os._exit(9)", 1),
        ("import analytics.corpus.store as s; s.open_stored = lambda name: os._exit(9)", 2),
    ],
    ids=["while counting", "before the switch", "after the switch"],
)
def test_a_kill_cannot_spoil_a_migration(old, moment, version):
    assert open_elsewhere(moment).returncode == 9
    assert version_of(old) == version
    assert_is_whole(open_corpus("old"))
    assert (version_of(old), len(list(old.glob("tables-*")))) == (2, 2)


def test_processes_that_open_it_at_once_migrate_it_once(old):
    with ThreadPoolExecutor(3) as pool:
        printed = {result.stdout.strip() for result in pool.map(open_elsewhere, [""] * 3)}
    assert printed == {open_corpus("old").checksum}
    assert len(list(old.glob("tables-*"))) == 2


@pytest.mark.parametrize("unwritable", ["", "old"], ids=["the folder of corpora", "its own folder"])
def test_it_opens_where_nothing_can_be_written(old, monkeypatch, unwritable):
    # Permissions would not stop an administrator.
    def mkdir(path, *more, make=os.mkdir):
        if Path(path).parent == old.parent / unwritable:
            raise OSError(errno.EROFS, "Read-only file system")
        make(path, *more)

    before = stored_files(old)
    with monkeypatch.context() as patch:
        patch.setattr(os, "mkdir", mkdir)
        assert_is_whole(corpus := open_corpus("old"))
        assert (corpus.name, stored_files(old)) == ("old", before)
    assert (open_elsewhere().stdout.strip(), version_of(old)) == (corpus.checksum, 2)


def test_a_damaged_one_is_left_as_it_is(old):
    next(old.glob("*/mentions.parquet")).write_bytes(b"PAR1")
    before = stored_files(old)
    with pytest.raises(CorpusError, match="is damaged"):
        open_corpus("old")
    assert stored_files(old) == before


def test_an_export_of_format_1_imports_as_the_same_corpus(old, wireatlas):
    assert wireatlas("import", RELEASED / "format-1.zip", "--name", "again").exit_code == 0
    assert_is_whole(open_corpus("again"))
    assert open_corpus("again").checksum == open_corpus("old").checksum
