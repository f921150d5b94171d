"""Searching and reading in a browser."""

import json

from analytics.detection.run import detect_files

MARKUP = '<img src=x onerror="document.title=1"> **bold** [link](x)'


def test_a_search_leads_to_the_reader_where_text_stays_text(visitor, tmp_path):
    texts = {
        "1939-09-01": f"Varsovie, 1er sept. (Havas.) La Pologne résiste. {MARKUP}",
        "1939-09-02": "La Pologne attend.",
    }
    rows = ({"id": day, "newspaper": "Gazette", "date": day, "text": text} for day, text in texts.items())
    (path := tmp_path / "articles.jsonl").write_text("\n".join(map(json.dumps, rows)))
    detect_files([path], "read", replace=True)
    page = visitor.open("articles?corpus=read").page
    page.get_by_role("textbox", name="Search").fill("pologne")
    page.keyboard.press("Enter")
    page.wait_for_url("**search=pologne**")
    visitor.settle().page.get_by_role("link", name="1 September 1939").click()
    page.locator(".article").wait_for()
    assert MARKUP in page.locator(".article").inner_text() and not page.locator(".article img, .article a").count()
    assert page.locator(".article mark.hit").all_inner_texts() == ["Pologne"]
    assert page.locator(".article mark.credit").count() == 1
    page.get_by_role("link", name="Next").click()
    page.get_by_text("attend.").wait_for()
    assert visitor.errors == []


def test_a_corpus_without_text_says_so_and_offers_one(visitor, impresso):
    assert "holds no text" in visitor.open("articles?corpus=impresso").notices()[0]
    assert "300 MB" in visitor.text()
