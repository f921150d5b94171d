"""Served to others, the dashboard is read-only. Every server here listens on loopback."""

import re

import pytest
import requests
from streamlit.web.server.server_util import is_url_from_allowed_origins

from analytics.corpus import corpus_names
from pages.components.frame.hosting import is_loopback
from pages.components.frame.streamlit_internals import stay_offline
from tests.browser.driver import SERVE, Visitor, serving


@pytest.mark.parametrize("name", ["localhost", "127.0.0.1", "[::1]", "LOCALHOST"])
def test_loopback_names(name):
    assert is_loopback(name)


@pytest.mark.parametrize("name", ["", "*", "0.0.0.0", "::", "atlas.example", "localhost.example"])
def test_other_names(name):
    assert not is_loopback(name)


def test_a_foreign_origin_is_refused_without_asking_the_internet(monkeypatch):
    asked = []
    monkeypatch.setattr(requests, "get", lambda *words, **how: asked.append(words))
    monkeypatch.setattr("socket.socket", lambda *words: asked.append(words))
    stay_offline()
    assert not is_url_from_allowed_origins("http://elsewhere.example") and asked == []


def test_a_dashboard_with_a_public_name_changes_nothing(browser, home, example, visitor):
    assert visitor.open("data?corpus=example&view=import").page.locator("input[type=file]").count() > 0
    with serving(home, (*SERVE[:-1], "--host-name", "atlas.example", SERVE[-1])) as server:
        guest = Visitor(browser, server.url)
        for link in "data?", "data?view=import", "data?view=detect", "?":
            guest.open(f"{link}&corpus=example")
            assert guest.page.locator("input[type=file]").count() == 0, link
            for verb in "Remove", "Load the impresso":
                assert guest.page.get_by_role("button", name=verb).count() == 0, link
        assert guest.traces()
        guest.page.close()


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_a_visitor_lands_on_the_owners_corpus_and_writes_nothing(browser, empty_home, make_corpus):
    make_corpus("mine", counts=[("Gazette", 1940, "Havas", 30)])
    before = files_in(empty_home)
    with serving(empty_home, (*SERVE[:-1], "--host-name", "atlas.example", SERVE[-1])) as server:
        guest = Visitor(browser, server.url)
        assert "Source: Test" in guest.open("").text() and "corpus=mine" in guest.page.url
        for link in "?corpus=mine", "?corpus=example", "luxembourg?corpus=mine&step=variety", "data?corpus=mine":
            assert not re.search("Load the|Build the|wireatlas ", guest.open(link).text()), link
        guest.page.close()
    assert files_in(empty_home) == before


def test_ones_own_overview_comes_first_and_a_removed_example_stays_away(browser, empty_home, make_corpus):
    with serving(empty_home) as server:
        owner = Visitor(browser, server.url).open("data")
        owner.page.get_by_role("button", name="Remove").click()
        owner.page.get_by_role("button", name="Remove for good").click()
        owner.page.get_by_role("button", name="Remove", exact=False).first.wait_for(state="detached")
        assert owner.open("trends").notices() == ["There is no corpus yet."] and corpus_names() == []
        make_corpus("mine", counts=[("Gazette", 1940, "Havas", 30)])
        text = owner.open("").text()
        assert (
            text.index("The agencies most credited") < text.index("Load the real corpus") and "as published" not in text
        )
        owner.page.close()
