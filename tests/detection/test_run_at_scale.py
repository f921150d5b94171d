"""Many processes, a killed run and a killed worker all give the result of one quiet process."""

import gzip
import io
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

from analytics.corpus import open_corpus
from analytics.detection.run import detect_files
from analytics.sources.annotating import BEFORE_STORIES
from analytics.sources.choices import Choices
from analytics.sources.runner import running, settings

ROOT = Path(__file__).parents[2]
FILES, ARTICLES = 12, 400
CREDIT, SENTENCE = "PARIS, 5 avril. (Havas) ", "La Chambre a repris hier la discussion du budget de la guerre. "
SLOW_ENOUGH_TO_KILL = pytest.mark.parametrize("folder", [20], indirect=True)
# Left alone, Dask learns its own address by routing to a public one.
ON_LOOPBACK = """
import sys
def refuse_other_hosts(event, details):
    if event in ("socket.connect", "socket.bind") and isinstance(details[1], tuple) and details[1][0] != "127.0.0.1":
        raise RuntimeError(f"{event} {details[1]}")
sys.addaudithook(refuse_other_hosts)
import asyncio, distributed
distributed.comm.inproc.global_manager._ip = "127.0.0.1"
async def serve(kind, *address, **options):
    async with kind(*address, host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0", **options) as node:
        print(node.address, flush=True)
        await node.finished()
"""


def content(number, sentences=1):
    """One issue, always of the same size; with more sentences it takes longer to search."""
    fields = {"ft": CREDIT + SENTENCE * sentences, "unread": SENTENCE * (20 - sentences)}
    rows = ({"id": f"LP-1931-04-{number + 1:02}-a-i{n:04}", **fields} for n in range(ARTICLES))
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


@pytest.fixture
def folder(tmp_path, empty_home, request):
    (tmp_path / "in").mkdir()
    for number in range(FILES):
        (tmp_path / "in" / f"{number:02}.jsonl").write_bytes(content(number, getattr(request, "param", 1)))
    return tmp_path / "in"


@pytest.fixture(scope="module")
def expected():
    """The start of each line of the list: every article has one credit, at a known place."""
    days = [f"1931-04-{number + 1:02}" for number in range(FILES)]
    return [f"LP-{day}-a-i{n:04},LP,{day},Havas,Havas,17,22" for day in days for n in range(ARTICLES)]


def listed(csv):
    return [line.rpartition(",")[0] for line in csv.decode().splitlines()[1:]]


@pytest.fixture
def start():
    """Start Python processes, which all end with the test."""
    with ExitStack() as stack:

        def process(*words):
            started = subprocess.Popen([sys.executable, *map(str, words)], cwd=ROOT, stdout=subprocess.PIPE, text=True)
            stack.enter_context(started)
            stack.callback(started.kill)
            return started

        yield process


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def parts(home):
    return list(home.glob(".detection/*/*/*.parquet"))


@pytest.fixture
def searched(monkeypatch):
    """The names of the pieces that are searched in this process."""
    names, search = [], running.annotate
    monkeypatch.setattr(
        running, "annotate", lambda tasks, how: names.extend(t.name for t in tasks) or search(tasks, how)
    )
    return names


def interrupt(paths, after, **options):
    def progress(fraction, step):
        if fraction > after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        detect_files(paths, "lp", workers=1, progress=progress, **options)


def test_one_large_file_is_shared_among_processes(tmp_path, empty_home, expected):
    file, out, steps = tmp_path / "all.jsonl.gz", io.BytesIO(), []
    file.write_bytes(gzip.compress(b"".join(map(content, range(FILES))), compresslevel=0))
    detect_files([file], out=out, workers=2, progress=lambda fraction, step: steps.append(step))
    assert listed(out.getvalue()) == expected
    assert steps.count("Finding credits") >= 3


@SLOW_ENOUGH_TO_KILL
def test_a_killed_run_goes_on_without_redoing_or_doubling(folder, empty_home, start, searched, expected):
    run = start("-m", "analytics.cli", "detect", folder, "--name", "lp", "--workers", "2")
    wait_for(lambda: parts(empty_home))
    children = psutil.Process(run.pid).children(recursive=True)
    run.kill()
    run.wait()
    finished, out = len(parts(empty_home)), io.BytesIO()
    report = detect_files([folder], "lp", out=out, workers=1)
    assert 0 < report.resumed_files == finished == FILES - len(searched) < FILES
    assert listed(out.getvalue()) == expected
    assert open_corpus("lp").sql("SELECT issues, items FROM coverage").iloc[0].tolist() == [FILES, FILES * ARTICLES]
    assert parts(empty_home) == []

    def runs(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    wait_for(lambda: not any(map(runs, children)))


def test_a_large_file_goes_on_from_its_last_finished_block(tmp_path, empty_home, searched, expected):
    file, out = tmp_path / "all.jsonl", io.BytesIO()
    file.write_bytes(b"".join(map(content, range(FILES))))
    interrupt([file], after=0.4 * BEFORE_STORIES)
    assert len(searched) == 2
    detect_files([file], "lp", out=out, workers=1)
    # Four blocks of two megabytes, and the checksum.
    assert len(searched) == 5
    assert listed(out.getvalue()) == expected


def test_resuming_notices_changed_removed_and_damaged_files(folder, empty_home, searched, expected):
    interrupt([folder], after=0.5)
    changed, before = folder / "00.jsonl", (folder / "00.jsonl").stat()
    changed.write_bytes(changed.read_bytes().replace(b"Havas", b"suite"))
    os.utime(changed, ns=(before.st_atime_ns, before.st_mtime_ns + 10**9))
    (folder / "01.jsonl").unlink()
    max(parts(empty_home), key=os.path.getmtime).write_bytes(b"PAR1")
    searched.clear()
    detect_files([folder], "lp", out=(out := io.BytesIO()), workers=1)
    assert listed(out.getvalue()) == expected[2 * ARTICLES :]
    assert "in/00.jsonl" in searched
    assert "in/02.jsonl" not in searched


@pytest.mark.parametrize("change", ["nothing", "option", "detector"])
def test_resuming_notices_other_options_or_another_detector(folder, monkeypatch, change):
    paths = sorted(folder.iterdir())[:2]
    with monkeypatch.context() as patch:
        if change == "detector":
            patch.setattr(settings, "program_version", lambda: "older")
        interrupt(paths, after=0.1, choices=Choices(language="de" if change == "option" else None))
    assert detect_files(paths, "lp", workers=1).resumed_files == (change == "nothing")


@SLOW_ENOUGH_TO_KILL
def test_a_cluster_that_loses_a_worker_gives_the_local_result(folder, empty_home, tmp_path, start, expected):
    scheduler = start("-c", ON_LOOPBACK + "asyncio.run(serve(distributed.Scheduler, port=0))")
    address = scheduler.stdout.readline().strip()
    worker = ON_LOOPBACK + "asyncio.run(serve(distributed.Worker, sys.argv[1], nthreads=1))"
    cluster = [start("-c", worker, address) for _ in range(2)]
    assert all(process.stdout.readline().startswith("tcp://127.0.0.1:") for process in cluster)
    command = ON_LOOPBACK + "from analytics.cli import main; main()"
    run = start("-c", command, "detect", folder, "--name", "far", "--out", tmp_path / "far.csv", "--scheduler", address)
    wait_for(lambda: parts(empty_home) or run.poll() is not None)
    cluster[0].kill()
    assert 0 < len(parts(empty_home)) < FILES - 2
    assert run.wait(120) == 0
    near = detect_files([folder], "near", out=tmp_path / "near.csv", workers=1).corpus
    assert (tmp_path / "far.csv").read_bytes() == (tmp_path / "near.csv").read_bytes()
    assert listed((tmp_path / "far.csv").read_bytes()) == expected
    assert open_corpus("far").sql("FROM coverage").equals(near.sql("FROM coverage"))


@pytest.mark.parametrize("where", ["workers=1", "workers=2", "scheduler=sys.argv[2]"])
def test_another_annotator_adds_its_table_and_changes_no_other(folder, start, wireatlas, tmp_path, monkeypatch, where):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent))
    address = ""
    if "scheduler" in where:
        address = (
            start("-c", ON_LOOPBACK + "asyncio.run(serve(distributed.Scheduler, port=0))").stdout.readline().strip()
        )
        start("-c", ON_LOOPBACK + "asyncio.run(serve(distributed.Worker, sys.argv[1], nthreads=1))", address)
    code = f"""
from pathlib import Path
from analytics.detection.run.pipeline import ANNOTATORS, detect_files
from toy_annotator import CAPITALS
detect_files([Path(sys.argv[1])], "toy", annotators=[*ANNOTATORS, CAPITALS], {where})
"""
    assert start("-c", ON_LOOPBACK + code, folder, address).wait(120) == 0
    toy, plain = open_corpus("toy"), detect_files([folder], "plain", workers=1).corpus
    found = toy.sql("SELECT word, position, count(*) FROM capitals JOIN articles USING (article_key) GROUP BY ALL")
    assert found.to_numpy().tolist() == [["PARIS,", 0, FILES * ARTICLES]]
    assert all(toy.sql(f"FROM {t} ORDER BY ALL").equals(plain.sql(f"FROM {t} ORDER BY ALL")) for t in plain.tables)
    wireatlas("export", "toy", "--out", tmp_path / "toy.zip")
    wireatlas("import", tmp_path / "toy.zip", "--name", "copy")
    assert open_corpus("copy").checksum == toy.checksum != plain.checksum


def test_dask_is_imported_only_for_a_cluster(start):
    check = "import sys, analytics.detection.run; print({'dask', 'distributed'} & set(sys.modules))"
    assert start("-c", check).stdout.read().strip() == "set()"
