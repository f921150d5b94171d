"""The manual's examples run, its links lead somewhere, and it names every command."""

import gzip
import re
import shlex
import shutil
import tarfile

import pandas as pd
import pytest

from analytics.analyses import manual
from analytics.cli import main
from analytics.detection.run import detect_files
from analytics.manual import anchor
from analytics.paths import ROOT
from analytics.sources import us_1916
from analytics.views import chart_at
from analytics.views.blocks import Notice, SideBySide
from analytics.views.visits import visit

DOCS = {path.name: path for path in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def text_of(name):
    return DOCS[name].read_text(encoding="utf-8")


@pytest.fixture
def desk(home, impresso, example, shared, tmp_path, monkeypatch):
    """A folder with both corpora and the files that the examples name."""
    for corpus in "impresso", "example":
        shutil.copytree(home / corpus, tmp_path / "home" / corpus)
    monkeypatch.setenv("WIREATLAS_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    article = {"id": "a1", "newspaper": "Gazette", "date": "1938-05-22", "text": "Paris, 21 mai. (Havas.) Il pleut."}
    pd.DataFrame([article]).to_csv("articles.csv", index=False)
    pd.DataFrame([{"Newspaper": "Gazette", "Date": "10.05.1940", "Agency": "Havas"}]).to_excel(
        "notes.xlsx", index=False
    )
    (tmp_path / "My issues").mkdir()
    (tmp_path / "My issues" / "Gazette 1938-05-22.txt").write_text(article["text"], encoding="utf-8")
    labelled = gzip.decompress((shared / "labelled" / "newsagency-data-dev-de.tsv.gz").read_bytes())
    for name in "gold.tsv", "predicted.tsv":
        (tmp_path / name).write_bytes(labelled)
    (tmp_path / "credits.csv").write_text("article_id,agency,start,end\n")


@pytest.mark.parametrize("name", [name for name in DOCS if re.search(r"^wireatlas |```python", text_of(name), re.M)])
def test_examples_run(desk, wireatlas, name):
    for language, block in re.findall(r"^```(sh|python)\n(.*?)^```", text_of(name), re.S | re.M):
        if language == "python":
            exec(block, {})
            continue
        for words in (shlex.split(line, comments=True) for line in block.splitlines()):
            if words[:1] == ["wireatlas"] and words[1:]:
                result = wireatlas(*(word for word in words[1:] if word != "--serve"))
                assert result.exit_code == 0, (words, result.stderr)


@pytest.mark.parametrize("name", DOCS)
def test_links_lead_somewhere(name):
    for file, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(name)):
        target = DOCS[name].parent / (file or name)
        assert target.exists()
        if heading:
            assert heading in map(anchor, re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.M)), file


def test_the_links_of_the_text_tour_open(shared, empty_home, tmp_path):
    """The day of its story, with a few pages of a later week for the map to play."""
    pages = tmp_path / "pages.jsonl"
    with tarfile.open(shared / "us-1916" / "june-july.tar.gz") as archive, pages.open("wb") as out:
        for page in archive:
            if re.search(r"19160606/.|19160613/sn8404", page.name):
                out.write(us_1916._page((page.name, archive.extractfile(page).read())))
    detect_files([pages], us_1916.NAME)

    links = re.findall(r"\(http://127.0.0.1:8501/(.*?)\)", text_of("tour-text.md"))
    for link in links:
        address, blocks = visit(link)
        assert not address.problems and not any(isinstance(block, Notice) for block in blocks), link
        assert len(chart_at(link).table), link
    (story,) = (link for link in links if "story=" in link)
    (compared,) = (block for block in visit(story)[1] if isinstance(block, SideBySide))
    assert all("Kitchener" in column.text for column in compared.columns)


def test_every_command_and_table_is_documented():
    wanted = [f"`wireatlas {command}" for command in main.commands]
    assert [words for words in wanted if words not in text_of("commands.md")] == []
    assert text_of("tables.md") == f"{manual()}\n", "Run `make docs`."
