"""Values computed from the two impresso files without Wire Atlas. Network values are in tests/network."""

import pytest

from analytics.corpus import Selection
from analytics.holdings import holdings
from analytics.lifecycles import lifecycles
from analytics.names import catalogue
from analytics.newspapers import newspapers
from analytics.trends import trends

KEPT = Selection(keep_implausible=True)


def test_totals(impresso):
    held = holdings(impresso, KEPT)
    assert (held.mentions, held.newspapers, len(impresso.agencies)) == (4_482_890, 71, 18)
    assert (held.issues, held.words) == (600_716, 11_831_922_664)
    assert len(impresso.sql("FROM counts")) == 16_574
    assert len(impresso.sql("FROM coverage")) == 3_034


@pytest.mark.parametrize(
    ("filters", "mentions"),
    [
        ({"countries": "CH"}, 4_326_729),
        ({"countries": "LU"}, 156_161),
        ({"countries": "CH", "languages": "de"}, 1_488_072),
        ({"countries": "CH", "languages": "fr"}, 2_838_657),
        ({"countries": "LU", "languages": "de"}, 141_001),
        ({"countries": "LU", "languages": "fr"}, 15_160),
        ({"agencies": "ATS-SDA"}, 1_247_658),
        ({"agencies": "AFP"}, 1_053_035),
        ({"agencies": "Reuters"}, 440_501),
        ({"agencies": "Havas"}, 395_884),
    ],
)
def test_parts(impresso, filters, mentions):
    assert trends(impresso, KEPT.but(**filters))["mentions"].sum() == mentions


def test_implausible_mentions_are_set_aside(impresso):
    held = holdings(impresso)
    assert (held.mentions, held.implausible) == (4_422_509, 60_381)


@pytest.mark.parametrize(
    "row",
    """Havas,1835,1944,Q2826560 AP,1848,,Q40469 Wolff,1849,1934,Q552226 Reuters,1851,,Q130879
    Stefani,1853,1945,Q1415690 Extel,1872,1993,Q1525848 ATS-SDA,1894,,Q430109 UP-UPI,1907,1990,Q493845
    Kipa,1917,2015,Q1522416 Europapress,1918,1941, TASS,1925,,Q223799 DNB,1933,1945,Q1205856 AFP,1944,,Q40464
    DPA,1949,,Q312653 DDP-DAPD,1971,2013,Q265330 SPK-SMP,1917,1993,Q2256560 ag,1840,, unk,1840,,""".split(),  # noqa: SIM905
)
def test_plausible_years(row):
    agency, *expected = row.split(",")
    known = catalogue()[["plausible_from", "plausible_to", "wikidata"]].astype("str").fillna("")
    assert known.loc[agency].tolist() == expected


def test_mentions_outside_lifetimes(impresso):
    outside = lifecycles(impresso).set_index("agency")[["before", "after"]]
    assert outside.loc[["DPA", "AFP", "Havas", "DNB"]].to_numpy().tolist() == [
        [4_647, 0],
        [7_717, 0],
        [58, 31_279],
        [315, 4_339],
    ]


def test_yearly_mentions_and_rates(impresso):
    years = trends(impresso, split=None).set_index("period").loc[[1913, 1915, 1940, 1985]]
    assert years["mentions"].tolist() == [1_840, 17_968, 59_766, 71_353]
    assert years["per_million_words"].round(1).tolist() == [21.4, 247.8, 695.2, 735.9]


@pytest.mark.parametrize(
    ("country", "shares"), [("LU", [0.078, 0.364, 0.756, 0.260]), ("CH", [0.023, 0.069, 0.084, 0.058])]
)
def test_dnb_share(impresso, country, shares):
    dnb = Selection(agencies="DNB", years=(1939, 1942))
    assert trends(impresso, dnb.but(countries=country))["share"].round(3).tolist() == shares
    by_country = trends(impresso, dnb, split="country")
    assert by_country.loc[by_country["country"] == country, "own_share"].round(3).tolist() == shares


def test_luxembourg_in_1941_and_1942(impresso):
    luxembourg = Selection(countries="LU", years=(1941, 1942))
    assert trends(impresso, luxembourg, split=None)["mentions"].tolist() == [7_442, 580]
    titles = newspapers(impresso, luxembourg.but(years=(1941, 1941)))
    assert titles.groupby("title")["mentions"].sum()["Obermosel-Zeitung"] == 6_794
