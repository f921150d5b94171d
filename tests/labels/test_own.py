import random

import pytest

from analytics.corpus import EVERYTHING
from analytics.errors import SelectionError
from analytics.labels.filters import by_labels
from analytics.labels.own.definitions import decide, define, own_labels, remove, take_back
from analytics.labels.own.learning import cross_validated
from analytics.labels.own.suggestions import suggestion, tally, telling_words
from analytics.wording.labels import filter_words

COMMON = "town council road bridge market weather school church meeting farmer county river street visit"
# Both kinds of strike have the word. A walkout is the first kind in other words.
KINDS = {
    "labour": (20, "strike miners wages union pickets"),
    "baseball": (20, "strike pitcher inning batter umpire"),
    "walkout": (4, "walkout miners wages union pickets"),
    "other": (400, ""),
}


def rows(seed=1):
    chance = random.Random(seed)
    for kind, (count, words) in KINDS.items():
        for number in range(count):
            yield f"{kind}-{number}", "1916-06-05", " ".join([*chance.sample(COMMON.split(), 8), words, str(number)])


@pytest.fixture(scope="module")
def stored(detected):
    return detected("own", rows())


@pytest.fixture
def corpus(stored):
    yield stored
    for name in own_labels(stored):
        remove(stored, name)


def kinds(corpus, name):
    found = by_labels(corpus, [name]).query("SELECT article_id FROM selected_dispatches", also="selected_dispatches")
    return found["article_id"].str.split("-").str[0].value_counts().to_dict()


def judge(corpus, name, times):
    for _ in range(times):
        if found := suggestion(corpus, EVERYTHING, own_labels(corpus)[name], ()):
            decide(corpus, name, found.decision(found.article_id.startswith(("labour", "walkout"))))


def test_at_first_a_label_is_what_its_searches_find(corpus):
    define(corpus, "Strikes", "strike -umpire, walkout")
    assert kinds(corpus, "strikes") == {"labour": 20, "walkout": 4}
    assert "“Strikes” (own label)" in filter_words(by_labels(corpus, ["Strikes"]))


def test_decisions_teach_it_to_drop_false_hits_and_find_other_words(corpus):
    define(corpus, "Strikes", "strike")
    assert kinds(corpus, "Strikes") == {"labour": 20, "baseball": 20}
    before = by_labels(corpus, ["Strikes"]).checksum
    assert cross_validated(corpus, own_labels(corpus)["Strikes"]) is None
    judge(corpus, "Strikes", 24)
    label = own_labels(corpus)["Strikes"]
    assert kinds(corpus, "Strikes") == {"labour": 20, "walkout": 4}
    assert "miners" in telling_words(corpus, label)
    assert sum(cross_validated(corpus, label)) == 24
    assert cross_validated(corpus, label).f1 > 0.8
    assert by_labels(corpus, ["Strikes"]).checksum != before


def test_decisions_that_follow_no_words_get_a_poor_score(corpus):
    define(corpus, "Chance", "umpire")
    for turn in range(20):
        found = suggestion(corpus, EVERYTHING, own_labels(corpus)["Chance"], ())
        decide(corpus, "Chance", found.decision(turn % 2 == 0))
    assert cross_validated(corpus, own_labels(corpus)["Chance"]).f1 < 0.8


def test_examples_alone_lead_to_their_like(corpus):
    define(corpus, "Ball", "", "The pitcher struck out the batter.\n\nAn umpire ended the inning.")
    assert suggestion(corpus, EVERYTHING, own_labels(corpus)["Ball"], ()).article_id.startswith("baseball")


def test_a_decision_holds_can_be_taken_back_and_outlasts_a_new_name_and_a_rebuild(detected):
    corpus = detected("rebuilt", rows())
    define(corpus, "Walkouts", "walkout")
    rejected = suggestion(corpus, EVERYTHING, own_labels(corpus)["Walkouts"], ()).decision(False)
    decide(corpus, "Walkouts", rejected)
    define(corpus, "Stoppages", "walkout", replacing="Walkouts")
    assert list(own_labels(corpus)) == ["Stoppages"]
    corpus = detected("rebuilt", [("earlier", "1916-06-01", "A day before all others."), *rows()])
    assert tally(corpus, own_labels(corpus)["Stoppages"])[1:] == (0, 1)
    take_back(corpus, "Stoppages", rejected)
    assert tally(corpus, own_labels(corpus)["Stoppages"]) == (4, 0, 0)


def test_words_that_find_nothing_give_an_empty_label(corpus):
    define(corpus, "Zeppelins", "zeppelin*")
    assert suggestion(corpus, EVERYTHING, own_labels(corpus)["Zeppelins"], ()) is None
    assert kinds(corpus, "Zeppelins") == {}


def test_searches_are_parted_by_commas_lines_and_or_but_not_within_quotes(corpus):
    define(corpus, "Places", 'Paris OR Rome; "Washington, June"\nBerlin,,')
    assert own_labels(corpus)["Places"].searches == ("Paris", "Rome", '"Washington, June"', "Berlin")


@pytest.mark.parametrize(
    ("name", "words", "message"),
    [
        (" ", "strike", "a name"),
        ("war and conflict", "strike", "already the name of a topic"),
        ("MINE", "strike", "already have a label"),
        ("New", " , ", "some search words"),
        ("New", "-strike", "only excludes"),
    ],
)
def test_a_faulty_definition_is_refused_and_changes_nothing(corpus, name, words, message):
    define(corpus, "Mine", "miners")
    with pytest.raises(SelectionError, match=message):
        define(corpus, name, words)
    assert list(own_labels(corpus)) == ["Mine"]
