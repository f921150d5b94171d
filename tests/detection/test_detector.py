import re
import unicodedata

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.detection.detector import THRESHOLD, Detector
from analytics.names import UNNAMED, catalogue


@pytest.fixture(scope="module")
def detector():
    return Detector()


def credits(detector, text, year=None):
    return [(credit.agency, credit.surface) for credit in detector.find(text, year)]


@pytest.mark.parametrize(
    ("year", "text", "expected"),
    [
        (1924, "OSLO, 27 (Havaa). — Le port est gelé.", [("Havas", "Havaa")]),
        (1924, "Kairo, 9. Juni. (Reutcr.) Der Nil steigt.", [("Reuters", "Reutcr")]),
        (1924, "Kiel, 9. Juni. (Woiff.) Die Werft ruht.", [("Wolff", "Woiff")]),
        (1937, "Kiel, 9. Juni. (DNV.) Die Werft ruht.", [("DNB", "DNV")]),
        (1937, "Kiel, 9. Juni. lDNB). Die Werft ruht.", [("DNB", "lDNB")]),
        (1937, "Lyon, 9. Juni. fHavas.j Die Messe ist eröffnet.", [("Havas", "fHavas")]),
        (1937, "KIEL, 9 (D. N. B.). — Le chantier chôme.", [("DNB", "D. N. B.")]),
        (1937, "Kiel , 9 . Juni . ( D . N . B . ) Die Werft ruht .", [("DNB", "D . N . B .")]),
        (1941, "Oslo, 9. Juni. (Unitcd Prcß.) Der Hafen ist zu.", [("UP-UPI", "Unitcd Prcß")]),
        (1941, "Selon l'Exchange Tclegrapli, le port est fermé.", [("Extel", "Exchange Tclegrapli")]),
        (1916, "Einer Reutermeldung zufolge steigt der Nil.", [("Reuters", "Reutermeldung")]),
        (1916, "Ein Reuter-Telegramm aus Kairo besagt anderes.", [("Reuters", "Reuter")]),
        (1916, "Wie das Reutersche Bureau erfährt, steigt der Nil.", [("Reuters", "Reutersche")]),
        (1986, "Le col est fermé. (ats/afp/reuter)", [("ATS-SDA", "ats"), ("AFP", "afp"), ("Reuters", "reuter")]),
        (1986, "Le col est fermé. (atsjafp)", [("ATS-SDA", "ats"), ("AFP", "afp")]),
        (1999, "Le col est fermé. / ats-ap", [("ATS-SDA", "ats"), ("AP", "ap")]),
        (1994, "Le col est fermé. ATS VALAIS. Le Rhône monte.", [("ATS-SDA", "ATS")]),
        (1976, "Pass bleibt gesperrt sda. Der Schnee liegt hoch.", [("ATS-SDA", "sda")]),
        (1940, "OSLO, 9. — Reuter. — Le port est gelé.", [("Reuters", "Reuter")]),
        (1938, "Lyon, 9. Juni. ag. (Havas.) Die Messe ist eröffnet.", [("ag", "ag."), ("Havas", "Havas")]),
        (1910, "LYON, 9 (Ag. Havas). — La foire est ouverte.", [("Havas", "Havas")]),
        (1910, "Le Nil monte, annonce l'agence Reuter.", [("Reuters", "Reuter")]),
        (1910, "Le Nil monte, annonce l'Agence Havas.", [("Havas", "Agence Havas")]),
        (1970, "Il l'a déclaré à l'Agence télé-\ngraphique suisse.", [("ATS-SDA", "Agence télé-\ngraphique suisse")]),
        (1935, "Lyon, 9. Juni. (Fournier.) Die Messe ist eröffnet.", [("Fournier", "Fournier")]),
        (1930, "Kiel, 9. Juni. (Telunion.) Die Werft ruht.", [("Telunion", "Telunion")]),
        (1980, "Sieg in Adelboden Si. Der Schweizer gewann mit Vorsprung.", [("SI", "Si")]),
        (1980, "Le barrage a cédé, a annoncé l'agence officielle Zorvia.", [("unk", "Zorvia")]),
        (1972, "Le pilote à sa descente d'avion. (bélino AP)", [("AP", "AP")]),
        (1955, "DENVER (AP) — The pass is closed.", [("AP", "AP")]),
        (1902, "The river is still rising.—Reuter.", [("Reuters", "Reuter")]),
        (1902, "Reuter's correspondent at Suez reports a collision.", [("Reuters", "Reuter")]),
    ],
)
def test_credits_are_found_with_the_studys_bounds(detector, year, text, expected):
    assert credits(detector, text, year) == expected


@pytest.mark.parametrize(
    ("year", "text"),
    [
        (1920, "Herr Wolff teilt mit, dass die Kasse stimmt."),
        (1920, "Pfarrer Reuter berichtet über die Orgel."),
        (1920, "M. Fournier annonce son départ."),
        (1965, "Le directeur de l'agence Reuter prend sa retraite."),
        (1925, "Adresser les offres à l'Agence Havas, rue Neuve 4."),
        (1985, "La séance est levée à minuit. (jmb)"),
        (1985, "La séance est levée à minuit. (cp)"),
        (1950, "SION, 4 (C. P.). — Le Rhône monte."),
        (1995, "Le Bâlois (ATP 12) a perdu en deux sets."),
        (1985, "Il faut l'ap-\npui du conseil et un ap partement."),
        (1985, "Un incendie à Wohlen (AG). La ferme a brûlé."),
        (1985, "Tout va bien. Si Paul vient, nous partons."),
        (1880, "unb fie fchwiegen . SDa kam ber König ."),
        (1938, "Der Belga notierte schwächer."),
        (1985, ""),
    ],
)
def test_namesakes_are_not_credits(detector, year, text):
    assert credits(detector, text, year) == []


@pytest.mark.parametrize(
    "gap", ["-]", "] ", "]", "-)", ") ", "-\n", "-\r\n", "¬ ", "- ] ", "-}", "/", "-|", "]\n", "\xad"]
)
@pytest.mark.parametrize(
    "text",
    [
        "Le second jugement — qui constitue l'ap{}el — sera rendu lundi.",
        "With reference to Mr Brown' ap{}plication for a new bridge, the Board agreed.",
        "La séance est levée. Ap{}prouvé par le conseil.",
        "Il faut, dit-il, ag{}ir sans retard.",
        "The Board agreed, up{}on a motion.",
        "Der Rat tagte. Si{}cher ist das nicht.",
    ],
)
def test_the_start_of_a_broken_word_is_no_credit(detector, text, gap):
    assert [credits(detector, text.format(gap), year) for year in (1910, 1985, None)] == [[], [], []]


@pytest.mark.parametrize(
    "text",
    [
        "Voici les résult-\nats. Le Conseil a siégé.",
        "Voici les résult-[ats. Le Conseil a siégé.",
        "Le jugement est rendu. (ap-\npel) Le Conseil a siégé.",
        "Le jugement est rendu. (ap-]el) Le Conseil a siégé.",
        "Wir kommen am Freit-\nag. Der Rat tagt.",
    ],
)
def test_other_pieces_of_words_are_no_credits(detector, text):
    assert credits(detector, text, 1985) == []


def test_a_credit_beside_a_break_stays(detector):
    assert credits(detector, "Le col est fermé. (ats-\nafp)", 1985) == [("ATS-SDA", "ats"), ("AFP", "afp")]
    assert credits(detector, "Le col est fermé. ap) Le Rhône monte.", 1985) == [("AP", "ap")]
    assert credits(detector, "Le col est fermé. (ap) mais le Rhône monte.", 1985) == [("AP", "ap")]


def test_the_date_is_evidence(detector):
    text = "Bonn, 9. Juni. (DPA) Der Rhein steigt."
    assert [len(detector.find(text, year)) for year in (1935, 1955, None)] == [0, 1, 1]
    # "DNV" is DNB misread only while DNB exists.
    assert ("DNB", "DNV") not in credits(detector, "Bonn, 9. Juni. (DNV) Der Rhein steigt.", 1975)


@pytest.mark.parametrize("agency", catalogue().index.drop(list(UNNAMED)))
def test_every_spelling_in_the_catalogue_is_found(detector, agency):
    spellings = catalogue()["spellings"].fillna("")[agency]
    year = catalogue()["plausible_from"].fillna(1925)[agency]
    for spelling in filter(None, [agency, *spellings.split("|")]):
        found = credits(detector, f"Le col est fermé, annonce l'agence {spelling}.", year)
        assert [name for name, _ in found] == [agency]


def test_a_users_agencies_need_no_training(detector):
    own = pd.DataFrame(
        {
            "agency": ["Alpina", "NPD", "RTA", "Havas"],
            "name": [None, "Nordischer Pressedienst", None, None],
            "spellings": [None, "Nordpress", "РТА", "Hv"],
            "founded": pd.array([1950, None, None, None], dtype="Int64"),
        }
    )
    extended = Detector(own)
    for text, expected in {
        "Le col est fermé. (Alpina)": ("Alpina", "Alpina"),
        "Chur, 9. Juni. (Alplna.) Der Pass ist zu.": ("Alpina", "Alplna"),
        "OSLO, 9 (N. P. D.). — Le port est gelé.": ("NPD", "N. P. D."),
        "Wie der Nordische Pressedienst meldet, ist der Hafen zu.": ("NPD", "Nordische Pressedienst"),
        "Einer Nordpressmeldung zufolge ist der Hafen zu.": ("NPD", "Nordpressmeldung"),
        "OSLO, 9 (РТА). — Le port est gelé.": ("RTA", "РТА"),
        "LYON, 9 (Hv). — La foire est ouverte.": ("Havas", "Hv"),
    }.items():
        assert credits(extended, text) == [expected]
        assert expected not in credits(detector, text)
    assert credits(extended, "Le col est fermé. (Alpina)", 1930) == []
    assert credits(extended, "Le club Alpina a tenu son assemblée.") == []


def test_offsets_count_the_characters_as_given(detector):
    text = unicodedata.normalize("NFD", "😀 İﬁ Selon l'Agence télégraphique suisse, le col est fermé.")
    (credit,) = detector.find(text)
    assert (credit.agency, credit.start, credit.end) == ("ATS-SDA", text.index("Agence"), text.index(","))


PIECES = ["(", ")", "ats", "afp", "Havas", "Agence ", "agence ", "ag", "Reuter", "meldung", "D. N. B", ".", "/", "—"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "Bern, 3. Mai. "]) | st.text(max_size=2)).map("".join))
def test_any_text_gives_ordered_credits_that_quote_it(detector, text):
    reached = 0
    for credit in detector.find(text, 1950):
        assert reached <= credit.start < credit.end
        assert text[credit.start : credit.end] == credit.surface
        assert THRESHOLD <= credit.confidence <= 1
        reached = credit.end


def test_every_ats_and_ap_of_the_impartial_is_found(detector, shared):
    found = {"ats": 0, "ap": 0}
    for path in (shared / "articles" / "impartial-1982").iterdir():
        for text in pd.read_json(path, lines=True)["text"]:
            if openings := list(re.finditer(r"\((ats|ap)\b", text)):
                starts = {credit.start for credit in detector.find(text, 1982, "fr")}
                for opening in openings:
                    found[opening[1]] += opening.start(1) in starts
    assert found == {"ats": 587, "ap": 178}
