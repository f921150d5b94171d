import pytest

from analytics.corpus.grouping import Grouping, Membership


@pytest.fixture(scope="session")
def press(make_corpus):
    """Each year, A has 60 Havas, 40 Reuters and 10 ATS; B has 30 DNB, in articles that all credit Havas too."""
    credits = {"A": {"Havas": 60, "Reuters": 40, "ATS-SDA": 10}, "B": {"Havas": 30, "DNB": 30}}
    mentions = [
        {"newspaper": title, "year": year, "month": 5, "day": 1, "agency": agency, "article_id": f"{title}{year}-{n}"}
        for year in range(1939, 1943)
        for title, counts in credits.items()
        for agency, count in counts.items()
        for n in range(count)
    ]
    titles = [
        {"newspaper": "A", "title": "L’Écho du Lac", "country": "CH", "language": "fr"},
        {"newspaper": "B", "title": "Der Zürcher Bote", "country": "CH", "language": "de"},
    ]
    coverage = [
        (title, year, 300, 1000, words) for title, words in (("A", 10**6), ("B", 250_000)) for year in range(1939, 1943)
    ]
    return make_corpus(mentions=mentions, newspapers=titles, coverage=coverage)


@pytest.fixture(scope="session")
def camps():
    memberships = [("West", "Havas", 0, 1940), ("West", "Reuters"), ("East", "Havas", 1941), ("East", "DNB")]
    return Grouping("Camps", "agency", tuple(Membership(*one) for one in memberships))


@pytest.fixture(scope="session")
def owners():
    memberships = [("Trust", "A"), ("Free", "B", 0, 1940), ("Trust", "B", 1942)]
    return Grouping("Owners", "newspaper", tuple(Membership(*one) for one in memberships))
