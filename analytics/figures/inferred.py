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


def told_apart(trace: Spec) -> list[Spec]:
    """A bar or line of which each point has an `inferred` part, as one for the credited part and one for the rest."""
    trace = dict(trace)
    if not any(parts := trace.pop("inferred", ())):
        return [trace]
    printed = [y * (1 - part) for y, part in zip(trace["y"], parts, strict=True)]
    # A click lists the credits in print, and the hover keeps to what it points at.
    count = f"{say('stories.inferred')}: %{{customdata[1]:,}}"
    hover = f"<b>%{{fullData.name}}</b>, %{{customdata[0]}}<br>{count}<extra></extra>"
    counts = [[label, round(count * part)] for (label, count, _), part in zip(trace["customdata"], parts, strict=True)]
    rest = trace | {"meta": None, "showlegend": False, "hovertemplate": hover, "customdata": counts}
    own = trace | {
        "y": printed,
        "customdata": [
            [label, whole[1] - n, ""] for (label, n), whole in zip(counts, trace["customdata"], strict=True)
        ],
    }
    if trace["type"] == "bar":
        heights = [y - part for y, part in zip(trace["y"], printed, strict=True)]
        return [own, rest | {"y": heights, "marker": trace["marker"] | striped(trace["marker"]["color"])}]
    own.pop("error_y", None)
    return [
        own,
        rest | {"line": trace["line"] | {"dash": "dot"}, "marker": trace["marker"] | {"symbol": "circle-open"}},
    ]
