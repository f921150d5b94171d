"""Decisions change every count, and never the stored corpus."""

import io
import zipfile

from analytics.corpus import Selection, open_corpus
from analytics.corpus.decisions import REJECTED
from analytics.exports.citation import Citation
from analytics.review.correcting import Review, decide, undo
from analytics.sources.exported import export_corpus

DETECTED = {"Havas": 3, "Wolff": 2}


def counts(corpus):
    query = "SELECT agency, sum(mentions) FROM counts_by_year GROUP BY ALL HAVING sum(mentions) > 0"
    return dict(open_corpus(corpus.name).sql(query).to_numpy().tolist())


def correct(corpus):
    """Reject the grocer, accept Herr Wolff, relabel Stefani, and add Reuter."""
    for verdict in (REJECTED, "Wolff", "Stefani"):
        decide(corpus, Review(corpus).least_certain(), verdict)
    decide(corpus, next(Review(corpus).uncredited("reuter")), "Reuters")


def test_counts_commands_and_citations_follow_and_all_can_be_undone(detect, wireatlas):
    corpus = detect()
    correct(corpus)
    assert counts(corpus) == {"Havas": 2, "Wolff": 1, "Stefani": 1, "Reuters": 1}
    corrected = open_corpus(corpus.name)
    assert corrected.original is corpus and corrected.checksum != corpus.checksum and corrected.has_articles
    assert "with 4 decisions" in Citation("", "", corrected).text()
    assert "Stefani" in wireatlas("table", "trends", "--corpus", corpus.name, "--split", "agency").stdout
    assert not list(Review(corpus).uncredited("Reuter")) and not list(Review(corpus).uncredited("Havas"))
    for decision in Review(corpus).decisions:
        undo(corpus, decision)
    assert open_corpus(corpus.name) is corpus and counts(corpus) == DETECTED


def test_decisions_survive_a_detection_that_moves_loses_and_relabels_credits(detect):
    correct(detect())

    def change(mention):
        if mention["confidence"] == 0.6:
            return None
        return mention | {"end": mention["end"] + 1, "agency": mention["agency"].replace("Wolff", "DNB")}

    assert counts(detect(change)) == {"Havas": 2, "Wolff": 1, "Stefani": 1, "Reuters": 1}


def test_an_added_credit_that_is_later_detected_counts_once(detect):
    corpus = detect(lambda mention: None if mention["surface"] == "Stefani" else mention)
    decide(corpus, next(Review(corpus).uncredited("Stefani")), "Stefani")
    assert counts(detect()) == {"Havas": 2, "Wolff": 2, "Stefani": 1}


def test_a_spelling_is_decided_within_the_filters_and_yields_to_single_decisions(detect):
    corpus = detect()
    decide(corpus, Review(corpus, Selection(languages="de")).spellings()[0], REJECTED)
    assert counts(corpus) == {"Havas": 3, "Wolff": 1}
    decide(corpus, Review(corpus, Selection(years=(1931, 1931))).least_certain(), "Havas")
    havas = next(one for one in Review(corpus).spellings() if one["surface"] == "Havas")
    assert havas["credits"] == len(Review(corpus).examples(havas)) == 1
    decide(corpus, havas, "AFP")
    assert counts(corpus) == {"Havas": 2, "Wolff": 1, "AFP": 1}
    assert open_corpus(corpus.name).decisions == 3


def test_a_corpus_opens_with_every_imported_mention_rejected(make_corpus):
    corpus = make_corpus(mentions=[{"newspaper": "N", "year": year, "agency": "Havas"} for year in (1900, 1900, 1901)])
    while credit := Review(corpus).least_certain():
        decide(corpus, credit, REJECTED)
    assert counts(corpus) == {} and open_corpus(corpus.name).decisions == 3


def test_an_export_holds_the_detected_mentions_and_the_decisions(detect, wireatlas, tmp_path):
    correct(corpus := detect())
    export_corpus(open_corpus(corpus.name), out := io.BytesIO())
    assert b"Reuters" not in zipfile.ZipFile(out).read("mentions.csv")
    (tmp_path / "export.zip").write_bytes(out.getvalue())
    assert wireatlas("import", tmp_path / "export.zip", "--name", f"{corpus.name}-2").exit_code == 0
    assert counts(open_corpus(f"{corpus.name}-2")) == counts(corpus)


def test_adding_and_removing_a_source_bake_no_decision_in(wireatlas, tmp_path, empty_home):
    for year in (1930, 1931):
        (tmp_path / f"Le Temps {year}-05-03.txt").write_text(
            f"Paris, 3 mai. (Havas.) La Chambre a voté en {year}.", "utf-8"
        )
    first, second = sorted(tmp_path.glob("*.txt"))
    wireatlas("detect", first, "--name", "growing")
    corpus = open_corpus("growing")
    decide(corpus, Review(corpus).least_certain(), "Reuters")
    assert wireatlas("detect", second, "--name", "growing", "--add").exit_code == 0
    assert counts(corpus) == {"Havas": 1, "Reuters": 1}
    assert open_corpus("growing").original.sql("SELECT agency FROM mentions")["agency"].tolist() == ["Havas"] * 2
