"""Whole processes of the `wireatlas` command."""

import json
import os
import random
import statistics
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from analytics.corpus.database import literal
from analytics.detection.detector import Detector
from benchmarks.library import GROUPING, UNSUPPORTED, kinds
from benchmarks.measuring import SIZES, corpora, run, seconds, table

_OPTIONS = {"communities": "--decade=1940", "balance": f"--groups={GROUPING}"}
_FURTHER = (f"table trends --split=group --groups={GROUPING}", "network --decade=1940")
_WORDS = 30_000_000
_PROSE = """le la les de des du un une et à au dans pour sur par avec que qui est sont a été conseil fédéral
gouvernement ministre hier selon après ville canton projet séance président commission francs rapport état
guerre paix troupes accord semaine annoncé déclaré décidé Berne Paris Genève Londres (suite) 12 1982 M.""".split()  # noqa: SIM905


def _median(*words: str | Path) -> str:
    times = [run(*words)[0]]
    times += [run(*words)[0] for _ in range(2 * (times[0] < 3))]
    return f"{statistics.median(times):.2f}"


def commands() -> None:
    row = table("Whole process (s)", "Command", *corpora())
    row(["--help", _median("--help"), *[""] * (len(corpora()) - 1)])
    with tempfile.TemporaryDirectory() as folder:
        lines = [f"table {kind} {_OPTIONS.get(kind, '')}".strip() for kind in kinds(corpora()["medium"])]
        for line in [*lines, *_FURTHER]:
            words = line.split()
            out = [f"--out={folder}/network.gexf"] if words[0] == "network" else []
            times = (
                _median(*words, *out, f"--corpus={name}") if kinds(corpus).get(words[1], True) else UNSUPPORTED
                for name, corpus in corpora().items()
            )
            row([line, *times])


def importing() -> None:
    row = table("Import from CSV", "Mentions", "File (MB)", "Seconds", "Peak memory (MB)", "pandas.read_csv alone (s)")
    for name, mentions in SIZES.items():
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "mentions.csv"
            corpora()[name].sql(
                f"""COPY (SELECT newspaper, make_date(year, month, day) AS date, agency, article_id, language,
                                 surface, "start", "end" FROM mentions) TO {literal(file)} (PRESERVE_ORDER false)"""
            )
            took, memory = run("import", file, "--name=imported", corpora_in=Path(folder) / "home")
            reading = f"{seconds(partial(pd.read_csv, file), 1):.1f}" if name == "medium" else "–"
            row([f"{mentions:,}", f"{file.stat().st_size / 1e6:,.0f}", f"{took:.1f}", f"{memory:,.0f}", reading])


def detection() -> None:
    """On invented text; WIREATLAS_BENCH_TEXT may name real JSON Lines with `id`, `date`, `newspaper` and `text`."""
    row = table("Detection from JSON Lines", "Through", "Words", "Seconds", "Words a second per core", "Memory (MB)")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(os.environ.get("WIREATLAS_BENCH_TEXT") or _invent_articles(Path(folder) / "articles.jsonl"))
        with file.open(encoding="utf-8") as lines:
            texts = [json.loads(line)["text"] for line in lines]
        words = sum(len(text.split()) for text in texts)
        detector = Detector()
        took = seconds(lambda: [detector.find(text, 1982) for text in texts], 1)
        row(["Library, text in memory", f"{words:,}", f"{took:.1f}", f"{words / took:,.0f}", "–"])
        for cores in sorted({1, os.cpu_count() or 1}):
            took, memory = run(
                "detect", file, "--name=found", f"--workers={cores}", corpora_in=Path(folder) / str(cores)
            )
            row(
                [
                    f"Command, {cores} worker(s)",
                    f"{words:,}",
                    f"{took:.1f}",
                    f"{words / took / cores:,.0f}",
                    f"{memory:,.0f}",
                ]
            )


def _invent_articles(file: Path) -> Path:
    dice = random.Random(1)
    with file.open("w", encoding="utf-8") as lines:
        for number in range(_WORDS // 300):
            text = " ".join(dice.choices(_PROSE, k=300)) + dice.choice([". (ats)", ". (afp, reuter)", *"........"])
            lines.write(json.dumps({"id": number, "date": "1982-05-10", "newspaper": "Invented", "text": text}) + "\n")
    return file
