"""After `kill -9` a corpus is as before or as after, and the next run succeeds.

Adding, removing and undoing tables are in test_growing.py, and writing a whole corpus in test_store.py.
"""

import shutil
import subprocess
import sys

import pytest

from analytics import places
from analytics.corpus import Workspace, open_corpus, open_stored
from analytics.corpus.decisions import decisions_of
from analytics.corpus.kept_lists import read_list, update_list
from analytics.detection.run import detect_files
from analytics.reading import dispatches
from analytics.review.correcting import decide
from analytics.search.index import build_index, matching
from analytics.search.queries import parse_query
from analytics.sources.annotating import annotate_corpus
from analytics.stories.traces import traces_of
from analytics.stories.tracing import trace
from tests.browser.driver import ROOT
from tests.stories.press import item, prose, saved

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="forks")
# What the killed statements call.
CALLED = (places.correct, update_list, decide, build_index, annotate_corpus, trace, detect_files)


@pytest.fixture
def survives(empty_home, monkeypatch):
    """Check every kill of the statements by what `state` reads, and give the states before and after."""

    def state_in(home, state):
        monkeypatch.setenv("WIREATLAS_HOME", str(home))
        return state()

    def check(statements, state, most=4):
        imports = "from tests.integration.test_kills import *"
        command = [sys.executable, "-m", "tests.integration.killing", empty_home, imports, statements, str(most)]
        subprocess.run(command, cwd=ROOT, check=True, timeout=300)
        before, after = (state_in(home, state) for home in (empty_home, empty_home.with_name("whole")))
        killed = sorted(empty_home.parent.glob("killed-*"))
        assert len(killed) > 1
        for home in killed:
            found = state_in(home, state)
            assert found in (before, after), home.name
            if found != after:
                exec(statements)
                assert state() == after, home.name
        return before, after

    return check


def two_printings(folder, day):
    return saved(folder / f"{day}.jsonl", [item(f"{title}{day}", title, day, prose(day), "Havas") for title in "AB"])


def stored():
    """The checksum, and the rows of every table."""
    corpus = open_stored("press")
    rows = {name: sum(map(len, corpus.batches(query))) for name, query in corpus.given_tables().items()}
    return corpus.checksum, rows


def stories():
    return traces_of(open_corpus("press")).printings["story"].nunique()


def test_annotating(survives, tmp_path):
    detect_files([two_printings(tmp_path, 0)], "press", annotators=[dispatches.ANNOTATOR])
    before, after = survives("annotate_corpus('press', workers=1)", lambda: (*stored(), stories()), most=2)
    assert (before[1].get("origins"), after[1]["origins"], after[2]) == (None, 2, 1)


def test_adding_text(survives, tmp_path):
    detect_files([two_printings(tmp_path, 0)], "press")
    adding = f"detect_files([Path('{two_printings(tmp_path, 1)}')], 'press', add=True, workers=1)"
    before, after = survives(f"from pathlib import Path; {adding}", lambda: (*stored(), stories()), most=2)
    assert [(state[1]["articles"], state[2]) for state in (before, after)] == [(2, 1), (4, 2)]


def test_migrating(survives, empty_home):
    shutil.copytree(ROOT / "tests/released/format-1", empty_home / "press")
    # Reading it is the next run.
    before, after = survives("open_corpus('press')", stored)
    assert before == after and after[1]["mentions"] == 3


def test_tracing_and_indexing(survives, press):
    shutil.rmtree(next(press.glob("*/stories-*")))

    def found():
        return stories(), len(matching(open_corpus("press"), parse_query("zeppelin")))

    assert survives("trace(open_corpus('press')); build_index(open_corpus('press'))", found) == ((30, 90), (30, 90))


def test_a_decision_of_the_review(survives, press):
    def credits():
        return len(decisions_of("press")), open_corpus("press").sql("SELECT agency FROM counts")["agency"].iloc[0]

    spelling = {"agency": "Havas", "surface": "Havas", "role": None, "years": None, "newspapers": []}
    decide(open_stored("press"), spelling, "Reuters")
    deciding = f"decide(open_stored('press'), {spelling}, 'Wolff')"
    assert survives(deciding, credits) == ((1, "Reuters"), (2, "Wolff"))


def test_a_correction_of_a_place(survives, press):
    places.correct(open_corpus("press"), "Sion", None)
    correcting = "places.correct(open_corpus('press'), 'Paris', None)"
    assert survives(correcting, lambda: list(places.corrections(open_corpus("press")))) == (["Sion"], ["Sion", "Paris"])


def test_changing_a_list_to_which_an_export_has_added(survives, press):
    """Groupings and events are such lists, and lie in several documents."""
    update_list("press", "events", lambda _: ["mine"])
    Workspace("press").restore({"events": ["theirs"]})
    changing = "update_list('press', 'events', lambda kept: [one.upper() for one in kept])"
    assert survives(changing, lambda: read_list("press", "events"), 20) == (["mine", "theirs"], ["MINE", "THEIRS"])
