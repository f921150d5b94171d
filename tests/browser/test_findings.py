"""The Sources, Compare, Agencies and Newspapers pages, as a historian uses them."""

import pytest

VIEWS = [
    "sources?view=map",
    "sources?view=turnover",
    "compare?between=years&view=time",
    "agencies?view=heirs",
    "newspapers?view=one",
    "newspapers?view=changes",
]


def click(visitor, role, name):
    visitor.page.get_by_test_id("stMain").get_by_role(role, name=name).first.click()
    return visitor.settle()


def test_swiss_languages_in_the_1950s(visitor, impresso):
    visitor.open("compare?corpus=impresso&country=CH&decade=1950")
    assert "More credited in French-language titles: AFP" in visitor.text()
    assert "1950–1959" in visitor.open_drawer().page.locator("code").first.inner_text()
    click(visitor, "radio", "Periods")
    assert [trace["name"] for trace in visitor.traces() if "name" in trace] == ["1950–1954", "1955–1959"]


def test_who_took_over_from_havas(visitor, impresso):
    click(visitor.open("agencies?corpus=impresso"), "radio", "Who took over")
    assert "former clients of Havas. The agency that gained most was AFP" in visitor.text()
    click(visitor, "link", "La Liberté, 1940")
    assert "The sources of La Liberté" in visitor.text()


def test_the_change_around_1951(visitor, impresso):
    click(visitor.open("sources?corpus=impresso"), "radio", "Titles in and out")
    assert "Digitised words fall by 37%" in visitor.text()
    click(visitor, "link", "La Liberté leaves")
    assert "From 2012 to 2013" in visitor.text()


def test_a_listed_change_leads_to_its_mark_and_on_to_a_similar_title(visitor):
    visitor.open("newspapers?corpus=example&view=changes&years=1950-2000")
    click(visitor, "link", "Rietfelder Nachrichten, 1982")
    assert "▼ fall" in visitor.page.locator(".st-key-chart .annotation-text").all_text_contents()
    click(visitor, "link", "in common")
    assert "The sources of Rietfelder Nachrichten and " in visitor.text()


def test_the_heat_map_labels_every_column(visitor, impresso):
    visitor.open("newspapers?corpus=impresso")
    assert visitor.page.locator(".st-key-chart .xaxislayer-above .xtick text:visible").count() == len(
        visitor.traces()[0]["z"][0]
    )


def test_precision_is_claimed_for_the_study_alone(visitor):
    assert "not known" in visitor.open("sources?corpus=example&view=precision").notices()[0]


@pytest.mark.parametrize("view", VIEWS)
def test_one_title_without_coverage_gets_a_chart_or_a_sentence(visitor, make_corpus, view):
    title = "<b>Bote</b> *1*"
    corpus = make_corpus(counts=[(title, year, "AFP", 30) for year in (1950, 1951)])
    visitor.open(f"{view}&corpus={corpus.name}")
    assert "went wrong" not in visitor.text()
    assert visitor.notices() or visitor.traces()
    assert visitor.page.locator(".atlas b", has_text="Bote").count() == 0
