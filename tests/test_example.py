from analytics.corpus import Selection
from analytics.holdings import holdings
from analytics.lifecycles import lifecycles
from analytics.sources.example import build_example
from analytics.trends import trends


def test_shape(example):
    held = holdings(example, Selection(keep_implausible=True))
    assert (held.mentions, held.newspapers, held.first_year, held.last_year) == (300_000, 24, 1850, 2000)
    assert example.description.simulated and example.has_months and example.has_articles
    assert set(example.names["country"]) == {"CH", "LU"} and set(example.names["language"]) == {"fr", "de"}


def test_the_seed_decides_everything(empty_home):
    first, again, other = (build_example(f"n{n}", mentions=5000, seed=seed) for n, seed in enumerate((3, 3, 4)))
    assert first.checksum == again.checksum != other.checksum


def test_only_the_planted_mentions_are_misdated(example):
    lives = lifecycles(example).set_index("agency")
    assert lives.index[lives["before"] > 0].tolist() == ["DPA"]
    assert lives.index[lives["after"] > 0].tolist() == ["Havas"]


def test_the_planted_gap_is_a_gap(example):
    years = trends(example, Selection(newspapers="valmorin", years=(1915, 1921)), split=None)["period"]
    assert years.tolist() == [1915, 1916, 1920, 1921]


def test_no_title_is_a_real_one(example, impresso):
    assert not set(example.newspapers["title"]) & set(impresso.newspapers["title"])
