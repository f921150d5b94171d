"""The manual's examples run, its links lead somewhere, and it names every command."""

import gzip
import re
import shlex
import shutil

import pandas as pd
import pytest

from analytics.analyses import manual
from analytics.cli import main
from analytics.paths import ROOT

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
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", text_of(name))
    assert [target for target in targets if not (DOCS[name].parent / target).exists()] == []


def test_every_command_and_table_is_documented():
    wanted = [f"`wireatlas {command}" for command in main.commands]
    assert [words for words in wanted if words not in text_of("commands.md")] == []
    assert text_of("tables.md") == f"{manual()}\n", "Run `make docs`."
