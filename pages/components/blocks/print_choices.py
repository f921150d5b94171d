"""The choices for a printed figure. They hold for every view, and outlast a restart unless the user is a visitor."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from analytics.exports.printing import LANGUAGES, PrintStyle
from analytics.exports.printing.print_style import MILLIMETRES, remember, remembered
from pages.components.blocks import prose
from pages.components.frame.address import bound
from pages.components.frame.hosting import read_only

TRANSLATED = "The French and German are a language model’s translations. Read them before you publish."
_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "ink": ("Ink", {"colour": "Colour", "black": "Black and white"}),
    "background": ("Background", {"white": "White", "paper": "Paper"}),
    "columns": ("Width", {1: f"One column ({MILLIMETRES[1]} mm)", 2: f"Two ({MILLIMETRES[2]} mm)"}),
    "language": ("Language", LANGUAGES),
    "title": ("Title and notes", {"picture": "In the picture", "caption": "In a caption"}),
}


def chosen_style() -> PrintStyle:
    if "print_style" not in st.session_state:
        st.session_state["print_style"] = PrintStyle() if read_only() else remembered()
    style: PrintStyle = st.session_state["print_style"]
    return style


def print_choices(key: str, *, with_title: bool = True) -> PrintStyle:
    """Without `with_title`, the title is always left to a caption."""
    style = chosen_style()
    with st.container(horizontal=True, gap="medium"):
        for name, (label, options) in _CHOICES.items():
            if with_title or name != "title":
                widget = bound(f"{key}-print-{name}", getattr(style, name), partial(_choose, name))
                st.segmented_control(label, list(options), format_func=options.__getitem__, required=True, **widget)
    if style.language != "en":
        prose.note(TRANSLATED)
    return style if with_title else replace(style, title="caption")


def in_words(style: PrintStyle) -> str:
    """The choices that are not the defaults."""
    chosen = {name: getattr(style, name) for name in _CHOICES if getattr(style, name) != getattr(PrintStyle(), name)}
    return "; ".join(f"{_CHOICES[name][0]}: {_CHOICES[name][1][value]}" for name, value in chosen.items())


def _choose(name: str, value: Any) -> None:
    st.session_state["print_style"] = style = replace(chosen_style(), **{name: value})
    if not read_only():
        remember(style)
