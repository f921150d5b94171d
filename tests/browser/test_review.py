"""The Review page: its keys, its uploads, and who may use it."""

import io

import pandas as pd

from analytics.corpus import open_corpus
from analytics.review.correcting import Review
from analytics.review.labels import labels_of


def test_one_key_decides_and_one_undoes(visitor, wireatlas, tmp_path):
    for day in range(1, 6):
        (tmp_path / f"Le Temps 1930-05-0{day}.txt").write_text(
            f"Paris, {day} mai. (Havas.) On vote, dit Hvas.", "utf-8"
        )
    wireatlas("detect", tmp_path, "--name", "reviewed", "--replace")
    visitor.open("review?corpus=reviewed")
    for key in "axau":
        visitor.page.keyboard.press(key)
        visitor.settle()
    assert [one["verdict"] for one in Review(open_corpus("reviewed")).decisions] == ["Havas", ""]
    assert "2 credits decided" in visitor.text()

    visitor.open("review?corpus=reviewed&view=sample&name=Ann").page.get_by_role("button", name="Draw the").click()
    visitor.settle().page.keyboard.press("x")
    visitor.page.get_by_text("1 of 5 labelled").wait_for()
    assert list(labels_of(open_corpus("reviewed"))["Ann"].values()) == [("", "sure")]

    page = visitor.open("review?corpus=reviewed&view=results").page
    table = pd.read_excel(io.BytesIO(visitor.download("The spreadsheet")[1]), engine="openpyxl")
    answers = table.assign(Answer="yes", Name="Ben").to_csv().encode()
    page.locator("input[type=file]").set_input_files({"name": "ben.csv", "mimeType": "text/csv", "buffer": answers})
    page.get_by_text("Agreement between Ann and Ben").wait_for()
    assert "the answers of Ben (10)" in visitor.settle().text()

    visitor.open("review?corpus=reviewed&view=missed&words=Hvas").choose("Its agency", "Havas")
    page.keyboard.press("a")
    page.get_by_text("You last added “Hvas” as Havas").wait_for()
    page.get_by_text("Earlier decisions").click()
    visitor.settle().page.get_by_role("combobox", name="Decision").fill("rejected")
    page.get_by_role("option", name="You rejected").click()
    visitor.settle().page.get_by_role("button", name="Take it back").click()
    page.get_by_text("2 credits decided").wait_for()
    assert [one["verdict"] for one in Review(open_corpus("reviewed")).decisions] == ["Havas", "Havas"]


def test_a_visitor_and_a_corpus_of_counts_get_one_line(visitor, example, make_corpus):
    counted = make_corpus(counts=[("N", 1900, "Havas", 3)])
    (notice,) = visitor.open(f"review?corpus={counted.name}").notices()
    assert "only counts" in notice
    visitor.page.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    assert visitor.open("review?corpus=example").notices() == [
        "Only the owner of this dashboard can review its credits."
    ]
    assert visitor.page.get_by_test_id("stMain").get_by_role("button").count() == 0
