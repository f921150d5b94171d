import plotly.graph_objects as go
import pytest

from analytics.exports.tables import plain_table
from analytics.luxembourg.tables import Slice, has_luxembourg_by_month, monthly_mentions
from analytics.views import chart_at
from analytics.views.address import Address
from analytics.views.luxembourg import STEPS, STORY

PUBLISHED = [*STORY, "switzerland-1940"]


@pytest.mark.parametrize(
    ("step", "facts"),
    [
        ("before", ["29.6% in 1940", "only one French-language title"]),  # 2,109 of 7,114
        ("ban", ["1,721 French articles in April, 516 in May and 5 in June", "there are 94 in all"]),
        ("takeover", ["about 320 credits a month", "about 40 credits"]),  # (269+347+293+385)/4 and (41+38)/2
        ("silence", ["34,291 articles"]),
        ("recovery", ["no French-language title from Luxembourg after 1940"]),
        ("newspapers", ["7,442 credits", "6,794 are in the Obermosel-Zeitung"]),
        ("switzerland", ["8% of Swiss credits and 76% of Luxembourg’s"]),
    ],
)
def test_sentences_state_the_known_figures(impresso, step, facts):
    text = chart_at(f"luxembourg?step={step}").finding
    assert [fact for fact in facts if fact not in text] == []


@pytest.mark.parametrize("step", PUBLISHED)
def test_published_steps_need_no_corpus(empty_home, step):
    chart = STEPS[step].chart(Address({}), None)
    assert chart.finding and chart.corpus is None and "basis" in chart.table
    assert go.Figure(chart.figure.to_dict()).data


def test_the_french_titles_that_the_sentences_speak_of(impresso):
    french = impresso.sql(
        "SELECT newspaper, year FROM coverage_by_year WHERE country = 'LU' AND language = 'fr' AND year >= 1939"
    )
    assert sorted(french.to_numpy().tolist()) == [["luxembourg1935", 1939], ["luxembourg1935", 1940]]


def test_published_months_add_up_to_the_exact_year(impresso):
    """Within the stated 1.7%; adding a newspaper's rows to its country's would nearly double the sum."""
    exact = impresso.sql("SELECT sum(mentions) FROM counts_by_year WHERE country = 'LU' AND year = 1941").iat[0, 0]
    assert monthly_mentions(Slice("LU", (1941, 1941)))["mentions"].sum() == pytest.approx(exact, rel=0.017)


def test_dpa_is_marked_as_implausible():
    table = monthly_mentions(Slice("LU", (1940, 1940), newspaper="luxwort"))
    assert set(table.loc[~table["plausible"], "agency"]) == {"DPA", "AFP"}


@pytest.mark.parametrize("step", [step for step in PUBLISHED if step not in ("before", "recovery")])
@pytest.mark.parametrize("measure", ["count", "share"])
def test_monthly_steps_on_another_corpus_claim_nothing(example, step, measure):
    chart = chart_at(f"luxembourg?corpus=example&step={step}&own=on&measure={measure}")
    assert not any(map(str.isdigit, chart.finding)) and chart.simulated
    assert go.Figure(chart.figure.to_dict()).data


def test_own_months_hold_every_mention(example, impresso):
    raw = example.sql("FROM mentions JOIN newspapers USING (newspaper) WHERE country = 'LU' AND year = 1940")
    assert monthly_mentions(Slice("LU", (1940, 1940), by_language=True), example)["mentions"].sum() == len(raw)
    assert has_luxembourg_by_month(example) and not has_luxembourg_by_month(impresso)


def test_a_published_value_keeps_its_basis_and_error_in_the_plain_table(impresso):
    table = plain_table(chart_at("luxembourg?step=invasion"))
    assert {"Printed, or read from a figure", "Error, plus or minus"} <= set(table)
