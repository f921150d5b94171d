"""Served to others, the dashboard is read-only. Every server here listens on loopback."""

import pytest
import requests
from streamlit.web.server.server_util import is_url_from_allowed_origins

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
