"""From a bar to a story, and from there to rejecting an inference."""

from analytics.stories.listings import inference_list
from tests.stories.press import corpus_of, item, prose

MARKUP = "<img src=x onerror=alert(1)> **bold**"


def test_a_bar_opens_its_story_whose_inference_can_be_rejected(visitor, tmp_path):
    items = [item("a", "A", 0, f"{prose(1)} {MARKUP}", "Havas"), item("b", "B", 1, prose(1))]
    corpus = corpus_of(tmp_path, items, "traced", replace=True)
    page = visitor.open("stories?corpus=traced&view=spread").page
    page.locator(".bars .point").first.click(force=True)
    page.locator(".printing").first.wait_for()
    assert "story=story-" in page.url and MARKUP in page.locator(".printing").first.inner_text()
    assert "onerror" in page.locator(".printing del").last.inner_text() and not page.locator(".printing img").count()
    page.get_by_role("link", name="Judge the inference").click()
    page.get_by_role("button", name="Reject").click()
    page.get_by_text("No inferred agency is left").wait_for()
    assert inference_list(corpus).empty
