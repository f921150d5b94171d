"""The colour of each node and the width of each link."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.figures.network.drawing import Stroke, key_line
from analytics.figures.style import SOFT_INK, Spec, plain
from analytics.network.graph import AGENCY, Snapshot
from analytics.wording import counted

WIDTHS = (0.7, 1.5, 2.8, 5, 8.5)


@dataclass(frozen=True)
class Gauge:
    """Link widths in classes that never change, so that any two drawings compare."""

    column: str
    unit: str
    short_unit: str
    limits: tuple[float, ...]

    def width(self, value: float) -> float:
        # A title without coverage has no rate.
        return WIDTHS[0] if pd.isna(value) else WIDTHS[bisect_right(self.limits, value)]

    def key(self, scale: float = 1) -> list[Spec]:
        between = [f"{low:,}–{high:,}" for low, high in pairwise(self.limits)]
        names = [f"under {self.limits[0]:,}", *between, f"from {self.limits[-1]:,} {self.short_unit}"]
        return [
            {**key_line(name, width * scale), "legend": "legend2"} for name, width in zip(names, WIDTHS, strict=True)
        ]


_BY_WORDS = Gauge(
    "per_million_words", "mentions per million words of that newspaper", "per million words", (10, 30, 100, 300)
)
_BY_YEARS = Gauge("per_year", "mentions a year", "a year", (30, 100, 300, 1000))


def gauge_of(corpus: Corpus) -> Gauge:
    return _BY_WORDS if corpus.has_words else _BY_YEARS


def coloured(corpus: Corpus, nodes: pd.DataFrame) -> pd.DataFrame:
    kinds = zip(nodes["kind"], nodes["code"], strict=True)
    return nodes.assign(colour=[corpus.colours[code] if kind == AGENCY else SOFT_INK for kind, code in kinds])


def stroke(corpus: Corpus, link: Any) -> Stroke:
    """A row of a snapshot's links, in its agency's colour."""
    gauge = gauge_of(corpus)
    value = getattr(link, gauge.column)
    rate = "Its words are not known" if pd.isna(value) else f"{value:,.1f} {gauge.unit}"
    hover = (
        f"<b>{plain(link.agency)}</b> in <b>{plain(link.title)}</b><br>"
        f"{counted(link.mentions, 'mention')}; linked in {counted(link.years_linked, 'year')}<br>{rate}"
    )
    return Stroke(link.source, link.target, corpus.colours[link.agency], gauge.width(value), hover)


def how_to_read(corpus: Corpus, min_mentions: int) -> str:
    return (
        f"A link is at least {counted(min_mentions, 'mention')} in one year. Its width shows "
        f"{gauge_of(corpus).unit} in the period; a node’s size shows its links."
    )


def left_out(whole: Snapshot, drawn: Snapshot) -> str:
    """A sentence for the chart's note, if it shows only a part."""
    if len(drawn.links) == len(whole.links):
        missing = len(whole.nodes) - len(drawn.nodes)
        return f" There is no room for {counted(missing, 'more title')} without a link." if missing else ""
    return (
        f" Only the strongest part is drawn: {len(drawn.nodes):,} of {len(whole.nodes):,} nodes and "
        f"{len(drawn.links):,} of {len(whole.links):,} links. The table and downloads hold them all."
    )
