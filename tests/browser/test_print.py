"""Choosing how a figure is printed."""

import pytest

from analytics.exports.printing import PrintStyle
from analytics.exports.printing.print_style import remember, remembered


@pytest.fixture
def forgotten_afterwards(home):
    yield
    remember(PrintStyle())


def test_choices_reach_the_picture_and_are_remembered(visitor, forgotten_afterwards):
    visitor.open("trends?corpus=example&country=CH&decade=1940").open_drawer()
    assert "Black and white" not in visitor.text()
    for words in "Prepare for print", "Black and white", "Français", "In a caption":
        visitor.page.get_by_text(words, exact=True).click()
        visitor.settle()
    title = visitor.page.get_by_role("textbox", name="Title")
    assert title.input_value() == "Fréquence des mentions d’agences, par agence"
    title.fill("<b>Havas</b> *en Suisse*")
    title.press("Enter")
    assert "<b>Havas</b> *en Suisse*. Données simulées." in visitor.settle().text()
    assert visitor.page.get_by_role("img", name="Preview of the picture").evaluate("image => image.naturalWidth")
    assert b"Mentions par million de mots" in visitor.download("Picture (SVG)")[1]
    assert remembered() == PrintStyle(ink="black", language="fr", title="caption")

    # Loading an address begins a new session.
    later = visitor.open("agencies?corpus=example").open_drawer().text()
    assert "Ink: Black and white" in later and "Durée d’existence des agences" in later
    assert visitor.download("Picture (PDF)")[1].startswith(b"%PDF")


def test_a_visitors_choices_are_their_own(visitor, forgotten_afterwards):
    remember(PrintStyle(language="de"))
    visitor.page.set_extra_http_headers({"X-Forwarded-For": "192.0.2.1"})
    visitor.open("trends?corpus=example&decade=1940").open_drawer()
    assert "Deutsch" not in visitor.text()
    for words in "Prepare for print", "In a caption":
        visitor.page.get_by_text(words, exact=True).click()
        visitor.settle()
    assert "The caption, to copy" in visitor.text() and remembered() == PrintStyle(language="de")
