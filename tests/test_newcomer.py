"""What someone sees first: questions that can be answered, periods that suit the span, and dates in words."""

from urllib.parse import urlencode

import pytest

from analytics import manual
from analytics.figures.chart import Chart
from analytics.figures.clicks import behind
from analytics.views import chart_at, visit
from analytics.views.address import Address
from analytics.views.blocks import Links, Notice, Passages
from analytics.views.context import read_context
from analytics.wording import in_language
from analytics.wording.source_criticism import sample_words


def dated(make_corpus, *days, year=1916, titles="AB"):
    """One mention of AP a day in each title, and one of Reuters in the first."""
    rows = [{"newspaper": title, "agency": "AP"} for title in titles] + [{"newspaper": "A", "agency": "Reuters"}]
    return make_corpus(mentions=[row | {"year": year, "month": m, "day": d} for m, d in days for row in rows])


def check_questions(corpus):
    (links,) = (block for block in visit(f"overview?corpus={corpus.name}")[1] if isinstance(block, Links))
    for link in links.links:
        wanted = {name: value for name, value in link.changes.items() if value}
        address, blocks = visit(f"{link.page}?{urlencode({'corpus': corpus.name, **wanted})}")
        assert not address.problems and not any(isinstance(block, Notice) for block in blocks), link
        assert any(isinstance(one, Passages) or (isinstance(one, Chart) and one.drawing) for one in blocks), link
    return {link.page for link in links.links}


def test_questions_of_the_shipped_corpora(impresso, example):
    of_counts = {"trends", "agencies", "newspapers", "compare", "network", "luxembourg", "sources"}
    assert check_questions(impresso) == of_counts
    assert check_questions(example) >= {"trends", "stories", "content", "mentions"}


def test_questions_of_small_corpora(make_corpus):
    assert check_questions(make_corpus(counts=[("A", 1940, "Havas", 30)])) == {"agencies"}
    assert check_questions(make_corpus(counts=[("A", year, "Havas", 3) for year in range(1930, 1960)])) == {"trends"}
    assert check_questions(dated(make_corpus, (6, 1), (6, 9))) == {"agencies", "newspapers", "mentions"}
    assert check_questions(dated(make_corpus, (6, 1), titles="A")) == {"agencies", "mentions"}


@pytest.mark.parametrize(("last", "by"), [((7, 31), "day"), ((10, 1), "week"), ((12, 31), "month")])
def test_the_first_period_suits_the_span(make_corpus, last, by):
    corpus = dated(make_corpus, (6, 1), last)
    assert chart_at(f"overview?corpus={corpus.name}").scale.by == by
    (control,) = (one for one in visit(f"trends?corpus={corpus.name}")[0].rows[0] if one.name == "by")
    assert (control.value, list(control.options)) == (by, ["month", "week", "day"])
    assert chart_at(f"trends?corpus={corpus.name}&by=decade").scale.by == "decade"


def test_a_single_year_ranks_its_agencies(make_corpus):
    corpus = make_corpus(counts=[("A", 1916, "AP", 30), ("B", 1916, "AP", 5), ("B", 1916, "Havas", 9)])
    for page in "overview", "agencies":
        chart = chart_at(f"{page}?corpus={corpus.name}")
        assert chart.finding == "AP was credited most: 35 mentions in 2 newspapers."
        assert chart.drawing["data"][0]["x"] == [35, 9]


def test_years_are_offered_to_a_single_year_only_when_set(make_corpus):
    corpus = dated(make_corpus, (6, 1))
    for parameters, offered in ({}, []), ({"decade": ["1920"]}, ["years"]):
        read_context(address := Address(parameters), corpus)
        assert [control.name for control in address.rows[1]] == offered


@pytest.mark.parametrize(
    ("by", "label", "count"), [("day", "31 December 1917", 2), ("week", "the week of 31 December 1917", 4)]
)
def test_a_day_or_week_leads_to_its_mentions(make_corpus, by, label, count):
    days = (1917, 12, 31), (1918, 1, 6), (1918, 1, 7)
    rows = [{"newspaper": t, "agency": "AP", "year": y, "month": m, "day": d} for y, m, d in days for t in "AB"]
    corpus = make_corpus(mentions=rows)
    chart = chart_at(f"trends?corpus={corpus.name}&by={by}&measure=count")
    point = chart.drawing["data"][0]["customdata"][0]
    assert point[:2] == [label, count]
    filters = urlencode(behind(chart, {"curve_number": 0, "customdata": point}), doseq=True)
    (found,) = visit(f"mentions?corpus={corpus.name}&{filters}")[1]
    assert found.title == f"{count} mentions" and label in found.note
    assert visit(f"mentions?corpus={corpus.name}&{by}=1917-02-30")[0].problems


@pytest.mark.parametrize("language", ["en", "fr", "de"])
def test_a_sample_checked_in_full_has_no_interval(language):
    whole = {"detected": 100, "checked": 100, "dispatches_read": 0}
    whole |= {
        name + end: value for name, value in (("precision", 0.91), ("right", 91)) for end in ("", "_low", "_high")
    }
    with in_language(language):
        words = sample_words(whole, is_current=True)
    assert words.count("91") == 1 and "95" not in words


@pytest.mark.parametrize("subject", manual.SUBJECTS)
def test_methods_lists_its_contents_and_links_to_no_file(subject):
    sections = manual.sections(subject)
    assert len(sections) > 1
    assert all(f"[{heading}](#" in manual.contents(subject) for _, heading, _ in sections[1:])
    assert not any(".md)" in text or ".csv)" in text for *_, text in sections)
