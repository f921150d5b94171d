"""A chart's pictures for print: the buttons that save them, and on request the choices, a preview and the caption."""

import io
from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st
from PIL import Image

from analytics.errors import WireAtlasError
from analytics.exports.citation import Citation
from analytics.exports.printing import PrintStyle, caption, picture
from analytics.exports.printing.pictures import LONGEST_TITLE, warnings_of
from analytics.figures.chart import Chart
from analytics.wording import in_language
from pages.components.blocks import prose
from pages.components.blocks.print_choices import chosen_style, in_words, print_choices

_PREVIEW_DPI, _SCREEN_DPI = 220, 125


def offer_pictures(chart: Chart, key: str, rebuild: Callable[[], Chart]) -> None:
    """`rebuild` makes the same chart again, in whichever language is then in force."""
    is_open = st.toggle("Prepare for print", key=f"{key}-print")
    style = print_choices(key) if is_open else chosen_style()
    if not is_open and style != PrintStyle():
        prose.note(f"Pictures are as you last chose: {in_words(style)}.")
    if style.language != "en":
        try:
            with in_language(style.language):
                chart = rebuild()
        except WireAtlasError as problem:
            prose.notice(f"{problem} Its picture stays in English.")
            style = replace(style, language="en")
    # A title that was typed for one chart must not pass to the next.
    typed = f"{key}-title-{hash((chart.title, chart.scope))}"
    titles = st.session_state.setdefault("print_titles", {})
    if is_open:
        st.session_state.setdefault(typed, titles.get(typed, chart.title))
        titles[typed] = st.text_input("Title", key=typed, max_chars=LONGEST_TITLE)
    title = titles.get(typed)
    with in_language(style.language):
        name = Citation.of(chart).filename()
    with st.container(horizontal=True):
        for extension in ("png", "svg", "pdf"):
            build, label = partial(picture, chart, style, extension, title), f"Picture ({extension.upper()})"
            st.download_button(label, build, f"{name}.{extension}", key=f"{key}-{extension}", on_click="ignore")
    if is_open:
        _preview(chart, style, title)
    if style.title == "caption":
        prose.note("The caption, to copy. It holds the picture’s cautions and source.")
        st.code(caption(chart, style, title), language=None, wrap_lines=True)


def _preview(chart: Chart, style: PrintStyle, title: str | None) -> None:
    for warning in warnings_of(chart, style, title):
        prose.notice(warning)
    content = picture(chart, style, "png", title, dpi=_PREVIEW_DPI)
    width = Image.open(io.BytesIO(content)).width * _SCREEN_DPI // _PREVIEW_DPI
    # As an address of its own, since Streamlit would shrink a picture to the width shown and blur its patterns.
    st.image(f"data:image/png;base64,{b64encode(content).decode()}", width=width, alt="Preview of the picture")
