"""Drawing and labelling a sample, and exchanging its labels."""

import io

import pandas as pd
import pytest

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.review.agreement import agreement, alpha, disagreements
from analytics.review.confusion import confusion
from analytics.review.estimates import overall
from analytics.review.hipe_export import to_hipe
from analytics.review.labels import labels_of
from analytics.review.sample import draw_sample
from analytics.review.spreadsheet import read_spreadsheet, to_spreadsheet
from analytics.sources.hipe import read_hipe
from analytics.views import chart_at

ANSWERS = {
    "⟦Havas": "Oui",
    "⟦Wolff": "NO",
    "⟦Stefani": "stefani",
    "Paris": "Havas; Reuter",
    "M.": "Havas",
    "Herr": "Stefani = Stefani",
}


def filled(corpus, sample, name, answers=ANSWERS):
    table = pd.read_excel(io.BytesIO(to_spreadsheet(corpus, sample)), dtype=str, engine="openpyxl")
    table["Answer"] = [next(answer for words, answer in answers.items() if words in text) for text in table["Text"]]
    return table.assign(Name=[name] + [""] * (len(table) - 1))


def as_workbook(table):
    table.to_excel(out := io.BytesIO(), index=False, startrow=2)
    return out.getvalue()


def test_the_seed_decides_the_sample_and_every_stratum_is_in_it(example):
    small, again, large, other = (
        draw_sample(example, n, 10, seed) for n, seed in ((50, 1), (50, 1), (200, 1), (50, 2))
    )
    assert small == again and small.credits != other.credits
    assert {one["item"] for one in small.credits} < {one["item"] for one in large.credits}
    assert {one["stratum"] for one in small.credits[: len(small.all_credits)]} == set(small.all_credits)
    assert sum(small.all_credits.values()) == example.query("SELECT sum(mentions) FROM selected").iat[0, 0]


@pytest.mark.parametrize(
    "saved",
    [
        as_workbook,
        lambda table: table.to_csv(sep=";", index=False).encode("cp1252", "replace"),
        lambda table: table.iloc[::-1, ::-1].to_csv(sep="\t", index=False).encode("utf-16"),
    ],
)
def test_a_spreadsheet_that_labels_everything_gives_the_true_figures(detect, saved):
    sample = draw_sample(corpus := detect())
    file = InputFile.holding("answers", saved(filled(corpus, sample, "Zoé")))
    assert read_spreadsheet(corpus, sample, file) == {"Zoé": 8}
    # Two of the five detected are right; four are in print.
    whole = overall(sample, labels_of(corpus))
    assert [whole[name] for name in ("precision", "recall", "corrected", "corrected_low")] == pytest.approx(
        [0.4, 0.5, 4, 4]
    )
    assert "40% of those detected are right" in chart_at(f"sources?corpus={corpus.name}&view=precision").finding
    before = labels_of(corpus)
    read_spreadsheet(corpus, sample, InputFile.holding("again.xlsx", to_spreadsheet(corpus, sample, "zoé")))
    assert labels_of(corpus) == before


@pytest.mark.parametrize(
    ("name", "change", "cause"),
    [("", {}, "whose answers"), ("A", {"⟦Wolff": "maybe"}, "row .*maybe"), ("A", {"M.": "Tass"}, "not have “Tass”")],
)
def test_an_unclear_spreadsheet_stores_nothing(detect, name, change, cause):
    sample = draw_sample(corpus := detect())
    with pytest.raises(SourceError, match=cause):
        read_spreadsheet(
            corpus, sample, InputFile.holding("a.xlsx", as_workbook(filled(corpus, sample, name, ANSWERS | change)))
        )
    assert labels_of(corpus) == {}


def test_two_people_are_kept_apart_and_their_labels_can_be_scored(detect, wireatlas, tmp_path):
    sample = draw_sample(corpus := detect())
    for name, answers in ("Ann", ANSWERS), ("Ben", ANSWERS | {"⟦Stefani": "yes"}):
        read_spreadsheet(
            corpus, sample, InputFile.holding("a.xlsx", as_workbook(filled(corpus, sample, name, answers)))
        )
    labels = labels_of(corpus)
    # Ten values: five Havas, four rejections and one Stefani make 58 unlike pairs, of which 2 are within a unit.
    assert agreement(sample.credits, labels) == (5, pytest.approx(1 - 9 * 2 / 58))
    assert disagreements(corpus, sample, labels).iloc[:, 2:].to_numpy().tolist() == [["Stefani (sure)", "Havas (sure)"]]
    gold = tmp_path / "ann.tsv"
    for items, expected in (sample.credits, "Havas Havas Stefani"), (sample.dispatches, "Havas Havas Reuter Stefani"):
        gold.write_bytes(to_hipe(corpus, sample, {one["item"]: labels["Ann"][one["item"]] for one in items}))
        assert sorted(one.text[s.start : s.end] for one in read_hipe(gold) for s in one.spans) == expected.split()
    table = pd.read_csv(io.StringIO(wireatlas("evaluate", gold, gold, "--confusion").stdout), index_col="labelled")
    assert table.at["Havas", "Havas"] == 2 and table.to_numpy().trace() == table.to_numpy().sum() == 4


def test_alpha_of_the_published_example():
    """Krippendorff (2011), “Computing Krippendorff's Alpha-Reliability”, example C: four observers, with gaps."""
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units = [[value for value in unit if value != "."] for unit in zip(*observers, strict=True)]
    assert alpha(units) == pytest.approx(0.743, abs=0.0005)
    assert alpha([["a", "a"]]) is None


def test_confusion():
    labelled = [(0, 5, "Havas"), (10, 15, "Reuters"), (20, 25, "Havas")]
    table = confusion([(labelled, [(0, 4, "Havas"), (10, 15, "Havas"), (30, 35, "Reuters")])]).set_index("labelled")
    assert list(table) == list(table.index) == ["Havas", "Reuters", "no credit"]
    assert table.to_numpy().tolist() == [[1, 0, 1], [1, 0, 0], [0, 1, 0]]
