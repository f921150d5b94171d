"""Headings and sentences. They are escaped here, so a user's titles never turn into markup."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise, zip_longest
from pathlib import Path

import streamlit as st

from analytics.corpus.description import FRONT_PAGES

_FRAME = Path(__file__).parents[1] / "frame"
_MOST_LINKED = 20
ICON = str(_FRAME / "icon.svg")
_STYLE = f"<style>{(_FRAME / 'atlas.css').read_text(encoding='utf-8')}</style>"
_SCRIPT = f"<script>{(_FRAME / 'history.js').read_text(encoding='utf-8')}</script>"


def style_page() -> None:
    st.html(_STYLE)
    st.html(_SCRIPT, unsafe_allow_javascript=True)
    st.logo(str(_FRAME / "logo.svg"), size="large", icon_image=ICON)


def _show(markup: str) -> None:
    st.html(f'<div class="atlas">{markup}</div>')


def _corpus_label() -> str:
    context = st.session_state.get("context")
    label = '<p class="simulated"><b>Simulated</b> corpus: invented newspapers, invented numbers.</p>'
    if context and context.corpus.description.title.endswith(FRONT_PAGES):
        return '<p class="note">This corpus holds <b>front pages only</b>.</p>'
    return label if context and context.corpus.description.simulated else ""


def heading(title: str, question: str, *, of_corpus: bool = True) -> None:
    """Unless the page opens with something other than the sidebar's corpus, it says if that is simulated."""
    _show(f'<h1>{escape(title)}</h1><p class="lead">{escape(question)}</p>{_corpus_label() if of_corpus else ""}')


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
    _show(f"{_corpus_label()}<dl>{''.join(items)}</dl>")


def marked_up(
    text: str, spans: Iterable[tuple[int, int, str]], since: int = 0, places: Iterable[tuple[int, int, str]] = ()
) -> str:
    """Escaped HTML in which each (start, end, label) is highlighted, and each place clear of those is underlined."""
    parts, done, marks = [], since, [span for span in spans if since <= span[0] < len(text)]
    clear = {place for place in places if not any(start < place[1] and place[0] < end for start, end, _ in marks)}
    for start, end, label in sorted([*marks, *clear]):
        if done <= start < len(text) and (start, end, label) in clear:
            opening = f'<span class="place" title="{escape(label or "Not located")}">'
            parts.append(f"{escape(text[done:start])}{opening}{escape(text[start:end])}</span>")
            done = end
        elif done <= start < len(text):
            tag = f"<small>{escape(label)}</small>" if label else ""
            opening = f'<mark id="at-{start}" class="{"credit" if label else "hit"}">'
            parts.append(f"{escape(text[done:start])}{opening}{escape(text[start:end])}{tag}</mark>")
            done = end
    return "".join(parts) + escape(text[done:])


def passage(text: str, spans: Iterable[tuple[int, int, str]], scan: str, caption: str = "") -> None:
    heading = f'<p class="note">{escape(caption)}</p>' if caption else ""
    _show(f'{heading}<p class="snippet">{marked_up(text, spans)}{_scan(scan)}</p>')


def _scan(address: str) -> str:
    return (
        f' <a class="scan" href="{escape(address)}" target="_blank" rel="noreferrer">See the scan</a>'
        if address
        else ""
    )


def article(
    text: str,
    spans: Sequence[tuple[int, int, str]],
    cuts: Sequence[int],
    scan: str,
    labels: Sequence[Sequence[tuple[str, str, str]]] = (),
    places: Sequence[tuple[int, int, str]] = (),
) -> None:
    """The whole text, each dispatch under its labels, and links to what is marked in it."""
    marked = (
        f'<a href="#at-{start}">{escape(label or text[start:end])}</a>'
        for start, end, label in sorted(spans)[:_MOST_LINKED]
    )
    links = " · ".join(filter(None, [*marked, _scan(scan), "Places are underlined" if places else ""]))
    parts = (marked_up(text[:end], spans, start, places).strip() for start, end in pairwise([0, *cuts, len(text)]))
    dispatches = (
        f'<section>{_labels(tags or ())}<p class="article">{part}</p></section>'
        for part, tags in zip_longest(parts, labels)
    )
    _show(f'<p class="note">{links}</p>' + "".join(dispatches))


def _labels(tags: Sequence[tuple[str, str, str]]) -> str:
    items = (
        f'<li style="border-color: {escape(colour)}"><b>{escape(name)}</b> {escape(words)}</li>'
        for name, colour, words in tags
    )
    return f'<ul class="labels" aria-label="Topics and genre">{"".join(items)}</ul>' if tags else ""


def printing(heading: str, text: str, spans: Sequence[tuple[int, int]], mark: str) -> None:
    """A text in a column, with the spans that were `cut` or `added`."""
    tag, bounds = "del" if mark == "cut" else "ins", [0, *(end for span in spans for end in span), len(text)]
    parts = (escape(text[start:end]) for start, end in pairwise(bounds))
    marked = "".join(f"<{tag}>{part}</{tag}>" if place % 2 else part for place, part in enumerate(parts))
    _show(f'<h3>{escape(heading)}</h3><p class="printing" tabindex="0">{marked}</p>')


def highlighted(text: str, spans: Iterable[tuple[int, int, str]]) -> None:
    _show(f'<p class="passage">{marked_up(text, spans)}</p>')


def unmarked(text: str) -> str:
    """Text for a widget's label, which Streamlit reads as Markdown."""
    # A word joiner stops addresses and :emoji: codes, which backslashes do not.
    return re.sub(r"[!-/:-@\[-`{-~]", lambda mark: "\\" + mark[0] + ("\u2060" if mark[0] in ":.@" else ""), text)
