import pandas as pd
import pytest

from analytics.corpus import EVERYTHING, Description, Selection, write_corpus
from analytics.corpus.by_role import in_role
from analytics.dispatch_share import dispatch_share
from analytics.errors import SelectionError
from analytics.holdings import holdings
from analytics.labels.filters import by_labels
from analytics.search.queries import parse_query
from analytics.search.results import found_articles, hit_table
from analytics.trends import article_share, trends
from analytics.wording import in_language
from analytics.wording.labels import filter_words


def numbers(corpus):
    return corpus.query("FROM selected_dispatches ORDER BY 1", also="selected_dispatches")["dispatch"].tolist()


def test_a_topic_keeps_its_dispatches_with_their_numbers_credits_and_words(mixed, texts):
    sport = by_labels(mixed, ["Sport"])
    # In order of date and id: the advert, the match, the battle, and June's battle.
    assert numbers(mixed) == [1, 2, 3, 4]
    assert numbers(sport) == [2]
    assert numbers(by_labels(mixed, ["conflict"])) == [3, 4]
    table = trends(sport, by="month")
    assert table[["period", "agency", "mentions"]].to_numpy().tolist() == [
        ["1916-05", "Havas", 1],
        ["1916-06", "Havas", 0],
    ]
    assert holdings(sport).words == pytest.approx(len(texts["match"].split()), abs=2)
    assert holdings(sport).issues == holdings(mixed).issues == 2
    assert trends(sport, by="day", split=None)["words"].tolist() == [holdings(sport).words]


def test_topics_add_up_and_a_genre_narrows_them(mixed):
    assert numbers(by_labels(mixed, ["sport", "conflict"])) == [2, 3, 4]
    assert numbers(by_labels(mixed, genres=["advert"])) == [1]
    assert numbers(by_labels(mixed, ["sport"], ["news"])) == [2]


def test_a_filter_that_keeps_nothing_gives_zeros(mixed):
    nothing = by_labels(mixed, ["sport"], ["advert"])
    assert (numbers(nothing), holdings(nothing).mentions, holdings(nothing).words) == ([], 0, 0)


def test_adverts_leave_the_denominators_and_credits_stay(mixed, texts):
    without = by_labels(mixed, adverts=False)
    assert holdings(mixed).words - holdings(without).words == len(texts["advert"].split())
    assert holdings(without).mentions == holdings(mixed).mentions == 3
    assert article_share(mixed)["articles"].tolist() == [3]
    assert article_share(without)["articles"].tolist() == [2]
    assert dispatch_share(without)[["dispatches_with_agency", "dispatches"]].to_numpy().tolist() == [[3, 3]]
    assert without.has_daily_text


def test_a_role_and_a_topic_narrow_together(mixed):
    both = by_labels(in_role(mixed, "signs"), ["conflict"])
    assert (both.role, holdings(both).mentions) == ("signs", 2)


def test_a_search_lists_only_articles_that_hold_such_a_dispatch(mixed):
    query = parse_query("artillerie")
    assert found_articles(mixed, EVERYTHING, query)["article_id"].tolist() == ["page", "june"]
    assert found_articles(by_labels(mixed, ["conflict"]), EVERYTHING, query)["article_id"].tolist() == ["page", "june"]
    assert found_articles(by_labels(mixed, ["sport"]), EVERYTHING, query).empty


def test_a_caption_names_the_filters_and_the_denominators(mixed):
    narrowed = by_labels(mixed, ["sport", "conflict"], adverts=False)
    assert filter_words(mixed) == ""
    assert filter_words(narrowed) == (
        "topic: Sport or War and conflict; adverts left out; words and articles of these dispatches only"
    )
    with in_language("de"):
        assert "Krieg und Konflikte" in filter_words(narrowed)


def test_an_unknown_label_and_a_corpus_without_labels_are_refused(mixed, make_corpus):
    with pytest.raises(SelectionError, match="Did you mean “Sport”"):
        by_labels(mixed, ["sports"])
    with pytest.raises(SelectionError, match="has no topics or genres"):
        by_labels(make_corpus(counts=[("A", 1940, "Havas", 1)]), ["sport"])


def test_a_split_by_topic_sums_probabilities(mixed):
    stored = mixed.sql("SELECT label, sum(probability) FROM labels GROUP BY 1").set_index("label").iloc[:, 0]
    table = trends(mixed, split="topic").set_index("topic")
    # Each match and battle has one credit.
    assert table.loc[["sport", "conflict"], "mentions"].tolist() == pytest.approx(
        stored[["sport", "conflict"]].tolist()
    )
    assert table.loc["conflict", "share"] == pytest.approx(stored["conflict"] / 3)
    assert table.loc["conflict", "dispatch_share"] == 1
    havas = trends(mixed, Selection(agencies="Havas"), split="topic").set_index("topic")
    assert havas.loc[["sport", "conflict"], "own_share"].tolist() == [1, 0]


def test_without_adverts_an_article_that_was_never_cut_is_still_found(home):
    row = {"newspaper": "A", "year": 1940, "kind": "article", "words": 2}
    texts, place = {"uncut": "savon rare", "advert": "savon extra"}, {"article_key": "advert", "start": 0}
    corpus = write_corpus(
        "partly-cut",
        Description("Test"),
        mentions=pd.DataFrame([{"newspaper": "A", "year": 1940, "agency": "Havas"}]),
        articles=pd.DataFrame(row | {"article_key": key, "article_id": key, "text": texts[key]} for key in texts),
        annotations={
            "dispatches": pd.DataFrame([place | {"end": 11}]),
            "labels": pd.DataFrame([place | {"kind": "genre", "label": "advert", "probability": 0.9}]),
        },
    )
    without, query = by_labels(corpus, adverts=False), parse_query("savon")
    found = found_articles(without, EVERYTHING, query)
    assert hit_table(without, found, query)[["article_id", "start", "end"]].to_numpy().tolist() == [["uncut", 0, 5]]
