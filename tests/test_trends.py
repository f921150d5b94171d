import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.corpus import Selection
from analytics.errors import SelectionError
from analytics.trends import article_share, trends, undated_mentions


@pytest.fixture(scope="module")
def small(make_corpus):
    """1940 has mentions, 1941 is digitised without any, 1942 is not digitised, 1943 has mentions again."""
    return make_corpus(
        counts=[
            ("A", 1940, "Havas", 30),
            ("A", 1940, "DNB", 10),
            ("A", 1940, "DPA", 5),
            ("B", 1940, "DNB", 60),
            ("A", 1943, "DNB", 8),
        ],
        coverage=[
            ("A", 1940, 100, 900, 1_000_000),
            ("B", 1940, 300, 900, 3_000_000),
            ("A", 1941, 100, 900, 1_000_000),
            ("A", 1943, 50, 900, 2_000_000),
        ],
        newspapers=[
            {"newspaper": "A", "title": "L'Aube", "country": "CH", "language": "fr"},
            {"newspaper": "B", "title": "Der Bote", "country": "LU", "language": "de"},
        ],
    )


def test_zero_is_not_a_gap(small):
    table = trends(small, split=None)
    assert table["period"].tolist() == [1940, 1941, 1943]
    assert table["per_million_words"].tolist() == [25, 0, 4]
    assert table["per_issue"].tolist() == [0.25, 0, 0.16]


def test_agency_filter_never_shrinks_a_denominator(small):
    row = trends(small, Selection(agencies="Havas")).iloc[0]
    assert (row["mentions"], row["words"], row["share"]) == (30, 4_000_000, 0.3)


def test_each_newspaper_has_its_own_words(small):
    table = trends(small, Selection(years=(1940, 1940)), split="newspaper")
    assert table[["title", "per_million_words", "share"]].to_numpy().tolist() == [
        ["L'Aube", 40, 0.4],
        ["Der Bote", 20, 0.6],
    ]


def test_implausible_mentions_come_back_on_request(small):
    assert "DPA" not in set(trends(small)["agency"])
    assert trends(small, Selection(keep_implausible=True), by="decade", split=None)["mentions"].tolist() == [113]


def test_values_may_be_typed_loosely(small):
    typed = Selection(countries="switzerland", newspapers="l’aube", agencies="agence havas")
    assert trends(small, typed)["mentions"].sum() == 30


@pytest.mark.parametrize(
    ("selection", "options", "cause"),
    [
        (Selection(agencies="Havass"), {}, "Did you mean “Havas”"),
        (Selection(newspapers="x'); DROP TABLE counts; --"), {}, "no newspaper"),
        (Selection(), {"by": "month"}, "dated by year"),
        (Selection(), {"split": "colour"}, "not by “colour”"),
    ],
)
def test_unknown_values_get_a_sentence(small, selection, options, cause):
    with pytest.raises(SelectionError, match=cause):
        trends(small, selection, **options)


def test_mentions_without_coverage_stay_out_of_rates(make_corpus):
    corpus = make_corpus(
        counts=[("A", 1940, "Havas", 10), ("B", 1940, "Havas", 990)], coverage=[("A", 1940, 10, 10, 1_000_000)]
    )
    row = trends(corpus).iloc[0]
    assert (row["mentions"], row["mentions_with_words"], row["per_million_words"]) == (1000, 10, 10)


@pytest.fixture(scope="module")
def dated(make_corpus):
    rows = [
        (1, 5, "Havas"), (1, 5, "Havas"), (1, 5, "Reuters"),
        (2, 5, "Reuters"),
        (3, 6, "DPA"),
        (4, 6, "DPA"), (4, 6, "Havas"),
        (5, None, "DNB"),
    ]  # fmt: skip
    mentions = pd.DataFrame(rows, columns=["article_id", "month", "agency"]).assign(newspaper="A", year=1940)
    coverage = [{"newspaper": "A", "year": 1940, "month": month, "items": 10, "words": 1000} for month in (5, 6)]
    return make_corpus(mentions=mentions, coverage=coverage)


@pytest.mark.parametrize(
    ("selection", "articles"),
    [
        (Selection(), 4),  # Article 3 credits only DPA, which did not exist yet.
        (Selection(keep_implausible=True), 5),
        (Selection(agencies=["Havas", "Reuters"]), 3),  # Article 1 credits both and counts once.
        (Selection(agencies="DPA"), 0),
    ],
)
def test_an_article_counts_once(dated, selection, articles):
    row = article_share(dated, selection).iloc[0]
    assert (row["articles_with_agency"], row["share"]) == (articles, articles / 20)


def test_a_bare_year_never_becomes_january(dated):
    months = trends(dated, by="month", split=None)
    assert months[["period", "mentions"]].to_numpy().tolist() == [["1940-05", 4], ["1940-06", 1]]
    assert undated_mentions(dated) == 1


def test_share_of_articles_says_what_is_missing(small):
    with pytest.raises(SelectionError, match="article id"):
        article_share(small)


@pytest.fixture(scope="module")
def raw(example):
    return example.sql("SELECT newspaper, year, agency, article_id FROM mentions")


@given(
    first=st.integers(1850, 2000),
    length=st.integers(0, 30),
    agencies=st.lists(st.sampled_from(["Havas", "AFP", "Reuters", "DPA", "ag"]), min_size=1, unique=True),
)
def test_agrees_with_pandas_on_the_raw_mentions(example, raw, first, length, agencies):
    selection = Selection(years=(first, first + length), agencies=agencies, keep_implausible=True)
    rows = raw[raw["year"].between(first, first + length) & raw["agency"].isin(agencies)]
    assert trends(example, selection, by="decade")["mentions"].sum() == len(rows)
    assert article_share(example, selection)["articles_with_agency"].sum() == rows["article_id"].nunique()
