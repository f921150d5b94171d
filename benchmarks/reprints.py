"""Reprints against passim, on the same pages of `us-1916` in the same run.

WIREATLAS_PASSIM names passim's seriatim.py, and `spark-submit` must be on PATH. WIREATLAS_SHARED holds the archive.
"""

import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Collection
from functools import partial
from pathlib import Path

import pandas as pd

from analytics.reading.dispatches import cut
from analytics.stories.clustering import group_stories
from analytics.stories.reprints import find_repetitions
from benchmarks.measuring import run, seconds, table

_SHARED = Path(os.environ.get("WIREATLAS_SHARED", "../shared"))
_PASSIM = Path(os.environ.get("WIREATLAS_PASSIM", _SHARED / "peers" / "passim" / "seriatim.py"))
# The method was worked out on 6 and 7 June.
_DAYS = (("19160711", "19160712"), ("19160724", "19160725", "19160726", "19160727"))
_PAGE = re.compile(r"dates/(\d{8})/((\w+)-ed-.*)\.txt")
_SHORTEST_PASSAGE, _LEAST_OVERLAP = 300, 50


def pages_of(archive: Path, days: Collection[str]) -> pd.DataFrame:
    with tarfile.open(archive, "r|gz") as members:
        pages = [
            (f"{name[1]}-{name[2]}", name[3], str(pd.Timestamp(name[1]).date()), content.read().decode())
            for member in members
            if (name := _PAGE.search(member.name)) and name[1] in days and (content := members.extractfile(member))
        ]
    return pd.DataFrame(pages, columns=["id", "newspaper", "date", "text"]).sort_values("id", ignore_index=True)


def found_part(passims: pd.DataFrame, reprints: pd.DataFrame) -> float:
    """The part of passim's pairs of passages that overlap, on both sides, a pair of our dispatches."""
    names = {"article_id": "page", "start": "from", "end": "to"}
    ours = pd.concat(
        reprints.rename(columns={f"{old}{a}": f"{new}{b}" for a, b in names.items() for old, new in sides})
        for sides in ((("", ""), ("other_", "other_")), (("", "other_"), ("other_", "")))
    )
    both = passims.reset_index().merge(ours, on=["page", "other_page"])
    for side in "", "other_":
        overlap = both[[f"{side}end", f"{side}to"]].min(axis=1) - both[[f"{side}start", f"{side}from"]].max(axis=1)
        both = both[overlap > _LEAST_OVERLAP]
    return float(both["index"].nunique() / len(passims))


def _ours(file: Path) -> pd.DataFrame:
    """From the file to stories, as passim goes from the file to pairs."""
    pages = pd.read_json(file, lines=True, dtype=False)
    rows = pd.DataFrame(
        (
            page.id,
            one.start,
            one.end,
            page.newspaper,
            pd.Timestamp(page.date).toordinal(),
            "",
            page.text[one.start : one.end],
        )
        for page in pages.itertuples()
        for one in cut(page.text)
    ).set_axis(["article_id", "start", "end", "newspaper", "day", "head", "text"], axis=1)
    pairs = find_repetitions(rows.assign(id=rows.index, stamp=1))
    one, other = (rows.iloc[pairs[end], :4].reset_index(drop=True) for end in ("id", "other_id"))
    same_title = one["newspaper"] == other["newspaper"]
    group_stories(pairs.assign(dispatch=pairs["id"], other=pairs["other_id"], same_title=same_title))
    return one.join(other.add_prefix("other_"))[~same_title]


def _passim(file: Path, out: Path) -> None:
    spark = ["--master", f"local[{os.cpu_count()}]", "--driver-memory", "6g", "--conf", "spark.ui.enabled=false",
             "--conf", f"spark.sql.shuffle.partitions={2 * (os.cpu_count() or 1)}"]  # fmt: skip
    options = ["--all-pairs", "--fields", "xxhash64(newspaper) as gid", "--filterpairs", "gid < gid2", "--to-extents"]
    subprocess.run(
        ["spark-submit", *spark, _PASSIM.absolute(), *options, file, out],
        env={**os.environ, "SPARK_LOCAL_IP": "127.0.0.1"}, cwd=out.parent, check=True, capture_output=True,
    )  # fmt: skip


def _passims_pairs(out: Path, pages: pd.DataFrame) -> pd.DataFrame:
    """Passim gives a page a number, so the page is known by the passage that stands in it."""
    extents, sides = pd.read_parquet(out / "tmp" / "extents.parquet"), []
    for mark in "", "2":
        side = extents[[f"{name}{mark}" for name in ("uid", "begin", "end", "text")]].set_axis(
            ["uid", "start", "end", "text"], axis=1
        )
        ids = {
            one.uid: next(page.id for page in pages.itertuples() if page.text[one.start : one.end] == one.text)
            for one in side.drop_duplicates("uid").itertuples()
        }
        sides.append(side.assign(page=side["uid"].map(ids))[side["end"] - side["start"] >= _SHORTEST_PASSAGE])
    return sides[0].join(sides[1].add_prefix("other_"), how="inner")


def against_passim() -> None:
    archive = _SHARED / "us-1916" / "june-july.tar.gz"
    if not (archive.exists() and _PASSIM.exists() and shutil.which("spark-submit")):
        print("\nReprints are not timed against passim without it, Spark and the archive of us-1916.")
        return
    row = table("Reprints against passim", "Days", "Words", "passim (s)", "Reprints (s)", "Times faster",
                "passim's pairs found", "All of `detect --name` (s)")  # fmt: skip
    for days in _DAYS:
        with tempfile.TemporaryDirectory() as folder:
            pages, file, out = pages_of(archive, days), Path(folder) / "pages.json", Path(folder) / "out"
            pages.to_json(file, orient="records", lines=True, force_ascii=False)
            theirs, ours = seconds(partial(_passim, file, out), 1), seconds(partial(_ours, file), 3)
            found = found_part(_passims_pairs(out, pages), _ours(file))
            whole, _ = run("detect", file, "--name=pages", corpora_in=Path(folder) / "home")
            words = sum(len(text.split()) for text in pages["text"])
            row(
                [
                    len(days),
                    f"{words:,}",
                    f"{theirs:.0f}",
                    f"{ours:.2f}",
                    f"{theirs / ours:.0f}",
                    f"{found:.1%}",
                    f"{whole:.1f}",
                ]
            )
