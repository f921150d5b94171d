"""Places, delays, foreign news and topics, against answers worked out on paper."""

import numpy as np
import pandas as pd
import pytest

from analytics.content.delays import BANDS, dailies, delays
from analytics.content.dispatches import dates_text, parse_dates
from analytics.content.foreign import foreign_news
from analytics.content.origins import origins, town_names
from analytics.content.shares import daily_share
from analytics.content.topics import topics
from analytics.corpus import Selection
from analytics.corpus.grouping import Grouping, Membership
from analytics.errors import SelectionError
from tests.content.corpora import corpus_of, dispatch


@pytest.fixture(scope="module")
def corpus():
    return corpus_of(
        [
            dispatch("1915-12-31", "Paris", days=0, agencies=["Havas"]),
            dispatch("1916-01-01", "Paris", days=1, agencies=["Havas", "Reuters"]),
            dispatch("1916-01-01", "Bern", days=0, agencies=["Havas", "Havas"]),
            dispatch("1916-01-02", "Tokyo", days=20, agencies=["Reuters"]),
            dispatch("1916-01-02", "Bern", days=-1),
            dispatch("1916-01-02", "Nowhere", days=3),
            dispatch("1916-01-03", "Paris", by="text"),
            dispatch("1916-01-03"),
            dispatch("1916-01-01", "Paris", days=6, agencies=["Havas"], title="Weekly"),
            dispatch("1916-01-08", "Paris, Tex.", days=400, title="Weekly"),
            dispatch("1916", "Bern", title="Stateless"),
        ]
    )


def rows(table, *columns):
    return sorted(table[list(columns)].to_numpy().tolist())


def test_towns_are_counted_from_datelines_unless_the_text_is_asked_for(corpus):
    expected = [["Bern", "CH", 3], ["Paris", "FR", 3], ["Paris", "US", 1], ["Tokyo", "JP", 1]]
    assert rows(origins(corpus), "place", "place_country", "dispatches") == expected
    assert origins(corpus, located="any").loc[0, ["place", "dispatches", "from_text"]].tolist() == ["Paris", 4, 1]
    assert len(set(town_names(corpus).values())) == 4 and town_names(corpus).code("paris") == "Paris@48.85,2.35"


def test_a_dispatch_counts_once_in_all_and_once_for_each_agency(corpus):
    assert origins(corpus, Selection(agencies=["Havas", "Reuters"]))["dispatches"].sum() == 5
    sizes = origins(corpus, split="agency").groupby("agency")["dispatches"].sum()
    assert sizes.to_dict() == {"": 3, "Havas": 4, "Reuters": 2}


def test_a_dispatch_dated_only_by_year_is_in_no_month(corpus):
    assert origins(corpus, by="month").groupby("period")["dispatches"].sum().to_dict() == {"1915-12": 1, "1916-01": 6}
    assert origins(corpus, by="year").groupby("period")["dispatches"].sum().to_dict() == {1915: 1, 1916: 7}


def test_delays_leave_out_weeklies_and_impossible_dates(corpus):
    assert dailies(corpus) == {"Daily"}
    table = delays(corpus).set_index("agency")
    assert table["dispatches"].to_dict() == {"Havas": 3, "Reuters": 2, "": 1}
    assert table["median_days"].to_dict() == {"Havas": 0, "Reuters": 1, "": 3}
    assert table.loc["Reuters", list(BANDS)].tolist() == [0, 0.5, 0, 0, 0, 0.5]
    assert delays(corpus, titles="all", split=None)["dispatches"].tolist() == [6]
    assert rows(delays(corpus, split="place"), "place", "median_days") == [["Bern", 0], ["Paris", 0], ["Tokyo", 20]]


def test_a_weekly_has_its_own_row_and_is_shown_when_selected_alone(corpus):
    weekly = delays(corpus, split="newspaper").set_index("newspaper").loc["Weekly"]
    assert weekly["median_days"] == 6 and "Not a daily" in weekly["caution"]
    assert delays(corpus, Selection(newspapers="Weekly"))["median_days"].tolist() == [6]


def test_a_lost_digit_is_no_delay_in_a_quick_title_but_a_slow_title_keeps_its_own():
    # Printed on the 28th and dated the 2nd, the 18th and the 15th.
    late = [{"date": "1916-06-28", "town": "Paris", "days": days} for days in (26, 10, 13)]
    corpus = corpus_of(
        [dispatch("1916-06-27", "Paris", days=0, agencies=["Havas"])] * 17
        + [dispatch(**one) for one in late]
        + [dispatch(**one, title="Weekly") for one in late * 4]
    )
    assert rows(delays(corpus, split="newspaper"), "newspaper", "dispatches") == [["Daily", 18], ["Weekly", 12]]


def test_home_is_each_newspapers_own_country(corpus):
    # Paris is abroad for the Swiss daily and at home for the French weekly; the title without a country is left out.
    expected = [["", 1, 2], ["Havas", 2, 4], ["Reuters", 2, 2]]
    assert rows(foreign_news(corpus), "agency", "abroad", "dispatches") == expected


def test_an_agency_filter_does_not_turn_other_agencies_into_no_credit(corpus):
    assert rows(foreign_news(corpus, Selection(agencies="Reuters")), "agency", "dispatches") == [
        ["", 2],
        ["Reuters", 2],
    ]


def test_a_group_counts_a_dispatch_once_and_only_in_its_members_years(corpus):
    camps = Grouping("Camps", "agency", (Membership("Entente", "Havas", 1916, 1918), Membership("Entente", "Reuters")))
    table = foreign_news(corpus, Selection(grouping=camps), split="group")
    assert rows(table, "group", "dispatches") == [["", 2], ["Entente", 4], ["No group", 1]]
    assert origins(corpus, Selection(grouping=camps, groups="Entente"))["dispatches"].sum() == 4
    papers = Grouping("Papers", "newspaper", (Membership("Swiss", "Daily"),))
    table = delays(corpus, Selection(grouping=papers), split="group", titles="all")
    assert rows(table, "group", "dispatches") == [["No group", 1], ["Swiss", 5]]


@pytest.mark.parametrize("analysis", [origins, delays, foreign_news])
def test_an_empty_selection_is_an_empty_table(corpus, analysis):
    assert analysis(corpus, Selection(years=(1920, 1921)), by="year").empty


def test_lift_is_against_the_rest_of_the_same_newspapers():
    war, sport = {"conflict": 0.8, "politics": 0.5}, {"sport": 1.0}
    days = [f"1916-06-{day:02d}" for day in range(1, 21)]
    corpus = corpus_of(
        [dispatch(day, agencies=["Havas"], topics=war) for day in days * 3]
        + [dispatch(day, topics=topic) for day in days for topic in (war, sport, sport, sport)]
        # A title that never credits Havas says nothing about it.
        + [dispatch(day, topics=sport, title="Weekly") for day in days * 5]
        + [dispatch(days[0], agencies=["Reuters"], topics=sport, title="Stateless")]
    )
    table = topics(corpus).set_index(["agency", "topic"])
    havas = table.loc["Havas", "conflict"]
    assert havas[["dispatches", "labelled", "share", "rest_share", "lift"]].tolist() == pytest.approx(
        [60, 48, 0.8, 0.2, 4]
    )
    assert havas["clear"] and 1 < havas["lift_low"] < 4 < havas["lift_high"]
    assert table.loc[("Havas", "sport"), "lift"] == 0
    # Reuters fills its only title, so there is no rest.
    assert table.loc["Reuters", "lift"].isna().all() and not table.loc["Reuters", "clear"].any()
    assert topics(corpus, Selection(years=(1920, 1921)), by="year").empty
    with pytest.raises(SelectionError, match="no places"):
        origins(corpus)


def test_reprints_do_not_narrow_an_interval():
    def interval(part, whole):
        index = pd.MultiIndex.from_product([["A"], range(len(part))], names=["agency", "date"])
        return daily_share("share", pd.Series(part, index), pd.Series(whole, index)).iloc[0].tolist()

    # Ten days alike: Wilson's interval for 50 of 100.
    assert interval([5] * 10, [10] * 10) == pytest.approx([0.5, 0.4038, 0.5962], abs=1e-4)
    # Ten stories, each printed ten or a thousand times, are ten stories.
    ten, thousand = (interval(np.tile([0, copies], 5), [copies] * 10) for copies in (10, 1000))
    assert ten == pytest.approx(thousand) and ten[1] < 0.24


@pytest.mark.parametrize(
    ("typed", "dates"),
    [
        ("1914-18", (19140000, 19189999)),
        ("1916-06", (19160600, 19160699)),
        ("1916-06-01 to 1916-07", (19160601, 19160799)),
        ("1930s", (19300000, 19399999)),
    ],
)
def test_periods_as_typed(typed, dates):
    assert parse_dates(typed) == parse_dates(dates_text(dates)) == dates
