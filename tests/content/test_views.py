"""The Content page without a browser."""

import plotly.graph_objects as go
import pytest

from analytics.corpus import Selection
from analytics.detection.run import detect_files
from analytics.errors import SelectionError
from analytics.exports.tables import plain_table
from analytics.figures.chart import Chart
from analytics.figures.content.regions import REGIONS
from analytics.labels.filters import by_labels
from analytics.places import correct
from analytics.search.index import build_index
from analytics.views import chart_at, visit
from analytics.views.address import Address
from analytics.views.blocks import Note, Notice, Passages
from analytics.views.content import view
from analytics.views.context import Context
from analytics.wording import in_language
from tests.content.corpora import corpus_of, dispatch
from tests.test_any_selection import check_citation, check_drawing, check_finding

VIEWS = [
    "",
    "between=play&located=any",
    "between=agencies&region=world",
    "between=periods",
    *(
        f"groups=home-country&{rest}"
        for rest in ("between=agencies", "view=delays", "view=foreign&time=on", "view=topics")
    ),
    *(f"view=delays&split={split}&time={time}" for split in ("agency", "place", "newspaper") for time in ("on", "off")),
    *(f"view={name}&time={time}" for name in ("foreign", "topics") for time in ("on", "off")),
]


@pytest.fixture(scope="module")
def corpus():
    """Each day Havas sends two from Paris, a day old, and Reuters one from Bern; in June Havas adds three from Bern."""
    days = [f"1916-{month:02d}-{day:02d}" for month in (5, 6) for day in range(1, 31)]
    war, sport = {"conflict": 0.9}, {"sport": 1.0}
    return corpus_of(
        [dispatch(day, "Paris", days=1, agencies=["Havas"], topics=war) for day in days * 2]
        + [dispatch(day, "Bern", days=0, agencies=["Havas"], topics=war) for day in days[30:] * 3]
        + [dispatch(day, "Bern", days=0, agencies=["Reuters"], topics=sport) for day in days]
        + [dispatch(day, "Bern", by="text", topics=war) for day in days]
    )


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize("address", VIEWS)
def test_each_view_is_a_valid_figure_that_says_what_it_rests_on(corpus, address, language):
    with in_language(language):
        chart = chart_at(f"content?corpus={corpus.name}&{address}")
        assert chart.finding and len(plain_table(chart, everything=True)) == len(chart.table)
    if language == "en":
        go.Figure(chart.figure.to_dict())
        for check in check_drawing, check_finding, check_citation:
            check(chart)
        held = 270 if "agencies" in address else 330
        assert f"of {held} dispatches" in chart.cautions and "test" in chart.cautions


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("", "commonest places in 270 located dispatches are Bern (56%) and Paris (44%)"),
        ("between=periods", "differ most at Bern: 33% against 67%"),
        ("view=delays", "Of 270 dated dispatches, 56% were printed on the day of their dateline and 44% on the next"),
        (
            "view=delays&split=place&time=on&towns=Paris&measure=median",
            "Paris: the median time to print stayed at 1 day",
        ),
        ("view=foreign", "57% for Havas and 0% for Reuters"),
        ("view=foreign&time=on&by=month", "ranged from 40% (June 1916) to 100% (May 1916)"),
        ("view=topics", "2.0 times as common in the dispatches crediting Havas"),
    ],
)
def test_findings(corpus, address, words):
    assert words in chart_at(f"content?corpus={corpus.name}&{address}").finding


def test_a_circles_area_is_its_count_and_text_is_told_apart(corpus):
    chart = chart_at(f"content?corpus={corpus.name}&located=any")
    place = next(place for place, trace in enumerate(chart.drawing["data"]) if "customdata" in trace)
    discs, rings = (chart.drawing["data"][trace]["marker"]["size"] for trace in (place - 2, place))
    assert (rings[0] / rings[1]) ** 2 == pytest.approx(210 / 120, rel=0.02)
    assert (discs[0] / rings[0]) ** 2 == pytest.approx(150 / 210, rel=0.02) and discs[1] == rings[1]


def test_a_suburb_does_not_take_the_clicks_of_its_city():
    towns = [*["Paris"] * 50, "Versailles", "Bern"]
    corpus = corpus_of([dispatch("1916-06-01", town, agencies=["Havas"]) for town in towns])
    traces = chart_at(f"content?corpus={corpus.name}").drawing["data"]
    assert [town for trace in traces for (town,) in trace.get("customdata", ())] == [
        "Paris@48.85,2.35",
        "Bern@46.95,7.45",
    ]


def test_a_town_lists_the_dispatches_of_its_circle(corpus):
    def listed(address):
        return visit(f"content?corpus={corpus.name}&town=Bern&{address}")[1][-1]

    assert listed("").title == "Bern: 150 dispatches"
    assert listed("of=Havas&between=play&by=month&at=1916-06").title == "Bern: 90 dispatches"
    assert isinstance(listed("of=Havas&between=play&by=month&at=1916-05"), Note)
    by_text = listed("of=none&located=any")
    first = by_text.passages[0]
    assert "in its text" in first.caption and first.text[slice(*first.marks[0][:2])] == "Bern"
    assert first.opens == {"article": "k270", "at": "0"} and by_text.download.build().count(b"\n") == 61


def test_a_visitor_gets_snippets_and_no_way_to_the_reader(corpus):
    build_index(corpus)
    *_, listed = view(Address({"town": ["Paris"]}), Context(corpus, Selection(), visitor=True))
    assert isinstance(listed, Passages) and not any(passage.opens for passage in listed.passages)
    assert b"News" not in listed.download.build()


def test_a_corpus_without_text_is_told_which_has_it(make_corpus):
    name = make_corpus(counts=[("A", 1940, "Havas", 30)]).name
    for shown in "map", "delays", "foreign", "topics":
        with pytest.raises(SelectionError, match=r"holds no text.*us-1916"):
            chart_at(f"content?corpus={name}&view={shown}")


@pytest.mark.parametrize("region", REGIONS.values(), ids=REGIONS)
def test_the_ground_is_light(region):
    assert 200 < sum(len(trace["x"]) for trace in region.ground) < 9000


def test_a_topic_and_a_correction_reach_the_map():
    war = [dispatch("1916-06-01", town, agencies=["Havas"], topics={"conflict": 0.9}) for town in ("Paris", "Bern")]
    corpus = corpus_of([dispatch("1916-06-01", "Tokyo", topics={"sport": 0.9}), *war])
    context = Context(by_labels(corpus, ["conflict"], []), Selection())

    def places():
        return next(block for block in view(Address({}), context) if isinstance(block, Chart)).table["place"].tolist()

    assert places() == ["Bern", "Paris"]
    correct(corpus, "Bern", None)
    assert places() == ["Paris"]


@pytest.mark.parametrize("text", ["Paris, 21 mai. Il pleut sur la ville depuis ce matin.", "Rien à signaler."])
def test_a_text_without_any_credit_gets_a_chart_or_a_sentence(tmp_path, text):
    (path := tmp_path / "Gazette 1938-05-22.txt").write_text(text, encoding="utf-8")
    detect_files([path], "uncredited", replace=True)
    shown = [visit(f"content?corpus=uncredited&{address}")[1] for address in VIEWS]
    assert all(any(isinstance(block, Chart | Notice) for block in blocks) for blocks in shown)
    assert any(isinstance(block, Chart) for block in shown[0]) == text.startswith("Paris")
