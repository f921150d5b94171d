"""Files that were once read wrongly, and their relatives, from the files to the stored corpus."""

import json
from pathlib import Path

import pytest

from analytics.detection.run import detect_files
from analytics.errors import SourceError
from tests.articles.documents import HAVAS, REUTER, alto, hocr, mets, page_xml, pdf, word, zipped

FAULTS = Path(__file__).parents[1] / "faults" / "texts"
POST, MAIL = "Valley Post (Vic. : 1880 - 1950)", "Harbour Mail (NSW : 1870 - 1940)"


def detected(path):
    """The report, and each credit as its newspaper's title, its date and its agency."""
    report = detect_files([path], "read", replace=True)
    titles = report.corpus.newspapers["title"]
    rows = report.corpus.sql("SELECT newspaper, year, month, day, agency FROM mentions").itertuples(index=False)
    return report, sorted(f"{titles[paper]} {y}-{m:02}-{d:02} {agency}" for paper, y, m, d, agency in rows)


def issues(report):
    return report.corpus.sql("SELECT sum(issues) AS n FROM coverage")["n"].item()


TROVE = [f"{MAIL} 1915-05-05 Havas", f"{POST} 1915-05-04 Reuters"]
# Articles, issues, and credits.
RIGHT = {
    "volume-as-newspaper": (
        3, 3, ["Harbour Mail 1899-05-05 Havas", "Valley Post 1896-05-04 Reuters", "Valley Post 1897-05-04 Reuters"],
    ),
    "slash-date-title": (2, 2, ["cb000000001 1898-05-04 Havas", "cb000000001 1898-05-05 Havas"]),
    "scan-date": (1, 1, ["Valley Post 1896-05-04 Reuters"]),
    "dfg": (1, 1, ["Talbote 1910-01-06 Havas"]),
    "trove/harvest": (3, 2, TROVE),
    "trove/harvest/results.csv": (3, 2, TROVE),
    "sidecar-text": (1, 1, ["Valley Post 1901-05-04 Reuters"]),
    "two-sheets-art.xlsx": (2, 2, ["A 1940-05-10 Havas", "A 1941-05-10 Havas"]),
    "byline/stories.csv": (2, 1, ["Valley Post. 1925-05-04 AP"] * 2),
    "byline/stories.jsonl": (2, 1, ["Valley Post. 1925-05-04 AP"] * 2),
    "punct": (1, 1, ["Talbote 1972-05-04 ATS-SDA"]),
    "chronam-bulk": (2, 2, ["sn00000001 1925-05-04 AP"] * 2),
    "reading-order": (1, 1, ["Talbote 1925-05-06 Havas"]),
    "backslash-zip": (1, 1, ["Talbote 1925-05-04 Havas"]),
    "split-word-ap": (2, 2, []),
    "page-xml": (1, 1, ["Talbote 1940-05-04 Havas"]),
    "chronam-json": (2, 2, ["Der Talbote. 1925-05-04 Wolff", "Valley post. 1925-05-04 AP"]),
    "gallica": (1, 1, ["Le Courrier du Val 1925-05-04 Havas"]),
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT)
def test_the_right_values(empty_home, name):
    report, credits = detected(FAULTS / name)
    assert (report.articles, issues(report), credits, report.problems) == (*RIGHT[name], [])


def test_punctuation_and_headings_are_no_words(empty_home):
    assert detected(FAULTS / "punct")[0].words == 5
    report, _ = detected(FAULTS / "gallica")
    assert (report.words, report.corpus.newspapers["language"].tolist()) == (8, ["fr"])


def test_coordinates_are_no_corpus(empty_home):
    with pytest.raises(SourceError, match=r"Olive XML, a format that is not read\. Ask its supplier"):
        detected(FAULTS / "sidecar-only")


def host(kind, code):
    return f'<relatedItem type="host"><identifier type="{kind}">{code}</identifier></relatedItem>'


def two_issues(first, second):
    return {"1/m.xml": first, "1/1.xml": alto(HAVAS), "2/m.xml": second, "2/1.xml": alto(REUTER)}


ONE = [("Le Phare", "1931-04-05", HAVAS)]
TWO = [*ONE, ("La Vigie", "1931-04-05", REUTER)]
ROW = {"newspaper": "Le Phare", "date": "1931-04-05"}
GALLICA = (
    "Rappel de votre demande:\r\n\r\nFormat de téléchargement: : Texte\r\n\r\nVues 1 à 4 sur 4"
    "\r\n\r\nNotice complète:\r\n\r\nTitre : Le Phare : journal du soir / dir. A. Untel\r\n\r\nÉditeur : Havas (Paris)"
    "\r\n\r\nDate d'édition : 1931-04-05\r\n\r\nDate de mise en ligne : 15/10/2007\r\n\r\nLe texte affiché peut "
    "comporter des erreurs.\r\n\r\n--------------------\r\n\r\n"
)
RELATIVES = {
    "a Roman volume": (two_issues(mets(more=host("local", "IX")), mets("La Vigie", more=host("local", "IX"))), TWO),
    "a batch of scans": (two_issues(mets(more=host("x", "lot77")), mets("La Vigie", more=host("x", "lot77"))), TWO),
    "an empty ISSN": (two_issues(*(mets(t, more=host("issn", "0000-0000")) for t in ("Le Phare", "La Vigie"))), TWO),
    "a number for two titles": (
        {"a.csv": f'newspaper_id,newspaper_title,date,text\n1,Le Phare,1931-04-05,"{HAVAS}"\n'
                  f'1,La Vigie,1931-04-05,"{REUTER}"'}, TWO,
    ),
    "two dates of issue": (
        {"m.xml": mets(date="2012-09-25", more="<originInfo><dateIssued>1931-04-05</dateIssued></originInfo>"),
         "1.xml": alto(HAVAS)}, ONE,
    ),
    "only the scan's date": ({"19310405/m.xml": mets(date="2012-09-25"), "19310405/1.xml": alto(HAVAS)}, ONE),
    "a download's date in the name": ({"Le Phare 1931-04-05 scan 2019-03-04.txt": HAVAS}, ONE),
    "a download's date on the folder": ({"2024-01-05/Le Phare/5 avril 1931.txt": HAVAS}, ONE),
    "a scan's date beside the year": (
        {"a.csv": f'newspaper,date,year,month,day,text\nLe Phare,2019-03-04,1931,4,5,"{HAVAS}"'}, ONE,
    ),
    "a date beside the publication date": (
        {"a.csv": f'newspaper,date,publication date,text\nLe Phare,2019-03-04,1931-04-05,"{HAVAS}"'}, ONE,
    ),
    "a list of checksums": ({"Le Phare 1931-04-05.txt": HAVAS, "sums.txt": f"{'0a1b' * 8}  *a.tif\n" * 3}, ONE),
    "a PDF beside its issue": ({"x/m.xml": mets(), "x/1.xml": alto(HAVAS), "x/LP_19310405.pdf": pdf(HAVAS)}, ONE),
    "a PDF beside its text": ({"Le Phare 1931-04-05.txt": HAVAS, "Le Phare 1931-04-05.pdf": pdf(HAVAS + " x")}, ONE),
    "an export in every format": (
        {"Le Phare 1931-04-05/page/1.xml": page_xml(HAVAS), "Le Phare 1931-04-05/alto/1.xml": alto(HAVAS),
         "Le Phare 1931-04-05/txt/1.txt": HAVAS, "Le Phare 1931-04-05.docx": word(HAVAS)}, ONE,
    ),
    "METS with PAGE": ({"m.xml": mets(page="page/1.xml"), "page/1.xml": page_xml(HAVAS)}, ONE),
    "METS with hOCR": ({"m.xml": mets(page="1.hocr"), "1.hocr": hocr(HAVAS)}, ONE),
    "a text of another day beside an issue": (
        {"m.xml": mets(), "1.xml": alto(HAVAS), "La Vigie 1931-04-06.txt": REUTER},
        [*ONE, ("La Vigie", "1931-04-06", REUTER)],
    ),
    "a table of file names": (
        {"liste.csv": "Fichier;Journal;Date\nscans\\un.pdf;Le Phare;5 avril 1931\ndeux.docx;La Vigie;5 avril 1931\n",
         "scans/un.pdf": pdf(HAVAS), "deux.docx": word(REUTER)}, TWO,
    ),
    "a harvest without paths, zipped": (
        {"h.zip": zipped({"results.csv": "article_id,date,newspaper_id,newspaper_title,category\n"
                                         "7,1931-04-05,11,Le Phare,Article\n", "text/19310405-11-7.txt": HAVAS})}, ONE,
    ),
    "paths beside the text": (
        {"a.jsonl": json.dumps(ROW | {"text": "t/1.txt", "ocr_output": f"{HAVAS} {REUTER}"})},
        [("Le Phare", "1931-04-05", f"{HAVAS} {REUTER}")],
    ),
    "a byline that the text repeats": ({"a.jsonl": json.dumps(ROW | {"byline": "(Havas.)", "text": HAVAS})}, ONE),
    "a dateline of its own": (
        {"a.jsonl": json.dumps(ROW | {"dateline": "Paris (Havas)", "text": "Il pleut."})},
        [("Le Phare", "1931-04-05", "Paris (Havas)\nIl pleut.")],
    ),
    "a search's answer on one line": (
        {"a.json": json.dumps({"items": [{"title": "Le Phare", "lccn": "sn1", "date": "19310405", "ocr_eng": "",
                                          "ocr_fre": HAVAS}]})}, [("sn1", "1931-04-05", HAVAS)],
    ),
    "Trove's own answer": (
        {"a.json": json.dumps({"response": {"zone": [{"records": {"article": [
            {"id": "7", "heading": "NEWS", "title": {"id": "11", "value": "Le Phare"}, "date": "1931-04-05",
             "articleText": f"<p><span>  {HAVAS}</span></p>"}]}}]}}, indent=1)}, ONE,
    ),
    "Gallica's whole heading": ({"f.txt": GALLICA + HAVAS}, ONE),
    "Gallica's heading from an old Mac": ({"f.txt": GALLICA.replace("\n", "") + HAVAS}, ONE),
    "Gallica's cover": (
        {"f.pdf": pdf("Le Phare", "Le Phare. 1931/04/05.\n1/ Les contenus accessibles sur le site Gallica", HAVAS)},
        ONE,
    ),
    "an article with categories": (
        {"a.jsonl": json.dumps(ROW | {"content": HAVAS, "category": [{"name": "Monde"}]})}, ONE,
    ),
    "Trove's heading": (
        {"nla.txt": f"{POST}, Tuesday 4 May 1915, page 7\n\n{HAVAS}"}, [(POST, "1915-05-04", HAVAS)],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", RELATIVES)
def test_relatives(put, read, name):
    files, right = RELATIVES[name]
    for file, content in files.items():
        put(file, content)
    articles, problems = read()
    assert (sorted((a.newspaper, str(a.date), a.text) for a in articles), problems) == (sorted(right), [])


@pytest.mark.parametrize("cell", ["https://library.example/1", "0a1b2c3d" * 4, "C:\\My scans\\1.tif"])
def test_a_reference_is_not_searched_as_text(put, read, cell):
    put("a.jsonl", "\n".join(json.dumps(ROW | {"text": text}) for text in (HAVAS, cell)))
    articles, (problem,) = read()
    assert [article.text for article in articles] == [HAVAS]
    assert "row 2, left out: it has a path, a link or a checksum" in problem


def test_a_harvest_without_its_texts_says_so(put, read):
    put("results.csv", (FAULTS / "trove/harvest/results.csv").read_bytes())
    articles, (problem,) = read()
    assert (articles, "lists texts that are missing: text/19150504-11-101.txt and 2 more" in problem) == ([], True)


def test_morning_and_evening_are_two_issues(empty_home, put, tmp_path):
    put("Talbote 1925-05-04 Morgenausgabe.txt", HAVAS)
    put("Talbote 1925-05-04 Abendausgabe.txt", REUTER)
    assert issues(detected(tmp_path / "files")[0]) == 2


def test_papers_past(shared, read):
    articles, _ = read(shared / "formats/mets-alto/paperspast_OO_1898-06-04.tar.gz")
    assert {(article.newspaper, str(article.date)) for article in articles} == {("Oxford Observer", "1898-06-04")}
