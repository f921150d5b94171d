"""Dispatches and other shared matter in French, German and English, in the shapes that newspapers give them."""

import time

import pytest

from analytics.errors import CorpusError
from analytics.stories import matching
from analytics.stories.listings import dispatch_list, reprint_list
from analytics.stories.spread import disputed, spread
from tests.stories.press import corpus_of, damaged, item, prose
from tests.stories.texts import TEXTS

# As printed, and by id.
AGENCIES = {
    "fr": (("Havas", "Havas"), ("Reuter", "Reuters")),
    "de": (("DNB", "DNB"), ("Havas", "Havas")),
    "en": (("Associated Press", "AP"), ("United Press", "UP-UPI")),
}


@pytest.fixture(scope="module", params=TEXTS)
def press(request, tmp_path_factory):
    """With the ids of its two agencies."""
    language, texts = request.param, TEXTS[request.param]
    (one, one_id), (other, other_id) = AGENCIES[language]

    def bare(name, title, day, text):
        return item(name, title, day, "") | {"language": language, "text": text}

    def dated(name, title, day, text, agency=""):
        return bare(name, title, day, f"{name.upper()}\n{texts.dateline.format(f'({agency}) ' * bool(agency))}{text}")

    items = [
        dated("long", "A", 0, texts.long, one),
        dated("long-beheaded", "B", 1, texts.long.partition(". ")[2]),
        dated("long-damaged", "C", 1, damaged(texts.long, 0.08)),
        bare("long-weekly", "W", 7, texts.long[250:]),
        dated("note", "A", 2, texts.communique, one),
        dated("note-rival", "D", 2, f"{prose(1, 40)} {texts.communique[150:]}", other),
        dated("note-copy", "B", 2, texts.communique),
        dated("note-introduced", "C", 2, f"{prose(2, 30)} {texts.communique}"),
        *(bare(f"{kind}-{title}", title, 3, getattr(texts, kind)) for kind in ("advert", "serial") for title in "ABC"),
        *(bare(f"masthead-{title}{day}", title, day, texts.masthead) for title in "AB" for day in range(25)),
    ]
    return corpus_of(tmp_path_factory.mktemp(language), items, f"shapes-{language}", replace=True), one_id, other_id


def test_copies_get_their_agency_and_a_communique_gets_none(press):
    corpus, one, other = press
    rows = dispatch_list(corpus).query("basis == 'inferred'")
    assert set(rows["article_id"]) == {"long-beheaded", "long-damaged", "long-weekly"} and set(rows["agency"]) == {one}
    assert set(disputed(corpus)["agencies"].item().split("|")) == {one, other}


def test_adverts_serials_and_mastheads_are_reprints_but_no_stories_of_the_page(press):
    pairs = reprint_list(press[0])
    cautioned = pairs["caution"].fillna("").ne("").groupby(pairs["article_id"].str.partition("-")[0]).mean()
    assert cautioned.to_dict() == {"long": 0, "note": 0, "advert": 1, "serial": 1, "masthead": 1}
    assert spread(press[0])["titles_printing"].tolist() == [4, 4]


def test_most_dispatches_of_forty_words_are_found_through_bad_ocr(tmp_path, empty_home):
    shorts = [texts.short for texts in TEXTS.values()] * 10
    items = [
        item(f"{title}{n}", title, 20 * n, "") | {"text": damaged(text, 0.04, f"{title}{n}")}
        for n, text in enumerate(shorts)
        for title in "AB"
    ]
    assert len(reprint_list(corpus_of(tmp_path, items))) > len(shorts) / 2


def test_a_text_in_both_editions_of_many_titles_is_no_stock_phrase(tmp_path, empty_home, monkeypatch):
    monkeypatch.setattr(matching, "_MATCHES_AT_ONCE", 100_000)
    items = [item(f"t{title}-{edition}", f"T{title}", 0, prose(1)) for title in range(30) for edition in "ab"]
    corpus = corpus_of(tmp_path, items)
    assert spread(corpus)[["titles_printing", "printings"]].to_numpy().tolist() == [[30, 60]]
    assert len(reprint_list(corpus)) == 60 * 58 // 2


def test_a_text_in_thousands_of_titles_is_refused_quickly(tmp_path, empty_home):
    corpus = corpus_of(tmp_path, [item(f"t{n}", f"T{n}", 0, TEXTS["fr"].short) for n in range(2000)])
    began = time.process_time()
    with pytest.raises(CorpusError, match="2,000 times on 1938-03-01"):
        spread(corpus)
    assert time.process_time() - began < 5
