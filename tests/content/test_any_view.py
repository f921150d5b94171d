"""Random corpora and controls: the page answers with a chart that agrees with its table, or with a sentence."""

import os
import random

import pytest

from analytics.corpus import Selection
from analytics.exports.tables import plain_table
from analytics.figures.chart import Chart
from analytics.views.blocks import Notice
from tests.content.corpora import TOWNS, corpus_of, dispatch
from tests.test_any_selection import any_selection, any_view, check_citation, check_drawing, check_finding

DATES = {
    "one day": lambda dice: "1916-06-07",
    "years only": lambda dice: str(dice.choice([1850, 1914, 1915, 1960])),
    "new year": lambda dice: dice.choice(["1915-12-30", "1915-12-31", "1916-01-01", "1916-01-02", "1916-02", "1916"]),
    "century": lambda dice: f"{dice.randint(1880, 1980)}-0{dice.randint(1, 9)}-1{dice.randint(0, 9)}",
}


def any_dispatch(date, dice, towns):
    return dispatch(
        date,
        dice.choice(towns),
        days=dice.choice([None, -1, 0, 0, 1, 5, 40]) if len(date) == 10 else None,
        agencies=dice.sample(["Havas", "Reuters", "DPA", "unk"], dice.choice([0, 0, 1, 2])),
        title=dice.choice(["Daily", "Daily", "Weekly", "Stateless"]),
        by=dice.choice(["dateline", "dateline", "text"]),
        topics={topic: dice.random() for topic in dice.sample(["sport", "conflict", "arts"], dice.randint(0, 2))},
    )


@pytest.mark.parametrize("seed", range(4 * int(os.environ.get("WIREATLAS_ROUNDS", 1))))
def test_any_view(seed):
    dice, date = random.Random(seed), list(DATES.values())[seed % 4]
    towns = ["Bern", *dice.sample([*TOWNS, None], dice.randint(1, 6))]
    rows = [any_dispatch(date(dice), dice, towns) for _ in range(dice.choice([6, 60, 900]))]
    corpus = corpus_of([*rows, dispatch(date(dice), "Bern", agencies=["Havas"])])
    for turn in range(10):
        url, blocks = any_view("content", corpus, any_selection(corpus, dice) if turn % 2 else Selection(), dice)
        assert any(isinstance(block, Chart | Notice) for block in blocks), url
        for chart in (block for block in blocks if isinstance(block, Chart)):
            assert "nan" not in f"{chart.finding} {chart.note} {chart.cautions}".lower().split(), url
            for check in check_drawing, check_finding, check_citation, plain_table:
                try:
                    check(chart)
                except Exception as error:
                    error.add_note(url)
                    raise
