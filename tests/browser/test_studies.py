"""Keeping, editing and passing on a study, as a historian and as a visitor."""

import io

import docx

from analytics.studies import KeptView, Study
from analytics.studies.store import Studies
from tests.browser.driver import Visitor

NOTE = "<b>Not bold</b> **nor this** :smile:"


def test_a_view_is_kept_edited_handed_out_and_opened_from_its_file(visitor, make_corpus):
    corpus, other = (make_corpus(counts=[("A", 1930, "Havas", n), ("B", 1931, "Reuters", 5)]) for n in (10, 11))
    page = visitor.page
    for address in "trends", "newspapers":
        visitor.open(f"{address}?corpus={corpus.name}").page.get_by_text("Keep this view").click()
        visitor.settle().page.get_by_label("Note").fill(f"{NOTE} {address}")
        assert "its visitors can read" in visitor.text()
        page.get_by_role("button", name="Keep", exact=True).click()
        visitor.settle()
    page.get_by_text("Open “My study”").click()
    assert f"{NOTE} trends" in visitor.settle().text()
    page.get_by_text("Edit", exact=True).click()
    visitor.settle().page.get_by_label("Heading of view 1").fill("Second")
    # One click leaves the box and moves the view.
    page.get_by_role("button", name="Down").first.click()
    visitor.settle().page.get_by_text("Hand out", exact=True).click()
    lines = [line.text for line in docx.Document(io.BytesIO(visitor.settle().download("Word file")[1])).paragraphs]
    assert lines.index(f"{NOTE} newspapers") < lines.index("Second") < lines.index(f"{NOTE} trends")

    name, content = visitor.download("The study’s own file")
    visitor.open(f"studies?corpus={other.name}")
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    visitor.choose("Add it to the corpus", other.name).page.get_by_role("button", name="Add the study").click()
    page.get_by_text("have changed since it was kept").wait_for()


def test_a_visitor_reads_and_changes_nothing(browser, dashboard, make_corpus):
    corpus = make_corpus(counts=[("A", 1930, "Havas", 10), ("A", 1931, "Havas", 5)])
    key = Studies(corpus.name).add(Study("Mine", views=(KeptView("a", "trends", note=NOTE),)))
    guest = Visitor(browser, dashboard.url)
    guest.page.set_extra_http_headers({"X-Forwarded-For": "192.0.2.1"})
    text = guest.open(f"studies?corpus={corpus.name}&study={key}&mode=edit").text()
    assert NOTE in text and "Edit" not in text
    for address in "studies?", "studies?study=luxembourg&", "trends?", "turning_point?date=1930&":
        text = guest.open(f"{address}corpus={corpus.name}").text()
        assert not any(words in text for words in ("Keep this view", "Keep all", "Copy it", "From a colleague"))
    guest.page.close()
