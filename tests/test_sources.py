"""Titles entering and leaving, implausible mentions and known precision."""

import pytest
from scipy.stats import binomtest

from analytics.corpus import Selection
from analytics.precision import implausible_mentions, known_precision
from analytics.turnover import largest_moves, turnover
from analytics.views import chart_at


def story(corpus, year):
    return chart_at(f"sources?corpus={corpus.name}&view=turnover&at={year}").finding


def test_the_largest_change_of_corpus_in_impresso_is_1951(impresso):
    assert largest_moves(turnover(impresso))[0] == 1951
    told = story(impresso, 1951)
    assert "Neue Zürcher Zeitung, Luxemburger Wort and Escher Tageblatt leave. Digitised words fall by 37%" in told


def test_a_fall_made_by_a_title_leaving_vanishes_like_for_like(make_corpus):
    present = [("a", 1950), ("a", 1951), ("a", 1952), ("b", 1950), ("b", 1952)]
    corpus = make_corpus(
        counts=[(*row, "AFP", 50) for row in present], coverage=[(*row, 10, 10, 1_000) for row in present]
    )
    assert turnover(corpus)[["newspaper", "year", "move"]].to_numpy().tolist() == [
        ["b", 1951, "leaves"],
        ["b", 1952, "enters"],
    ]
    assert turnover(corpus, Selection(newspapers="a")).empty
    told = story(corpus, 1951)
    assert "words fall by 50% and mentions fall by 50%" in told
    assert "In the 1 title present in full in both years, words hold steady and mentions hold steady" in told


def test_without_coverage_titles_are_counted(make_corpus):
    corpus = make_corpus(counts=[("a", 1950, "AFP", 5), ("b", 1951, "AFP", 10), ("c", 1951, "AFP", 5)])
    told = story(corpus, 1951)
    assert "Digitised newspapers rise by 100% and mentions rise by 200%. No title is present in full" in told


def test_the_implausible_mentions_of_impresso(impresso):
    table = implausible_mentions(impresso)
    assert table["mentions"].sum() == 60_381
    for kept in "", "keep":
        assert (
            "60,381 mentions (1.3% of the selection)"
            in chart_at(f"sources?view=implausible&implausible={kept}").finding
        )


def test_precision_has_the_published_counts_and_exact_intervals(impresso):
    told = chart_at("sources?view=precision").finding
    assert "estimates 13% to 22%" in told
    assert "16 of 60 were right in 1840–1899" in told
    assert "83 of 100 were right in 1900–1999" in told
    decades = known_precision()
    for decade in decades.itertuples():
        exact = binomtest(decade.correct, decade.checked).proportion_ci()
        assert (decade.precision_low, decade.precision_high) == pytest.approx((exact.low, exact.high))


def test_lost_issues_are_kept_out_of_like_for_like(impresso):
    told = story(impresso, 1917)
    assert (
        "Neue Zürcher Zeitung and Schmiede are incomplete" in told and "mentions rise by 7%: that is the like" in told
    )
    assert "No title is present in full" in story(impresso, 2018)


def test_the_chart_around_a_year_is_cited_for_the_years_that_it_draws(impresso):
    chart = chart_at("sources?view=turnover&at=1951")
    assert chart.scope == "All newspapers; 1936–1965"
    assert (chart.table["period"].min(), chart.table["period"].max()) == (1936, 1965)
