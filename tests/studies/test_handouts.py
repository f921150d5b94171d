"""What a study says in each of its files, and what it must not."""

import codecs
import io
import json
import zipfile

import docx
import pandas as pd
import pytest
from click.testing import CliRunner
from lxml import html

from analytics.cli.study import study as command
from analytics.corpus.grouping import Grouping, Membership
from analytics.corpus.sharing import share_text
from analytics.errors import SourceError
from analytics.exports.handouts import FORMATS, handout
from analytics.exports.printing import PrintStyle
from analytics.exports.study_file import read_study_file, receive, study_file
from analytics.studies import KeptView, Study
from analytics.studies.store import Studies
from analytics.views.studies.kept import keep
from analytics.views.studies.lookup import add_as_it_is, find_study

MARKUP = '=1+1 <script>alert("x")</script> </w:t> &amp; {note} **bold** <img src=x>'


def word_text(content):
    return [paragraph.text for paragraph in docx.Document(io.BytesIO(content)).paragraphs]


def opened(content):
    return read_study_file(io.BytesIO(content), "theirs.json")


def test_notes_stay_text_in_every_file(small):
    view = KeptView("a", "trends?measure=count", MARKUP, f"{MARKUP}\x00\x0bsecond line")
    study = Study(MARKUP, MARKUP, MARKUP, (view, KeptView("b", "trends?newspaper=Gone", "Lost", "Still here")))
    files = zipfile.ZipFile(io.BytesIO(FORMATS["zip"](handout("mine", study, PrintStyle()))))
    content = {name.rpartition(".")[2]: files.read(name) for name in files.namelist()}
    lines, page = word_text(content["docx"]), html.fromstring(content["html"])
    # As title, introduction, heading and note.
    assert lines.count(MARKUP) == [part.text for part in page.xpath("//h1 | //h2 | //p")].count(MARKUP) == 4
    assert {"second line", "Still here", "Methods", "Citations"} <= set(lines)
    assert any("cannot be shown" in line and "Gone" in line for line in lines)
    assert not page.xpath("//script") and [source[:10] for source in page.xpath("//@src")] == ["data:image"]
    assert pd.read_csv(files.open("tables/figure-1.csv"))["Mentions"].sum() == 45
    assert opened(files.fp.getvalue()).study == study


def test_the_methods_spell_out_a_grouping_whose_groups_stand_for_their_members(small):
    groups = Grouping(
        "Camps", "agency", (Membership("同盟", "Havas", 1930, 1931), Membership("同盟", "Reuters"))
    ).address
    study = Study("Mine", views=(KeptView("a", f"network?groups={groups}"),))
    text = " ".join(word_text(FORMATS["docx"](handout("mine", study, PrintStyle(language="fr")))))
    assert "同盟 : Havas (1930–1931) ; Reuters." in " ".join(text.split())
    assert "n’a pas certains caractères (同盟)" in text


def test_a_visitor_gets_an_article_only_if_its_text_is_shared(article):
    view = keep("texts", "articles", {"article": [article]})
    study = Study("Mine", views=(view,))

    def has_text(**who):
        return b"Sous licence" in FORMATS["html"](handout("texts", study, PrintStyle(), **who))

    assert has_text() and not has_text(visitor=True)
    assert b"Chambre" not in study_file("texts", study)
    share_text("texts", True)
    assert has_text(visitor=True)


def test_the_neutrality_study_is_four_french_figures_with_its_cautions(impresso, tmp_path):
    result = CliRunner().invoke(command, ["export", "neutrality", "--out", str(out := tmp_path / "n.docx")])
    assert result.exit_code == 0
    lines = [" ".join(line.split()) for line in word_text(out.read_bytes())]
    captions = [line for line in lines if line.startswith("Figure") and "Sélection :" in line]
    assert [line[:9] for line in captions] == [f"Figure {number}." for number in range(1, 5)]
    assert all("Stefani" in line and "DNB est sous-estimée" in line for line in captions)
    assert len(docx.Document(out).inline_shapes) == 4
    text = " ".join(lines)
    assert "Français – Sur" in text and "tableau B.1" in text and "table B.1" not in text
    assert "353 766 mentions" in text and "l’Axe aurait 8 %" in text and "modèle de langage" in text


def test_a_copy_is_translated_until_it_is_edited(studies):
    key = add_as_it_is("mine", find_study("mine", "luxembourg"))
    studies.edit_view(key, "invasion", heading="10 May")
    copy = find_study("mine", key, language="de")
    assert [view.heading for view in copy.views[:2]] == ["Vor dem Krieg", "10 May"]
    assert len(copy.views) == 14 and "From 1930 to 1938" in copy.views[0].finding


def test_a_colleague_opens_it_once_and_hears_if_the_data_differ(small):
    study = Study("Mine", views=(keep("mine", "trends", {}),))
    found = opened(codecs.BOM_UTF8 + study_file("mine", study))
    assert receive(found, None) == receive(found, None) == ("mine", *Studies("mine").all()[0], "")
    small(havas=31, name="theirs")
    assert "whose data differ" in receive(found, "theirs")[2]


@pytest.mark.parametrize(
    "address",
    ["https://example.org/trends", "//example.org/trends", "javascript:alert(1)", "../app", "data", "studies"],
)
def test_a_file_may_name_only_our_own_views(small, address):
    with pytest.raises(SourceError, match="view 1 does not lead to a page of Wire Atlas"):
        opened(study_file("mine", Study("Mine", views=(KeptView("a", address),))))


def test_a_wrong_file_gets_its_cause(small):
    good = json.loads(study_file("mine", Study("Mine")))
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("study.json", b" " * 30_000_000)
    twice = {"title": "Mine", "views": [{"id": "a", "address": "trends"}] * 2}
    causes = {
        "not a study": [b"", b"\xff\xfe", b"[1]", json.dumps(good).encode()[:-9], b'{"a":' + b"[" * 100_000],
        "newer": [json.dumps(good | {"version": 2}).encode()],
        "damaged": [json.dumps(good | {"study": study}).encode() for study in ({"title": 3}, twice)],
        "too large": [b" " * 21_000_000, bomb.getvalue()],
        "holds no study": [b"PK\x03\x04", bomb.getvalue()[:-30]],
    }
    for cause, contents in causes.items():
        for content in contents:
            with pytest.raises(SourceError, match=cause):
                opened(content)
