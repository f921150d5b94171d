"""Dates, numbers, agencies, languages and countries, one cell or column at a time."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.files.dates import read_dates
from analytics.files.numbers import read_counts
from analytics.files.questions import Question
from analytics.names import AgencyNames, catalogue, country_code, language_code, split_id


def dates(*values, **choices):
    found = read_dates(values, **choices)
    return [found[value] and str(found[value]) for value in values]


@pytest.mark.parametrize(
    "written",
    ["1940-05-10", "10.05.1940", "10. 5. 1940", "10 mai 1940", "10. Mai 1940", "May 10th, 1940", "10-May-1940",
     "Freitag, den 10. Mai 1940", "le vendredi 10 MAI 1940", "10.V.1940", "19400510", "1940/5/10", "14741",
     "1940-05-10T23:30:00Z", "10.05.1940 00:00", " 1940-05-10 ", "1940 May 10", "10-11 mai 1940",
     "10./11. Mai 1940", "10/11.5.1940", "May 10–11, 1940"],
)  # fmt: skip
def test_one_day_however_written(written):
    assert dates(written) == ["1940-05-10"]


def test_precision_is_kept():
    written = ["1940", "1940.0", "1,940", "1940-05", "mai 1940", "05/1940", "1940-05-00", "1er août 1798", "Mar 1840"]
    assert dates(*written) == [*["1940"] * 3, *["1940-05"] * 4, "1798-08-01", "1840-03"]


@pytest.mark.parametrize(
    "written", ["31.02.1940", "1940-13", "1940-44", "1940s", "c. 1940", "19400", "194", "9999", "x", "1-15 mai 1940"]
)
def test_what_is_no_date(written):
    assert dates(written, "1941", "1942") == [None, "1941", "1942"]


def test_the_whole_column_settles_the_order():
    assert dates("03/04/1941", "25/04/1941") == ["1941-04-03", "1941-04-25"]
    assert dates("03/04/1941", "04/25/1941") == ["1941-03-04", "1941-04-25"]
    assert dates("04/04/1941") == ["1941-04-04"]


@pytest.mark.parametrize(
    ("column", "choice", "answer", "meant"),
    [
        (["03/04/1941"], "date_order", {"order": "mdy"}, ["1941-03-04"]),
        (["25/04/1941", "04/25/1941"], "date_order", {"order": "dmy"}, ["1941-04-25", None]),
        (["25.04.41"], "century", {"century": 1800}, ["1841-04-25"]),
        (["25.04.98", "25.04.03"], "century", {"century": 1850}, ["1898-04-25", "1903-04-25"]),
    ],
)
def test_an_ambiguous_column_asks(column, choice, answer, meant):
    with pytest.raises(Question, match="--" + choice.replace("_", "-")) as asked:
        read_dates(column)
    assert asked.value.choice == choice
    assert dates(*column, **answer) == meant


def test_excel_serials_that_look_like_years():
    assert dates("1940", "2200", "2300") == ["1905-04-23", "1906-01-08", "1906-04-18"]


@given(
    st.lists(st.dates(datetime.date(1700, 1, 1), datetime.date(2030, 1, 1))),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %B %Y", "%a, %b %d, %Y", "%Y%m%d"]),
)
def test_any_days_come_back(days, form):
    days.append(datetime.date(1940, 5, 25))
    assert dates(*(day.strftime(form) for day in days)) == [day.isoformat() for day in days]


@pytest.mark.parametrize(
    "written", ["1234", "1,234", "1.234", "1'234", "1\u202f234", "1234.0", "1.234,00", "1.234E+03"]
)
def test_thousands(written):
    assert read_counts([written]) == {written: 1234}


def test_fractions_are_not_thousands():
    assert set(read_counts(["1.234", "0.5", "-3", "12 or so", "1,23,4"]).values()) == {None}
    assert read_counts(["2.000", "1234.000"]) == {"2.000": 2, "1234.000": 1234}


@pytest.mark.parametrize(
    ("cell", "agencies"),
    {
        "Reuter": ["Reuters"], "Agence Havas": ["Havas"], "l’agence  REUTER": ["Reuters"], "A.F.P.": ["AFP"],
        "sda": ["ATS-SDA"], "org.ent.pressagency.Wolff": ["Wolff"], "Wolff-Büro": ["Wolff"], "(Havas.)": ["Havas"],
        "Stefani (Rome)": ["Stefani"], "Q130879": ["Reuters"], "agence": ["ag"], "Agence Radio": ["Agence Radio"],
        "Havas; Reuter": ["Havas", "Reuters"], "afp/dpa": ["AFP", "DPA"], "ATS/SDA": ["ATS-SDA"],
        "Havas et Radio": ["Havas", "Radio"], "Havas-Reuter": ["Havas", "Reuters"], "Smith & Sons": ["Smith & Sons"],
        "Europa Press": ["Europa Press"], "Europapreß": ["Europapress"], "Havaz": ["Havaz"], "n/a": [],
    }.items(),
)  # fmt: skip
def test_agencies_in_a_historians_cell(cell, agencies):
    assert AgencyNames().in_cell(cell) == agencies


def test_every_catalogued_agency_is_itself():
    assert [AgencyNames().known(agency) for agency in catalogue().index] == list(catalogue().index)


def test_noise_in_raw_strings_is_unidentified():
    assert AgencyNames().in_raw_strings("Havaz|P. A.|Xy.|Reuter|Reuter") == [
        "Havas",
        "unk",
        "unk",
        "Reuters",
        "Reuters",
    ]


def test_languages_and_countries():
    assert {language_code(text) for text in ("de", "DE", "German", "allemand", "Deutsch", "ger", "de-CH")} == {"de"}
    assert {country_code(text) for text in ("ch", "Suisse", "Schweiz", "switzerland", "CHE")} == {"CH"}
    assert [country_code(text) for text in ("Luxemburg", "Prussia", "unknown", "")] == ["LU", "Prussia", None, None]


def test_impresso_ids():
    assert split_id("le_temps2-1940-05-10-a-i0012") == ("le_temps2", "1940-05-10", "a")
    assert split_id("box-12") is None
