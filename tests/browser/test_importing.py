"""The Data page in Chromium: upload, correct, save, export and remove."""

import io
import zipfile

import pandas as pd
from playwright.sync_api import expect

from analytics.corpus import corpus_names, open_corpus, remove_corpus
from analytics.files.spreadsheets import to_xlsx


def upload(visitor, name, content):
    files = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    visitor.page.locator("input[type=file]").set_input_files(files)
    visitor.page.get_by_text("Check how they were read").wait_for()
    return visitor.settle()


def save(visitor):
    visitor.page.get_by_role("button", name="Save and open").click()
    visitor.page.wait_for_url(lambda url: "/data" not in url)
    return visitor.settle()


def choose_stored(visitor, way, name):
    visitor.page.get_by_text(way, exact=True).click()
    box = visitor.settle().page.get_by_test_id("stMain").get_by_role("combobox", name="Corpus")
    box.click()
    # A long list shows only its first options.
    box.fill(name)
    visitor.page.get_by_role("option", name=name).click()
    return visitor.settle()


def test_files_are_added_to_the_form_and_then_to_a_corpus(visitor, make_corpus):
    make_corpus("growing", counts=[("Bund", 1943, "Havas", 3)])
    upload(visitor.open("data?view=import"), "1944.csv", b"Zeitung;Jahr;Havas;Radio\nBund;1944;10;5\n")
    visitor.page.get_by_text("Count it as mentions").click()
    credit = choose_stored(visitor.settle(), "Add to a corpus", "growing").page.get_by_role("textbox", name="Credit")
    credit.fill("Me")
    credit.press("Enter")
    upload(visitor.settle(), "w.csv", b"Zeitung;1943;1944\nBund;1000;2000\n")
    for control, option in (("Table", "w.csv"), ("This table holds", "Numbers of words")):
        visitor.page.get_by_role("combobox", name=control).first.click()
        visitor.page.get_by_role("option", name=option).click()
        visitor.settle()
    expect(visitor.page.get_by_text("Found 15 mentions")).to_contain_text("3,000 words", timeout=30_000)
    save(visitor)
    corpus = open_corpus("growing")
    totals = corpus.sql("SELECT (SELECT sum(mentions) FROM counts), (SELECT sum(words) FROM coverage)")
    assert (totals.values.tolist(), corpus.description.credit) == ([[18, 3000]], "Me")
    remove_corpus("growing")


def test_an_excel_sheet_is_corrected_and_saved(visitor):
    rows = [("<b>Le *Temps*</b>", "03/04/1941", "Havaz"), ("Bund", "05/04/1941", "Reuter"), ("Bund", "bientôt", "AP")]
    upload(
        visitor.open("data?view=import"),
        "my notes.xlsx",
        to_xlsx(pd.DataFrame(rows, columns=["Journal", "Date", "Qui"])),
    )
    assert "no column for the agency" in visitor.notices()[0]
    visitor.page.get_by_test_id("stMain").get_by_role("combobox", name="Qui").click()
    visitor.page.keyboard.type("Agency")
    visitor.page.get_by_role("option", name="Agency").click()
    visitor.settle().page.get_by_text("Day first").click()
    expect(visitor.page.get_by_text("3 rows read: 2 kept, 1 left out.")).to_be_visible(timeout=30_000)
    assert "row 4 (“bientôt”)" in visitor.settle().notices()[0]

    visitor.page.get_by_text("Correct the names").click()
    editor = visitor.settle().page.get_by_test_id("stDataFrame").nth(1)
    # The second row, under “AP”.
    editor.dblclick(position={"x": editor.bounding_box()["width"] * 0.62, "y": 87})
    visitor.page.locator("textarea.gdg-input").fill("Agence Havas")
    visitor.page.keyboard.press("Enter")
    expect(visitor.page.get_by_text("a misprint of Havas")).to_have_count(0, timeout=30_000)

    assert "corpus=my+notes" in save(visitor.settle()).page.url.replace("%20", "+")
    stored = open_corpus("my notes").sql("SELECT newspaper, month, day, agency FROM mentions ORDER BY day")
    assert stored.values.tolist() == [["<b>Le *Temps*</b>", 4, 3, "Havas"], ["Bund", 4, 5, "Reuters"]]
    remove_corpus("my notes")


def test_export_import_and_removal(visitor, make_corpus):
    corpus = make_corpus("spare", counts=[("A", 1940, "Havas", 3)])
    visitor.open("data?corpus=spare")
    with visitor.page.expect_download() as started:
        visitor.page.locator(".st-key-export-spare button:visible").click()
    content = started.value.path().read_bytes()
    assert "counts.csv" in zipfile.ZipFile(io.BytesIO(content)).namelist()

    visitor.page.locator(".st-key-remove-spare button").click()
    confirm = visitor.page.get_by_role("button", name="Remove for good")
    confirm.wait_for()
    assert "spare" in corpus_names()
    confirm.click()
    confirm.wait_for(state="detached")
    assert (visitor.settle().notices(), "spare" in corpus_names()) == ([], False)

    make_corpus("spare", counts=[("B", 1950, "AFP", 1)])
    name, template = visitor.open("data?view=import").download("Counts")
    assert (name, pd.read_excel(io.BytesIO(template), engine="calamine").columns[-1]) == (
        "counts-template.xlsx",
        "mentions",
    )
    upload(visitor, "spare.zip", content)
    visitor.page.get_by_role("button", name="Save and open").click()
    visitor.page.get_by_text("There is already a corpus").wait_for()
    choose_stored(visitor, "Replace a corpus", "spare")
    save(visitor.settle())
    assert open_corpus("spare").checksum == corpus.checksum
    remove_corpus("spare")


def test_a_dashboard_behind_a_proxy_offers_no_change(visitor):
    visitor.page.context.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
    visitor.open("data?view=import")
    assert "read-only" in visitor.text()
    assert visitor.page.locator("input[type=file]").count() == 0
    assert visitor.page.get_by_role("button", name="Remove").count() == 0
