import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.accuracy import accuracy
from analytics.labels import GENRES, TOPICS
from analytics.labels.features import Terms
from analytics.labels.model import shipped_model
from analytics.reading.labels import label
from analytics.sources.articles.article import Article, Kind

CRASH = "Köln, 3. Mai. Bei einem Eisenbahnunglück sind zwei Wagen entgleist. Drei Reisende wurden schwer verletzt."


def labels_of(text):
    return shipped_model().labels([text])[0]


@pytest.mark.parametrize(
    ("text", "topic", "genre"),
    [
        (CRASH, "disaster", "news"),
        ("Rome, 2 juin. Le pape a reçu hier les évêques et leur a parlé des devoirs du clergé.", "religion", "news"),
        (
            "Chicago, June 3.—Ten thousand miners went on strike today for higher wages, the union said.",
            "labour",
            "news",
        ),
        ("Der Bundesrat hat dem Parlament gestern einen Gesetzentwurf über die Wahlen vorgelegt.", "politics", "news"),
        (
            "Zu verkaufen: Möbel, billigst, prima Qualität. Offerten unter Chiffre 412 an Publicitas.",
            "economy",
            "advert",
        ),
        (
            "Madame Rey et ses enfants ont la profonde douleur de faire part du décès de Monsieur Paul Rey, leur cher "
            "époux et père. L'ensevelissement aura lieu lundi.",
            "human_interest",
            "notice",
        ),
    ],
)
def test_plain_cases_in_three_languages(text, topic, genre):
    labels = labels_of(text)
    assert (labels[0].label, labels[-1].label) == (topic, genre)


def test_terms_are_whole_words_beginnings_parts_or_phrases():
    terms = ["war", "bombard*", "*ungluck*", "grand conseil", "00 h"]

    def found(text):
        return {terms[number] for number in Terms(terms).found(text)[0]}

    assert found("A warm reward; the bombs") == set()
    assert found("WAR! Bom-\nbardement, Grubenunglücks") == {"war", "bombard*", "*ungluck*"}
    assert found(unicodedata.normalize("NFD", "Unglück au Grand\nConseil à 20 h.")) == set(terms[2:])


def test_the_words_behind_a_label_are_as_printed():
    words = shipped_model().words_behind(CRASH.replace("Eisenbahnun", "Eisenbahn-\nun"), "disaster")
    assert {"Eisenbahnunglück", "entgleist"} <= set(words)
    assert "Köln" not in words


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.text(max_size=300))
def test_any_text_with_letters_has_up_to_three_topics_in_order_and_one_genre(text):
    labels = labels_of(text)
    assert bool(labels) == any(map(str.isalpha, text))
    if labels:
        *topics, genre = labels
        assert 1 <= len(topics) <= 3 and all(one.label in TOPICS for one in topics) and genre.label in GENRES
        assert topics == sorted(topics, key=lambda one: -one.probability)
        assert all(0 < one.probability <= 1 for one in labels)
        assert all(word.strip() for word in shipped_model().words_behind(text, topics[0].label))


def test_what_the_source_marks_as_an_advertisement_is_one():
    rows = list(label(Article("1", "A", None, CRASH, kind=Kind.ADVERTISEMENT)))
    assert rows[-1] == (0, "genre", "advert", 1.0)


def test_the_quoted_accuracy_is_the_shipped_model_s_and_its_probabilities_hold(shared):
    from analytics.reading.training import checks, examples, texts

    historical = {text.id: text for text in texts.historical_texts(shared)}
    held_back = [one for one in examples.model_labelled(historical) if examples.is_held_back(one.id)]
    judged = checks.judged(shipped_model(), held_back)
    for kind, least in (("topic", 0.75), ("genre", 0.78)):
        given = judged[judged["kind"] == kind]
        first = given[given["first"]]
        assert accuracy(kind) == (pytest.approx(first["right"].mean(), abs=0.01), len(first))
        assert first["right"].mean() >= least
        assert given["probability"].mean() == pytest.approx(given["right"].mean(), abs=0.05)
