"""Text that was stored without annotations gets those that a fresh build would have."""

import json

import pytest

from analytics.corpus import Workspace, open_stored
from analytics.corpus.growing import remove_source, undo
from analytics.detection.run import detect_files
from analytics.reading import dispatches
from analytics.sources.annotating import annotate_corpus, missing_annotations
from analytics.stories.tracing import is_traced
from tests.reading.origins import dispatch_origins

pytestmark = pytest.mark.usefixtures("empty_home")
TOWNS = {"a": "Sion", "b": "Lemberg", "c": "Madrid"}


@pytest.fixture
def files(tmp_path):
    for name, town in TOWNS.items():
        text = f"{town}, 21 mai. (Havas.) On annonce que le ministre est parti hier soir pour Londres et la Suisse."
        row = {"id": name, "newspaper": "Courrier", "country": "CH", "date": "1938-05-22", "text": text}
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(row))
    return {name: tmp_path / f"{name}.jsonl" for name in TOWNS}


def old(paths, name="old"):
    return detect_files(paths, name, annotators=[dispatches.ANNOTATOR]).corpus


def origins(name):
    return dispatch_origins(open_stored(name))["written"].tolist()


def test_annotating_equals_building_afresh_and_can_be_undone(files, wireatlas):
    before = old(list(files.values()))
    Workspace("old").update("notes", lambda _: ["mine"])
    assert missing_annotations(before) == ["origins", "places", "labels"]
    assert "Annotated" in wireatlas("annotate", "old").stderr
    after = open_stored("old")
    assert after.checksum == detect_files(list(files.values()), "fresh").corpus.checksum
    assert is_traced(after)
    assert Workspace("old").read("notes") == ["mine"]
    assert "lacks nothing" in wireatlas("annotate", "old").stderr
    undo("old")
    assert open_stored("old").checksum == before.checksum


def test_an_interrupted_annotation_changes_nothing(files):
    def stop(fraction, step):
        raise KeyboardInterrupt

    before = old([files["a"]])
    with pytest.raises(KeyboardInterrupt):
        annotate_corpus("old", progress=stop)
    assert open_stored("old").folder == before.folder


def test_adding_files_annotates_the_earlier_articles(files):
    old([files["a"]])
    detect_files([files["b"]], "old", add=True)
    assert origins("old") == ["Sion", "Lemberg"]
    undo("old")
    assert origins("old") == ["Sion"]


def test_a_second_copy_keeps_its_annotations_when_the_first_is_removed(files):
    both = files["a"].with_name("both.jsonl")
    both.write_text(f"{files['a'].read_text()}\n{files['b'].read_text()}")
    old([files["a"], both])
    annotate_corpus("old")
    assert origins("old") == ["Sion", "Lemberg"]
    remove_source("old", "a.jsonl")
    assert origins("old") == ["Sion", "Lemberg"]


@pytest.mark.parametrize(("exported", "grown"), [("old", "new"), ("new", "old")])
def test_an_added_export_leaves_no_article_unannotated(files, wireatlas, tmp_path, exported, grown):
    old([files["a"]])
    detect_files([files["b"]], "new")
    assert wireatlas("export", exported, "--out", tmp_path / "one.zip").exit_code == 0
    result = wireatlas("import", tmp_path / "one.zip", "--name", grown, "--add", "--overlap", "both")
    assert result.exit_code == 0, result.stderr
    assert origins(grown) == ["Sion", "Lemberg"]


def test_an_export_comes_back_whole_or_can_be_annotated(files, wireatlas, tmp_path):
    old([files["a"]])
    checksum = detect_files([files["a"]], "new").corpus.checksum
    for name in "old", "new":
        wireatlas("export", name, "--out", tmp_path / f"{name}.zip")
        wireatlas("import", tmp_path / f"{name}.zip", "--name", f"{name}-again")
    assert open_stored("new-again").checksum == annotate_corpus("old-again").checksum == checksum


def test_a_corpus_without_text_is_refused(make_corpus, wireatlas):
    corpus = make_corpus(counts=[("Courrier", 1938, "Havas", 3)])
    result = wireatlas("annotate", corpus.name)
    assert (result.exit_code, "has no text" in result.stderr) == (1, True)


@pytest.mark.parametrize("table", [["places"], ["origins"], ["topics"], ["trends", "--topic", "sport"]])
def test_a_table_that_needs_annotations_says_how_to_add_them(files, wireatlas, table):
    old([files["a"]])
    result = wireatlas("table", *table, "--corpus", "old")
    assert result.exit_code and "“wireatlas annotate old”" in result.stderr
