"""Random groupings through every analysis and view."""

import random
import re
from contextlib import suppress

import pytest

from analytics.analyses import ANALYSES
from analytics.corpus.grouping import KINDS, Grouping, Membership
from analytics.errors import WireAtlasError
from analytics.exports.citation import Citation
from analytics.exports.tables import plain_table
from analytics.figures.chart import Chart
from analytics.groups.members import with_groups
from analytics.holdings import holdings
from analytics.trends import trends
from tests.test_any_selection import ROUNDS, any_selection, any_view, check_drawing, check_finding


def any_grouped_selection(corpus, dice):
    kind, memberships = dice.choice(KINDS), []
    for code in dice.sample(sorted(corpus.names[kind]), len(corpus.names[kind]) * 3 // 4):
        year, (early, late) = dice.randint(1900, 1980), dice.sample(["Reds", "Blues", "Greens"], 2)
        only_in = dice.choice(sorted(corpus.names["newspaper"])) if kind == "agency" and dice.random() < 0.1 else ""
        memberships += [Membership(early, code, last=year), Membership(late, code, year + 1, only_in=only_in)]
    grouping = Grouping("Any", kind, tuple(memberships))
    groups = dice.sample([*grouping.groups, "No group"], dice.choice([0, 0, 1, 2]))
    with suppress(WireAtlasError):
        return corpus.resolve(any_selection(corpus, dice).but(grouping=grouping, groups=groups))
    return any_grouped_selection(corpus, dice)


@pytest.mark.parametrize("seed", range(3 * ROUNDS))
def test_groups_sum_to_the_whole_and_every_table_answers(impresso, example, press, seed):
    corpus = [impresso, example, press][seed % 3]
    selection = any_grouped_selection(corpus, random.Random(seed))
    assert trends(corpus, selection, split="group")["mentions"].sum() == holdings(corpus, selection).mentions
    for analysis in ANALYSES.values():
        with suppress(WireAtlasError):
            table = with_groups(corpus, selection, analysis.load()(corpus, selection))
            assert "group" in table or selection.grouping.kind not in table


@pytest.mark.parametrize("page", ["trends", "agencies", "newspapers", "network", "compare", "groups", "mentions"])
def test_views_under_a_grouping(impresso, example, press, page):
    dice = random.Random(page)
    for corpus in [impresso, example, press] * ROUNDS:
        url, blocks = any_view(page, corpus, any_grouped_selection(corpus, dice), dice)
        for chart in (block for block in blocks if isinstance(block, Chart) and block.corpus):
            assert len(plain_table(chart, everything=True)) == len(chart.table), url
            assert "Grouping “Any”" in Citation.of(chart).text(), url
            assert not re.search(r"\bnan\b|<NA>|\bNone\b", f"{chart.finding} {chart.note} {chart.cautions}"), url
            check_finding(chart)
            if chart.drawing:
                check_drawing(chart)
