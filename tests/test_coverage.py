import io

import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.corpus import Selection
from analytics.coverage import coverage, flagged_spells
from analytics.errors import SelectionError
from analytics.figures.coverage import coverage_map
from analytics.panel import fixed_panel
from analytics.sources.example.titles import LOST_TEXT
from analytics.wording.source_criticism import coverage_words, spell_words

YEARS = range(1920, 1940)
DIP, THIN, WITHHELD = "thin for this title", "thin for its time", "text withheld"
MISSING, PART = "issues missing", "part of a year"


def flagged_years(corpus):
    return coverage(corpus).query("flag != ''")


def title(name, per_issue=10_000, issues=300, changes=None):
    """Twenty even years; `changes` gives some of them other words per issue."""
    sizes = {year: (changes or {}).get(year, per_issue) for year in YEARS}
    return [(name, year, issues, size * issues // 500, size * issues) for year, size in sizes.items()]


@pytest.fixture(scope="module")
def flags(make_corpus):
    def judge(rows, without=()):
        pages = pd.DataFrame(rows, columns=["newspaper", "year", "issues", "items", "words"])
        found = flagged_years(make_corpus(coverage=pages.drop(columns=list(without))))
        return {(row.newspaper, row.year): row.flag for row in found.itertuples()}

    return judge


def years_of(table, newspaper):
    return set(table.loc[table["newspaper"] == newspaper, "year"])


def test_the_known_losses_of_impresso_are_flagged_and_the_sound_titles_are_not(impresso):
    flagged = flagged_years(impresso)
    assert years_of(flagged, "tageblatt") >= set(range(1930, 1950))
    assert years_of(flagged, "LLE") == {1871, 1936, 1937, 1938}  # 1871 has 75 issues.
    assert not (years_of(flagged, "luxwort") | years_of(flagged, "JDG")) & set(range(1930, 1951))
    assert len(coverage(impresso)) == 3034
    assert len(flagged) < 3034 / 10


def test_the_example_has_only_its_planted_loss(example):
    assert list(flagged_years(example)[["newspaper", "year"]].itertuples(index=False)) == list(LOST_TEXT)


@pytest.mark.parametrize("without", [(), ("words",), ("issues",), ("words", "issues")])
def test_a_lone_title_is_held_against_itself_by_whatever_is_counted(flags, without):
    lost = dict.fromkeys(range(1927, 1933), 2_000)
    assert flags(title("a", changes=lost), without) == {("a", year): DIP for year in lost}


def test_with_only_issues_a_year_of_few_is_told_from_a_short_first_year(flags):
    rows = [("a", year, 20 if year in (1920, 1930) else 300, None, None) for year in YEARS]
    assert flags(rows) == {("a", 1920): PART, ("a", 1930): MISSING}


def test_text_lost_at_either_end_of_a_run_is_flagged(flags):
    lost = {1920: 1_000, 1938: 1_000, 1939: 1_000}
    assert flags(title("a", changes=lost)) == {("a", year): DIP for year in lost}


def test_formats_rationing_and_editions_are_not_lost_text(flags):
    smaller = title("smaller", changes=dict.fromkeys(range(1930, 1940), 4_000))
    grown = title("grown", changes=dict.fromkeys(range(1930, 1940), 30_000))
    rationed = title("rationed", changes={1930: 5_000, 1931: 5_000})
    # Four editions a day for a year, with the same text in all.
    editions = [(n, year, 1200 if year == 1930 else i, items, words) for n, year, i, items, words in title("editions")]
    assert [flags(rows) for rows in (smaller, grown, rationed, editions)] == [{}] * 4


def test_a_daily_is_held_against_dailies_and_a_weekly_is_not(flags):
    press = [row for name in "abc" for row in title(name)]
    assert flags([*press, *title("thin", 2_000)]) == {("thin", year): THIN for year in YEARS}
    assert flags([*press, *title("weekly", 2_000, issues=52)]) == {}
    # Two titles cannot say which of them is the odd one.
    assert flags([*title("a"), *title("thin", 2_000)]) == {}


def test_a_year_mostly_withheld_is_flagged(make_corpus):
    pages = [{"newspaper": "a", "year": year, "items": 10, "withheld": n} for year, n in ((1950, 2), (1951, 90))]
    assert coverage(make_corpus(coverage=pages))["flag"].tolist() == ["", WITHHELD]


def test_without_coverage_nothing_is_flagged_and_the_page_says_why(make_corpus):
    corpus = make_corpus(counts=[("a", 1950, "AFP", 5), ("a", 1952, "AFP", 5)])
    table = coverage(corpus)
    assert table[["year", "flag"]].to_numpy().tolist() == [[1950, ""], [1952, ""]]
    assert "cannot be found without coverage" in coverage_words(table)
    go.Figure(coverage_map(corpus, table).figure.to_dict())


@given(st.integers(1860, 1960), st.integers(0, 40), st.sampled_from([(), "CH", "LU"]), st.sampled_from([(), "de"]))
def test_a_selection_filters_the_flags_and_never_changes_them(impresso, first, length, country, language):
    selection = Selection(years=(first, first + length), countries=country, languages=language)
    present = impresso.query("SELECT newspaper, year FROM digitised", selection)
    pd.testing.assert_frame_equal(coverage(impresso, selection), coverage(impresso).merge(present))


def test_spells_join_consecutive_years(make_corpus):
    corpus = make_corpus(coverage=title("a", changes={1925: 1_000, 1926: 1_000, 1930: 2_000}))
    assert list(map(spell_words, flagged_spells(corpus).itertuples())) == [
        "a, 1925–1926: 1,000 words per issue, against 10,000 in nearby years.",
        "a, 1930: 2,000 words per issue, against 10,000 in nearby years.",
    ]


def test_the_map_leaves_gaps_blank_and_marks_flags(example):
    selection = Selection(newspapers=["valmorin", "erlenbrugg"], years=(1910, 1940))
    chart = coverage_map(example, coverage(example, selection))
    go.Figure(chart.figure.to_dict())
    cells, flags = chart.figure.data
    gazette = pd.Series(cells.z[cells.y.index("Gazette de Valmorin")], range(1910, 1941))
    assert gazette.index[gazette.isna()].tolist() == [1917, 1918, 1919]
    assert (list(flags.x), list(flags.y)) == ([1937], ["Erlenbrugger Zeitung"])


def test_the_command(wireatlas, impresso):
    result = wireatlas("table", "coverage", "--corpus", "impresso", "--newspaper", "LLE", "--years", "1937-1939")
    table = pd.read_csv(io.StringIO(result.stdout))
    assert table["flag"].notna().tolist() == [True, True, False]
    assert (table["words"] / table["issues"]).round(-2).tolist()[::2] == [2_600, 26_500]


def test_the_lost_issues_and_part_years_of_impresso(impresso):
    flags = coverage(impresso).set_index(["newspaper", "year"])["flag"]
    assert flags["NZZ"].loc[1916:1920].tolist() == ["", MISSING, MISSING, MISSING, ""]
    assert (flags["GDL", 1920], flags["GDL", 1936], flags["IMP", 2018]) == (MISSING, MISSING, PART)
    # Le Confédéré goes from two issues a week to one and back, and ends as a weekly.
    assert set(flags["LCE"].loc[1875:1892]) == set(flags["LCE"].loc[1995:2000]) == {""}
    assert "NZZ" in fixed_panel(impresso, Selection(years=(1910, 1916))).newspapers
    assert "NZZ" not in fixed_panel(impresso, Selection(years=(1910, 1917))).newspapers
    with pytest.raises(SelectionError, match="L'Impartial is incomplete in 2018"):
        fixed_panel(impresso, Selection(years=(2010, 2018)))


@pytest.mark.parametrize("weekly", [range(1930, 1940), range(1925, 1929), range(1920, 1930)])
def test_a_title_that_is_a_weekly_for_a_time_is_not_flagged(flags, weekly):
    issues = {year: 52 if year in weekly else 300 for year in YEARS}
    assert flags([("a", year, n, 20 * n, 10_000 * n) for year, n in issues.items()]) == {}


def test_forty_issues_from_two_months_are_part_of_a_year(make_corpus):
    pages = [{"newspaper": "a", "year": 1982, "month": month, "issues": 20, "words": 800_000} for month in (1, 2)]
    assert coverage(make_corpus(coverage=pages))["flag"].tolist() == [PART]


@pytest.mark.parametrize(
    "issues",
    [[300, 40, 300], [300, 60, *[300] * 8], [*[300] * 8, 60, 300], [300, 300, 150, 160, 300, 300], [300, 52, 52, 300]],
)
def test_a_short_hole_is_flagged_wherever_it_falls(flags, issues):
    rows = [("a", year, n, 20 * n, 10_000 * n) for year, n in enumerate(issues, 1920)]
    assert flags(rows) == {("a", year): MISSING for _, year, n, *_ in rows if n < 300}
