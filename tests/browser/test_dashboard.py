"""What only a browser shows: pages, links, filters, downloads and settings."""

import io
import sys
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import psutil
import pytest
from PIL import Image

from analytics.corpus import Selection
from analytics.trends import trends
from tests.browser.driver import ROOT, Visitor, serving

PAGES = [
    "",
    "trends",
    "agencies",
    "newspapers",
    "network",
    "luxembourg",
    "compare",
    "sources",
    "mentions",
    "articles",
    "review",
    "data",
    "methods",
]


LACKING = {"mentions": "only counts", "articles": "no text", "review": "only counts"}


def total(visitor):
    return sum(sum(trace["y"]) for trace in visitor.traces() if trace["type"] == "bar")


def address_of(visitor):
    return parse_qs(urlsplit(visitor.page.url).query)


@pytest.mark.parametrize("name", ["impresso", "example"])
def test_every_page_on_both_corpora(visitor, request, name):
    request.getfixturevalue(name)
    for page in PAGES:
        visitor.open(f"{page}?corpus={name}")
        if name == "impresso" and page in LACKING:
            assert LACKING[page] in visitor.notices()[0]
            continue
        assert visitor.notices() == [], page
        assert (visitor.page.locator(".js-plotly-plot").count() > 0) == (page not in (*LACKING, "data", "methods")), (
            page
        )
        # The Luxembourg page shows real history whichever corpus is chosen.
        if page not in ("luxembourg", "data", "methods"):
            assert ("Simulated" in visitor.text()) == (name == "example"), page


def test_a_filter_changes_the_chart_follows_the_menu_and_can_be_undone(visitor, impresso):
    assert total(visitor.open("trends?measure=count&implausible=keep")) == 4_482_890
    assert total(visitor.choose("Country", "Luxembourg")) == 156_161
    visitor.page.go_back()
    assert total(visitor.settle()) == 4_482_890
    visitor.choose("Decade", "1940s")
    visitor.page.get_by_role("link", name="Agencies").first.click()
    assert address_of(visitor.settle()) == {"corpus": ["impresso"], "decade": ["1940"], "implausible": ["keep"]}


def test_a_deep_link_on_a_fresh_server_that_listens_on_loopback(browser, home, impresso):
    command = (sys.executable, "-m", "streamlit", "run", "app.py", "--server.headless=true", "--server.port")
    with serving(home, command, ROOT) as server:
        visitor = Visitor(browser, server.url)
        assert total(visitor.open("trends?corpus=impresso&country=LU&years=1941-1942&measure=count")) == 7_442 + 580
        listening = {c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"}
        assert listening == {"127.0.0.1"}
        visitor.page.close()


def test_a_first_start_works_offline_and_takes_the_two_files(browser, tmp_path, shared):
    with serving(tmp_path) as server:
        visitor = Visitor(browser, server.url).open("")
        assert "Simulated" in visitor.text() and max(visitor.traces("published")[0]["y"]) > 0.15
        assert visitor.page.get_by_role("button", name="Load the impresso corpus").is_visible()
        assert "about 320 credits" in visitor.open("luxembourg?step=takeover").text()
        visitor.open("luxembourg?step=variety").page.get_by_text("Behind a firewall?").click()
        visitor.page.locator("input[type=file]").set_input_files(sorted((shared / "impresso").iterdir()))
        visitor.page.wait_for_url("**corpus=impresso**")
        assert "How varied the sources were" in visitor.settle().text()
        assert "4,422,509" in visitor.open("").text()
        visitor.page.close()


def test_downloads_hold_the_view(visitor, example):
    visitor.open("trends?corpus=example&country=CH&decade=1940").open_drawer()
    expected = trends(example, Selection(countries="CH", years=(1940, 1949))).assign(data="Simulated")
    name, content = visitor.download("Table (CSV)")
    assert name.startswith("simulated-") and content.startswith(b"\xef\xbb\xbf")
    assert "switzerland-1940-1949" in name
    table = pd.read_csv(io.BytesIO(content))
    assert list(table) == ["Year", "Agency", "Mentions per million words", "Caution", "data"]
    assert table.iloc[:, 2].tolist() == pytest.approx(expected["per_million_words"].tolist(), abs=0.001)
    assert example.checksum[:16] in visitor.text()

    picture = visitor.download("Picture (SVG)")[1].decode()
    for words in "How often agencies were credited", "Switzerland; 1940–1949", "Simulated by Wire Atlas":
        assert words in picture
    assert Image.open(io.BytesIO(visitor.download("Picture (PNG)")[1])).width == 4133

    visitor.page.get_by_text("All columns").click()
    visitor.settle().page.get_by_text("Wide table").click()
    wide = pd.read_excel(io.BytesIO(visitor.settle().download("Table (Excel)")[1]), engine="openpyxl")
    assert wide["DNB: Mentions"].tolist() == expected.loc[expected["agency"] == "DNB", "mentions"].tolist()


@pytest.mark.parametrize(
    ("link", "sentence"),
    [
        ("trends?corpus=example&agency=Nobody", "no agency “Nobody”"),
        ("trends?corpus=example&measure=weight", "“weight” is not a choice"),
        ("trends?corpus=example&years=soon", "not a year"),
        ("trends?corpus=example&years=1700-1710", "runs from 1850 to 2000"),
        ("network?corpus=example&country=LU&newspaper=aubrenne", "Nothing is digitised"),
        ("newspapers?corpus=example&agency=AFP&decade=1900", "no mentions"),
        ("trends?corpus=<b>x</b>", "“<b>x</b>” cannot name a corpus"),
    ],
)
def test_a_bad_link_gets_a_sentence(visitor, link, sentence):
    assert sentence in visitor.open(link).notices()[0]


def test_a_ready_made_question_opens_its_view(visitor, impresso):
    visitor.open("?corpus=impresso&country=LU").page.get_by_role("link", name="Havas").first.click()
    assert "Havas" in visitor.settle().text() and "country" not in address_of(visitor)


def test_a_click_on_a_bar_leads_to_its_mentions(visitor):
    visitor.open("trends?corpus=example&agency=DNB&country=LU&years=1941&measure=count")
    height = total(visitor)
    visitor.page.locator(".barlayer .point").first.click(force=True)
    visitor.page.wait_for_url("**/mentions?**")
    assert f"{height:,.0f} mentions" in visitor.settle().text()
    assert visitor.page.locator(".st-key-passages mark").count() == 20
    assert len(pd.read_csv(io.BytesIO(visitor.download("These mentions")[1]))) == height
    visitor.page.get_by_role("link", name="Back to the chart").click()
    assert total(visitor.settle()) == height


def test_one_press_of_back_returns_to_the_chart(visitor):
    address = address_of(visitor.open("trends?corpus=example&agency=DNB&country=LU&years=1941&measure=count"))
    height = total(visitor)
    for way in visitor.page.locator(".barlayer .point").first, visitor.page.get_by_role("link", name="Agencies").first:
        way.click(force=True)
        visitor.page.wait_for_url(lambda url: "/trends" not in url)
        visitor.settle().page.go_back()
        assert total(visitor.settle()) == height
        assert "/trends" in visitor.page.url and address_of(visitor) == address


def test_years_can_be_typed_and_the_slider_follows_a_change_of_corpus(visitor, impresso):
    box = visitor.open("trends?corpus=impresso").page.get_by_role("textbox", name="Years")
    box.fill("1950s")
    box.press("Enter")
    assert "All newspapers; 1950–1959" in visitor.settle().text()
    visitor.choose("Corpus", "example")
    assert visitor.page.get_by_test_id("stSliderThumbValue").all_inner_texts() == ["1950", "1959"]


def test_an_emptied_threshold_returns_to_24(visitor):
    box = visitor.open("network?corpus=example&decade=1950&threshold=50").page.get_by_role(
        "spinbutton", name="Threshold"
    )
    box.fill("")
    box.press("Enter")
    assert "at least 24 mentions" in visitor.settle().text() and box.input_value() == "24"


def test_the_subject_on_screen_stays_when_the_years_change(visitor, impresso):
    assert "The sources of Die Tat" in visitor.open("newspapers?corpus=impresso&view=one&decade=1950").text()
    assert "Die Tat has nothing digitised in 2000–2009" in visitor.choose("Decade", "2000s").notices()[0]


def test_choosing_the_other_side_swaps_the_two(visitor, impresso):
    visitor.open("compare?corpus=impresso&country=CH&decade=1950").choose("This", "German")
    assert "distinguish German-language titles from French-language titles" in visitor.text()


def test_the_story_moves_on(visitor, impresso):
    visitor.page.set_viewport_size({"width": 1366, "height": 660})
    visitor.open("luxembourg?step=ban").page.get_by_role("button", name="Next: Takeover").click()
    assert "Nazi administration" in visitor.settle().text() and address_of(visitor)["step"] == ["takeover"]
    text = visitor.page.locator(".finding").bounding_box()
    assert 60 < text["y"] < 660 - text["height"]
    assert visitor.page.get_by_role("combobox", name="Country").count() == 0


def test_titles_stay_text(visitor, make_corpus):
    title = "<i>L'Écho</i> **&** :red[$x$] [a](b)"
    corpus = make_corpus(
        mentions=[{"newspaper": "A", "year": 1940, "agency": "<u>Own</u>", "surface": "x", "context": "<img src=x> x"}],
        newspapers=[{"newspaper": "A", "title": title}],
    )
    for page in "newspapers?view=one", "trends?split=newspaper", "mentions?view=list":
        assert title in visitor.open(f"{page}&corpus={corpus.name}").page.get_by_test_id("stMain").text_content()
    assert "<img src=x>" in visitor.text()
