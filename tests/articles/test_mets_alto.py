"""Issues written from scratch in the styles that the standards allow, and real ones from five libraries."""

import gzip
import re
import shutil
import tarfile
from xml.etree import ElementTree

import pytest

from analytics.sources.articles.article import Kind

ALTO_4 = 'xmlns="http://www.loc.gov/standards/alto/ns-v4#"'
MODS = """<mods:titleInfo><mods:nonSort>Le</mods:nonSort><mods:title>Phare</mods:title></mods:titleInfo>
    <mods:originInfo><mods:dateIssued>{date}</mods:dateIssued></mods:originInfo>"""


def block(code, *lines, more=""):
    """Words get the ids CODE.1, CODE.2 and so on; a line that starts with < is taken as it is."""
    numbers = iter(range(1, 999))

    def strings(line):
        return "<SP/>".join(f'<String ID="{code}.{next(numbers)}" CONTENT="{word}"/>' for word in line.split())

    inner = "".join(f"<TextLine>{line if line[0] == '<' else strings(line)}</TextLine>" for line in lines)
    return f'<TextBlock ID="{code}" {more}>{inner}</TextBlock>'


def alto(*blocks, namespace=ALTO_4, tags=""):
    page = f'<Page ID="P"><PrintSpace>{"".join(blocks)}</PrintSpace></Page>'
    return f"<alto {namespace}><Tags>{tags}</Tags><Layout>{page}</Layout></alto>"


def div(kind, *inside, code=""):
    return f'<div TYPE="{kind}" ID="{code or kind}">{"".join(inside)}</div>'


def area(begin, end=None, file="F1"):
    ending = f'END="{end}"' if end else ""
    return f'<fptr><area FILEID="{file}" BETYPE="IDREF" BEGIN="{begin}" {ending}/></fptr>'


def record(code, mods):
    return f'<dmdSec ID="{code}"><mdWrap><xmlData><mods:mods>{mods}</mods:mods></xmlData></mdWrap></dmdSec>'


def mets(*items, pages=("text/p 1.xml",), date="1931-04-05", mods=MODS, more=""):
    files = "".join(f'<file ID="F{n}"><FLocat xlink:href="{page}"/></file>' for n, page in enumerate(pages, 1))
    return f"""<mets xmlns="http://www.loc.gov/METS/" xmlns:mods="http://www.loc.gov/mods/v3"
                     xmlns:xlink="http://www.w3.org/1999/xlink">{record("D", mods.format(date=date))}
        <fileSec><fileGrp>{files}</fileGrp></fileSec>
        <structMap TYPE="LOGICAL"><div TYPE="ISSUE" DMDID="D">{"".join(items)}</div></structMap>{more}</mets>"""


TWO_BLOCKS = alto(block("A", "Paris parle. (Havas)"), block("B", "Londres se tait."))
TWO_ARTICLES = div("ARTICLE", area("A"), code="one"), div("ARTICLE", area("B"), code="two")


def texts(articles):
    return [article.text for article in articles]


@pytest.mark.parametrize(
    "address",
    [
        "text/p 1.xml", "./text/p%201.xml", "file://./text/p 1.xml", "file:///./text/p 1.xml", "file:text/p 1.xml",
        "TEXT\\P 1.XML", "#text/p 1.xml", "D:\\scans\\text\\p 1.xml", "https://library.example/ocr/p%201.xml",
        "p 1.xml",
    ],
)  # fmt: skip
def test_pages_are_found_by_any_style_of_address(put, read, address):
    put("issue/description", mets(*TWO_ARTICLES, pages=[address]))
    put("issue/text/p 1.xml", TWO_BLOCKS)
    articles, problems = read()
    assert [(a.id, a.newspaper, str(a.date), a.text) for a in articles] == [
        ("Le Phare-1931-04-05-one", "Le Phare", "1931-04-05", "Paris parle. (Havas)"),
        ("Le Phare-1931-04-05-two", "Le Phare", "1931-04-05", "Londres se tait."),
    ]
    assert problems == []


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda xml: xml.replace(ALTO_4, ""),
        lambda xml: re.sub(r"<(/?)(?=[A-Za-z]+[ />])", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
        lambda xml: re.sub(r"(?<=[</])\w+(?=[ />])|\b[A-Z]+(?==)", lambda name: name[0].lower(), xml),
        lambda xml: ('<?xml version="1.0" encoding="UTF-16"?>' + xml).encode("utf-16"),
        lambda xml: f'\n<?xml version="1.0"?><!-- {"note " * 500} -->{xml}',
        lambda xml: gzip.compress(xml.encode()),
    ],
    ids=["no namespace", "prefixes", "lower case", "utf-16", "comment first", "gzip"],
)
def test_the_spelling_of_the_xml_does_not_matter(put, read, rewrite):
    put("m.xml", rewrite(mets(*TWO_ARTICLES)))
    put("text/p 1.xml", rewrite(TWO_BLOCKS))
    assert texts(read()[0]) == ["Paris parle. (Havas)", "Londres se tait."]


def string(content, part="", whole=""):
    return f'<String CONTENT="{content}"' + (f' SUBS_TYPE="HypPart{part}" SUBS_CONTENT="{whole}"/>' if part else "/>")


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        (string("Ha", 1, "Havas") + '<HYP CONTENT="-"/>', string("vas", 2, "Havas"), "Havas"),
        (string("(Ha-", 1, "Havas"), string("vas)", 2, "Havas"), "(Havas)"),
        (string("Zuk", 1, "Zucker"), string("ker", 2, "Zucker"), "Zucker"),
        (string("France-", 1, "France-Presse"), string("Presse", 2, "France-Presse"), "France-Presse"),
        (string("Ha", 1, "Havas"), string("vas"), "Havas"),
        (string("REU") + '<HYP CONTENT="-"/>', string("TER"), "REUTER"),
        (string("ap-"), string("pel"), "appel"),
        (string("Reu⸗"), string("ter"), "Reuter"),
        (string("Paris-"), string("Lyon"), "Paris- Lyon"),
    ],
)
def test_split_words_are_rejoined(put, read, first, second, joined):
    put("p.xml", alto(block("A", first, second, "fin")))
    assert texts(read()[0]) == [f"{joined} fin"]


def test_an_article_runs_across_pages_and_so_may_a_word(put, read):
    put("m.xml", mets(div("article", area("A"), area("A", file="F2")), pages=["1.xml", "2.xml"]))
    put("1.xml", alto(block("A", "selon", string("Ha", 1, "Havas"))))
    put("2.xml", alto(block("A", string("vas", 2, "Havas"), "hier")))
    assert texts(read()[0]) == ["selon Havas\nhier"]


@pytest.mark.parametrize(
    "links",
    [
        '<smLink xlink:from="one" xlink:to="z1"/><smLink xlink:from="z2" xlink:to="#two"/>',
        "".join(
            f"""<smLinkGrp><smLocatorLink xlink:href="#{item}" xlink:label="a"/>
                <smLocatorLink xlink:href="#{zone}" xlink:label="b"/><smArcLink xlink:from="a" xlink:to="b"/>
                </smLinkGrp>"""
            for item, zone in (("one", "z1"), ("two", "z2"))
        ),
    ],
)
def test_structural_links_tie_articles_to_runs_of_words(put, read, links):
    zones = div("pagearea", area("A.1", "A.2"), code="z1") + div("pagearea", area("A.3", "A.5"), code="z2")
    more = f'<structMap TYPE="PHYSICAL">{div("page", zones)}</structMap><structLink>{links}</structLink>'
    put("m.xml", mets(div("ARTICLE", code="one"), div("ARTICLE", code="two"), more=more))
    put("text/p 1.xml", alto(block("A", "un deux trois", "quatre cinq")))
    assert texts(read()[0]) == ["un deux", "trois quatre cinq"]


def test_every_word_is_read_once_and_by_its_kind(put, read):
    section = div("SECTION", div("HEADING", area("H")), div("ARTICLE", area("A")), div("ARTICLE", area("A"), area("B")))
    put("m.xml", mets(div("TITLE_SECTION", area("M")), div("CONTENT", section, div("ADVERTISEMENT", area("C")))))
    words = {"M": "PHARE", "H": "Dépêches", "A": "un", "B": "deux", "C": "Achetez", "D": "légende"}
    put("text/p 1.xml", alto(*(block(code, word) for code, word in words.items())))
    assert [(article.kind, article.text) for article in read()[0]] == [
        (Kind.ADVERTISEMENT, "PHARE"),
        (Kind.ARTICLE, "Dépêches\nun"),
        (Kind.ARTICLE, "deux"),
        (Kind.ADVERTISEMENT, "Achetez"),
        (Kind.REMAINDER, "légende"),
    ]


def test_pages_are_the_articles_where_there_is_no_segmentation(put, read):
    put("m.xml", mets(pages=["1.xml", "2.xml"]))
    put("1.xml", TWO_BLOCKS)
    put("1.txt", "The same page as plain text.")
    advertisement = block("B", "Achetez", more='TAGREFS="T"')
    put("2.xml", alto(block("A", "Suite"), advertisement, tags='<LayoutTag ID="T" LABEL="Advertisement"/>'))
    assert [(article.kind, article.text) for article in read()[0]] == [
        (Kind.ARTICLE, "Paris parle. (Havas)\nLondres se tait."),
        (Kind.ADVERTISEMENT, "Achetez"),
        (Kind.ARTICLE, "Suite"),
    ]


def test_alto_without_mets_is_placed_by_its_folders(put, read):
    put("Le Phare/1931-04-05/alto/0001.xml", TWO_BLOCKS)
    (page,), _ = read()
    assert (page.newspaper, str(page.date)) == ("Le Phare", "1931-04-05")


def test_the_day_of_printing_is_not_that_of_scanning_or_founding(put, read):
    mods = """<mods:originInfo eventType="digitization"><mods:dateIssued>2019-02-03</mods:dateIssued></mods:originInfo>
        <mods:originInfo><mods:dateIssued>5.4.1931</mods:dateIssued></mods:originInfo>
        <mods:titleInfo><mods:title>Nr. 80</mods:title></mods:titleInfo>
        <mods:language><mods:languageTerm>ger</mods:languageTerm></mods:language>
        <mods:relatedItem type="host"><mods:titleInfo><mods:title>Der Bote</mods:title></mods:titleInfo>
          <mods:identifier type="zdb">123-4</mods:identifier>
          <mods:originInfo><mods:dateIssued>1850-01-01</mods:dateIssued></mods:originInfo></mods:relatedItem>"""
    put("m.xml", mets(*TWO_ARTICLES, mods=mods))
    put("text/p 1.xml", TWO_BLOCKS)
    first = read()[0][0]
    assert (first.newspaper_title, str(first.date), first.language) == ("Der Bote", "1931-04-05", "de")


@pytest.mark.parametrize(
    ("kind", "code", "newspaper"),
    [("issn", "1234-5678", "1234-5678"), ("urn", "urn:x:77", "Le Phare"), ("local", "LP_1931_80", "Le Phare")],
)
def test_an_identifier_of_one_issue_does_not_name_the_newspaper(put, read, kind, code, newspaper):
    undated = record("E", f'<mods:identifier type="{kind}">{code}</mods:identifier>')
    put("m.xml", mets(*TWO_ARTICLES, more=undated).replace('DMDID="D"', 'DMDID="E D"'))
    put("text/p 1.xml", TWO_BLOCKS)
    assert read()[0][0].newspaper == newspaper


def test_one_mets_file_may_hold_several_issues(put, read):
    issues = [f'<div TYPE="issue" DMDID="D{day}">{article}</div>' for day, article in enumerate(TWO_ARTICLES, 1)]
    records = "".join(record(f"D{day}", MODS.format(date=f"1931-04-0{day}")) for day in (1, 2))
    put("m.xml", mets(*issues, date="1931", more=records).replace('TYPE="ISSUE"', 'TYPE="volume"'))
    put("text/p 1.xml", TWO_BLOCKS)
    assert [str(article.date) for article in read()[0]] == ["1931-04-01", "1931-04-02"]


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_issues_with_the_same_file_names_stay_apart(put, read, tmp_path, packing):
    for day in (1, 2, 3):
        put(f"{day}/m.xml", mets(div("ARTICLE", area("A")), date=f"1931-04-0{day}", pages=["http://x.example/1.xml"]))
    put("1/ocr/1.xml", alto(block("A", "premier")))
    put("2/ocr/1.xml", alto(block("A", "second")))
    source = tmp_path / "files"
    if packing:
        source = tmp_path / shutil.make_archive(tmp_path / "all", packing, source)
    articles, problems = read(source)
    assert sorted((article.date.day, article.text) for article in articles) == [(1, "premier"), (2, "second")]
    assert len(problems) == 1
    assert problems[0].endswith("3/m.xml names pages that are missing or are not ALTO: 1.xml.")


def test_a_mets_file_named_alone_brings_its_pages(put, read):
    put("text/p 1.xml", TWO_BLOCKS)
    assert len(read(put("m.xml", mets(*TWO_ARTICLES)))[0]) == 2


def test_a_damaged_page_is_reported_and_the_others_are_read(put, read):
    put("m.xml", mets(*TWO_ARTICLES, pages=["1.xml", "2.xml"]))
    put("1.xml", TWO_BLOCKS)
    put("2.xml", TWO_BLOCKS[:-40])
    articles, (problem,) = read()
    assert len(articles) == 2
    assert problem.startswith("files/2.xml is not well-formed XML")


def test_entities_never_bring_in_another_file(put, read, tmp_path):
    (tmp_path / "other.txt").write_text("elsewhere")
    entity = f'<!DOCTYPE mets [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    put("m.xml", entity + mets(*TWO_ARTICLES).replace("Phare", "Phare&other;"))
    put("text/p 1.xml", TWO_BLOCKS)
    assert {article.newspaper for article in read()[0]} == {"Le Phare"}


@pytest.mark.parametrize(
    ("file", "title", "articles"),
    [
        # The number of ARTICLE divisions in each METS file; Luxembourg's also have tables and notices beside them.
        ("bl_0002244_1855-09-22", "Colored News", 77),
        ("bnf_oeuvre_1915-12-01", "", 58),
        ("bnl_indeplux_1913-06-10", "L'indépendance luxembourgeoise", 63 + 2),
        ("bnl_luxzeit_1858-12-07", "Luxemburger Zeitung – Journal de Luxembourg", 12 + 1),
        ("chronam_sn83045462_1915-03-22", "Evening star (Washington, D.C.)", 1),
        ("snl_LLE_1946-09-02", "", 76),
    ],
)
def test_real_issues_lose_no_word(shared, read, file, title, articles):
    path = shared / "formats" / "mets-alto" / f"{file}.tar.gz"
    found, problems = read(path)
    assert problems == []
    assert {(article.newspaper_title, str(article.date)) for article in found} == {(title, file[-10:])}
    assert sum(article.kind == Kind.ARTICLE for article in found) == articles
    with tarfile.open(path) as archive:
        trees = [ElementTree.parse(archive.extractfile(member)) for member in archive if member.isfile()]
    strings = [element for tree in trees for element in tree.iter() if element.tag.endswith("String")]
    words = sum(len(word.get("CONTENT").split()) for word in strings if word.get("SUBS_TYPE") != "HypPart2")
    assert sum(len(article.text.split()) for article in found) == pytest.approx(words, rel=0.02)
