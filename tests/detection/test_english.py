import random

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.detection.detector import THRESHOLD, Detector
from analytics.detection.english import is_english

HEAD = "MILL BURNS TO THE GROUND\n"
BODY = "The mill at the foot of the\nhill was lost, and the town has\nsent for help.\n"
SURE = f"(By Associated Press.)\nRENO, Feb. 2. {BODY}"


@pytest.fixture(scope="module")
def detector():
    return Detector()


def credits(detector, text, year=1916, language=None):
    return [(credit.agency, credit.surface) for credit in detector.find(text, year, language)]


@pytest.mark.parametrize("dateline", ["DENVER, Nov. 3. ", "Salem, Ore., Fob. 12.—", "EL PASO, Tex., March 9.-"])
@pytest.mark.parametrize(
    ("byline", "agency", "surface"),
    [
        ("(By Associated Press.)", "AP", "Associated Press"),
        ("(BY ASSOCIATED PRESS)", "AP", "ASSOCIATED PRESS"),
        ("Ily Associated Press.", "AP", "Associated Press"),
        ("(Br Aaaorlalrd Prraa.)", "AP", "Aaaorlalrd Prraa"),
        ("(Tribune A. P. Leased Wire)", "AP", "A. P."),
        ("(By A. P. Night Wire.)", "AP", "A. P."),
        ("(AssocUted Presa by Fsderal Wlreless.)", "AP", "AssocUted Presa"),
        ("(By A. P.)", "AP", "A. P."),
        ("United Press Service", "UP-UPI", "United Press"),
        ("Ity t'nlted Preaa.", "UP-UPI", "t'nlted Preaa"),
        ("By Ann Lee.\n(Unlted Presa staff correspondent.)", "UP-UPI", "Unlted Presa"),
        ("International News Service:", "INS", "International News Service"),
        ("(By the Intematlonnl Newa Servlee.)", "INS", "Intematlonnl Newa Servlee"),
        ("(By I. N. S.)", "INS", "I. N. S."),
    ],
)
def test_bylines(detector, byline, agency, surface, dateline):
    text = f"{HEAD}{byline}\n{dateline}{BODY}"
    for language in (None, "en"):
        assert credits(detector, text, language=language) == [(agency, surface)]
    assert credits(detector, text.replace("\n", "\r\n")) == [(agency, surface)]


@pytest.mark.parametrize("byline", ["By Associated Press.", "(By Assoclated Presa.)", "Tribune A. P. Leased Wire"])
def test_bylines_without_line_breaks(detector, byline):
    text = f"{HEAD}{byline}\nDENVER, Nov. 3. {BODY}".replace("\n", " ")
    assert [agency for agency, _ in credits(detector, text)] == ["AP"]


@pytest.mark.parametrize(
    ("year", "text", "agency", "surface"),
    [
        (1916, "The ship is safe, says the Overseas\nNews Agency.", "Overseas News Agency", "Overseas\nNews Agency"),
        (1916, "The ship is safe, says a Central News dis\npatch from Malta.", "Central News", "Central News"),
        (1916, "A Renter dispatch from Malta says that the ship is safe.", "Reuters", "Renter"),
        (1916, "The ship is safe, according to the Wolff bureau.", "Wolff", "Wolff"),
        (1916, "The mayor gave a statement to the United Press today.", "UP-UPI", "United Press"),
        (1916, "The ship is safe, says a dispatch to the Wireless Press.", "unk", "Wireless Press"),
        (1985, "The dam has held, the Hungarian news agency MTI said.", "MTI", "MTI"),
        (1995, "GENEVA (AFP) - The talks have ended.", "AFP", "AFP"),
        (1995, "The mayor told the AP that the dam has held.", "AP", "AP"),
    ],
)
def test_citations(detector, year, text, agency, surface):
    assert credits(detector, text, year) == [(agency, surface)]


@pytest.mark.parametrize(
    "passage",
    [
        "Member Associated Press",
        "LATEST NEWS BY ASSOCIATED PRESS.",
        "Associated Press\nLeased Wire Report",
        "MEMBER OF THE ASSOCIATED PRESS",
        "FULL UNITED PRESS SERVICE BY LEASED WIRE",
        "Associated Press Leased Wire Service.\nVOL. 4, NO. 12",
        "FRIDAY MORNING, MAY 5, 1916. (BY ASSOCIATED PRESS)",
        "The paper has bought an Associated Press franchise.",
        "Mrs. A. P. Underwood said that she would come.",
        "By A. P. Underwood.\nDENVER, Nov. 3.",
        "The Nebraska Press Association reports a good year.",
        "Photo by American Press Association.",
        "(By Tribune Leased Wire.)\nDENVER, Nov. 3.",
        "(By Review Leased Wire.)\nDENVER, Nov. 3.",
        "(Special to The Tribune.)\nDENVER, Nov. 3.",
        "By United States Marshal\nDENVER, Nov. 3.",
        "International Bridge Closed\nEL PASO, Nov. 3.",
        "ii l. mti . ,i 'f Stt. li (bta ,l\nthe b-.ats. Only T ! sda ' It",
        "Mr. J. Wolff said that the Renter had paid.",
        "It was a good joke.—Exchange.",
    ],
)
def test_what_only_resembles_a_credit(detector, passage):
    assert credits(detector, f"{HEAD}{passage}\n{BODY}") == []


def test_a_pages_own_byline_is_evidence_for_that_page_only(detector):
    wreck = f"{HEAD}(Br AoiwUtM I'rm.)\nDENVER, Nov. 3. {BODY}"
    assert credits(detector, wreck) == []
    assert [agency for agency, _ in credits(detector, SURE + wreck)] == ["AP", "AP"]
    assert credits(detector, wreck) == []
    assert len(credits(detector, f"{SURE}Appeal to President.\nDENVER, Nov. 3. {BODY}")) == 1


def test_a_users_agency_signs_a_byline():
    detector = Detector(pd.DataFrame({"agency": ["Prairie News Bureau"]}))
    found = credits(detector, f"{HEAD}(By Prairie News Bureau.)\nDENVER, Nov. 3. {BODY}")
    assert found == [("Prairie News Bureau", "Prairie News Bureau")]


def test_a_byline_survives_any_two_wrong_letters(detector):
    chance = random.Random(1)
    for _ in range(200):
        name = list("Associated Press")
        for at in chance.sample(range(len(name)), 2):
            name[at] = chance.choice("acdeilnorstu")
        text = f"{HEAD}(By {''.join(name)}.)\nDENVER, Nov. 3. {BODY}"
        assert [agency for agency, _ in credits(detector, text)] == ["AP"], text


def test_the_text_outweighs_the_language_given():
    assert is_english(BODY, "de")
    assert not is_english("Le col est fermé et la route de la vallée aussi.", "en")
    assert [is_english("(AP)", language) for language in ("en", "fr", None)] == [True, False, False]


PIECES = ["(By ", "Associated", " Press", "United", "Prraa", ".)", "\n", "RENO, May 2. ", " the ", "A. P.", "İß", SURE]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join))
def test_any_text_gives_ordered_credits_that_quote_it(detector, text):
    reached = 0
    for credit in detector.find(text, 1916, "en"):
        assert reached <= credit.start < credit.end
        assert text[credit.start : credit.end] == credit.surface
        assert THRESHOLD <= credit.confidence <= 1
        reached = credit.end
