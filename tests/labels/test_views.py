import io

import pandas as pd
import pytest

from analytics.views.blocks import Notice, Passages, Reader
from analytics.views.visits import chart_at, visit


def block(url, kind):
    return next(one for one in visit(url)[1] if isinstance(one, kind))


@pytest.fixture(scope="module")
def page(mixed):
    return f"articles?corpus=mixed&article={mixed.sql('FROM articles WHERE article_id = $$page$$')['article_key'][0]}"


def test_the_reader_gives_each_dispatch_its_labels_their_words_and_its_places(page):
    reader = block(page, Reader)
    match, battle = reader.labels
    assert match[0][0].startswith("Sport") and "football" in match[0][2]
    assert battle[0][0].startswith("War and conflict") and battle[-1][0].startswith("News")
    assert {"Genève", "Berlin"} <= {reader.text[start:end] for start, end, _ in reader.places}


def test_at_opens_the_dispatch_that_holds_an_offset(page, texts):
    reader = block(f"{page}&at={len(texts['match']) + 30}", Reader)
    assert (reader.text.strip(), reader.cuts, len(reader.labels)) == (texts["battle"], [], 1)
    assert [reader.text[start:end] for start, end, _ in reader.marks] == ["Wolff"]
    assert reader.ways[0].text == "The whole text"
    address, (whole,) = visit(f"{page}&at=99999")
    assert len(whole.labels) == 2 and "no character" in address.problems[0]


def test_under_a_topic_the_list_shows_and_opens_the_dispatch_that_has_it(mixed):
    first = block("articles?corpus=mixed&topic=conflict", Passages).passages[0]
    assert "Berlin, 4 mai" in first.text
    assert int(first.opens["at"]) > 0


@pytest.mark.parametrize("measure", ["rate", "issue", "share", "count"])
def test_trends_split_by_topic_say_how_they_count(mixed, measure):
    chart = chart_at(f"trends?corpus=mixed&split=topic&measure={measure}&adverts=out")
    assert [trace["name"] for trace in chart.drawing["data"]][:2] == ["War and conflict", "Sport"]
    assert "probability" in chart.note and "model-labelled" in chart.note
    assert "adverts left out" in chart.scope


def test_the_command_filters_and_splits(mixed, wireatlas):
    def table(*words):
        return pd.read_csv(io.StringIO(wireatlas("table", *words, "--corpus", "mixed").stdout))

    assert table("newspapers", "--topic", "conflict")[["agency", "mentions"]].to_numpy().tolist() == [["Wolff", 2]]
    assert table("articles", "--no-adverts")["articles"].tolist() == [2]
    assert table("trends", "--split", "genre")["genre"].tolist() == ["advert", "news"]
    assert wireatlas("table", "trends", "--corpus", "mixed", "--genre", "sport").exit_code == 1


@pytest.mark.parametrize("name", ["overview", "trends", "agencies", "articles", "mentions"])
def test_a_filter_that_keeps_nothing_of_a_corpus_dated_by_year_gets_a_sentence(yearly, name):
    blocks = visit(f"{name}?corpus=yearly&topic=weather")[1]
    assert any(isinstance(one, Notice) for one in blocks)


@pytest.fixture(scope="module")
def yearly(detected, texts):
    return detected("yearly", [("match", "1916", texts["match"])])
