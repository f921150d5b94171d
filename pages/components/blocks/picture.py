"""Buttons that save a chart as PNG or SVG. The browser draws the picture, so the server needs no Chrome."""

from pathlib import Path

import streamlit as st

from analytics.figures.style import SERIF, SOFT_INK, plain

_HTML = '<button value="png">Picture (PNG)</button><button value="svg">Picture (SVG)</button>'
_CSS = """
button { font: inherit; font-size: 0.875rem; color: inherit; background: none; cursor: pointer;
         height: 2.5rem; padding: 0 0.75rem; margin-right: 1rem;
         border: 1px solid var(--st-border-color); border-radius: var(--st-base-radius); }
button:hover { background: var(--st-secondary-background-color); }
"""
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def picture_buttons(key: str, filename: str, **captions: str) -> None:
    """For the chart with this key; the captions are its title, note, selection and source."""
    about = {name: plain(text) for name, text in captions.items()}
    buttons = st.components.v2.component("picture", html=_HTML, css=_CSS, js=_SCRIPT)
    buttons(
        data={**about, "key": key, "filename": filename, "serif": SERIF, "soft": SOFT_INK},
        key=f"{key}-picture",
        width="content",
    )
