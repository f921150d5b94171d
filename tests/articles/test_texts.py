import shutil
from pathlib import Path

import pytest

from analytics.files.questions import Question


@pytest.mark.parametrize(
    ("name", "newspaper", "date"),
    [
        ("Le Temps/1938-05-22.txt", "Le Temps", "1938-05-22"),
        ("Le Temps 1938-05-22 (2).txt", "Le Temps", "1938-05-22"),
        ("press/LeTemps_19380522_p3.txt", "LeTemps", "1938-05-22"),
        ("Le Temps/1938/05/22/7.txt", "Le Temps", "1938-05-22"),
        ("Le Temps/1938/05/7.txt", "Le Temps", "1938-05"),
        ("Le Temps/1938/article_1999.txt", "Le Temps", "1938"),
        ("Le Temps/1938/0522/page 1.txt", "Le Temps", "1938-05-22"),
        ("Le Temps/texts/22 mai 1938.TXT", "Le Temps", "1938-05-22"),
        ("Le Temps février 1938.txt", "Le Temps", "1938-02"),
        ("Bund/1938/März/7.txt", "Bund", "1938-03"),
        ("Bund/1938/Mainz/7.txt", "Bund", "1938"),
        ("Times May 22, 1938.txt", "Times", "1938-05-22"),
        ("Der Bund/2.5.1938.txt", "Der Bund", "1938-05-02"),
        ("24 heures/1978_5_2.txt", "24 heures", "1978-05-02"),
        ("1938-05-22_Le Temps_3.txt", "Le Temps", "1938-05-22"),
        ("any/JDG-1938-05-22-a-i0035.txt", "JDG", "1938-05-22"),
        ("sn83045462/1915/03/22/ed-1/seq-1/ocr.txt", "sn83045462", "1915-03-22"),
        ("Le Temps/1938.txt", "Le Temps", "None"),
        ("1.txt", "", "None"),
    ],
)
def test_names_and_folders_give_newspaper_and_date(put, read, name, newspaper, date):
    put(name, "Texte")
    (article,), _ = read()
    assert (article.newspaper, str(article.date)) == (newspaper, date)


def test_options_stand_in_for_names(put, read):
    put("scans/1.txt", "Texte")
    (article,), _ = read(newspaper="Le Temps", date="mai 1938", language="French")
    assert (article.newspaper, str(article.date), article.language) == ("Le Temps", "1938-05", "fr")


def test_one_name_settles_the_order_of_day_and_month_for_all(put, read):
    put("Bund/03-04-1941.txt", "Eins")
    with pytest.raises(Question):
        read()
    put("Bund/23-04-1941.txt", "Zwei")
    assert [str(article.date) for article in read()[0]] == ["1941-04-03", "1941-04-23"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_kept_as_given(put, read, encoding):
    text = "Genève, le 3 août.\r\nLa séance a été levée. (Havas)\r\n"
    put("a.txt", text.encode(encoding))
    assert read()[0][0].text == text


def test_other_files_in_a_folder_are_no_problem(put, read):
    for name in ("a.txt", "README.txt", "scan.jpg", ".DS_Store", "notes.md", "__MACOSX/a.txt"):
        put(name, "Texte")
    put("catalogue.xml", "<records/>")
    articles, problems = read()
    assert ([article.id for article in articles], problems) == (["files/a.txt"], [])


def test_a_zip_of_texts_reads_like_the_folder(put, read, tmp_path):
    put("Le Temps/1938-05-22.txt", "Texte")
    (article,), _ = read(Path(shutil.make_archive(tmp_path / "all", "zip", tmp_path / "files")))
    assert (article.newspaper, str(article.date), article.text) == ("Le Temps", "1938-05-22", "Texte")
