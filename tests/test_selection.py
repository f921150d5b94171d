import pytest

from analytics.corpus import Selection
from analytics.corpus.names import Names
from analytics.corpus.selection import parse_decade, parse_years
from analytics.coverage import coverage
from analytics.errors import SelectionError
from analytics.mentions import mentions
from analytics.trends import trends


@pytest.mark.parametrize("text", ["1940-1944", "1940–1944", " 1940 - 1944 ", "1940-44", "1940 to 1944", "1940/44"])
def test_years_as_people_type_them(text):
    assert parse_years(text) == (1940, 1944)


def test_one_year_and_one_decade():
    assert parse_years("1940") == (1940, 1940)
    assert parse_decade("1940") == parse_decade("1940s") == (1940, 1949)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: parse_years("1944-1940"),
        lambda: parse_years("the war"),
        lambda: parse_decade("1945"),
        lambda: parse_years("1945s"),
        lambda: Selection(years=(1950, 1940)),
    ],
)
def test_impossible_years_get_a_sentence(attempt):
    with pytest.raises(SelectionError):
        attempt()


def test_titles_that_share_a_name_stay_apart():
    names = Names("newspaper", {"a": "Volksfreund", "b": "Volksfreund", "c": "Die Tat"})
    assert list(names.values()) == ["Die Tat", "Volksfreund (a)", "Volksfreund (b)"]
    assert names.code("volksfreund (b)") == "b"


@pytest.mark.parametrize("text", ["1950s", "1950’s", "the 1950s", "1950er", "1950S", "1950s-1950s"])
def test_a_decade_is_understood_wherever_years_are(text):
    assert parse_years(text) == (1950, 1959)
    assert parse_years("1930s to 1950s") == parse_years("1930-50s") == (1930, 1959)


def test_a_title_that_changes_language_has_the_same_years_in_every_table(make_corpus):
    rows = [
        {"newspaper": "a", "year": year, "language": language, "agency": "DNB"}
        for year, language in ((1940, "fr"), (1940, "fr"), (1941, "de"))
    ]
    corpus, german = make_corpus(mentions=rows), Selection(languages="de")
    assert trends(corpus, german)["period"].tolist() == coverage(corpus, german)["year"].tolist() == [1941]
    assert mentions(corpus, german)["date"].tolist() == ["1941"]
