"""Groups in filters, splits, networks and tables, against sums worked out by hand or from the raw graph."""

import io
import random
from collections import Counter

import networkx as nx
import pandas as pd
import pytest

from analytics.balance import balance
from analytics.corpus import Selection
from analytics.corpus.grouping import NO_GROUP, Grouping, Membership
from analytics.corpus.merged import by_group
from analytics.coverage import coverage
from analytics.groups import find_grouping
from analytics.holdings import holdings
from analytics.mentions import articles_of, credited_together, mentions
from analytics.network.density import density
from analytics.network.graph import links
from analytics.newspapers import newspapers
from analytics.trends import article_share, trends


def sums(table, *keys, column="mentions"):
    return {key: n for key, n in table.groupby(list(keys) if keys[1:] else keys[0])[column].sum().items() if n}


@pytest.fixture(scope="module")
def raw(shared):
    graph = nx.read_gexf(shared / "impresso" / "G_yearly.gexf")
    return [
        (
            *sorted((one, other), key=lambda node: int(graph.nodes[node]["bipartite"])),
            int(edge["year"]),
            int(edge["weight"]),
        )
        for one, other, edge in graph.edges(data=True)
    ]


def test_the_command_gives_the_raw_graphs_sums_also_where_a_membership_changes(impresso, raw, wireatlas, tmp_path):
    file = tmp_path / "camps.csv"
    file.write_text("group,agency,from,to\nAllies,Havas,,1940\nVichy,Havas,1941,1944\nAllies,Reuters,,\nAxis,DNB,,\n")
    expected = Counter()
    for _, agency, year, weight in raw:
        havas = "Allies" if year <= 1940 else "Vichy" if year <= 1944 else NO_GROUP
        expected[year, {"Havas": havas, "Reuters": "Allies", "DNB": "Axis"}.get(agency, NO_GROUP)] += weight
    result = wireatlas("table", "trends", "--groups", file, "--split", "group", "--keep-implausible")
    assert sums(pd.read_csv(io.StringIO(result.stdout)), "period", "group") == expected


@pytest.mark.parametrize("seed", range(4))
def test_any_grouping_gives_the_raw_graphs_sums(impresso, raw, seed):
    dice, kind = random.Random(seed), ("newspaper", "agency")[seed % 2]
    plan = {
        code: (dice.randint(1900, 1970), *dice.sample("XYZ", 2))
        for code in dice.sample(sorted(impresso.names[kind]), 12)
    }
    memberships = [
        one for code, (year, early, late) in plan.items()
        for one in (Membership(early, code, last=year), Membership(late, code, year + 2))
    ]  # fmt: skip
    expected = Counter()
    for row in raw:
        year, early, late = plan.get(row[seed % 2], (0, NO_GROUP, NO_GROUP))
        expected[row[2], early if row[2] <= year else NO_GROUP if row[2] == year + 1 else late] += row[3]
    selection = Selection(grouping=Grouping("Any", kind, tuple(memberships)), keep_implausible=True)
    assert sums(trends(impresso, selection, split="group"), "period", "group") == expected
    merged = sums(trends(*by_group(impresso, selection), split=kind), "period", kind)
    assert {key: n for key, n in merged.items() if key[1] in "XYZ"} == {
        key: n for key, n in expected.items() if key[1] != NO_GROUP
    }
    assert sum(merged.values()) == expected.total()
    for group in "X", NO_GROUP:
        total = sum(n for (_, name), n in expected.items() if name == group)
        assert holdings(impresso, selection.but(groups=group)).mentions == total
        assert newspapers(impresso, selection.but(groups=group))["mentions"].sum() == total


def test_ag_counts_as_ats_in_two_titles_only(impresso, raw):
    selection = Selection(grouping=find_grouping(impresso, "ag-as-ats"), groups="ATS-SDA", years=(1940, 1940))
    expected = sum(
        n
        for title, agency, year, n in raw
        if year == 1940 and (agency == "ATS-SDA" or (agency == "ag" and title in ("FZG", "DTT")))
    )
    assert holdings(impresso, selection).mentions == holdings(*by_group(impresso, selection)).mentions == expected


def test_a_filter_follows_the_years_of_a_membership(press, camps):
    east = Selection(grouping=camps, groups="east")
    for by in "year", "month", "day":
        assert trends(press, east, by=by, split=None)["mentions"].tolist() == [30, 30, 120, 120]
    assert trends(press, east, split=None)["share"].tolist() == [30 / 170, 30 / 170, 120 / 170, 120 / 170]
    assert sums(newspapers(press, east), "newspaper", "agency") == {
        ("A", "Havas"): 120,
        ("B", "Havas"): 60,
        ("B", "DNB"): 120,
    }
    assert len(mentions(press, east)) == 300
    # Havas is possible in the East only from 1941.
    assert density(press, east)["agencies"].tolist() == [1, 1, 2, 2]


def test_an_article_counts_once_for_a_group(press, camps):
    table = article_share(press, Selection(grouping=camps), split="group").set_index(["group", "period"])
    assert table.loc["East", "articles_with_agency"].tolist() == [30, 30, 90, 90]
    assert table.loc["West", "articles_with_agency"].tolist() == [90, 90, 40, 40]
    east = Selection(grouping=camps, groups="East")
    assert articles_of(press, east) == 240
    together = sums(credited_together(press, east), "agency", "other_agency", column="articles")
    assert together == {("DNB", "Havas"): 120, ("Havas", "Reuters"): 80, ("ATS-SDA", "Havas"): 20}


def test_a_group_of_titles_has_its_own_words(press, owners):
    table = trends(press, Selection(grouping=owners), split="group").set_index(["period", "group"])
    assert table["words"].loc[1941].to_dict() == {NO_GROUP: 250_000, "Trust": 10**6}
    assert table.loc[(1942, "Trust"), "per_million_words"] == 170 / 1.25
    assert coverage(press, Selection(grouping=owners, groups="Free"))["year"].tolist() == [1939, 1940]


def test_groups_are_nodes_and_the_rest_keeps_its_name(press, camps, owners):
    table = links(*by_group(press, Selection(grouping=camps)), min_mentions=1)
    assert sums(table, "newspaper", "agency") == {
        ("A", "West"): 280, ("A", "East"): 120, ("A", "ATS-SDA"): 40, ("B", "West"): 60, ("B", "East"): 180
    }  # fmt: skip
    # The threshold is met by the group as a whole.
    assert sums(links(*by_group(press, Selection(grouping=camps)), min_mentions=100), "agency") == {"West": 280}
    assert sums(links(*by_group(press, Selection(grouping=owners)), min_mentions=1), "newspaper") == {
        "Trust": 500,
        "Free": 120,
        "B": 60,
    }


def test_a_group_named_after_an_agency_outside_it_stays_apart(press):
    grouping = Grouping("Odd", "agency", (Membership("Havas", "DNB"),))
    assert sums(newspapers(*by_group(press, Selection(grouping=grouping, newspapers="B"))), "agency") == {
        "Havas": 120,
        "Havas (group)": 120,
    }


def test_the_balance_tips_when_the_clear_lead_changes(press, camps):
    table = balance(press, Selection(grouping=camps, groups=("East", "West")))
    assert table["share"].tolist() == [30 / 160, 30 / 160, 120 / 160, 120 / 160]
    assert table["lead"].tolist() == ["West", "West", "East", "East"]
    assert table["tipped"].tolist() == [False, False, True, False]
    assert table["ungrouped_mentions"].tolist() == [10] * 4
    german = balance(press, Selection(grouping=camps), split="language").query("language == 'de'")
    # 30 against 30 is no lead, so there is none to tip from.
    assert german["lead"].fillna("").tolist() == ["", "", "East", "East"]
    assert not german["tipped"].any()


def test_groups_of_titles_are_weighed_by_rate(press, owners):
    table = balance(press, Selection(grouping=owners, years=(1939, 1939)))
    assert table["share"].tolist() == pytest.approx([110 / (110 + 240)])
    assert table["lead"].tolist() == ["Free"]


def test_a_members_cautions_follow_it_into_its_group(impresso):
    selection = Selection(grouping=find_grouping(impresso, "second-world-war"), languages="de", years=(1940, 1946))
    for table in (
        trends(impresso, selection, split="group").rename(columns={"group": "agency"}),
        trends(*by_group(impresso, selection)),
    ):
        said = table.set_index(["agency", "period"])["caution"]
        assert "Stefani" in said["Axis", 1941] and "DNB" in said["Axis", 1941]
        assert "Stefani" not in said["Allies", 1941] and "Havas" not in said["Allies", 1945]
        assert "DNB outside its plausible years" in said["Axis", 1946]
        assert (
            "Havas passes" in said["Allies", 1941] and "Havas passes" not in said["Allies", 1942] + said["Axis", 1941]
        )
        assert "May be too low" in said["Axis", 1941]


def test_a_tip_among_stray_mentions_is_suspect(make_corpus, camps):
    counts = [("A", 1939, "Reuters", 900), ("A", 1940, "DNB", 900), ("A", 1941, "Reuters", 40)]
    table = balance(make_corpus(counts=counts), Selection(grouping=camps))
    assert table["tipped"].tolist() == [False, True, True]
    assert table["suspect"].tolist() == [False, False, True]
