"""The Data page in Chromium: remove a source file, and undo that."""

from playwright.sync_api import expect

from analytics.corpus import remove_corpus
from tests.test_growing import Y44, Y45, held, put


def test_a_source_is_removed_and_brought_back(visitor):
    put("1944.csv", Y44, add=False)
    put("<b>*1945*</b>.csv", Y45)
    page = visitor.open("data").page
    card = page.locator("[class*=st-key-corpus-]", has=page.get_by_role("heading", name="mine", exact=True))
    card.get_by_text("Source files (2)").click()
    card.get_by_role("button", name="Remove its rows").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("Removing <b>*1945*</b>.csv takes 5 mentions, 1945")
    page.get_by_role("button", name="Remove the rows").click()
    expect(card).to_contain_text("7 mentions in 1 newspaper", timeout=30_000)
    assert held() == Y44
    visitor.settle()
    card.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Undo it").click()
    expect(card).to_contain_text("12 mentions in 1 newspaper", timeout=30_000)
    assert held() == Y44 + Y45
    remove_corpus("mine")
