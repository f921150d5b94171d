"""Hosting by a user who can write neither the folder of corpora, nor a home, nor a cache."""

import os
import shutil
import subprocess
import sys

import pytest

from analytics.corpus import open_corpus
from analytics.corpus.sharing import share_text
from analytics.search.index import build_index
from tests.browser.driver import PAGES, ROOT, SERVE, Visitor, serving


@pytest.fixture(scope="module")
def unwritable(press_home, tmp_path_factory):
    """`press` has its index and stories, `bare` has neither, and `old` is of format 1."""
    folder = shutil.copytree(press_home, tmp_path_factory.mktemp("unwritable") / "home")
    shutil.copytree(folder / "press", folder / "bare", ignore=shutil.ignore_patterns("stories-*", "search-*"))
    shutil.copytree(ROOT / "tests/released/format-1", folder / "old")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WIREATLAS_HOME", str(folder))
        build_index(open_corpus("press"))
        for name in "press", "bare":
            share_text(name, True)
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)


@pytest.fixture(scope="module")
def confined(program, unwritable):
    """What goes before a command. Without its capabilities, root obeys permissions like anyone else."""
    before = [program("setpriv"), "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    before += [
        "env",
        *(f"{name}={unwritable}" for name in ("WIREATLAS_HOME", "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME")),
    ]
    assert b"denied" in subprocess.run([*before, "LC_ALL=C", "touch", unwritable / "trial"], capture_output=True).stderr
    return before


@pytest.fixture(scope="module")
def guest(browser, confined, unwritable):
    with serving(unwritable, (*confined, *SERVE[:-1], "--host-name", "atlas.example", SERVE[-1])) as server:
        guest = Visitor(browser, server.url)
        # Without a cache, the first map waits while the gazetteer is built.
        guest.page.set_default_timeout(180_000)
        yield guest
        guest.page.close()


@pytest.mark.parametrize("page", PAGES)
def test_every_page_is_drawn(guest, page):
    guest.errors.clear()
    text = guest.open(f"{page.replace('overview', '')}?corpus=bare").text()
    assert guest.page.locator("h1").count() == 1 and guest.errors == []
    assert [words for words in ("went wrong", "cannot write", "denied", "could not be") if words in text] == []


@pytest.mark.parametrize("corpus", ["press", "bare"])
def test_text_is_searched_and_stories_are_told(guest, corpus):
    # The server may still be making its indexes.
    for _ in range(20):
        if "searchable yet" not in (text := guest.open(f"articles?corpus={corpus}&search=zeppelin&genre=news").text()):
            break
    assert "90 articles" in text
    # Ten texts are credited three times, and ten twice.
    assert "of the 50 inferences" in guest.open(f"stories?corpus={corpus}").text()


def test_an_old_corpus_is_shown(guest):
    assert "dpa" in guest.open("mentions?corpus=old&implausible=keep").page.content()


def test_a_figure_is_printed(guest):
    guest.open("trends?corpus=bare&measure=count").open_drawer()
    assert guest.download("PDF")[1].startswith(b"%PDF")


def test_a_command_that_must_write_says_why_it_cannot(confined):
    command = [*confined, sys.executable, "-m", "analytics.cli", "corpora", "share-text", "bare", "--stop"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1 and "cannot write" in done.stderr and "Traceback" not in done.stderr
