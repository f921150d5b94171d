"""What agencies and titles were, and which events are drawn."""

from urllib.parse import urlencode

import pytest

from analytics.errors import SelectionError
from analytics.exports.citation import Citation
from analytics.historical_events import add_event, own_event, own_events, remove_event
from analytics.views import chart_at, visit
from analytics.views.blocks import Note
from analytics.wording.agencies import about_agency


def notes(url):
    return " ".join(block.text for block in visit(url)[1] if isinstance(block, Note))


def labels(url):
    return {label["text"] for label in chart_at(url).drawing["layout"]["annotations"]}


def test_every_agency_of_the_study_has_its_sourced_sentences(impresso):
    assert "Nazi Germany" in notes("agencies?corpus=impresso&view=one&focus=DNB")
    assert all("(Marxen 2023, " in about_agency(impresso, agency) for agency in impresso.names["agency"])


def test_a_title_has_its_place_years_and_leaning_where_known(impresso, press):
    said = notes("newspapers?corpus=impresso&view=one&title=NZZ")
    assert "Switzerland; German; in this corpus for 1780–1950" in said and "“Radical”" in said
    assert "has none for it" in notes("newspapers?corpus=impresso&view=one&title=JDG")
    assert "eaning" not in notes(f"newspapers?corpus={press.name}&view=one&title=A")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        (["1940"], "1940"),
        (["22.06.1940"], "1940-06-22"),
        (["June 1940", "1941"], "1940-06/1941"),
        (["1939–1945"], "1939/1945"),
    ],
)
def test_dates_as_people_type_them(typed, written):
    assert own_event(" A: b ", *typed).address == f"{written}:A: b"


@pytest.mark.parametrize("typed", [["03/04/1941"], ["soon"], [""], ["1941", "1940"], ["1941-02-30"]])
def test_unclear_dates_get_a_sentence(typed):
    with pytest.raises(SelectionError):
        own_event("Event", *typed)


def test_own_events_are_drawn_and_travel_in_the_link(press):
    url, event = f"trends?corpus={press.name}&events=on", own_event("<Censorship>", "1930", "1940-08")
    add_event(press.name, event)
    assert own_events(press.name) == [event]
    assert {"&lt;Censorship&gt;", "Fall of France"} <= labels(url)
    remove_event(press.name, event)
    chosen = f"{url}&{urlencode({'event': [event.address, 'second_world_war']}, doseq=True)}"
    assert labels(chosen) == {"&lt;Censorship&gt;", "Second World War"}
    for by, ends in ("year", (1938.4, 1940.5)), ("month", ("1939-05-01", "1940-08-31")):
        shade = chart_at(f"{chosen}&by={by}&measure=count").drawing["layout"]["shapes"][0]
        assert (shade["x0"], shade["x1"]) == ends


def test_a_chart_says_where_members_enter_or_leave_their_groups(impresso):
    url = "trends?corpus=impresso&groups={}-world-war&years={}"
    assert "at the start of 1914 and 1919" in chart_at(url.format("first", "1910-1925")).cautions
    # AFP joins as it is founded, and Havas leaves as its name ends.
    assert "enter or leave" not in chart_at(url.format("second", "1933-1946")).cautions


def test_the_sides_of_a_war_are_cited_as_ours(impresso):
    chart = chart_at("groups?corpus=impresso&groups=second-world-war")
    assert "Source of the grouping: Wire Atlas’s own assignment" in Citation.of(chart).text()
