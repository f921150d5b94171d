"""Reprints and stories, in newspapers whose shared texts are known."""

import random
import shutil
from itertools import combinations

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from analytics.corpus import Selection, open_corpus
from analytics.corpus.growing import remove_source
from analytics.detection.run import detect_files
from analytics.sources.example.mentions import draw_mentions
from analytics.sources.example.press import simulate_press
from analytics.sources.example.stories import plant
from analytics.stories import batches, tracing
from analytics.stories.clustering import group_stories
from analytics.stories.differences import differences
from analytics.stories.fingerprints import fingerprints
from analytics.stories.listings import dispatch_list, reprint_list
from analytics.stories.matching import shared_wording
from benchmarks.reprints import found_part, pages_of
from tests.detection.test_run_at_scale import ON_LOOPBACK, start  # noqa: F401
from tests.stories.press import corpus_of, damaged, item, prose, saved


def pairs(corpus, selection=Selection()):  # noqa: B008
    table = reprint_list(corpus, selection)
    return set(map(frozenset, zip(table["article_id"], table["other_article_id"], strict=True)))


def stories(corpus):
    return {frozenset(ids) for _, ids in dispatch_list(corpus).groupby("story")["article_id"]}


def sets(*groups):
    return {frozenset(group) for group in groups}


def test_a_text_is_found_through_bad_ocr_cuts_and_new_headlines(tmp_path, empty_home):
    text = prose(1, 200)
    items = [
        item("a", "A", 0, text),
        item("b", "B", 1, damaged(text, 0.04).upper()),
        item("c", "C", 6, f"{prose(2, 30)} {text[:600]}"),
        item("x", "D", 0, prose(3)),
    ]
    corpus = corpus_of(tmp_path, items)
    assert pairs(corpus) == sets("ab", "ac", "bc") and stories(corpus) == sets("abc")
    assert pairs(corpus, Selection(newspapers="C")) == sets("ac", "bc")
    cut = reprint_list(corpus).query("article_id == 'a' and other_article_id == 'c'").iloc[0]
    assert abs(cut["shared_words"] - len(text[:600].split())) <= 4
    assert items[2]["text"][cut["other_shared_start"] + 10 : cut["other_shared_end"]] in text


def test_the_window_is_ten_days_and_a_title_does_not_reprint_itself(tmp_path, empty_home):
    days = {
        "a": ("A", 0, 1),
        "b": ("B", 10, 1),
        "c": ("A", 0, 2),
        "d": ("B", 11, 2),
        "e": ("A", 0, 3),
        "f": ("A", 1, 3),
    }
    corpus = corpus_of(tmp_path, [item(name, title, day, prose(text)) for name, (title, day, text) in days.items()])
    assert pairs(corpus) == stories(corpus) == sets("ab")


def test_a_page_with_two_texts_does_not_chain_their_stories(tmp_path, empty_home):
    items = [item(name, name, 0, prose(1 if name in "abc" else 2, 150 if name in "abc" else 100)) for name in "abcdef"]
    corpus = corpus_of(tmp_path, [*items, item("x", "X", 0, f"{prose(1, 150)} {prose(2, 100)}")])
    assert stories(corpus) == sets("abcx", "def") and frozenset("dx") in pairs(corpus)


@given(st.sets(st.tuples(st.integers(1, 14), st.integers(1, 14)).filter(lambda ends: ends[0] < ends[1])), st.randoms())
def test_most_pairs_of_any_story_are_reprints_whatever_their_order(ends, dice):
    table = pd.DataFrame(
        [(*pair, sum(pair) % 5, False) for pair in sorted(ends)],
        columns=["dispatch", "other", "identical", "same_title"],
    )
    found = group_stories(table)
    assert found.equals(group_stories(table.sample(frac=1, random_state=dice.randrange(99))))
    for first, members in found.groupby(found):
        inner = [pair in ends for pair in combinations(members.index, 2)]
        assert first == members.index.min() and sum(inner) >= 0.7 * len(inner)


@given(st.lists(st.text(max_size=60), max_size=5))
def test_any_short_texts_share_nothing(texts):
    assert shared_wording((), fingerprints(texts, 0, 10)).empty


def test_other_scripts_are_compared_too():
    text = prose(1).translate(str.maketrans("abdegimnoprstuw", "абдегимнопрстуш"))
    found = shared_wording((), fingerprints([text, prose(2), text.upper()], 0, 10))
    assert found[["text", "other"]].to_numpy().tolist() == [[0, 2]]


def season(days):
    dice = random.Random(4)
    return [
        item(f"{title}{day}-{n}", title, day, damaged(prose(day - dice.randrange(3) + 1000 * n), 0.02, dice.random()))
        for day in days for title in "ABCD" for n in range(2)
    ]  # fmt: skip


def test_neither_order_nor_batches_nor_workers_matter(tmp_path, empty_home, monkeypatch):
    items = season(range(40))
    whole = corpus_of(tmp_path, items)
    random.Random(1).shuffle(items)
    monkeypatch.setattr(batches, "_CHARACTERS_IN_A_BATCH", 20_000)
    monkeypatch.setattr("analytics.sources.annotating._WORTH_PROCESSES", 0)
    files = [saved(tmp_path / f"{n}.jsonl", items[n::3]) for n in range(3)]
    parts = detect_files(files, "parts", workers=2).corpus
    assert len(stories(whole)) > 60
    for table in dispatch_list, reprint_list:
        pd.testing.assert_frame_equal(table(whole), table(parts))


def test_adding_redoes_only_the_days_affected_and_removing_goes_back(tmp_path, empty_home, monkeypatch):
    items, read = season(range(60)), []
    late = [one for one in items if one["date"] == "1938-03-31" and one["newspaper"] == "A"]
    before = dispatch_list(corpus_of(tmp_path, [one for one in items if one not in late]))
    whole = corpus_of(tmp_path, items, "whole")

    def watched(rows, work=tracing._REPRINTS.work):
        read.extend(rows.loc[rows["stamp"] > 0, "day"])
        return work(rows)

    monkeypatch.setattr(tracing, "_REPRINTS", tracing._REPRINTS._replace(work=watched))
    grown = detect_files([saved(tmp_path / "late.jsonl", late)], "press", add=True, overlap="both").corpus
    assert len(set(read)) == 11
    for table in dispatch_list, reprint_list:
        pd.testing.assert_frame_equal(table(whole), table(grown))
    pd.testing.assert_frame_equal(before, dispatch_list(remove_source("press", "late.jsonl")))


def test_a_folder_that_cannot_be_written_is_traced_elsewhere(tmp_path, empty_home, monkeypatch):
    corpus = corpus_of(tmp_path, [item(name, name, 0, prose(1)) for name in "ab"])
    shutil.rmtree(corpus.folder / tracing._FOLDER)
    shutil.rmtree(empty_home / ".locks")
    (empty_home / ".locks").touch()
    assert stories(open_corpus("press")) == sets("ab") and not tracing.is_traced(corpus)


def test_articles_without_a_day_stand_alone(tmp_path, empty_home):
    corpus = corpus_of(tmp_path, [item(name, name, 0, prose(1)) | {"date": "1938-03"} for name in "ab"])
    assert reprint_list(corpus).empty and dispatch_list(corpus)["story"].isna().tolist() == [True, True]


def test_the_planted_stories_are_all_found_and_no_other(example):
    mentions = draw_mentions(simulate_press(300_000, 24, 1), 1).read_all()
    planted = pd.DataFrame(plant(mentions, 1)).assign(date=lambda rows: rows["day"].astype(str))

    def printings(table):
        return {frozenset(zip(some["newspaper"], some["date"], strict=True)) for _, some in table.groupby("story")}

    assert printings(dispatch_list(example)) == printings(planted) and planted["story"].nunique() > 200


def test_shuffled_text_gives_none(example, shared, empty_home):
    pages = pages_of(shared / "us-1916" / "june-july.tar.gz", ["19160606"])
    dice = random.Random(1)
    for texts in (
        pages["text"],
        example.sql("SELECT text FROM articles SEMI JOIN dispatches USING (article_key)")["text"],
    ):
        shuffled = [" ".join(dice.sample(words := text.split(), len(words))) for text in texts]
        assert shared_wording((), fingerprints(shuffled, 0, 1000)).empty


def test_passims_pairs_are_found(shared, tmp_path, empty_home):
    pages = pages_of(shared / "us-1916" / "june-july.tar.gz", ["19160606", "19160607"])
    corpus = corpus_of(tmp_path, pages.to_dict("records"))
    assert found_part(pd.read_csv(shared / "us-1916" / "passim-pairs-june-6-7.csv"), reprint_list(corpus)) >= 0.95


def test_cuts_and_additions_are_marked_and_errors_of_ocr_are_not():
    one = "The king arrived at noon. He was met by the mayor and a great crowd. The train left again at night."
    other = "The king ar rived at noon. The train left agaln at night. Rain fell."
    cut, added = differences(one, other)
    assert [one[a:b] for a, b in cut] == ["He was met by the mayor and a great crowd"]
    assert [other[a:b] for a, b in added] == ["Rain fell"]
    first, second = prose(1, 12), prose(2, 20)
    assert differences(f"{first} {second}", f"{second} {first}") == ([], [])


def test_a_cluster_gives_the_local_result(tmp_path, empty_home, start):  # noqa: F811
    scheduler = start("-c", ON_LOOPBACK + "asyncio.run(serve(distributed.Scheduler, port=0))")
    address = scheduler.stdout.readline().strip()
    start("-c", ON_LOOPBACK + "asyncio.run(serve(distributed.Worker, sys.argv[1], nthreads=1))", address)
    near = corpus_of(tmp_path, season(range(8)))
    command = ON_LOOPBACK + "from analytics.cli import main; main()"
    assert (
        start("-c", command, "detect", tmp_path / "press.jsonl", "--name", "far", "--scheduler", address).wait(120) == 0
    )
    far = open_corpus("far")
    assert tracing.is_traced(far) and len(stories(far)) > 10
    pd.testing.assert_frame_equal(dispatch_list(near), dispatch_list(far))
