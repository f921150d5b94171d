"""A hole in the scans, a blind spot of the detector or a cut-off of ours never passes for history."""

import io

import pandas as pd
import pytest

from analytics.cautions.blind_spots import mentions_by_language
from analytics.cautions.lost_text import lost_text
from analytics.corpus import Selection
from analytics.errors import SelectionError
from analytics.exports.citation import Citation
from analytics.exports.tables import plain_table
from analytics.trends import trends
from analytics.views import chart_at, visit

pytestmark = pytest.mark.usefixtures("impresso")


def cautions(corpus, split="agency", **filters):
    table = trends(corpus, Selection(**filters), split=split)
    return table.set_index(["period", split] if split else "period")["caution"]


def test_the_recorded_blind_spots_are_exactly_the_labels_with_next_to_nothing_in_one_language(impresso):
    table = mentions_by_language(impresso)
    part = table["mentions"] / table.groupby("agency")["mentions"].transform("sum")
    assert table["detectable"].tolist() == ((table["mentions"] > 100) | (part > 0.01)).tolist()


def test_a_blind_spot_is_never_a_clear_difference():
    chart = chart_at("compare?corpus=impresso&country=CH&years=1933-1946")
    clear = chart.table.groupby("agency")["clear"].any()
    assert not clear[["Kipa", "SPK-SMP", "TASS", "Stefani"]].any() and clear["Havas"]
    assert "Kipa" not in chart.finding and "remain clear without" in chart.finding and "Kipa" in chart.cautions
    assert "not detectable" in str(chart.drawing["data"])
    kipa = plain_table(chart).set_index(["Agency", "Side"]).loc["Kipa", "French-language titles"]
    assert pd.isna(kipa.iloc[0]) and kipa["Caution"].startswith("Not detectable")


def test_a_zero_in_a_blind_spot_is_not_drawn():
    chart = chart_at("trends?agency=Kipa&split=language&decade=1950")
    lines = {trace["name"]: pd.Series(trace["y"]) for trace in chart.drawing["data"]}
    assert lines["French: not detectable"].isna().all() and lines["German"].gt(0).all()
    with pytest.raises(SelectionError, match="Not detectable"):
        chart_at("trends?agency=TASS&language=fr&country=CH")
    assert "n.d." in str(chart_at("newspapers?country=CH&decade=1950").drawing["data"])


def test_a_zero_in_ones_own_corpus_is_a_finding(make_corpus):
    titles = [{"newspaper": "a", "language": "fr"}, {"newspaper": "b", "language": "de"}]
    own = make_corpus(counts=[("a", 1950, "AFP", 99), ("b", 1950, "Kipa", 99)], newspapers=titles)
    assert set(cautions(own, "language", agencies="Kipa")) == {""}
    assert chart_at(f"compare?corpus={own.name}").table["clear"].all()


def test_cautions_travel_in_the_commands_table(wireatlas):
    result = wireatlas("table", "trends", "--corpus", "impresso", "--country", "CH", "--years", "1941-1945")
    caution = pd.read_csv(io.StringIO(result.stdout)).set_index(["period", "agency"])["caution"].fillna("")
    assert "10,144" in caution[1941, "DNB"] and "French-language" in caution[1941, "Kipa"]
    assert "cut-off" in caution[1945, "Havas"] and caution[1941, "Reuters"] == ""


def test_lost_text_is_named_only_where_it_could_move_the_value(impresso):
    pooled = cautions(impresso, None, years=(1910, 1950))
    assert "Neue Zürcher Zeitung" in pooled[1918] and "La Liberté" in pooled[1937] and pooled[1925] == ""
    by_country = cautions(impresso, "country", years=(1925, 1925))
    assert "Escher Tageblatt" in by_country[1925, "LU"] and by_country[1925, "CH"] == ""


@pytest.mark.parametrize(
    "address",
    ["newspapers?view=two&title=JDG&other=DTT&measure=variety", "luxembourg?step=variety", "network?view=likeness"],
)
def test_variety_and_likeness_say_whether_they_survive(address):
    chart = chart_at(address)
    assert "Without the undetectable agencies" in chart.finding and "Stefani" in chart.cautions


def test_sources_lists_what_the_unidentified_names_are():
    _, (_, names) = visit("sources?view=blind")
    assert names.table.set_index("printed").loc[["D. N. B.", ". N. B."], "mentions"].sum() == 10_144


@pytest.mark.parametrize(
    "address",
    [
        "agencies?view=one&focus=AFP&years=1944-1945",
        "agencies?view=one&focus=AFP&years=1935-1945",
        "newspapers?view=one&title=JDG&years=1950-1951",
    ],
)
def test_a_short_window_is_not_a_finding(address):
    assert "too few years" in chart_at(address).finding


def test_part_of_a_decade_is_drawn_and_named_as_such():
    chart = chart_at("trends?years=1945-1962&by=decade&split=none&measure=count")
    assert chart.drawing["layout"]["xaxis"]["ticktext"] == ["1945–1949", "1950s", "1960–1962"]
    assert chart.drawing["data"][0]["width"] == pytest.approx([0.63 * years for years in (5, 10, 3)])
    assert plain_table(chart)["Decade"].tolist() == ["1945–1949", "1950s", "1960–1962"]
    assert "Only 1945–1949" in chart.table["caution"].iat[0]


def test_the_charted_value_comes_first_in_its_own_unit():
    table = plain_table(chart_at("trends?agency=DNB&years=1939-1942&measure=share&split=country"))
    assert list(table) == ["Year", "Country", "Share of its own mentions (%)", "Caution"]
    assert table.set_index(["Year", "Country"]).iloc[:, 0][1941, "Luxembourg"] == pytest.approx(75.6, abs=0.05)


def test_every_year_of_few_mentions_is_pale(impresso):
    totals = impresso.sql(
        "SELECT year, sum(mentions) AS n FROM counts_by_year WHERE country = 'LU' AND plausible GROUP BY ALL"
    )
    bars = [trace for trace in chart_at("trends?country=LU&measure=share").drawing["data"] if trace["type"] == "bar"]
    pale = {
        x for bar in bars for x, opacity in zip(bar["x"], bar["marker"].get("opacity", ()), strict=False) if opacity < 1
    }
    assert pale == set(totals.loc[totals["n"] < 30, "year"]) and len(pale) == 29


def test_citations_and_file_names_name_the_selection():
    _, blocks = visit("newspapers?view=one&title=DTT")
    scopes = {block.name: block.table.scope for block in blocks if hasattr(block, "links")}
    assert scopes["handovers"].startswith("Die Tat; 1935–1978")
    chart = chart_at("trends?country=CH&years=1946-1960&panel=fixed")
    assert chart.scope.startswith("Switzerland; Fixed panel of ")
    assert "switzerland-fixed-panel" in Citation(chart.title, chart.scope, chart.corpus).filename()


@pytest.mark.parametrize(
    ("address", "sentence"),
    [
        ("newspapers?view=one&title=JDG&decade=2000", "Journal de Genève has nothing digitised in 2000–2009"),
        ("newspapers?view=one&title=JDG&country=LU", "Journal de Genève is outside the sidebar’s selection"),
        ("agencies?view=one&focus=Stefani&years=2015-2016&language=fr", "Stefani has no mention"),
        ("sources?view=turnover&at=1951&decade=1990", "does not hold both 1950 and 1951"),
    ],
)
def test_a_subject_that_the_selection_lacks_is_kept_and_explained(address, sentence):
    asked, blocks = visit(address)
    assert asked.problems == [] and sentence in blocks[-1].text


def test_compare_does_not_call_our_cut_off_a_difference():
    chart = chart_at("compare?between=years&years_a=1943-1944&years_b=1945-1946&newspaper=GDL")
    havas = chart.table[chart.table["agency"] == "Havas"]
    assert not havas["clear"].any() and "cut-off" in havas["caution"].iat[1]
    assert "as detected, it has 32% against 22%" in chart.finding
    assert "cut-off" in chart_at("network?years=1945-1947&node=agency:Havas").finding
    assert "our cut-off" in chart_at("sources?view=turnover&at=1945&agency=Havas").finding


def test_compare_does_not_call_a_title_leaving_a_difference():
    """Nearly all the German-language AP of 1950 is the Luxemburger Wort's, which the corpus holds until then."""
    chart = chart_at("compare?between=years&years_a=1950&years_b=1951&language=de")
    assert "AP (" not in chart.finding and "Luxemburger Wort" in chart.finding


def test_compare_says_what_its_table_says():
    assert (
        "Kipa (3% against 1%)"
        in chart_at("compare?between=years&years_a=1940s&years_b=1990s&agency=Kipa&language=de").finding
    )
    assert "cannot be compared" in chart_at("compare?country=CH&years=1933-1946&agency=Kipa").finding


def test_no_view_says_that_an_undetectable_agency_was_not_credited():
    assert "Not detectable" in visit("newspapers?view=one&title=JDG&agency=TASS")[1][-1].text
    assert "Not detectable" in chart_at("network?decade=1950&language=fr&node=agency:TASS").finding
    assert "Not detectable" in chart_at("newspapers?view=one&title=IMP&decade=1950").cautions


def test_a_hole_in_the_data_is_not_the_record():
    """AFP has 38 of the 40 mentions in 2018's 17 issues."""
    finding = chart_at("trends?measure=share").finding
    assert "2018" not in finding and "Higher figures rest on" in finding


@pytest.mark.parametrize(
    ("address", "change"),
    [
        ("trends?newspaper=JDG&newspaper=GDL&newspaper=IMP&newspaper=EXP", "newspaper=NZZ"),
        ("network?view=density", "method=thesis"),
        ("agencies?view=heirs", "after=later"),
        ("newspapers?view=one", "measure=count"),
        ("trends?split=none", "by=decade"),
    ],
)
def test_different_results_have_different_citations(address, change):
    one, other = (Citation.of(chart_at(url)) for url in (address, f"{address}&{change}"))
    assert one.text() != other.text() and one.filename() != other.filename()


@pytest.mark.parametrize(("months", "part"), [((6, 7), None), ((6,), 0.25)])
def test_a_corpus_of_two_months_lacks_only_what_a_title_misses_of_them(make_corpus, months, part):
    rows = [{"newspaper": "a", "month": month} for month in (6, 7)] + [{"newspaper": "b", "month": m} for m in months]
    corpus = make_corpus(
        counts=[row | {"year": 1916, "agency": "Havas", "mentions": 50} for row in rows],
        coverage=[row | {"year": 1916, "issues": 30, "words": 90_000} for row in rows],
    )
    assert [loss.part for loss in lost_text(corpus, Selection()).values()] == ([part] if part else [])


def test_a_loss_spread_over_many_titles_is_not_blamed_on_one(make_corpus):
    issues = {1940: 300, 1941: 300, 1942: 300, 1943: 30, 1944: 300, 1945: 300}
    coverage = [(title, year, n, None, n * 20_000) for title in "ABCDEFGH" for year, n in issues.items()]
    corpus = make_corpus(counts=[(title, year, "Havas", 50) for title, year, *_ in coverage], coverage=coverage)
    for titles, scattered in ("ABCDEFGH", True), ("A", False):
        caution = trends(corpus, Selection(newspapers=list(titles), years=(1943, 1943)), split=None)["caution"].item()
        assert "of the expected text" in caution and ("more in other titles" in caution) == scattered
