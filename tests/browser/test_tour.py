"""The tour's links open, show the figures that it quotes, and end in a citation."""

import re

import pytest

from analytics.paths import ROOT

QUESTIONS = re.split(r"^## \d\. ", (ROOT / "docs" / "tour.md").read_text(encoding="utf-8"), flags=re.M)[1:]


@pytest.mark.parametrize("question", QUESTIONS, ids=range(1, len(QUESTIONS) + 1))
def test_question(visitor, impresso, question):
    shown = ""
    for link in re.findall(r"\(http://127.0.0.1:8501/(.*?)\)", question):
        assert visitor.open(link).notices() == []
        shown += visitor.text()
    assert [
        figure for figure in re.findall(r"\d+%|\d+\stitles", question) if " ".join(figure.split()) not in shown
    ] == []
    assert "Lea Marxen" in visitor.open_drawer().text()
    assert b"Marxen" in visitor.download("Picture (SVG)")[1]
