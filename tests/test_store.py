"""Whatever happens to a write, the stored corpora stay whole."""

import errno
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

from analytics.corpus import Description, corpus_names, open_corpus, remove_corpus, write_corpus
from analytics.corpus.description import FORMAT_VERSION
from analytics.corpus.store import name_after
from analytics.errors import CorpusError, SourceError

pytestmark = pytest.mark.usefixtures("empty_home")
ROOT = Path(__file__).parents[1]


def mentions(number):
    return pd.DataFrame({"newspaper": "A", "year": 1940, "agency": "Havas", "article_id": map(str, range(number))})


def store(name, number, **how):
    return write_corpus(name, Description("Test"), mentions=mentions(number), **how)


def total(name):
    totals = open_corpus(name).sql("SELECT (SELECT count(*) FROM mentions), sum(mentions) FROM counts_by_year")
    assert totals.iat[0, 0] == totals.iat[0, 1]
    return totals.iat[0, 0]


def versions(folder):
    return list(folder.glob("tables-*"))


def change_manifest(folder, **changes):
    path = folder / "corpus.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_corpus_records_its_format_and_is_replaced_only_when_told(empty_home):
    old = store("mine", 3)
    assert json.loads((empty_home / "mine/corpus.json").read_text())["format_version"] == FORMAT_VERSION
    with pytest.raises(CorpusError, match="already a corpus"):
        store("mine", 5)
    assert total("mine") == 3
    store("mine", 5, replace=True)
    assert total("mine") == 5
    # A dashboard that is in the middle of a page still reads the old version.
    assert len(old.sql("FROM mentions")) == 3


DAMAGE = {
    "newer": lambda folder: change_manifest(folder, format_version=FORMAT_VERSION + 1),
    "cut manifest": lambda folder: (folder / "corpus.json").write_text('{"format_version": 1, "ti'),
    "list for a manifest": lambda folder: (folder / "corpus.json").write_text("[]"),
    "no tables listed": lambda folder: change_manifest(folder, table_bytes={}),
    "tables elsewhere": lambda folder: change_manifest(folder, tables_folder="../sound"),
    "missing table": lambda folder: next(folder.glob("*/mentions.parquet")).unlink(),
    "cut table": lambda folder: next(folder.glob("*/counts.parquet")).write_bytes(b"PAR1"),
    "blank table": lambda folder: (path := next(folder.glob("*/agencies.parquet"))).write_bytes(
        bytes(path.stat().st_size)
    ),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_or_newer_corpus_says_so_and_hides_no_other(empty_home, wireatlas, damage):
    store("sound", 2)
    store("new", 3)
    (empty_home / "new").rename(empty_home / "broken")
    DAMAGE[damage](empty_home / "broken")
    with pytest.raises(CorpusError, match="newer Wire Atlas" if damage == "newer" else "is damaged"):
        open_corpus("broken")
    assert "sound: 2 mentions" in wireatlas("corpora").stdout
    remove_corpus("broken")
    assert (corpus_names(), total("sound")) == (["sound"], 2)


@pytest.mark.parametrize("name", ["", "..", "../x", "a/b", "a\\b", "/x", "C:x", ".locks", "a.", "a\n", "NUL", "x" * 65])
def test_a_name_cannot_leave_its_folder(empty_home, name):
    for action in (lambda: store(name, 1), lambda: remove_corpus(name)):
        with pytest.raises(CorpusError, match="cannot name a corpus"):
            action()
    assert not list(empty_home.parent.rglob("*.parquet"))


def test_names_that_people_choose():
    names = [name_after(file) for file in ("Presse à Genève (1940).v2.xlsx", "zürich_1.5.csv.gz", "???.csv")]
    assert names == ["Presse à Genève 1940", "zürich_1.5", "imported"]
    assert [store(name, 1).name for name in names] == names


def test_removal_leaves_the_users_own_files(empty_home):
    store("mine", 1)
    (empty_home / "mine/notes.xlsx").write_text("mine")
    remove_corpus("mine")
    assert (corpus_names(), [path.name for path in (empty_home / "mine").iterdir()]) == ([], ["notes.xlsx"])


WRITER = """
import os, sys
import pandas as pd
from analytics.corpus import Description, write_corpus

def write(number, **how):
    rows = pd.DataFrame({{"newspaper": "A", "year": 1940, "agency": "Havas", "article_id": map(str, range(number))}})
    write_corpus("mine", Description("Test"), mentions=rows, **how)

{}
"""


def in_another_process(code):
    return subprocess.run([sys.executable, "-c", WRITER.format(code)], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("moment", "expected"),
    [
        ("write(9, replace=True, progress=lambda done, step: done > 0.3 and os._exit(9))", 3),
        ("os.fsync = lambda file: os._exit(9); write(9, replace=True)", 3),
        ("sys.modules['analytics.corpus.store'].open_stored = lambda name: os._exit(9); write(9, replace=True)", 9),
    ],
    ids=["while counting", "before the switch", "after the switch"],
)
def test_a_kill_leaves_one_whole_version_and_no_lock(empty_home, moment, expected):
    store("mine", 3)
    assert in_another_process(moment).returncode == 9
    assert total("mine") == expected
    store("mine", 4, replace=True)
    assert (total("mine"), len(versions(empty_home / "mine"))) == (4, 2)


def test_a_full_disk_changes_nothing(empty_home, monkeypatch):
    store("mine", 3)

    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    for name in ("mine", "other"):
        with pytest.raises(CorpusError, match=r"nothing changed.*No space left"):
            store(name, 9, replace=True)
    assert (corpus_names(), total("mine"), len(versions(empty_home / "mine"))) == (["mine"], 3, 1)
    assert not (empty_home / "other").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size")
def test_writes_that_fail_halfway_change_nothing(empty_home, tmp_path):
    store("mine", 3)
    table = tmp_path / "large.csv"
    table.write_text("newspaper,date,agency,article\n" + "".join(f"A,1940,Havas,{n}\n" for n in range(50_000)))
    code = f"""
import resource, signal
import pyarrow as pa
from analytics.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
rows = pa.table({{"newspaper": ["A"] * 50_000, "year": [1940] * 50_000, "agency": ["Havas"] * 50_000,
                 "article_id": list(map(str, range(50_000)))}})
try:
    stream = pa.RecordBatchReader.from_batches(rows.schema, rows.to_batches() * 40)
    write_corpus("mine", Description("Test"), mentions=stream, replace=True)
except Exception as problem:
    print(type(problem).__name__, problem)
main(["import", {str(table)!r}, "--name", "mine", "--replace"])
"""
    result = in_another_process(code)
    assert result.stdout.startswith("CorpusError The corpus “mine” could not be saved; nothing changed.")
    assert result.stderr.splitlines()[-1].startswith("Error: The import needs room")
    assert "Traceback" not in result.stderr
    assert (total("mine"), len(versions(empty_home / "mine"))) == (3, 1)


def test_a_source_that_fails_halfway_is_heard(empty_home):
    rows = pa.RecordBatch.from_pandas(mentions(5))

    def batches():
        yield rows
        raise SourceError("Row 6 is wrong.")

    with pytest.raises(SourceError, match="Row 6"):
        write_corpus("mine", Description("Test"), mentions=pa.RecordBatchReader.from_batches(rows.schema, batches()))
    assert corpus_names() == []


def test_of_two_writers_at_once_one_wins_and_one_is_told():
    with ThreadPoolExecutor(2) as pool:
        results = dict(zip((5, 7), pool.map(in_another_process, ("write(5)", "write(7)")), strict=True))
    winner = total("mine")
    assert results.pop(winner).returncode == 0
    assert "already a corpus" in results.popitem()[1].stderr


def test_a_reader_sees_whole_versions_while_two_sessions_replace():
    store("mine", 1)
    seen = set()
    with ThreadPoolExecutor(2) as pool:
        writes = [pool.submit(store, "mine", number, replace=True) for number in (2, 3)]
        while not all(write.done() for write in writes):
            seen.add(open_corpus("mine").sql("SELECT sum(mentions) FROM counts_by_year").iat[0, 0])
    assert [write.result().name for write in writes] == ["mine", "mine"]
    assert seen <= {1, 2, 3}
    assert total("mine") in (2, 3)


def test_articles_are_counted_across_hundreds_of_agencies(make_corpus):
    # Article n credits agencies n and n + 70, so each of the agencies 70 to 199 is in two articles.
    rows = [
        {"newspaper": "A", "year": 1940, "agency": f"agency {n + step:03}", "article_id": str(n)}
        for n in range(200)
        for step in (0, 70, 70)
    ]
    articles = make_corpus(mentions=rows).sql(
        """SELECT sum(articles) AS n FROM articles_by_year JOIN combinations USING (combination)
           GROUP BY agency ORDER BY agency"""
    )
    assert list(articles["n"]) == [1] * 70 + [2] * 130 + [1] * 70


def test_the_checksum_covers_mentions_and_text_but_not_looks(make_corpus):
    def checksum(mention=(), article=(), agency=()):
        where = {"newspaper": "A", "year": 1940, "article_id": "1"}
        return make_corpus(
            mentions=[where | {"agency": "Havas", "day": 1} | dict(mention)],
            articles=[where | {"text": "(Havas)"} | dict(article)],
            agencies=[{"agency": "Havas"} | dict(agency)],
        ).checksum

    looks = {"colour": "#000000", "name": "H", "note": "n", "spellings": "Hav."}
    assert checksum() == checksum(mention={"source_file": "a.csv"}, agency=looks)
    changes = [{"mention": {"day": 2}}, {"mention": {"context": "x"}}, {"article": {"text": "(Havas.)"}}]
    assert len({checksum(**change) for change in ({}, *changes, {"agency": {"plausible_to": 1900}})}) == 5
