import plotly.graph_objects as go
import pytest

from analytics.compare import about_sides, compare, covering, trends_of_both
from analytics.corpus import Selection
from analytics.errors import SelectionError
from analytics.figures.compare import both_over_time, difference_chart
from analytics.figures.measures import COUNT
from analytics.periods import halves
from analytics.views import chart_at
from analytics.wording.compare import comparison_words

SIDES = {"West": Selection(newspapers=["a", "b"]), "East": Selection(newspapers="c")}


@pytest.fixture(scope="module")
def press(make_corpus):
    mixes = {
        "a": {"AFP": 700, "Reuters": 100, "ag": 5_000},
        "b": {"AFP": 100, "Reuters": 100},
        "c": {"AFP": 10, "Reuters": 22, "DPA": 68},
        "d": {"ag": 9},
    }
    return make_corpus(counts=[(title, 1950, agency, n) for title, mix in mixes.items() for agency, n in mix.items()])


def test_a_comparison_on_paper(press):
    table = compare(press, SIDES)
    west = table[table["side"] == "West"]
    assert west["agency"].tolist() == ["AFP", "DPA", "Reuters"]
    assert west["difference"].tolist() == pytest.approx([0.7, -0.68, -0.02])
    assert west["clear"].tolist() == [True, True, False]
    sides = about_sides(press, SIDES, table)
    assert sides["overlap"].tolist() == pytest.approx([0.3, 0.3])
    assert comparison_words(press, table, sides, same_years=True) == (
        "The two sides have 30% of their credits to named agencies in common. "
        "More credited in West: AFP (80% against 10%). "
        "More credited in East: DPA (68% against 0%). Note that a alone gives 80% of those credits in West "
        "(2 titles in all)."
    )


def test_the_agency_filter_chooses_rows_and_keeps_the_shares(press):
    sides = {name: side.but(agencies="Reuters") for name, side in SIDES.items()}
    assert compare(press, sides)["share"].tolist() == pytest.approx([0.2, 0.22])


@pytest.mark.parametrize(("other", "cause"), [("c", "the same"), ("d", "no named agency")])
def test_sides_that_cannot_be_compared(press, other, cause):
    with pytest.raises(SelectionError, match=cause):
        compare(press, {"East": SIDES["East"], "Other": Selection(newspapers=other)})


def test_both_charts_put_the_sides_on_one_scale(press):
    bars = go.Figure(difference_chart(press, SIDES, compare(press, SIDES)).figure.to_dict())
    assert list(bars.layout.yaxis.ticktext) == ["AFP", "Reuters", "DPA"]
    assert [list(trace.x) for trace in bars.select_traces({"type": "bar"})] == [[0.8, 0.2, 0], [0.1, 0.22, 0.68]]
    panels = go.Figure(both_over_time(press, SIDES, trends_of_both(press, SIDES), COUNT).figure.to_dict())
    assert panels.layout.yaxis2.matches == "y"


def test_two_periods_of_luxembourg_differ_most_in_dnb(impresso):
    sides = {str(year): Selection(countries="LU", years=(year, year)) for year in (1939, 1941)}
    assert compare(impresso, sides)["agency"].iat[0] == "DNB"
    assert covering(sides) == Selection(countries="LU", years=(1939, 1941))


def test_periods_start_as_halves_of_the_years_or_around_the_middle_mention(make_corpus):
    corpus = make_corpus(counts=[("a", year, "AP", n) for year, n in ((1850, 1), (1950, 9), (1955, 1))])
    assert halves(corpus, Selection(years=(1950, 1959))) == ((1950, 1954), (1955, 1959))
    assert halves(corpus, Selection()) == ((1940, 1949), (1950, 1959))


def test_both_views_give_the_same_share(press):
    over_time = trends_of_both(press, SIDES).set_index(["side", "agency"])
    assert over_time.at[("West", "AFP"), "named_share"] == compare(press, SIDES)["share"].iat[0] == 0.8


def test_of_three_sides_one_must_stand_apart_from_both_others(press):
    sides = {title: Selection(newspapers=title) for title in "abc"}
    table = compare(press, sides)
    rows = table.set_index(["agency", "side"])
    # AFP has 87.5%, 50% and 10%; Reuters 12.5%, 50% and 22%; DPA 0, 0 and 68%.
    assert rows.loc["AFP", "difference"].tolist() == pytest.approx([0.375, -0.375, -0.4])
    assert rows.loc["AFP", "clear"].tolist() == [True, False, True]
    assert rows.loc["DPA", "clear"].tolist() == [False, False, True]
    assert about_sides(press, sides, table)["overlap"].iat[0] == pytest.approx(0.1 + 0.125)
    words = comparison_words(press, table, about_sides(press, sides, table), same_years=True)
    assert "More credited in b: Reuters (50% against 22%)" in words


def test_a_link_names_as_many_sides_as_it_likes(impresso):
    url = "compare?corpus=impresso&between=years&years_a=1920s&years_b=1930s"
    assert chart_at(url).table["side"].nunique() == 2
    assert chart_at(f"{url}&years_c=1950s").table["side"].unique().tolist() == ["1920–1929", "1930–1939", "1950–1959"]
    assert chart_at(f"{url}&sides=4&view=time").table["side"].unique().tolist()[2:] == ["1940–1949", "1950–1959"]


def test_a_check_without_blind_spots_takes_them_out_of_their_groups(impresso):
    url = "compare?corpus=impresso&country=CH&years=1942&groups=second-world-war"
    french = chart_at(url).table.set_index(["side", "agency"]).loc[("French-language titles", "Axis")]
    # DNB has 465 mentions, and Stefani 86.
    assert french["mentions"] == 551
    assert french["without_blind_spots"] == pytest.approx(465 / (french["named_mentions"] - 86))


def test_a_language_that_is_not_given_is_no_side_to_open_on(make_corpus):
    titles = [{"newspaper": "A", "language": "en"}, {"newspaper": "B"}]
    corpus = make_corpus(counts=[("A", 1916, "AP", 50), ("B", 1916, "INS", 40)], newspapers=titles)
    assert set(chart_at(f"compare?corpus={corpus.name}").table["side"]) == {"A", "B"}
