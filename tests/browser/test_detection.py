import json
import zipfile

from analytics.corpus import open_corpus, remove_corpus
from analytics.detection.run import detect_files
from tests.articles.documents import pdf, word

ADDRESS = "data?view=detect&corpus=example"
TEXT = "PARIS, 5 avril. (Havas) La Chambre a siégé hier."


def make(visitor, name):
    visitor.page.get_by_role("textbox", name="Name", exact=True).fill(name)
    visitor.page.keyboard.press("Tab")
    visitor.settle().page.get_by_role("button", name="Find credits and make the corpus").click()


def test_a_pasted_passage_stays_text_and_its_credits_are_marked(visitor):
    page = visitor.open(ADDRESS).page
    page.get_by_role("textbox", name="Newspaper text").fill(f"{TEXT} <b>M. Wolff</b> a parlé.")
    page.get_by_role("button", name="Find credits", exact=True).click()
    page.locator("mark").wait_for()
    assert [mark[:5] for mark in page.locator("mark").all_inner_texts()] == ["Havas"]
    assert "<b>M. Wolff</b>" in page.locator(".passage").inner_text()


def test_uploads_become_a_corpus_once_a_question_is_answered(visitor):
    files = {
        "Le Phare 1931-04-05.txt": TEXT,
        "more.csv": f'newspaper,date,text\nLe Phare,03/04/1931,"{TEXT}"',
        "x.xml": "?",
    }
    page = visitor.open(ADDRESS).page
    make(upload(visitor, {name: text.encode() for name, text in files.items()}), "uploaded")
    page.get_by_text("Day first").click()
    visitor.settle().page.get_by_role("button", name="Find credits and make the corpus").click()
    link = page.get_by_role("link", name="Open uploaded")
    link.wait_for()
    assert "Found 2 credits in 2 articles (18 words) from Le Phare." in visitor.text()
    assert visitor.notices() == ["uploads/x.xml is not XML."]
    link.click()
    page.wait_for_url("**/?corpus=uploaded")


def test_a_folder_is_read_by_worker_processes(visitor, tmp_path):
    rows = ({"id": f"LP-1931-04-05-a-i{n:04}", "ft": TEXT, "unread": "x" * 5000} for n in range(1000))
    (tmp_path / "issue.jsonl").write_text("\n".join(map(json.dumps, rows)))
    visitor.open(ADDRESS).page.get_by_role("textbox", name="Or a folder on this computer").fill(f'"{tmp_path}"')
    make(visitor, "from a folder")
    visitor.page.get_by_role("link", name="Open from a folder").wait_for()
    assert open_corpus("from a folder").sql("SELECT count(*) AS n FROM mentions")["n"].item() == 1000


def upload(visitor, files):
    visitor.page.locator("input[type=file]").first.set_input_files(
        [{"name": name, "mimeType": "application/octet-stream", "buffer": content} for name, content in files.items()]
    )
    return visitor.settle()


def test_a_missing_newspaper_and_date_are_filled_in(visitor):
    page = visitor.open(ADDRESS).page
    files = {"scan0001.pdf": pdf(TEXT), "Le Phare 1931-04-05.docx": word(TEXT), "scan0002.pdf": pdf(f"{TEXT} Bis.")}
    make(upload(visitor, files), "filled in")
    page.get_by_text("is missing for 2 files").wait_for()
    grid = visitor.settle().page.locator("[data-testid=stDataFrame]")
    grid.scroll_into_view_if_needed()
    width = grid.bounding_box()["width"]
    for across, typed in ((0.5, "La Vigie"), (0.9, "6 mai 1932")):
        grid.dblclick(position={"x": across * width, "y": 52})
        page.locator("textarea.gdg-input").fill(typed)
        page.keyboard.press("Enter")
        visitor.settle()
    page.get_by_role("button", name="Find credits and make the corpus").click()
    page.get_by_role("link", name="Open filled in").wait_for()
    stored = open_corpus("filled in").sql("SELECT newspaper, year FROM mentions ORDER BY year")
    assert stored.to_numpy().tolist() == [["Le Phare", 1931], ["La Vigie", 1932]]
    assert "Found 2 credits in 2 articles" in visitor.text()
    assert "scan0002.pdf" in visitor.notices()[0]


def test_a_year_is_added_to_a_corpus(visitor, tmp_path):
    (tmp_path / "Le Phare 1931-04-05.txt").write_text(TEXT)
    detect_files(list(tmp_path.glob("*.txt")), "growing")
    page = upload(visitor.open(ADDRESS), {"Le Phare 1932-04-05.pdf": pdf(TEXT)}).page
    page.get_by_text("Add to a corpus").click()
    visitor.settle().page.get_by_placeholder("Choose one").fill("growing")
    page.get_by_role("option", name="growing").click()
    page.get_by_role("button", name="Find credits and add them").click()
    page.get_by_role("link", name="Open growing").wait_for()
    assert open_corpus("growing").sql("SELECT year FROM mentions ORDER BY year")["year"].tolist() == [1931, 1932]


def test_only_the_owner_exports_the_text(visitor, make_corpus):
    where = {"newspaper": "A", "year": 1931, "article_id": "1"}
    make_corpus("0 licensed", mentions=[where | {"agency": "Havas"}], articles=[where | {"text": TEXT}])

    def exported():
        with visitor.open("data?corpus=example").page.expect_download() as download:
            visitor.page.get_by_role("button", name="Export").first.click()
        return zipfile.ZipFile(download.value.path()).namelist()

    try:
        own = exported()
        visitor.page.context.set_extra_http_headers({"X-Forwarded-For": "127.0.0.1"})
        assert set(own) - set(exported()) == {"articles.parquet"}
    finally:
        remove_corpus("0 licensed")
