import pytest

from tests.browser.driver import BROWSERS, Visitor, find_browser, serving, shared_browser


@pytest.fixture(scope="session")
def browser():
    if not find_browser():
        pytest.skip(f"browser tests skipped: none of {', '.join(BROWSERS)} is on PATH")
    return shared_browser()


@pytest.fixture(scope="session")
def dashboard(browser, home, example):
    """One server for the session. It sees every corpus that the other fixtures store."""
    with serving(home) as server:
        yield server


@pytest.fixture
def visitor(browser, dashboard):
    """A fresh tab. Whatever the test does, the browser must ask for nothing outside the machine."""
    tab = Visitor(browser, dashboard.url)
    yield tab
    tab.page.close()
    own = (dashboard.url, dashboard.url.replace("http", "ws"), "data:", "blob:")
    assert [url for url in tab.requests if not url.startswith(own)] == []
    assert tab.errors == []
