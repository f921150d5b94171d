"""Dispatches and roles, from a page whose answers can be read off."""

import json

import pytest

from analytics.corpus import Selection
from analytics.detection.run import detect_files
from analytics.dispatch_share import dispatch_share
from analytics.errors import SelectionError
from analytics.views import chart_at

NEWS = "The council met again this morning and talked at length of the new bridge over the river."
PAGE = "\n".join(
    [
        f"BRIDGE IS VOTED\n(By Associated Press.)\nLondon, June 1.—{NEWS}",
        f"STORM AT SEA\nParis, June 1.—{NEWS} The mayor told the Associated Press that all is well.",
        f"WHEAT IS DEAR\n(By United Press.)\nBerlin, June 1.—{NEWS}",
        *(f"MORE RAIN COMES\n{place}, June 1.—{NEWS}" for place in ("Chicago", "Boston")),
    ]
)


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("pages") / "pages.jsonl"
    path.write_text(
        json.dumps({"id": "p", "newspaper": "Herald", "date": "1916-06-02", "language": "en", "text": PAGE})
    )
    return detect_files([path], "paged", replace=True).corpus


def test_the_share_of_dispatches(corpus):
    table = dispatch_share(corpus, split="agency", by="day")
    assert table[["agency", "dispatches_with_agency", "dispatches"]].to_numpy().tolist() == [
        ["AP", 2, 5],
        ["UP-UPI", 1, 5],
    ]
    assert dispatch_share(corpus, Selection(agencies="AP"))["share"].tolist() == [0.4]


def test_trends_shows_dispatches_in_place_of_pages(corpus):
    chart = chart_at(f"trends?corpus={corpus.name}&measure=articles")
    assert chart.title == "Dispatches that credit an agency" and chart.table["share"].tolist() == [0.6]


def test_each_credit_has_its_role(corpus):
    assert corpus.sql('SELECT role FROM mentions ORDER BY "start"')["role"].tolist() == ["signs", "cited", "signs"]


def test_the_role_narrows_charts_and_tables_and_is_cited(corpus, wireatlas):
    chart = chart_at(f"trends?corpus={corpus.name}&measure=count&role=cited")
    assert chart.table[["agency", "mentions"]].to_numpy().tolist() == [["AP", 1]]
    assert "only credits within" in chart.scope and chart.corpus.checksum == corpus.checksum
    assert ",2,5,0.4," in wireatlas("table", "dispatch-share", "--corpus", corpus.name, "--role", "signs").stdout
    with pytest.raises(SelectionError, match=r"(?i)no mention"):
        chart_at(f"trends?corpus={corpus.name}&role=cited&agency=UP-UPI")
