"""What a drawing's colours become on paper. In black and white, each series of the key gets a look of its own."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
from matplotlib.colors import to_rgba

from analytics.exports.printing.print_style import PrintStyle
from analytics.figures.style import ACCENT, GRID, INK, OTHER, PAPER, RULE, SERIES, SOFT_INK, Spec

Rgba = tuple[float, float, float, float]
_PATTERNS = {"/": "//////", "\\": "\\" * 6, "x": "xxxxx", "-": "-----", "|": "|||||", "+": "+++++", ".": "....."}
_SYMBOLS = {"circle": "o", "square": "s", "diamond": "D", "triangle-up": "^", "triangle-down": "v", "arrow-up": 6,
            "triangle-left": "<", "triangle-right": ">", "x": "X", "cross": "P", "star": "*", "line-ns": "|",
            "line-ew": "_"}  # fmt: skip
_DASHES = {"dot": (1, 1.6), "dash": (4, 2), "longdash": (7, 2), "dashdot": (5, 1.5, 1, 1.5)}


class Fill(NamedTuple):
    # From 0, black, to 1, white.
    tone: float
    hatch: str = ""


# Neighbours differ in tone as well as in pattern. No plain mid-grey: that is what a pale black bar looks like.
_BLACK, _GREY, _WHITE = Fill(0.1), Fill(0.76), Fill(1)
FILLS = (
    _BLACK, _GREY, Fill(1, "//////"), Fill(0.25, "....."), Fill(1, "....."), Fill(0.62, "\\" * 6), Fill(1, "xxxxx"),
    Fill(0.2, "-----"), Fill(1, "||||||"), Fill(0.66, "....."), Fill(1, "------"), Fill(0.2, "/////"),
    Fill(1, "oooo"), Fill(0.66, "++++"), Fill(0.2, "|||||"), Fill(1, "+++++"), Fill(0.66, "oooo"), Fill(0.2, "++++"),
    Fill(0.66, "-----"), Fill(0.66, "|||||"),
)  # fmt: skip
# Tone, dashes and mark.
PENS = (
    (0.0, (), "o"), (0.0, (4, 1.8), "s"), (0.0, (1, 1.4), "^"), (0.55, (), "D"), (0.0, (6, 1.5, 1, 1.5), "v"),
    (0.5, (3, 1.5), "P"), (0.0, (8, 2), "X"), (0.5, (1, 1.2), "*"), (0.0, (4, 1.2, 1, 1.2, 1, 1.2), "<"),
    (0.5, (6, 1.5, 1, 1.5), ">"), (0.3, (2, 2.5), "p"), (0.7, (), "d"), (0.3, (10, 1.5, 3, 1.5), "h"),
)  # fmt: skip


def rgba(colour: str) -> Rgba:
    if found := re.fullmatch(r"rgba?\((.*)\)", colour):
        red, green, blue, *alpha = map(float, found[1].split(","))
        return red / 255, green / 255, blue / 255, alpha[0] if alpha else 1
    return to_rgba(colour)


def lightness(colour: Sequence[float]) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def grey(tone: float, alpha: float = 1) -> Rgba:
    return tone, tone, tone, alpha


def kind_of(trace: Spec) -> str:
    """Whether the key shows a trace as a "fill", a "line" or a "mark"."""
    if trace.get("type") == "bar" or trace.get("fill") in ("toself", "tonexty"):
        return "fill"
    return "line" if "lines" in trace.get("mode", "lines") else "mark"


def colour_of(trace: Spec) -> Any:
    """One colour, or one for each point."""
    marker, line = trace.get("marker", {}).get("color"), trace.get("line", {}).get("color")
    first = {"fill": trace.get("fillcolor"), "line": line, "mark": None}[kind_of(trace)]
    return next((colour for colour in (first, marker, line) if colour is not None), SERIES[0])


def _ink_of(trace: Spec) -> Any:
    """Its colour, or a ring's rim."""
    colour = colour_of(trace)
    is_ring = isinstance(colour, str) and colour == PAPER
    return trace.get("marker", {}).get("line", {}).get("color", colour) if is_ring else colour


def pattern_of(trace: Spec) -> Spec:
    pattern = trace.get("fillpattern") or trace.get("marker", {}).get("pattern") or {}
    return pattern if pattern.get("shape") else {}


def dashes_of(line: Spec) -> tuple[float, ...]:
    return _DASHES.get(line.get("dash", ""), ())


def _hue(colour: Any) -> tuple[float, ...]:
    return tuple(round(part, 3) for part in rgba(colour)[:3]) if isinstance(colour, str) else ()


def _is_faint(colour: Any) -> bool:
    """Meant to stand back: a grey or a beige, but not an agency's yellow or pink."""
    hue = _hue(colour)
    return bool(hue) and max(hue) - min(hue) < 0.18 and lightness(hue) > 0.55


class Inks:
    """`keyed` are the traces that the key names. A colour that it does not name means nothing that a label omits."""

    def __init__(self, style: PrintStyle, traces: Sequence[Spec], keyed: Sequence[Spec]) -> None:
        self.black = style.ink == "black"
        self.paper = rgba(PAPER if style.background == "paper" else "white")
        self.text = grey(0) if self.black else rgba(INK)
        # By kind, and by a series' name or else its colour.
        self._looks: dict[tuple[str, Any], Any] = {}
        self._choose_fills([one for one in keyed if kind_of(one) == "fill"], any(map(pattern_of, traces)))
        for legend in dict.fromkeys(trace.get("legend") for trace in keyed):
            for kind in ("line", "mark"):
                self._choose_pens([one for one in keyed if kind_of(one) == kind and one.get("legend") == legend])

    def _note(self, trace: Spec, look: Any) -> None:
        self._looks[kind_of(trace), trace["name"]] = look
        self._looks.setdefault((kind_of(trace), _hue(_ink_of(trace))), look)

    def _look(self, kind: str, trace: Spec, colour: str) -> Any:
        return self._looks.get((kind, trace.get("name"))) or self._looks.get((kind, _hue(colour)))

    def _choose_fills(self, keyed: Sequence[Spec], any_hatched: bool) -> None:
        # Where a note speaks of hatched bars, no others may look hatched.
        free = [fill for fill in FILLS if not (any_hatched and set(fill.hatch) & set("/\\x"))]
        plain = [trace for trace in keyed if not pattern_of(trace)]
        steps = np.diff([lightness(rgba(colour)) for trace in plain if isinstance(colour := colour_of(trace), str)])
        if 4 <= len(steps) <= 5 and all(steps < 0) and not any_hatched:
            # Shades that run from light to dark are a scale, which patterns would hide.
            for trace, tone in zip(plain, np.linspace(1, 0.1, len(plain)), strict=True):
                self._note(trace, Fill(float(tone)))
            return
        # "Other" stays the palest, and a grey base, to which a note may point, stays grey.
        kept = {
            id(trace): fill
            for fill, fits, among in ((_WHITE, lambda colour: colour == OTHER, plain), (_GREY, _is_faint, plain[:1]))
            for trace in [trace for trace in among if fits(colour_of(trace))][:1]
        }
        fills = cycle(fill for fill in free if fill not in kept.values())
        for trace in plain:
            self._note(trace, kept.get(id(trace)) or next(fills))

    def _choose_pens(self, keyed: Sequence[Spec]) -> None:
        # What stands back on screen keeps the grey pens to itself.
        pale = [pen for pen in PENS if pen[0] >= 0.5 and any(_is_faint(_ink_of(trace)) for trace in keyed)]
        pens, greys = cycle(pen for pen in PENS if pen not in pale), cycle(pale)
        uses: Counter[tuple[Any, ...]] = Counter()
        chosen = {}
        for trace in keyed:
            # A ring shares the pen of the dot of its colour, and the entries that explain widths share one.
            hue, is_ring = _hue(_ink_of(trace)), colour_of(trace) is not _ink_of(trace)
            series = hue, uses[hue, is_ring]
            uses[hue, is_ring] += list(trace["x"]) != [None]
            if series not in chosen:
                chosen[series] = next(greys if _is_faint(_ink_of(trace)) else pens)
            self._note(trace, chosen[series])

    def plain(self, colour: str) -> Rgba:
        """For rules, shades and words."""
        if colour == PAPER:
            return self.paper
        if colour in (RULE, GRID) and (self.black or self.paper == grey(1)):
            return grey(0.87)
        *hue, alpha = own = rgba(colour)
        return grey(lightness(hue), alpha) if self.black else own

    def words(self, colour: str | None) -> Rgba:
        # In black and white, nothing under a label is dark enough for white letters.
        is_ink = colour in (None, INK, SOFT_INK) or (self.black and colour == "white")
        return self.text if is_ink else self.plain(str(colour))

    def fill(self, trace: Spec, colour: str, opacity: float = 1) -> Spec:
        """The properties of a Matplotlib patch."""
        pattern, alpha = pattern_of(trace), rgba(colour)[3]
        hatch = _PATTERNS.get(pattern.get("shape", ""), "")
        if not self.black:
            overlaid = pattern.get("fillmode") == "overlay"
            behind = pattern.get("bgcolor", colour if overlaid or not pattern else PAPER)
            lines = self.plain(pattern.get("fgcolor", "white" if overlaid else colour))
            face, edge = self.plain(behind), (0.0, 0.0, 0.0, 0.0)
            face = (*face[:3], face[3] * opacity)
            return {"facecolor": face, "edgecolor": edge, "hatchcolor": lines, "hatch": hatch, "linewidth": 0}
        own = self._look("fill", trace, colour) or self._look("fill", trace, pattern.get("fgcolor", colour))
        if own is None and not pattern and alpha < 1 and trace.get("type") != "bar":
            return {"facecolor": grey(0, min(alpha, 0.18)), "linewidth": 0}
        # An outline would draw a ridge of no height as a line.
        outlined = trace.get("type") == "bar" or own is not None
        own = own or ((_WHITE if outlined else _GREY) if pattern else self._unnamed(trace, colour))
        # A hatched series is a paler form of the plain one, so that the hatching shows.
        tone = (1 + own.tone) / 2 if pattern else own.tone
        strength = max(opacity, 0.5)
        face, lines, edge = (
            grey(1 - (1 - shade) * strength) for shade in (tone, 1 if tone < 0.4 else 0, 0)
        )  # fmt: skip
        return {
            "facecolor": face,
            "edgecolor": edge,
            "hatchcolor": lines,
            "hatch": own.hatch + hatch,
            "linewidth": 0.3 * outlined,
        }

    def _unnamed(self, trace: Spec, colour: str) -> Fill:
        if isinstance(colour_of(trace), str):
            return Fill(max(0.75, lightness(rgba(colour)))) if _is_faint(colour) else Fill(0.45)
        return _BLACK if colour == ACCENT and len(set(colour_of(trace))) > 1 else _GREY

    def pen(self, trace: Spec, colour: str) -> tuple[Rgba, tuple[float, ...], str]:
        """A line's colour, dashes and mark."""
        dashes, alpha = dashes_of(trace.get("line", {})), rgba(colour)[3]
        if not self.black:
            return self.plain(colour), dashes, "o"
        # A network's straight links run behind its names, so they are paler than its curved ones.
        link = 0.15 if trace.get("line", {}).get("shape") == "spline" else 0.45
        unnamed = 0.6 if _is_faint(colour) else 0.0 if alpha == 1 else link
        tone, own, symbol = self._look("line", trace, colour) or (unnamed, (), "o")
        return grey(tone, alpha), own or dashes, symbol

    def mark(self, trace: Spec, colour: str, symbol: str) -> tuple[Rgba, Any]:
        """A point's colour and Matplotlib's symbol."""
        own = _SYMBOLS.get(symbol.removesuffix("-open"), "o")
        if not self.black:
            return self.plain(colour), own
        if colour == PAPER:
            look = self._look("mark", trace, colour)
            return self.paper, look[2] if look and own == "o" else own
        alpha = rgba(colour)[3]
        if alpha and (look := self._look("mark", trace, colour)):
            return (grey(look[0], alpha), look[2]) if own == "o" else (grey(0, alpha), own)
        colours = colour_of(trace)
        beside_accent = not isinstance(colours, str) and ACCENT in colours and colour != ACCENT
        pale = beside_accent or _is_faint(colour)
        return grey(max(0.62, lightness(rgba(colour))) if pale else 0.1, alpha), own
