"""A large file is streamed or refused, within the memory that the manual promises."""

import gzip
import json
import subprocess
import sys
import time

import psutil
import pytest

from analytics.paths import ROOT
from tests.articles.documents import HAVAS, alto, hocr, mets, page_xml, pdf, zipped

CAP = 300_000_000
LINE = "Le conseil a voté hier le budget de la ville."
# Each would take twice the cap or more as a tree, or as a list of words.
LARGE = {
    "alto.xml": (lambda: alto(LINE, 45_000), "(450,000 words)"),
    "page.xml": (lambda: page_xml(LINE, 45_000), "(450,000 words)"),
    "page.hocr": (lambda: hocr(LINE, lines=45_000), "(450,000 words)"),
    "alto.xml.gz": (
        lambda: gzip.compress(b"<alto>") + gzip.compress(alto(LINE, 1500).encode()) * 400,
        "limit of 120 MB of XML",
    ),
    "mets.xml": (lambda: mets(more="<note/>" * 5_000_000), "limit of 15 MB of XML"),
    "long.txt": (lambda: (f"{LINE}\n" * 100 + f"{HAVAS}\n") * 2000, "(2,016,000 words)"),
    "longer.txt": (lambda: LINE * 2_000_000, "limit of 10 MB of text"),
    "texts.zip": (lambda: zipped({"a.txt": b"mot " * 80_000_000}), "limit of 10 MB of text"),
    "line.jsonl.gz": (lambda: gzip.compress(json.dumps({"text": "mot " * 25_000_000}).encode(), 1), "limit of"),
    "answer.json": (
        lambda: json.dumps({"items": [{"id": n, "ocr_eng": LINE, "more": [[1]] * 4000} for n in range(1200)]}),
        "(12,000 words)",
    ),
    "volume.pdf": (lambda: pdf(*(f"{n} {LINE}\n" * 60 for n in range(1000))), "(660,000 words)"),
    "long.docx": (lambda: zipped({"word/document.xml": b"<p/>" * 10_000_000}), "limit of 15 MB"),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_large_file_stays_under_the_cap(empty_home, put, tmp_path, name):
    content, said = LARGE[name]
    path = put(name, content())
    command = [sys.executable, "-m", "analytics.cli", "detect", path, "--workers", "1", "--out", tmp_path / "out.csv"]
    with psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as run:
        while run.poll() is None:
            if (used := run.memory_info().rss) > CAP:
                run.kill()
                pytest.fail(f"It took {used // 10**6} MB.")
            time.sleep(0.01)
        assert said in run.stdout.read()
    path.unlink()
