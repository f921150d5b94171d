"""Studies outlast a restart, a kill, a rebuild and another tab, and know when their numbers have changed."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from analytics.errors import SelectionError, WireAtlasError
from analytics.paths import ROOT
from analytics.studies import KeptView, Study
from analytics.studies.store import Studies
from analytics.views.studies.kept import change_words, keep, show, state_of

KEEP = """
import os, pathlib
from analytics.studies import KeptView
from analytics.studies.store import Studies
replace = pathlib.Path.replace
{}
Studies("mine").keep("{}", KeptView("b", "trends"))
"""


def steps(studies, key):
    return "".join(view.id for view in studies.read(key).views)


def of(*ids):
    return Study("Mine", views=tuple(KeptView(one, "trends") for one in ids))


def test_views_are_moved_edited_and_removed(studies):
    key = studies.add(of(*"abc"))
    for step, by, expected in ("c", -1, "acb"), ("a", -1, "acb"), ("a", 1, "cab"), ("b", 1, "cab"):
        studies.move_view(key, step, by)
        assert steps(studies, key) == expected
    studies.edit_view(key, "a", note="Été")
    studies.remove_view(key, "c")
    assert [(view.id, view.note) for view in Studies("mine").read(key).views] == [("a", "Été"), ("b", "")]
    studies.remove(key)
    assert studies.all() == ({}, [])
    with pytest.raises(SelectionError, match="may have been removed"):
        studies.keep(key, KeptView("d", "trends"))


@pytest.mark.parametrize(
    ("moment", "expected"),
    [
        ("os.fsync = lambda file: os._exit(9)", "a"),
        ("pathlib.Path.replace = lambda *paths: (replace(*paths), os._exit(9))", "ab"),
    ],
    ids=["before the switch", "after the switch"],
)
def test_a_kill_leaves_one_whole_study_and_no_lock(studies, moment, expected):
    key = studies.add(of("a"))
    assert subprocess.run([sys.executable, "-c", KEEP.format(moment, key)], cwd=ROOT).returncode == 9
    studies.keep(key, KeptView("c", "trends"))
    assert (steps(studies, key), list(studies.all()[0]), studies.all()[1]) == (f"{expected}c", [key], [])


def test_tabs_lose_nothing_and_the_limits_refuse_without_harm(studies):
    key = studies.add(of())
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: studies.keep(key, KeptView(str(n), "trends")), range(100)))
    with pytest.raises(WireAtlasError, match="at most 100"):
        studies.keep(key, KeptView("more", "trends"))
    with pytest.raises(WireAtlasError, match="a title"):
        studies.edit(key, title=" ")
    assert sorted(int(view.id) for view in studies.read(key).views) == list(range(100))


@pytest.mark.parametrize("content", ["{", '{"title": 3}'])
def test_a_damaged_study_hides_no_other(studies, empty_home, content):
    key = studies.add(of("a"))
    (empty_home / "mine/workspace/study-bad.json").write_text(content)
    found, (problem,) = studies.all()
    assert list(found) == [key] and "study-bad.json" in problem


def test_a_view_says_when_its_own_numbers_have_changed(small):
    whole, other = (keep("mine", "trends", {"newspaper": titles}) for titles in ([], ["B"]))
    assert (state_of("mine", whole, visitor=False), whole.title) == ("", "Shares of all agency credits, by agency")
    small(havas=31)
    assert "have changed since it was kept" in state_of("mine", whole, visitor=False)
    assert change_words(other, show("mine", other, visitor=False)) == ""


def test_a_filter_that_no_longer_applies_is_not_dropped_silently(small, make_corpus):
    view = keep("mine", "trends", {"newspaper": ["B"]})
    make_corpus("mine", counts=[("A", 1930, "Havas", 10)])
    with pytest.raises(SelectionError, match="“B”"):
        show("mine", view, visitor=False)


def test_a_study_follows_its_corpus_through_an_export(studies, wireatlas, tmp_path):
    key = studies.add(Study("Mine", views=(keep("mine", "trends", {"corpus": ["mine"]}),)))
    wireatlas("export", "mine", "--out", tmp_path / "mine.zip")
    wireatlas("import", tmp_path / "mine.zip", "--name", "copy")
    (view,) = Studies("copy").read(key).views
    shown = show("copy", view, visitor=False)
    assert (shown.corpus.name, change_words(view, shown)) == ("copy", "")
