"""All text here is invented."""

import pickle
import random
import time

import pytest

from analytics.reading.dispatches import ANNOTATOR, Dispatch, cut
from analytics.sources.articles.article import Article

ENGLISH = (
    "The harbor board met again this\nmorning and voted to mend the old\npier before the winter storms come\n"
    "in from the sea, it was learned.\n"
)
FRENCH = "Le conseil du port a décidé ce matin de réparer la vieille jetée avant les tempêtes de cet hiver. "
GERMAN = "Der Hafenrat hat heute beschlossen, die alte Mole noch vor den Stürmen des Winters auszubessern. "

# What is printed above the text; then its headline, byline and dateline.
ENGLISH_HEADS = [
    (
        "PIER TO BE MENDED\nBoard Acts at Last\n(By Associated Press)\nEL PASO, Tex., June 3.—",
        ("PIER TO BE MENDED Board Acts at Last", "(By Associated Press)", "EL PASO, Tex., June 3"),
    ),
    ("Storm Is Feared.\nLondon. Juno 5. ", ("Storm Is Feared.", "", "London. Juno 5")),
    ("By Unlted Prcss.\nCHICAOO, Jnne S.-", ("", "By Unlted Prcss.", "CHICAOO, Jnne S")),
    ("Rome, June 9, via Paris, June 10.—", ("", "", "Rome, June 9, via Paris, June 10")),
    ("DOCKERS WIN\nErie, Pa.—", ("DOCKERS WIN", "", "Erie, Pa")),
    ("BOARD NAMES\nA NEW CLERK\n", ("BOARD NAMES A NEW CLERK", "", "")),
    (
        "LOAN VOTED\nlly Aaaorlated Prcaa.)\nAmes, la., July 3. ",
        ("LOAN VOTED", "lly Aaaorlated Prcaa.)", "Ames, la., July 3"),
    ),
    ("CLERK RETIRES\nServed as Keeper\nof North Light\n", ("CLERK RETIRES Served as Keeper of North Light", "", "")),
    ("NEW YORK, Sept. 30 (AP) — ", ("", "", "NEW YORK, Sept. 30 (AP)")),
]
FRENCH_HEADS = [
    ("Une jetée en péril Paris, 8. (Havas.) — ", ("Une jetée en péril", "", "Paris, 8. (Havas.)")),
    ("La Haye, 1er février. — ", ("", "", "La Haye, 1er février")),
    (
        "Au port (De notre correspondant) Berne, le 17 juin. ",
        ("Au port", "(De notre correspondant)", "Berne, le 17 juin"),
    ),
    ("Tempête en vue MADRID (AFP). — ", ("Tempête en vue", "", "MADRID (AFP)")),
    ("Travaux au lac (ATS) — ", ("Travaux au lac", "(ATS)", "")),
    ("ROME, 14. — ", ("", "", "ROME, 14")),
]
GERMAN_HEADS = [
    ("Die alte Mole Bern, 24. Jan. ag. (Havas.) ", ("Die alte Mole", "", "Bern, 24. Jan. ag. (Havas.)")),
    (
        "Sturm in Sicht. Meldung des Reuterschen Büros. Haag, 12. Septembex. ",
        ("Sturm in Sicht.", "Meldung des Reuterschen Büros.", "Haag, 12. Septembex"),
    ),
    ("Frankfurt a. M., 2. Okt. ", ("", "", "Frankfurt a. M., 2. Okt")),
    ("Streit am Hafen Lima (sda / dpa). ", ("Streit am Hafen", "", "Lima (sda / dpa)")),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("heads", "body"), [(ENGLISH_HEADS, ENGLISH), (FRENCH_HEADS, FRENCH), (GERMAN_HEADS, GERMAN)])
def test_planted_dispatches_are_found_in_any_order(heads, body, line_end):
    for seed in range(20):
        text, expected = "", []
        for head, parts in random.Random(seed).sample(heads, len(heads)):
            printed = (head + body * 2).replace("\n", line_end)
            expected.append(Dispatch(len(text), len(text) + len(printed), *parts))
            text += printed
        assert cut(text) == expected


def test_english_without_line_breaks():
    first = "PIER TO BE MENDED By United Press. LONDON, June 3.—" + ENGLISH
    text = (first + "STORM IS FEARED Paris, June 4.—" + ENGLISH).replace("\n", " ")
    assert cut(text) == [
        (0, len(first), "PIER TO BE MENDED", "By United Press.", "LONDON, June 3"),
        (len(first), len(text), "STORM IS FEARED", "", "Paris, June 4"),
    ]


def test_a_headline_in_capitals_needs_no_full_stop_before_it():
    first = "Rome, 2 mai. " + FRENCH * 3 + FRENCH.replace(".", ",")
    second = cut(first + "LA JETÉE EN PÉRIL Paris, 3 mai. " + FRENCH)[1]
    assert (second.start, second.headline) == (len(first), "LA JETÉE EN PÉRIL")


def test_a_signature_closes_its_dispatch():
    first = f"Une jetée en péril\n{FRENCH}\n{FRENCH}(ats, afp)"
    text = f"{first}\nTravaux au lac\n{FRENCH}\n{FRENCH}(ap)\n"
    assert cut(text) == [
        (0, len(first), "Une jetée en péril", "", ""),
        (len(first), len(text), "Travaux au lac", "", ""),
    ]


@pytest.mark.parametrize(
    ("body", "middle"),
    [
        (ENGLISH, "The fair will open at\nDayton, June 9. All may come.\n"),
        (ENGLISH, "They will meet again on\nTuesday, June 6. All may come.\n"),
        (ENGLISH, "Clerk Is Named.\n"),
        (FRENCH, "Il est arrivé à Fribourg, le 28 juin. "),
        (FRENCH, "Classement : 1. Servette, 6 matches ; 2. Sion, 7 (12). "),
        (FRENCH, "\nUN LOURD BILAN\n"),
        (GERMAN, "Nächste Probe: Freitag, den 13. November. "),
        (GERMAN, "Die Partei (SPD) Hamburgs war dagegen. "),
    ],
)
def test_dates_and_crossheads_within_an_article_do_not_cut_it(body, middle):
    text = body * 2 + middle + body * 2
    assert cut(text) == [(0, len(text), "", "", "")]


def test_dispatches_cover_any_text_without_overlap():
    heads = [head for head, _ in ENGLISH_HEADS + FRENCH_HEADS + GERMAN_HEADS]
    pieces = [*heads, ENGLISH, FRENCH, GERMAN, "(ats)", *"\n\r (.,—)3A\x00\ud800𝔄é"]
    chance = random.Random(13)
    for _ in range(1500):
        chosen = chance.choices(pieces, k=chance.randrange(40))
        text = "".join(piece[chance.randrange(len(piece)) :] if chance.random() < 0.3 else piece for piece in chosen)
        found = cut(text)
        assert [one.start for one in found] + [len(text)] == [0] + [one.end for one in found]
        for one in found:
            assert one.start < one.end or not text
            printed = " ".join(text[one.start : one.end].split())
            assert all(part in printed for part in one[2:]), text


@pytest.mark.parametrize(
    "piece",
    ["A", "A ", "ABC DEF\n", " ", "\n", "(", "(a", "1, ", "Paris, 3 mai. ", "June 3.", "(ats). ", "Aa Bb\nCc the dd\n"],
)
def test_time_is_linear_on_awkward_text(piece):
    def seconds(length):
        began = time.process_time()
        cut(piece * (length // len(piece)))
        return time.process_time() - began

    assert seconds(200_000) < 25 * seconds(25_000) + 0.05


def test_the_annotator_gives_a_value_for_each_column():
    annotator = pickle.loads(pickle.dumps(ANNOTATOR))
    text = "Rome, 19 janvier. " + FRENCH
    (row,) = annotator.start()(Article("a", "Gazette", None, text))
    assert dict(zip(annotator.columns, row, strict=True)) == {
        "start": 0,
        "end": len(text),
        "headline": "",
        "byline": "",
        "dateline": "Rome, 19 janvier",
    }


def test_a_first_dateline_on_a_short_line_is_no_headline():
    (dispatch,) = cut("Paris, 3 mai. (Havas.) — La Chambre a\nvoté ce matin le budget de la marine.")
    assert (dispatch.headline, dispatch.dateline) == ("", "Paris, 3 mai. (Havas.)")
