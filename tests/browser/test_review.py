"""The keys of the Review page."""

from analytics.corpus import open_corpus
from analytics.review.correcting import Review
from analytics.review.labels import labels_of


def test_one_key_decides_and_one_undoes(visitor, wireatlas, tmp_path):
    for day in range(1, 6):
        (tmp_path / f"Le Temps 1930-05-0{day}.txt").write_text(f"Paris, {day} mai. (Havas.) On vote.", "utf-8")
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
