"""Origins and named places as tables, and the historian's corrections."""

import json

import pandas as pd
import pytest

from analytics import places
from analytics.accuracy import accuracy
from analytics.content.foreign import foreign_news
from analytics.corpus import EVERYTHING
from analytics.detection.run import detect_files
from analytics.errors import SelectionError
from analytics.names.gazetteer import search
from analytics.wording.content import place_accuracy
from tests.reading.origins import dispatch_origins

TEXTS = [
    "Freiburg, 21. Mai. (Havas.) Der Rat hat gestern in Paris die neue Vorlage beraten und angenommen.",
    "Hauptquartier, 21. Mai. Die Lage an der Front ist seit gestern unverändert geblieben.",
    "HAUPTQUARTIER, 20. Mai. Die Lage an der Front ist auch heute unverändert geblieben.",
    "Gestern sprach man in Bern, in Basel, in Zürich, in Genf und in Luzern über die neue Vorlage.",
]


@pytest.fixture
def build(tmp_path, empty_home):
    def built(**options):
        rows = [{"id": f"a{n}", "newspaper": "Bote", "date": "1918-05-22", "text": t} for n, t in enumerate(TEXTS)]
        (tmp_path / "bote.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return detect_files([tmp_path / "bote.jsonl"], "bote", replace=True, **options).corpus

    return built


def placed(corpus):
    return dispatch_origins(corpus)["place"].fillna("").tolist()


def test_the_list_of_newspapers_is_evidence(build):
    corpus = build(newspapers=pd.DataFrame([{"newspaper": "Bote", "country": "CH"}]))
    assert placed(corpus) == ["Fribourg", "", "", "Bern"]
    assert places.home_countries(corpus).to_numpy().tolist() == [["Bote", "CH", "given"]]


def test_a_home_is_inferred_where_no_country_is_given(build):
    assert places.home_countries(build()).to_numpy().tolist() == [["Bote", "CH", "places"]]


def test_a_correction_holds_for_every_spelling_and_survives_a_rebuild(build):
    corpus = build()
    names = places.names_in_datelines(corpus)
    assert names.loc[0, ["place", "dispatches", "doubtful"]].tolist() == ["", 2, True]
    places.correct(corpus, "Hauptquartier", search("Spa")[0])
    places.correct(corpus, "freiburg.", None)
    corpus = build()
    assert placed(corpus) == ["", "Spa", "Spa", "Bern"]
    assert not places.names_in_datelines(corpus)["doubtful"].any()
    places.withdraw_correction(corpus, "HAUPTQUARTIER")
    assert placed(corpus) == ["", "", "", "Bern"]


def test_a_corrected_name_stays_text(build):
    corpus = build()
    before = placed(corpus)
    places.correct(corpus, "x'); DROP TABLE origins; -- {}", search("Spa")[0])
    assert placed(corpus) == before


def test_named_places_follow_the_selection(build):
    corpus = build()
    table = places.named_places(corpus, EVERYTHING.but(agency=["Havas"]))
    assert [TEXTS[0][start:end] for start, end in table[["start", "end"]].to_numpy()] == ["Freiburg", "Paris"]
    assert table.loc[1, ["latitude", "longitude"]].tolist() == pytest.approx([48.85, 2.35], abs=0.1)
    assert places.named_places(corpus, EVERYTHING.but(years=(1900, 1901))).empty


def test_a_corpus_without_places_says_so(make_corpus):
    with pytest.raises(SelectionError, match="holds no text, so it has no places"):
        places.named_places(make_corpus(counts=[("Bote", 1938, "Havas", 3)]))


def _detected(tmp_path, *rows):
    lines = (json.dumps({"newspaper": "Bote", "date": "1918-05-22", **row}) for row in rows)
    (tmp_path / "few.jsonl").write_text("\n".join(lines))
    return detect_files([tmp_path / "few.jsonl"], "few").corpus


def test_foreign_news_names_the_missing_country(tmp_path, empty_home):
    with pytest.raises(SelectionError, match="does not give these newspapers’ country"):
        foreign_news(_detected(tmp_path, {"text": TEXTS[0]}))


def test_pages_of_unknown_language_leave_the_accuracy_of_the_known_one(tmp_path, empty_home):
    corpus = _detected(tmp_path, {"text": TEXTS[0], "language": "de"}, {"text": "(Havas.) 12 34", "newspaper": "X"})
    assert f"on {accuracy('datelines', 'de').sample} model" in place_accuracy(corpus, EVERYTHING)
