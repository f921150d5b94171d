"""A turning point, on a press whose answers can be worked out on paper."""

import random

import pytest

from analytics.corpus.grouping import Grouping, Membership
from analytics.errors import SelectionError
from analytics.figures.chart import Chart
from analytics.views.address import Address
from analytics.views.context import read_context
from analytics.views.studies.lookup import add_as_it_is, find_study
from analytics.views.turning_point import draft, read_turn, view
from analytics.views.turning_point.steps import STEPS
from analytics.wording import in_language


@pytest.fixture(scope="module")
def press(make_corpus):
    """A million words a year in each title. In 1910 A leaves Havas for Reuters, and halves its credits.

    B gives Havas 100 a year throughout. New enters in 1911, with 1,000 a year to Wolff.
    """
    years = range(1905, 1916)
    counts = [("A", year, "Havas", 200) if year <= 1910 else ("A", year, "Reuters", 100) for year in years]
    counts += [("B", year, "Havas", 100) for year in years] + [("New", year, "Wolff", 1000) for year in years[6:]]
    return make_corpus(counts=counts, coverage=[(title, year, 300, 9000, 10**6) for title, year, *_ in counts])


def asked(corpus, **parameters):
    parameters = {name: [str(value)] for name, value in parameters.items()}
    return Address(parameters), read_context(Address(parameters), corpus)


def step(corpus, name, **parameters):
    return next(block for block in view(*asked(corpus, step=name, **parameters)) if isinstance(block, Chart))


def test_a_title_that_enters_does_not_pass_for_a_change_of_habit(press):
    # 300 in two million words, then 1,200 in three; without New, 200 in two.
    level = step(press, "level", date=1910).finding
    assert "from 150 to 400 (+167%)" in level and "2 titles digitised throughout, they went from 150 to 100" in level
    gains = step(press, "gains", date=1910)
    after = gains.table[gains.table["side"] == "1911–1915"].set_index("agency")
    assert after["share"].to_dict() == pytest.approx({"Havas": 1 / 12, "Wolff": 10 / 12, "Reuters": 1 / 12})
    assert after["clear"].to_dict() == {"Havas": True, "Wolff": False, "Reuters": True}
    assert "For Wolff the change is not clear" in gains.finding
    assert "Of 3 titles, one is not digitised in full" in step(press, "cautions", date=1910).finding


def test_variety_network_and_control(press):
    # 12² / (1 + 1 + 10²) = 1.41; A and B alone credit two agencies equally.
    variety = step(press, "variety", date=1910).finding
    assert "1.0 agencies" in variety and "(1911–1915), 1.4" in variety and "1.0 and 2.0" in variety
    assert "kept 1 link, lost 1 and gained 2" in step(press, "network", date=1910).finding
    control = step(press, "control", date=1910, newspaper="A").finding
    assert "A (1 title): from 200 to 100 (−50%)" in control and "from 100 to 100" in control
    assert "moved differently" in control and "no true control" not in control
    assert "no true control" in step(press, "control", date=1910).finding


def test_a_span_is_left_out_and_a_short_side_is_named_as_it_is(press):
    assert "(1905–1906) and the time after (1911–1915)" in step(press, "level", date="1907-1910").finding
    assert "holds 2 before and 5 after" in step(press, "cautions", date="1907-1910").finding


@pytest.mark.parametrize(
    ("date", "cause"),
    [("", "Type a date"), ("soon", "not a date"), ("1800", "runs from 1905"), ("1905", "just before")],
)
def test_a_date_that_cannot_be_studied_gets_its_cause(press, date, cause):
    with pytest.raises(SelectionError, match=cause):
        step(press, "level", date=date)


def test_the_draft_is_a_study_that_shows_the_same_in_any_language(press):
    address, context = asked(press, date=1910, newspaper="A", years=1906)
    key = add_as_it_is(press.name, draft(address, context, read_turn(address, context)), only_shown=True)
    study = find_study(press.name, key, language="fr")
    assert (study.title, study.views[4].heading) == ("Avant et après 1910", "Un groupe témoin")
    assert [one.finding for one in study.views] == [
        step(press, name, date=1910, newspaper="A").finding for name in STEPS
    ]


def test_1914_and_the_end_of_havas(impresso):
    assert "Those of ATS-SDA went from 1,601 to 1,142" in step(impresso, "gains", date=1914).finding
    havas = step(impresso, "gains", date=1944, country="CH", language="fr").finding
    assert "AFP (0% to 57%)" in havas and "Our cut-off" in havas and "need not mean a new supplier" in havas


def test_any_date_and_selection_gives_a_chart_or_a_sentence(example):
    chance, drawn = random.Random(1), 0
    for _ in range(60):
        year, kind = chance.randint(*example.years), chance.choice(list(example.names))
        date = chance.choice([f"{year}", f"{year}-06", f"{year}-12-31", f"{year}-{year + 3}"])
        wanted = {kind: chance.choice(list(example.names[kind])), "length": chance.choice([1, 3, 12])}
        try:
            with in_language(chance.choice(["en", "fr", "de"])):
                chart = step(example, chance.choice(list(STEPS)), date=date, **wanted)
        except SelectionError:
            continue
        assert chart.finding and not {"nan", "inf"} & set(chart.finding.lower().replace("(", " ").split())
        drawn += 1
    assert drawn >= 20


def test_a_grouping_that_begins_at_the_date_does_not_pass_for_a_gain(press):
    groups = Grouping("Camps", "agency", (Membership("West", "Havas", 1910), Membership("East", "Wolff"))).address
    gains = step(press, "gains", date=1910, groups=groups)
    assert "Havas (100% to 8%)" in gains.finding and "West" not in gains.finding
    merged = step(press, "gains", date=1910, groups=groups, **{"as": "groups"})
    assert "West (0% to 8%)" in merged.finding and "at the start of 1910" in merged.cautions
    assert "West" in str(step(press, "gains", date=1913, length=2, groups=groups).drawing)


def test_a_control_is_measured_in_the_years_that_the_sentence_names(make_corpus):
    # A ends in 1912. B holds steady until then, and soars afterwards.
    counts = [("A", year, "Havas", 100) for year in range(1905, 1913)]
    counts += [("B", year, "Havas", 50 if year <= 1912 else 900) for year in range(1905, 1916)]
    control = step(make_corpus(counts=counts), "control", date=1910, newspaper="A").finding
    assert "after (1911–1912)" in control and "from 50.0 to 50.0" in control and "much alike" in control
