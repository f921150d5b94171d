"""The map in a browser. The `visitor` fails a test on any request that leaves the machine, and on any console error."""

import pytest

from tests.content.corpora import corpus_of, dispatch

MONTHS = ("1916-05", "1916-06", "1916-07")


@pytest.fixture(scope="module")
def atlas(home):
    rows = [dispatch(f"{month}-10", "Paris", days=1, agencies=["Havas"]) for month in MONTHS]
    return corpus_of([*rows * 4, *[dispatch("1916-06-11", "Bern", days=0)] * 3], "atlas").name


def test_the_map_is_drawn_offline_exports_and_opens_a_towns_dispatches(visitor, atlas):
    page = visitor.open(f"content?corpus={atlas}").page
    assert page.locator(".st-key-chart path.js-fill").count() >= 2
    name, picture = visitor.open_drawer().download("Picture (SVG)")
    assert name.endswith(".svg") and b"Paris" in picture and b"Natural" in picture
    assert b"Paris,12," in visitor.download("Table (CSV)")[1]

    circle = page.locator(".st-key-chart .trace", has_text="Paris").locator("path.point").first
    circle.scroll_into_view_if_needed()
    box = circle.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.locator(".hovertext").wait_for()
    page.mouse.down()
    page.mouse.up()
    page.get_by_text("Paris: 12 dispatches").wait_for()
    assert not page.locator(".snippet b").count()
    visitor.settle().page.get_by_role("link", name="10 May 1916").first.click()
    assert "<b>News</b> number 0" in page.locator(".article").inner_text()


def test_the_map_is_played_from_the_keyboard_and_the_address_follows(visitor, atlas):
    page = visitor.open(f"content?corpus={atlas}&between=play&by=month").page
    chart = page.locator(".st-key-chart")
    assert "Bern" not in chart.text_content()
    page.get_by_role("button", name="Play").focus()
    page.keyboard.press("Enter")
    chart.get_by_text("Bern").wait_for()
    page.keyboard.press("Enter")
    page.wait_for_url("**at=1916-0{6,7}**")
    visitor.settle().page.keyboard.press("Tab")
    page.keyboard.press("Home")
    page.wait_for_url("**at=1916-05**")
    assert "Bern" not in visitor.settle().page.locator(".st-key-chart").text_content()
