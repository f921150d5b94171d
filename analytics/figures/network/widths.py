"""The colour of each node and the width of each link."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.inferred_part import INFERRED_MENTIONS
from analytics.figures.chart import partly_drawn
from analytics.figures.measures import COUNT, Measure
from analytics.figures.network.drawing import Line, key_line
from analytics.figures.style import SOFT_INK, Spec, plain
from analytics.network.graph import AGENCY, NEWSPAPER, Snapshot
from analytics.wording import number, say, sentences
from analytics.wording.messages import significant

WIDTHS = (0.7, 1.5, 2.8, 5, 8.5)


@dataclass(frozen=True)
class WidthClasses:
    """Link widths in classes that never change, so that any two drawings compare."""

    # Also its name under [unit] and [width] in the wording.
    column: str
    limits: tuple[float, ...]

    def width(self, value: float) -> float:
        # A title without coverage has no rate.
        return WIDTHS[0] if pd.isna(value) else WIDTHS[bisect_right(self.limits, value)]

    def key(self, scale: float = 1) -> list[Spec]:
        limits = [significant(limit) for limit in self.limits]
        between = [f"{low}–{high}" for low, high in pairwise(limits)]
        names = [say("width.under", limit=limits[0]), *between, say(f"width.{self.column}", limit=limits[-1])]
        return [
            {**key_line(name, width * scale), "legend": "legend2"} for name, width in zip(names, WIDTHS, strict=True)
        ]


_BY_WORDS = WidthClasses("per_million_words", (10, 30, 100, 300))
_BY_YEARS = WidthClasses("per_year", (30, 100, 300, 1000))


def widths_of(corpus: Corpus) -> WidthClasses:
    return _BY_WORDS if corpus.has_words else _BY_YEARS


def coloured(corpus: Corpus, nodes: pd.DataFrame) -> pd.DataFrame:
    kinds = zip(nodes["kind"], nodes["code"], strict=True)
    return nodes.assign(colour=[corpus.colours[code] if kind == AGENCY else SOFT_INK for kind, code in kinds])


def link_line(corpus: Corpus, link: Any) -> Line:
    """A row of a snapshot's links, in its agency's colour."""
    widths = widths_of(corpus)
    value = getattr(link, widths.column)
    rate = say("network.no_words") if pd.isna(value) else f"{number(value, '.1f')} {say(f'unit.{widths.column}')}"
    counts = say("network.link_hover", mentions=link.mentions, years=link.years_linked)
    hover = f"<b>{plain(link.agency)}</b>, <b>{plain(link.title)}</b><br>{counts}<br>{rate}"
    if inferred := getattr(link, INFERRED_MENTIONS, 0):
        hover += f"<br>{say('heading.inferred_mentions')}: {number(inferred)}"
    dash = "5px,4px" if 2 * inferred > link.mentions else "solid"
    return Line(link.source, link.target, corpus.colours[link.agency], widths.width(value), hover, dash=dash)


def link_measures(corpus: Corpus) -> list[Measure]:
    return [Measure(widths_of(corpus).column, ",.1f"), COUNT]


def how_to_read(corpus: Corpus, min_mentions: int) -> str:
    note = say("network.note", least=min_mentions, unit=say(f"unit.{widths_of(corpus).column}"))
    return sentences(note, say("stories.dashed") if corpus.credited else "")


def left_out(whole: Snapshot, drawn: Snapshot) -> str:
    """A sentence for the chart's note, if it shows only a part."""
    links = partly_drawn(len(drawn.links), len(whole.links), "link", "strongest")
    return links or partly_drawn(len(drawn.of_kind(NEWSPAPER)), len(whole.of_kind(NEWSPAPER)), "newspaper", "linked")
