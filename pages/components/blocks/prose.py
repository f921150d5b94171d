"""Headings and sentences. They are escaped here, so a user's titles never turn into markup."""

import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path

import streamlit as st

_FRAME = Path(__file__).parents[1] / "frame"
ICON = str(_FRAME / "icon.svg")
_STYLE = f"<style>{(_FRAME / 'atlas.css').read_text(encoding='utf-8')}</style>"
_SCRIPT = f"<script>{(_FRAME / 'history.js').read_text(encoding='utf-8')}</script>"


def style_page() -> None:
    st.html(_STYLE)
    st.html(_SCRIPT, unsafe_allow_javascript=True)
    st.logo(str(_FRAME / "logo.svg"), size="large", icon_image=ICON)


def _show(markup: str) -> None:
    st.html(f'<div class="atlas">{markup}</div>')


def _simulated() -> str:
    context = st.session_state.get("context")
    label = '<p class="simulated"><b>Simulated</b> corpus: invented newspapers, invented numbers.</p>'
    return label if context and context.corpus.description.simulated else ""


def heading(title: str, question: str, *, of_corpus: bool = True) -> None:
    """Unless the page opens with something other than the sidebar's corpus, it says if that is simulated."""
    _show(f'<h1>{escape(title)}</h1><p class="lead">{escape(question)}</p>{_simulated() if of_corpus else ""}')


def section(title: str, note: str = "") -> None:
    _show(f"<h2>{escape(title)}</h2>" + (f'<p class="note">{escape(note)}</p>' if note else ""))


def finding(text: str) -> None:
    """A paragraph of findings."""
    _show(f'<p class="finding">{escape(text)}</p>')


def note(text: str) -> None:
    _show(f'<p class="note">{escape(text)}</p>')


def caution(text: str) -> None:
    _show(f'<p class="note caution">{escape(text)}</p>')


def notice(text: str) -> None:
    """Why something cannot be shown."""
    _show(f'<p class="notice" role="status">{escape(text)}</p>')


def facts(values: Mapping[str, str]) -> None:
    items = (f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in values.items())
    _show(f"{_simulated()}<dl>{''.join(items)}</dl>")


def marked_up(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """Escaped HTML in which each (start, end, label) is highlighted."""
    parts, done = [], 0
    for start, end, label in sorted(spans):
        if start >= done:
            tag = f"<small>{escape(label)}</small>" if label else ""
            parts.append(f"{escape(text[done:start])}<mark>{escape(text[start:end])}{tag}</mark>")
            done = end
    return "".join(parts) + escape(text[done:])


def passages(entries: Iterable[tuple[str, str, Iterable[tuple[int, int, str]], str]]) -> None:
    """A list of (caption, text, spans to highlight, link)."""
    items = []
    for caption, text, spans, link in entries:
        more = f' · <a href="{escape(link)}" target="_blank" rel="noreferrer">Read in impresso</a>' if link else ""
        items.append(f'<li><p class="note">{escape(caption)}{more}</p><p>{marked_up(text, spans)}</p></li>')
    _show(f'<ol class="passages">{"".join(items)}</ol>')


def highlighted(text: str, spans: Iterable[tuple[int, int, str]]) -> None:
    _show(f'<p class="passage">{marked_up(text, spans)}</p>')


def unmarked(text: str) -> str:
    """Text for a widget's label, which Streamlit reads as Markdown."""
    # A word joiner stops addresses and :emoji: codes, which backslashes do not.
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0] + ("\u2060" if mark[0] in ":.@" else ""), text)
