import io

import pandas as pd
import pytest

from analytics.detection.scoring import Prediction, score
from analytics.sources.hipe import read_hipe

# Tokens stand one space apart; "token=label" starts a label and "token+label" continues one.
GOLD = [
    ("a", "fr", 1938, "( Havaa=Havas ) x ( United=UP-UPI Press+UP-UPI ) jd=author"),
    ("b", "de", 1955, "Reutermeldung=Reuters x ( Fournier=unk ) ( sda=ATS-SDA )"),
    ("b", "de", 1955, "Reutermeldung=Reuters x ( Fournier=unk ) ( sda=ATS-SDA )"),
    ("c", "de", 1955, "Herr Wolff"),
]
CLAIMED = [
    ("a", "Havas", "Havaa", 2, 7),  # Right.
    ("a", "UP-UPI", "United", 14, 20),  # Too short: right only as a fuzzy match.
    ("b", "Reuters", "Reuter", 0, 6),  # Part of a token counts as the token.
    ("b", "Fournier", "Fournier", 18, 26),  # Outside the tag set, so unk: right. "sda" is missed.
    ("c", "Wolff", "Wolff", 5, 10),  # False.
]
CLAIMED_TOKENS = [
    ("a", "fr", 1938, "( Havaa=Havas ) x ( United=UP-UPI Press ) jd=author"),
    ("b", "de", 1955, "Reutermeldung=Reuters x ( Fournier=Fournier ) ( sda )"),
    ("b", "de", 1955, "Reutermeldung=Reuters x ( Fournier=Fournier ) ( sda )"),
    ("c", "de", 1955, "Herr=author Wolff=Wolff"),
]


def write_hipe(path, documents, *, ids=True):
    lines = ["# global.columns = TOKEN NE-COARSE-LIT NE-COARSE-METO NE-FINE-LIT"]
    for name, language, year, text in documents:
        lines += [f"# language = {language}", f"# date = {year}-01-01", f"# document_id = {name}"] if ids else []
        for word in text.split():
            token, _, agency = word.replace("+", "=").partition("=")
            kind = "pers.ind.articleauthor" if agency == "author" else f"org.ent.pressagency.{agency}".rstrip(".?")
            label = f"{'I' if '+' in word else 'B'}-{kind}" if agency else "O"
            lines.append("\t".join([token, "O", "O", label, *"OOO____", "LED0.20" if token == "Havaa" else "_", "_"]))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def write_table(path, rows, **how):
    pd.DataFrame(rows, columns=["article_id", "agency", "surface", "start", "end"]).to_csv(path, index=False, **how)
    return path


@pytest.fixture
def gold(tmp_path):
    return write_hipe(tmp_path / "gold.tsv", GOLD)


def scores_of(result):
    assert result.exit_code == 0, result.stderr
    return pd.read_csv(io.StringIO(result.stdout), index_col=["match", "by", "group"])


def test_scores_can_be_checked_on_paper(wireatlas, gold, tmp_path):
    result = wireatlas("evaluate", gold, write_table(tmp_path / "credits.csv", CLAIMED))
    scores = scores_of(result)
    expected = {
        ("strict", "all", "all"): [3, 2, 2, 0.6, 0.6, 0.6],
        ("fuzzy", "all", "all"): [4, 1, 1, 0.8, 0.8, 0.8],
        ("strict", "language", "fr"): [1, 1, 1, 0.5, 0.5, 0.5],
        ("strict", "decade", "1950s"): [2, 1, 1, 0.667, 0.667, 0.667],
        ("strict", "agency", "unk"): [1, 0, 0, 1, 1, 1],
        ("strict", "noise", "0.1 to 0.3"): [1, 0, 0, 1, 1, 1],
        ("article", "all", "all"): [2, 1, 0, 0.667, 1, 0.8],
        ("article agency", "all", "all"): [4, 1, 1, 0.8, 0.8, 0.8],
    }
    assert {row: scores.loc[row].tolist() for row in expected} == expected
    # Nothing was claimed for ATS, so it has no precision, and an F1 of zero.
    assert scores.loc["strict", "agency", "ATS-SDA"].fillna(-1).tolist() == [0, 0, 1, -1, 0, 0]
    assert "Repeats left out: 1" in result.stderr


def test_every_form_of_predictions_scores_alike(wireatlas, gold, tmp_path):
    files = [
        write_table(tmp_path / "commas.csv", CLAIMED),
        write_table(tmp_path / "excel.csv", [*CLAIMED[::-1], CLAIMED[2]], sep=";", encoding="utf-8-sig"),
        write_hipe(tmp_path / "shuffled.tsv", CLAIMED_TOKENS[::-1]),
        write_hipe(tmp_path / "without-ids.tsv", CLAIMED_TOKENS, ids=False),
    ]
    first, *others = (scores_of(wireatlas("evaluate", gold, file)) for file in files)
    assert all(other.equals(first) for other in others)


def test_a_wrong_agency_is_both_false_and_missed(gold):
    scores = score(read_hipe(gold), {"a": [Prediction(2, 7, "Wolff")]}).query("by == 'all'").set_index("match")
    assert scores.loc["fuzzy", ["right", "false", "missed"]].tolist() == [0, 1, 5]


def test_labels_without_names_match_any_agency(tmp_path):
    documents = read_hipe(write_hipe(tmp_path / "gold.tsv", [("a", "fr", 1938, "( Havas=? )")]))
    assert set(score(documents, {"a": [Prediction(2, 7, "Havas")]})["f1"]) == {1}


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: write_table(path, [("a", "Havas", "Havaa", 4, 9)]), "Offsets must count"),
        (lambda path: write_table(path, [("a", "Havas", "Havaa", "two", 7)]), "row 2: start and end"),
        (lambda path: write_table(path, [("z", "Havas", "Havaa", 2, 7)]), "the ids differ"),
        (lambda path: path.write_text("newspaper,agency\nJDG,Havas\n"), "lacks article_id, start, end"),
        (lambda path: write_hipe(path, [("a", "fr", 1938, "( Havaa=Havas")]), "their numbers differ in a"),
    ],
)
def test_predictions_that_do_not_fit_are_refused(wireatlas, gold, tmp_path, write, cause):
    write(tmp_path / "predicted")
    result = wireatlas("evaluate", gold, tmp_path / "predicted")
    assert result.exit_code != 0
    assert cause in result.stderr


def test_a_file_without_agency_labels_is_refused(wireatlas, tmp_path):
    result = wireatlas("evaluate", write_hipe(tmp_path / "gold.tsv", GOLD[3:]))
    assert result.exit_code != 0
    assert "no agency labels" in result.stderr


@pytest.mark.parametrize(("language", "published"), [("fr", 0.69), ("de", 0.58)])
def test_the_baseline_scores_as_published_and_the_detector_better(wireatlas, shared, language, published):
    dev = shared / "labelled" / f"newsagency-data-dev-{language}.tsv.gz"
    runs = [wireatlas("evaluate", dev, *option) for option in (["--baseline"], [], [dev])]
    baseline, detector, itself = (scores_of(run).loc[("strict", "all", "all"), "f1"] for run in runs)
    assert baseline == pytest.approx(published, abs=0.02)
    assert (detector > 0.88, itself) == (True, 1)
    assert "optimistic" in runs[1].stderr
