"""Type on paper. All lengths are in points."""

import html
import re
from functools import cache, lru_cache
from typing import Any

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path

from analytics.figures.style import Shortened

# Both come with Matplotlib, so a figure is the same on every machine. The first has the measures of Times.
FAMILIES = ["STIXGeneral", "DejaVu Sans"]
SMALL, NORMAL, LARGE = 7.0, 8.0, 9.5
LEADING = 1.12
_TAG = re.compile(r"</?(?:b|i|span|sub|sup)\b[^>]*>")
# What XML forbids, and what `plain` put in for Plotly.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ud800-\udfff\ufffe\uffff]")


@cache
def letters() -> set[str]:
    """Those that the fonts can show."""
    fonts = (get_font(findfont(FontProperties(family=[family]))) for family in FAMILIES)
    return {"\n", *(chr(code) for font in fonts for code in font.get_charmap())}


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text.replace("\t", " "))


def words_of(markup: object) -> str:
    """What Plotly would show. A user's own angle brackets are escaped in a drawing, so they stay."""
    text = markup.whole if isinstance(markup, Shortened) else str(markup)
    return printable(html.unescape(_TAG.sub("", text).replace("<br>", "\n"))).rstrip()


def face_of(markup: object) -> dict[str, Any]:
    """A label is set in the face in which it starts."""
    text = str(markup)
    return {
        "fontweight": "bold" if text.startswith("<b>") else "normal",
        "fontstyle": "italic" if text.startswith("<i>") else "normal",
    }


@lru_cache(4096)
def width_of(text: str, size: float = NORMAL, weight: str = "normal") -> float:
    font = FontProperties(family=FAMILIES, size=size, weight=weight)
    return float(max(text_to_path.get_text_width_height_descent(line, font, False)[0] for line in text.split("\n")))


def height_of(text: str, size: float = NORMAL) -> float:
    return (text.count("\n") + 1) * size * LEADING


def wrapped(text: str, width: float, size: float = NORMAL, weight: str = "normal", most: int | None = None) -> str:
    """Broken between words, and inside only one that is too long for a line. Lines past the `most` become "…"."""
    space = width_of("n n", size, weight) - width_of("nn", size, weight)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        used = width
        for word in re.findall("[^ ]+", paragraph) or [""]:
            for piece in _pieces(word, width, size, weight):
                length = width_of(piece, size, weight)
                if used + space + length > width:
                    lines.append(piece)
                    used = length
                else:
                    lines[-1] += f" {piece}"
                    used += space + length
    return "\n".join(lines[:most]) + "…" * (len(lines[:most]) < len(lines))


def _pieces(word: str, width: float, size: float, weight: str) -> list[str]:
    if len(word) < 2 or width_of(word, size, weight) <= width:
        return [word]
    fitting = max(1, int(len(word) * width / width_of(word, size, weight)) - 1)
    cut = word.rfind("-", 0, fitting + 1) + 1
    cut = cut if 0 < cut < len(word) else fitting
    return [*_pieces(word[:cut], width, size, weight), *_pieces(word[cut:], width, size, weight)]
