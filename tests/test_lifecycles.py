import pandas as pd
import plotly.graph_objects as go
import pytest

from analytics.corpus import EVERYTHING, Selection
from analytics.figures.lifecycles import clients_chart, life_chart, lifecycles_chart
from analytics.figures.measures import RATE
from analytics.lifecycles import lifecycles, lifelines
from analytics.trends import trends
from analytics.wording.agencies import life_words


def test_a_life_on_paper(make_corpus):
    yearly = {1930: 7, 1933: 10, 1935: 60, 1936: 90, 1937: 50, 1950: 3}
    corpus = make_corpus(counts=[("a", year, "DNB", mentions) for year, mentions in yearly.items()])
    life = lifecycles(corpus).iloc[0]
    expected = {"before": 7, "after": 3, "mentions": 210, "peak_year": 1936, "regular_from": 1935, "lag": 2}
    assert life[list(expected)].to_dict() == expected
    assert "founded in 1933 and closed in 1945" in life_words(corpus, life, 1930)
    assert lifelines(corpus)["plausible"].tolist() == [False, True, True, True, True, False]


@pytest.mark.parametrize(
    ("each_year", "regular"),
    [([30], False), ([20, 20, 20], False), ([24, 24], True), ([48], True)],
    ids=["one title's trickle", "scattered strays", "two clients", "one weekly client"],
)
def test_what_counts_as_regular(make_corpus, each_year, regular):
    counts = [(f"t{title}", year, "AP", n) for title, n in enumerate(each_year) for year in (1950, 1951, 1952)]
    assert pd.notna(lifecycles(make_corpus(counts=counts))["regular_from"].iat[0]) == regular


def test_a_bilingual_title_is_one_client(make_corpus):
    counts = [
        {"newspaper": "a", "language": language, "year": year, "agency": "AP", "mentions": mentions}
        for language, mentions in (("de", 40), ("fr", 10))
        for year in (1950, 1951, 1952)
    ]
    assert lifecycles(make_corpus(counts=counts))["regular_from"].tolist() == [1950]


def test_the_charts_show_implausible_mentions_and_say_so(impresso):
    havas = Selection(agencies="Havas")
    life = lifecycles(impresso, havas).iloc[0]
    everyone = lifecycles_chart(impresso, lifecycles(impresso), lifelines(impresso, EVERYTHING))
    one = life_chart(impresso, life, lifelines(impresso, havas), RATE)
    for chart in (everyone, one):
        assert "always shown" in chart.note
        assert any("Outside" in (trace.name or "") for trace in go.Figure(chart.figure.to_dict()).data)
    go.Figure(clients_chart(impresso, "Havas", trends(impresso, havas, split="newspaper")).figure.to_dict())
    assert life_words(impresso, life, 1738).lower().count("closed") == 1


def test_no_lag_where_the_habit_may_be_older_than_the_data(make_corpus):
    counts = [("A", year, "Reuters", 99) for year in range(1940, 1960)] + [
        ("A", y, "AFP", 99) for y in range(1947, 1960)
    ]
    corpus = make_corpus(counts=counts)
    assert lifecycles(corpus).set_index("agency")["lag"].dropna().to_dict() == {"AFP": 3}
    assert lifecycles(corpus, Selection(years=(1950, 1959)))["lag"].isna().all()
