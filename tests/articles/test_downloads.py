"""PDF, Word, PAGE XML, hOCR and DIDL."""

import gzip
import io
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.sources.articles import words
from tests.articles.documents import HAVAS, REUTER, alto, equivalent, hocr, page_xml, pdf, word, zipped

TEXT = "Genève, le 3 août. (Havas.) La séance est levée."
FORMS = {"pdf": pdf, "docx": word, "xml": page_xml, "hocr": hocr, "html": hocr}


def texts(found):
    return [article.text for article in found[0]]


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("suffix", FORMS)
def test_every_format_gives_the_same_article(put, read, suffix, packed):
    name, content = f"Le Phare 1931-04-05.{suffix}", FORMS[suffix](TEXT)
    articles, problems = read(put("all.zip", zipped({name: content})) if packed else put(name, content))
    assert ([(a.newspaper, str(a.date), a.text) for a in articles], problems) == (
        [("Le Phare", "1931-04-05", TEXT)],
        [],
    )


@pytest.mark.parametrize("suffix", ["pdf", "hocr"])
def test_each_page_is_an_article(put, read, suffix):
    articles, _ = read(put(f"a.{suffix}", FORMS[suffix](HAVAS, REUTER)))
    assert [article.text for article in articles] == [HAVAS, REUTER]
    assert articles[0].id != articles[1].id


def test_a_pdf_s_split_words_are_rejoined(put, read):
    assert texts(read(put("a.pdf", pdf("Selon l'agence Ha-\nvas, il pleut.")))) == ["Selon l'agence Havas, il pleut."]


def test_word_tables_and_tracked_changes(put, read):
    with zipfile.ZipFile(io.BytesIO(word("AVANT", cell=REUTER))) as document:
        parts = {name: document.read(name) for name in document.namelist()}
    changed = b"<w:del><w:r><w:delText>Wolff</w:delText></w:r></w:del><w:ins><w:r><w:t>Havas</w:t></w:r></w:ins>"
    parts["word/document.xml"] = parts["word/document.xml"].replace(b"<w:r><w:t>AVANT</w:t></w:r>", changed)
    assert texts(read(put("a.docx", zipped(parts)))) == [f"Havas\n{REUTER}"]


def test_page_xml_is_read_in_its_order_at_any_level(put, read):
    order = '<RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="a"/>'
    line = f"<TextLine><Word>{equivalent('vas.)')}</Word><Word>{equivalent('Ruhe.')}</Word></TextLine>"
    regions = f'<TextRegion id="b">{line}</TextRegion><TextRegion id="a">{equivalent("Paris (Ha¬")}</TextRegion>'
    put(
        "a.xml",
        f"<PcGts><Page><ReadingOrder><OrderedGroup>{order}</OrderedGroup></ReadingOrder>{regions}</Page></PcGts>",
    )
    assert texts(read()) == ["Paris (Havas.) Ruhe."]


@pytest.mark.parametrize("form", [alto, page_xml, hocr])
def test_streaming_loses_no_word(put, read, form):
    assert texts(read(put("a.xml", form(TEXT, lines=2000)))) == [" ".join([TEXT] * 2000)]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.pdf", pdf("", "Source gallica.bnf.fr / BnF"), "is a scan without text. Download it with its text, or run"),
        ("a.pdf", pdf(HAVAS, "", ""), "has no text on page 2 and 1 more"),
        ("a.pdf", pdf(HAVAS)[:60], "damaged. Download it again"),
        ("a.docx", word(), "holds no text. If it stands for a scan"),
        ("a.docx", b"\xd0\xcf\x11\xe0", "save it again as .docx"),
        ("a.doc", b"\xd0\xcf\x11\xe0", "old Word document, a format that is not read. Open it, and save it as .docx"),
        ("a.html", "<html><p>Texte</p></html>", "web page, a format that is not read. Copy"),
        ("a.jpg", b"\xff\xd8", "A scan needs text recognition"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_gets_advice(put, read, name, content, said):
    (problem,) = read(put(name, content))[1]
    assert said in problem


@given(st.text(st.characters(max_codepoint=0xFFFF) | st.sampled_from(" \n\xa0«—.é"), max_size=60), st.integers(1, 70))
def test_a_word_holds_a_letter_or_a_digit(text, stretch):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(words, "_STRETCH", stretch)
        assert words.count_words(text) == sum(any(map(str.isalnum, run)) for run in text.split())


def test_a_real_pdf(shared, read):
    articles, problems = read(shared / "formats/FAL_1762_12_07.pdf")
    assert ([(a.newspaper, str(a.date)) for a in articles], problems) == ([("FAL", "1762-12-07")] * 4, [])
    assert sum(len(article.text.split()) for article in articles) == pytest.approx(1570, rel=0.01)


def test_real_page_xml_is_read_once(shared, read):
    path = shared / "formats/nzz_19390611_0_0_a1_p1_1.xml.gz"
    lines = ElementTree.fromstring(gzip.decompress(path.read_bytes())).iterfind(
        ".//{*}TextLine/{*}TextEquiv/{*}Unicode"
    )
    letters = Counter(re.findall(r"\w", "".join(line.text or "" for line in lines)))
    assert Counter(re.findall(r"\w", "".join(texts(read(path))))) == letters


def test_real_issues_from_delpher(shared, read):
    articles, problems = read(shared / "formats/kb_didl.tar.gz")
    items = Counter((a.newspaper, str(a.date)) for a in articles if a.kind != "remainder")
    assert (len(items), items["Algemeen Handelsblad", "1876-12-01"], problems) == (3, 77, [])
