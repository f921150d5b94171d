"""Titles entering and leaving, implausible mentions and known precision."""

import plotly.graph_objects as go
import pytest
from scipy.stats import binomtest

from analytics.corpus import EVERYTHING, Selection
from analytics.figures.sources import implausible_chart, implausible_story, precision_chart, precision_story
from analytics.figures.turnover import turnover_chart, turnover_story
from analytics.precision import implausible_mentions, known_precision
from analytics.turnover import like_for_like, turnover, upheavals


def story(corpus, year):
    table = like_for_like(corpus, EVERYTHING, year)
    go.Figure(turnover_chart(corpus, table, year).figure.to_dict())
    return turnover_story(corpus, table, turnover(corpus), year)


def test_the_largest_change_of_corpus_in_impresso_is_1951(impresso):
    assert upheavals(turnover(impresso))[0] == 1951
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
    assert "In the 1 title present in both years, words hold steady and mentions hold steady" in told


def test_without_coverage_titles_are_counted(make_corpus):
    corpus = make_corpus(counts=[("a", 1950, "AFP", 5), ("b", 1951, "AFP", 10), ("c", 1951, "AFP", 5)])
    told = story(corpus, 1951)
    assert "Digitised newspapers rise by 100% and mentions rise by 200%. No title is present in both" in told


def test_the_implausible_mentions_of_impresso(impresso):
    table = implausible_mentions(impresso)
    assert table["mentions"].sum() == 60_381
    for total, kept in ((4_422_509, False), (4_482_890, True)):
        assert "60,381 mentions (1.3% of the selection)" in implausible_story(impresso, table, total, kept)
    go.Figure(implausible_chart(impresso, table).figure.to_dict())


def test_precision_has_the_published_counts_and_exact_intervals():
    told = precision_story(known_precision(by="era"))
    assert "16 of 60 were right in 1840–1899" in told
    assert "83 of 100 were right in 1900–1999" in told
    decades = known_precision()
    for decade in decades.itertuples():
        exact = binomtest(decade.correct, decade.checked).proportion_ci()
        assert (decade.precision_low, decade.precision_high) == pytest.approx((exact.low, exact.high))
    go.Figure(precision_chart(decades).figure.to_dict())
