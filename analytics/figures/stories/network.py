"""The newspapers that share most copy, and who is the earlier."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.chart import Chart
from analytics.figures.measures import Measure
from analytics.figures.network.drawing import FAINT, Canvas, Frame, Line, degrees_of, key_dot
from analytics.figures.network.widths import WidthClasses
from analytics.figures.style import ACCENT, Spec, plain
from analytics.network.graph import Snapshot
from analytics.network.layout import Positions, by_force
from analytics.network.projection import TIES_EACH, closest
from analytics.stories.sharing import core
from analytics.wording import name_of, say, sentences

_MOST_TITLES = 30
_STORIES = WidthClasses("stories", (10, 30, 100, 300))
_FINE, _LINE = 0.7, "#BFAE8E"


def coloured(corpus: Corpus, nodes: pd.DataFrame) -> pd.DataFrame:
    return nodes.assign(colour=nodes["main_agency"].map(corpus.colours).fillna(FAINT))


def sharing_chart(corpus: Corpus, network: Snapshot, table: pd.DataFrame) -> Chart:
    drawn = closest(core(network, _MOST_TITLES))
    labels, layout = drawn.nodes["label"], by_force(drawn)
    lines = [
        Line(tie.source, tie.target, _LINE, _STORIES.width(tie.weight) * _FINE,
             f"<b>{plain(labels[tie.source])}</b>, <b>{plain(labels[tie.target])}</b><br>"
             + say("counted.story", count=tie.weight), 1)
        for tie in drawn.links.itertuples()
    ]  # fmt: skip
    frame = Frame(lines, degrees_of(lines), filters=None)
    agencies = drawn.nodes["main_agency"].value_counts().index
    key = [key_dot(plain(name_of(corpus, "agency", agency)), corpus.colours[agency]) for agency in agencies]
    spec = Canvas(coloured(corpus, drawn.nodes), layout, [frame]).draw([*key, *_STORIES.key(_FINE)])
    led = drawn.links.dropna(subset="leader")
    spec["layout"]["annotations"] += [_arrow(layout, *ends) for ends in zip(led["source"], led["target"], strict=True)]
    rest = (
        say("stories.closest", drawn=len(labels), held=len(network.nodes)) if len(labels) < len(network.nodes) else ""
    )
    return Chart(
        say("stories.sharing_title"),
        sentences(say("stories.sharing_note", ties=TIES_EACH), rest),
        spec,
        table.drop(columns="other_newspaper"),
        ["newspaper", "other_title"],
        [Measure(name) for name in ("stories", "earlier_with", "same_day_with", "later_with", "leads")],
        pools=(),
    )


def _arrow(layout: Positions, source: str, target: str) -> Spec:
    """An arrowhead two thirds along the link."""
    (x0, y0), (x1, y1) = layout.places[source], layout.places[target]
    ends = {
        "x": x0 + (x1 - x0) * 0.68,
        "y": y0 + (y1 - y0) * 0.68,
        "ax": x0 + (x1 - x0) * 0.56,
        "ay": y0 + (y1 - y0) * 0.56,
    }
    return {**ends, "xref": "x", "yref": "y", "axref": "x", "ayref": "y", "text": "", "showarrow": True, "arrowhead": 2,
            "arrowwidth": 1.8, "arrowcolor": ACCENT}  # fmt: skip
