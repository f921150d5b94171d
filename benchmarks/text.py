"""A year of text: the pages of `us-1916`, repeated on later days if there are fewer, through every annotator."""

import os
import resource
import tempfile
from collections.abc import Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path

import msgspec

from analytics.analyses import ANALYSES
from analytics.corpus import Corpus, Selection, corpus_names, open_corpus
from analytics.newspapers import ranked
from analytics.views import visit
from analytics.views.blocks import Notice
from benchmarks.measuring import ms, run, seconds, table

YEAR, _PART, _WORDS = "year", "part", 105_000_000
_TABLES = ("dispatches", "reprints", "inferences", "crediting", "spread", "habits", "rival-credits", "shared-copy",
           "places", "origins", "delays", "foreign", "topics", "dispatch-share")  # fmt: skip
VIEWS = ("stories?", "stories?view=spread", "stories?view=spread&of=event", "stories?view=habits",
         "stories?view=network",
         "content?", "content?view=delays", "content?view=foreign", "content?view=topics", "trends?inferred=on",
         "trends?topic=conflict")  # fmt: skip


def _require_pages() -> Corpus:
    if "us-1916" not in corpus_names():
        raise SystemExit("Text is timed on us-1916. Load it, or choose other parts with ONLY.")
    return open_corpus("us-1916")


def _shifted(source: Corpus, folder: Path) -> Iterator[tuple[Path, int]]:
    """Files of the same pages, each beginning where the last ended, with their words."""
    dated = "(SELECT *, make_date(year, month, day) AS date FROM articles)"
    words, days = source.sql(f"SELECT sum(words)::BIGINT, max(date) - min(date) + 1 FROM {dated}").iloc[0].tolist()
    for copy in count():
        if copy * words >= _WORDS:
            return
        pages = f"""SELECT article_id || '-{copy}' AS id, newspaper, language, text,
                           (date - (SELECT min(date) FROM {dated}) + {copy * days})::INT + DATE '1916-01-01' AS date
                    FROM {dated}"""
        with (file := folder / f"{copy}.jsonl").open("wb") as lines:
            for batch in source.batches(pages, 100):
                lines.write(msgspec.json.Encoder().encode_lines(batch.to_pylist()))
        yield file, words


def _processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def building() -> None:
    row = table(
        "Text to a finished corpus", "Words", "Seconds", "Words a second per core", "Per CPU second", "Memory (MB)"
    )
    with tempfile.TemporaryDirectory() as folder:
        files = list(_shifted(source := _require_pages(), Path(folder)))
        source.newspapers[["title", "country"]].to_csv(titles := Path(folder) / "titles.csv")
        for name, some in (_PART, files[:1]), (YEAR, files):
            before, words = _processor_seconds(), sum(words for _, words in some)
            took, memory = run(
                "detect", *(file for file, _ in some), f"--name={name}", "--replace", f"--newspapers={titles}"
            )
            rates = words / took / (os.cpu_count() or 1), words / (_processor_seconds() - before)
            row([f"{words:,}", f"{took:.0f}", *(f"{rate:,.0f}" for rate in rates), f"{memory:,.0f}"])


@cache
def year_of_text() -> Corpus:
    if YEAR not in corpus_names():
        building()
    return open_corpus(YEAR)


def _view(address: str) -> None:
    if notices := [block.text for block in visit(address)[1] if isinstance(block, Notice)]:
        raise RuntimeError(f"{address}: {notices[0]}")


def text() -> None:
    year_of_text()
    corpora = ("Two months", "A year")
    row = table(
        "Tables of a text corpus",
        "Table",
        *(f"{size}: {way}" for size in corpora for way in ("library (ms)", "command (s)")),
    )
    with tempfile.TemporaryDirectory() as folder:
        for kind in _TABLES:
            cells = []
            for name in _PART, YEAR:
                analysis = partial(ANALYSES[kind].load(), open_corpus(name), Selection())
                cells += [
                    ms(seconds(analysis, 1)),
                    f"{run('table', kind, f'--corpus={name}', f'--out={folder}/{kind}.csv')[0]:.1f}",
                ]
            row([kind, *cells])
    row = table("Views of a year of text, before the browser draws (ms)", "View", "First", "After a change of filter")
    titles = ranked(year_of_text(), Selection(), "newspaper")
    for view in VIEWS:
        address = f"{view}&corpus={YEAR}"
        changes = iter(f"{address}&" + "&".join(f"newspaper={title}" for title in titles[: 10 * n]) for n in count(1))
        row([view, ms(seconds(partial(_view, address), 1)), ms(seconds(lambda: _view(next(changes)), 3))])  # noqa: B023


def handouts() -> None:
    """Printed figures and studies, whose time does not depend on the size of the corpus."""
    row = table("Figures and studies, whole command", "Command", "Seconds")
    with tempfile.TemporaryDirectory() as folder:
        for extension in "svg", "pdf", "png":
            row(
                [
                    f"figure, {extension}",
                    f"{run('figure', 'trends?corpus=impresso', f'--out={folder}/a.{extension}')[0]:.1f}",
                ]
            )
