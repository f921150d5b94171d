"""The Data page in Chromium: add files to a corpus, remove one, and undo that."""

import re

from playwright.sync_api import expect

from analytics.corpus import open_corpus, remove_corpus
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


def add_on_page(visitor, view, name, content, button):
    page = visitor.open(f"data?view={view}").page
    page.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    visitor.settle()
    page.get_by_text("Add to a corpus").click()
    visitor.settle()
    page.get_by_test_id("stMain").get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="mine", exact=True).click()
    visitor.settle()
    page.get_by_role("button", name=button).click()
    expect(page.get_by_text("Nothing is saved yet.")).to_be_visible(timeout=30_000)
    return visitor.settle().page


def test_both_pages_add_to_a_corpus_and_ask_about_an_overlap(visitor):
    put("1944.csv", Y44, add=False, credit="A. Historian")
    sheet = b"Newspaper,Year,Agency,Mentions\nLE PHARE,1944,Havas,10\nLe Phare,1945,Reuters,5\n"
    page = add_on_page(visitor, "import", "more.csv", sheet, "Save and open")
    page.get_by_text("The new rows: remove").click()
    visitor.settle().page.get_by_role("button", name="Save and open").click()
    page.wait_for_url(lambda url: "/data" not in url)
    assert held() == [("Le Phare", 1944, "Havas", 10), Y44[1], *Y45]

    text = "LONDRES, 5 avril. (Reuter) Les Communes ont siégé.".encode()
    button = re.compile("Find credits and")
    page = add_on_page(visitor, "detect", "Le Phare 1945-04-05.txt", text, button)
    page.get_by_text("Both: they count").click()
    visitor.settle().page.get_by_role("button", name=button).click()
    expect(page.get_by_text("The corpus now holds 20 mentions")).to_be_visible(timeout=30_000)
    assert open_corpus("mine").description.credit == "A. Historian"
    remove_corpus("mine")
