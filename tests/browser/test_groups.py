"""Groupings are made on the page, and only by the owner."""

from analytics.groups import own_groupings
from tests.browser.driver import Visitor


def test_a_table_becomes_a_grouping_that_a_visitor_can_see_but_not_change(browser, visitor, make_corpus, tmp_path):
    corpus = make_corpus(counts=[("a", 1940, "Havas", 90), ("a", 1940, "DNB", 10), ("a", 1941, "Havas", 50)])
    (file := tmp_path / "Camps.csv").write_text("Group;Agency;To\nWest;Agence Havas;1940\nEast;DNB;\n")
    page = visitor.open(f"groups?corpus={corpus.name}").page
    page.get_by_text("From a table").click()
    page.locator("input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Save the grouping").click()
    page.get_by_text("“Camps” is saved.").wait_for()
    assert "“West” has 90% and “East” 10%" in visitor.settle().text()
    assert [one.name for one in own_groupings(corpus)] == ["Camps"]
    # A name in the address is written out, so that the link outlives an edit.
    assert "groups=~" in visitor.open(f"groups?corpus={corpus.name}&groups=camps").page.url.replace("%7E", "~")

    guest = Visitor(browser, visitor.url)
    guest.page.close()
    guest.page = browser.new_page(extra_http_headers={"X-Forwarded-For": "127.0.0.1"})
    said = guest.open(f"groups?corpus={corpus.name}&groups=camps&events=on").text()
    guest.page.close()
    assert "“West” has 90%" in said and "read-only" in said
    assert "Your own" not in said
