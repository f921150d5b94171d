"""How what is inferred is told from what was printed, in every chart."""

from analytics.figures.style import PAPER, SOFT_INK, Spec
from analytics.wording import say


def striped(colour: str) -> Spec:
    """The marker of an inferred bar."""
    pattern = {"shape": "\\", "fgcolor": colour, "bgcolor": PAPER, "size": 5, "solidity": 0.4}
    return {"color": PAPER, "pattern": pattern, "line": {"width": 0.6, "color": colour}}


def inferred_key() -> Spec:
    """An entry of the legend that stands for the stripes of every colour."""
    return {"type": "bar", "x": [None], "y": [None], "name": say("stories.inferred"), "marker": striped(SOFT_INK),
            "legendrank": 98, "hoverinfo": "skip"}  # fmt: skip
