"""A name means the same wherever it is typed."""

import pytest

from analytics.corpus import Selection, open_corpus
from analytics.detection.scoring import Prediction, score
from analytics.errors import SelectionError
from analytics.sources.hipe import Document, Span


@pytest.mark.parametrize("name", ["Agence Reuter", "l’agence REUTER", "Reuter (Londres)", "Q130879"])
def test_an_agency_is_the_same_when_imported_filtered_and_scored(wireatlas, empty_home, tmp_path, name):
    (tmp_path / "a.csv").write_text(f"newspaper,date,agency\nA,1940,{name}\n", encoding="utf-8")
    wireatlas("import", tmp_path / "a.csv", "--name", "mine")
    corpus = open_corpus("mine")
    assert corpus.agencies.index.tolist() == list(corpus.resolve(Selection(agencies=name)).agencies) == ["Reuters"]
    gold = Document("a", None, None, None, "Reuter", [Span(0, 6, "org.ent.pressagency.Reuters")], [(0, 6)])
    assert score([gold], {"a": [Prediction(0, 6, name)]}).loc[0, ["right", "false", "missed"]].tolist() == [1, 0, 0]


def test_a_filter_reads_countries_and_languages_as_an_import_does(make_corpus):
    titles = [{"newspaper": "A", "country": "PL", "language": "pl"}]
    corpus = make_corpus(counts=[("A", 1940, "Havas", 1)], newspapers=titles)
    assert (corpus.names["country"], corpus.names["language"]) == ({"PL": "Poland"}, {"pl": "Polish"})
    chosen = corpus.resolve(Selection(countries="Pologne", languages="Polnisch"))
    assert (chosen.countries, chosen.languages) == (("PL",), ("pl",))
    with pytest.raises(SelectionError, match="no agency “Agence Reuter”"):
        corpus.resolve(Selection(agencies="Agence Reuter"))


def test_a_number_after_a_known_name_counts_its_mentions(tmp_path, wireatlas, empty_home):
    (tmp_path / "a.csv").write_text('newspaper,year,agency\nLe Temps,1930,"Havas 3, Reuter 2"\n')
    wireatlas("import", tmp_path / "a.csv", "--name", "a")
    counts = open_corpus("a").sql("SELECT agency, mentions FROM counts ORDER BY 1")
    assert counts.to_numpy().tolist() == [["Havas", 3], ["Reuters", 2]]
