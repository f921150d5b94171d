"""Datelines placed and dated, and places found in the text."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.files.dates import Date
from analytics.names.gazetteer import home_of, search
from analytics.reading.places import ORIGINS, PLACES
from analytics.reading.places.tagger import find_places
from analytics.sources.articles.article import Article

PROSE = {
    "en": "The minister said that the talks would go on, and that the terms of the note were not yet known.",
    "fr": "Le ministre a dit que les pourparlers continuent et que les termes de la note restent secrets.",
    "de": "Der Minister sagte, dass die Gespräche weitergehen und die Note noch nicht bekannt sei.",
}
LONDON, PARIS, BERLIN, PETROGRAD = (51.5, -0.1), (48.9, 2.3), (52.5, 13.4), (59.9, 30.3)


def rows(annotator, text, printed="1916-06-07", country="", title=""):
    article = Article("a", "x", Date(*map(int, printed.split("-"))), text, country=country, newspaper_title=title)
    return [dict(zip(annotator.columns, row, strict=True)) for row in annotator.start()(article)]


def origin(dateline, language="en", **about):
    (row,) = rows(ORIGINS, f"{dateline} {PROSE[language]}", **about)
    assert row["located_by"] == "dateline"
    return row


@pytest.mark.parametrize(
    ("dateline", "language", "country", "where"),
    [
        ("Berlin, via London, June 6.—", "en", "US", BERLIN),
        ("Berlin, June 6, by wireless to Sayville.", "en", "US", BERLIN),
        ("PARIS, June 6.—", "en", "US", PARIS),
        ("Paris, Tex., June 6.—", "en", "US", (33.7, -95.6)),
        ("Paris, TX, June 6.—", "en", "US", (33.7, -95.6)),
        ("SPRINGFIELD, HI., June 6.—", "en", "US", (39.8, -89.6)),
        ("Wankeean, III., June 6.—", "en", "US", (42.4, -87.8)),
        ("Ixmdon, June 6.—", "en", "US", LONDON),
        ("berlin, June 6.", "en", "US", BERLIN),
        ("LONDON, 6th June.—", "en", "", LONDON),
        ("Berlin, via Amsterdam, 6 juin. —", "fr", "CH", BERLIN),
        ("Petersburg, über Kopenhagen, 6. Juni.", "de", "CH", PETROGRAD),
        ("Bienne, 6 juin. —", "fr", "", (47.1, 7.2)),
        ("Moudon, 6 juin. —", "fr", "CH", (46.7, 6.8)),
        ("Francfort s/M., 6 juin. —", "fr", "CH", (50.1, 8.7)),
        ("Frankfurt a. O., 6. Juni.", "de", "DE", (52.3, 14.5)),
        ("Frankfurt a. d. Oder, 6. Juni.", "de", "DE", (52.3, 14.5)),
        ("Freiburg i. Br., 6. Juni.", "de", "CH", (48, 7.9)),
        ("Straßburg i. E., 6. Juni.", "de", "DE", (48.6, 7.7)),
        ("Columbus, N. M., June 6.—", "en", "US", (31.8, -107.6)),
        ("Columbus, X. M., June 6.—", "en", "US", (31.8, -107.6)),
        ("Columbus, O., June 6.—", "en", "US", (40, -83)),
        ("Ottawa, IIL, June 6.—", "en", "US", (41.3, -88.8)),
        ("DES MOINES, la., June 6.—", "en", "US", (41.6, -93.6)),
        ("Mt. Gretna, Pa., June 6.—", "en", "US", (40.2, -76.5)),
        ("OYSTER BAY, N. Y., June 6.—", "en", "US", (40.9, -73.5)),
        ("Coliseum, Chicago, June 6.—", "en", "US", (41.9, -87.7)),
        ("PETROORAD, Juno 6.—", "en", "US", PETROGRAD),
        ("Lemberg, Austria, June 6.—", "en", "US", (49.8, 24)),
        ("Pétrograd, 6 juin. —", "fr", "", PETROGRAD),
        ("Constantinople, 6 juin. —", "fr", "", (41, 29)),
        ("Sion, 6 juin. —", "fr", "CH", (46.2, 7.4)),
        ("Bienne, 6 juin. —", "fr", "CH", (47.1, 7.2)),
        ("Vienne, 6 juin. —", "fr", "FR", (48.2, 16.4)),
        ("Vienne (Isère), 6 juin. —", "fr", "FR", (45.5, 4.9)),
        ("LONDBES, 6. — (Havas.)", "fr", "CH", LONDON),
        ("Freiburg, 6. Juni.", "de", "CH", (46.8, 7.2)),
        ("Freiburg, 6. Juni.", "de", "DE", (48, 7.9)),
        ("Neuyork, 6. Juni.", "de", "", (40.7, -74)),
        ("Amftervam, 6. Juni.", "de", "", (52.4, 4.9)),
    ],
)
def test_a_dateline_is_placed(dateline, language, country, where):
    row = origin(dateline, language, country=country)
    assert (row["latitude"], row["longitude"]) == pytest.approx(where, abs=0.3)
    assert row["sent"] == "1916-06-06"


@pytest.mark.parametrize(
    "name", ["Field Headquarters", "Franklin", "Mt. Vernon Springs, Pa.", "Berlin, Ont.", "CORNERSBURG"]
)
def test_an_unknown_or_ambiguous_name_stays_unplaced(name):
    row = origin(f"{name}, June 6.—", country="US")
    assert (row["written"], row["place"], row["sent"]) == (name.rstrip("."), None, "1916-06-06")


def test_an_unknown_german_name_is_not_taken_for_a_capital():
    assert origin("Wanden, 6. Juni.", "de", country="CH")["place"] is None


def test_the_state_in_a_title_settles_a_name():
    assert origin("Franklin, June 6.—", title="The herald (Nashville, Tenn.)")["place"] == "Franklin, Tennessee"


@pytest.mark.parametrize(
    ("dateline", "language", "printed", "sent"),
    [
        ("LONDON, Dec. 30.—", "en", "1917-01-02", "1916-12-30"),
        ("PARIS, 31 (Havas). —", "fr", "1940-01-01", "1939-12-31"),
        # 7 June 1916 was a Wednesday.
        ("LONDON, Tuesday.—", "en", "1916-06-07", "1916-06-06"),
        ("London, Wednesday night.—", "en", "1916-06-07", "1916-06-07"),
        ("Paris, mardi soir. —", "fr", "1916-06-07", "1916-06-06"),
        ("Berlin, Montag. (Wolff.)", "de", "1916-06-07", "1916-06-05"),
        ("Berlin, May 31, via London, June 1.—", "en", "1916-06-02", "1916-05-31"),
        ("Prague, 1er mai. —", "fr", "1916-05-02", "1916-05-01"),
        ("London, June IS.—", "en", "1916-06-19", "1916-06-18"),
        ("London, June 1 7. ", "en", "1916-06-19", "1916-06-17"),
        ("Wien, 8. Geptember.", "de", "1918-09-07", "1918-09-06"),
        ("London, June I 7.—", "en", "1916-06-18", "1916-06-17"),
        ("London, June 84.—", "en", "1916-06-24", "1916-06-24"),
        ("LONDON, July i8, 2:45 p m.\n-", "en", "1916-07-18", "1916-07-18"),
        ("Gains in Region of\nLondon, July 10.—", "en", "1916-07-11", "1916-07-10"),
        ("London, June fi.—", "en", "1916-06-07", "1916-06-06"),
        ("Tokio, June 8.—", "en", "1916-06-07", None),
        ("Milan, 6 courant. —", "fr", "1916-06-07", "1916-06-06"),
        ("Berlin, 6. ds.", "de", "1916-06-07", "1916-06-06"),
        ("Trier, 30. Dezbr.", "de", "1917-01-02", "1916-12-30"),
        # The Julian calendar was 13 days behind.
        ("Pétrograd, 24 mai (6 juin). —", "fr", "1916-06-07", "1916-06-06"),
        ("Bucarest, 24 mai/6 juin. —", "fr", "1916-06-07", "1916-06-06"),
        ("Petersburg, 11/24. Juni.", "de", "1916-06-25", "1916-06-24"),
        ("Paris, 5 juin (10 heures). —", "fr", "1916-06-11", "1916-06-05"),
        ("LONDON —", "en", "1916-06-07", None),
        ("London, June 24.—", "en", "1916-06-07", None),
        ("Paris, 3 mai. —", "fr", "1916", None),
        ("Paris, 3 mai 1816. —", "fr", "1916-05-04", None),
        ("Paris, 3 mai 1916. —", "fr", "1916", "1916-05-03"),
    ],
)
def test_a_dateline_is_dated(dateline, language, printed, sent):
    assert origin(dateline, language, printed=printed)["sent"] == sent


def test_a_list_of_numbers_and_days_has_no_datelines():
    text = PROSE["en"] + "".join(
        f"\n{8316 + day}, June {day}. Ford touring car, sold to the owner" for day in range(1, 7)
    )
    assert [row for row in rows(ORIGINS, text) if row["located_by"] == "dateline"] == []


@given(st.dates(date(1800, 1, 1), date(2000, 12, 31)), st.integers(0, 14))
def test_any_recent_day_is_read_back(sent, delay):
    printed = (sent + timedelta(delay)).isoformat()
    assert origin(f"LONDON, {sent:%B} {sent.day}.—", printed=printed)["sent"] == sent.isoformat()


def test_places_in_the_text_locate_a_dispatch_without_a_dateline():
    text = "Un incendie a éclaté hier à Sion. M. Dupont est revenu de New-York et des Etats-Unis pour voir les dégâts."
    found = rows(PLACES, text, country="CH")
    assert [(text[row["start"] : row["end"]], row["place_country"]) for row in found] == [
        ("Sion", "CH"), ("New-York", "US"), ("Etats-Unis", "US"),
    ]  # fmt: skip
    (row,) = rows(ORIGINS, text, country="CH")
    assert (row["place"], row["located_by"], row["sent"]) == ("Sion", "text", None)
    assert rows(ORIGINS, PROSE["fr"]) == []


@given(
    st.lists(st.sampled_from(["à Paris", "in Wien", "New", "York", "-", "¬", " ", "\n", "\ud800", "😀", "Saint-", "."]))
)
def test_places_lie_in_the_text_and_do_not_overlap(parts):
    text = " ".join(parts)
    spans = find_places(text, "fr")
    ends = [end for span in spans for end in span]
    assert ends == sorted(ends)
    assert all(text[start:end] == text[start:end].strip() != "" for start, end in spans)


@pytest.mark.parametrize(
    ("newspaper", "title", "home"),
    [
        ("JDG", "", ("CH", "")),
        ("x", "Gazette de Lausanne", ("CH", "VD")),
        ("Berliner Morgenpost", "", ("DE", "16")),
        ("sn00000000", "The herald (Little Falls, Morrison County, Minn.)", ("US", "MN")),
        ("Le Temps", "", ("", "")),
    ],
)
def test_a_newspapers_home(newspaper, title, home):
    assert home_of(newspaper, title)[:2] == home


def test_searching_offers_namesakes_and_old_names():
    assert {"AT", "FR"} <= {place.country for place in search("vienne")}
    assert search("Lemberg")[0].country == "UA"
    assert search("") == search("'; --") == []


@pytest.mark.parametrize("language", ["fr", "de"])
def test_evaluate_scores_places(wireatlas, tmp_path, language):
    words = {"fr": "Il est arrivé à Berne hier", "de": "Er ist gestern in Bern angekommen"}[language].split()
    labels = ["B-loc" if word.startswith("Bern") or word == words[0] else "O" for word in words]
    lines = [f"# language = {language}", *(f"{word}\t{label}\tO\tO" for word, label in zip(words, labels, strict=True))]
    (tmp_path / "gold.tsv").write_text("\n".join(lines), encoding="utf-8")
    # The town is found; the pronoun, labelled as a place, is missed.
    assert "strict,all,all,1,0,1,1.0,0.5,0.667" in wireatlas("evaluate", tmp_path / "gold.tsv").stdout


def test_a_line_between_towns_names_each():
    text = f"Der Zug fährt auf der Strecke Bern-Zürich und nach Baden-Baden. {PROSE['de']}"
    assert [row["written"] for row in rows(PLACES, text)] == ["Bern", "Zürich", "Baden-Baden"]


def test_evaluate_scores_the_places_that_a_corpus_would_hold(wireatlas, tmp_path):
    text = "He came to Chicago from New and sailed from Fort to the north of the state"
    lines = [f"{word}\t{'B-loc' if word == 'Chicago' else 'O'}\tO\tO" for word in text.split()]
    (tmp_path / "gold.tsv").write_text("\n".join(["# language = en", *lines]), encoding="utf-8")
    assert [row["written"] for row in rows(PLACES, text)] == ["Chicago"]
    assert "strict,all,all,1,0,0," in wireatlas("evaluate", tmp_path / "gold.tsv").stdout
