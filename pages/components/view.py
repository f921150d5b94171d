"""The corpus and selection on screen, as the sidebar left them for the page."""

from dataclasses import dataclass

import streamlit as st

from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.holdings import Holdings, why_empty


@dataclass(frozen=True)
class View:
    corpus: Corpus
    selection: Selection
    held: Holdings


def open_view() -> View | None:
    """The view, unless its corpus would not open."""
    return st.session_state.get("view")


def current_view() -> View:
    """The view; if its corpus would not open, the page stops with the reason."""
    if view := open_view():
        return view
    raise st.session_state["corpus_problem"]


def selected(*, needs_mentions: bool = True) -> tuple[Corpus, Selection]:
    """The corpus and selection; if these hold nothing to show, the page stops with a sentence."""
    view = current_view()
    if empty := why_empty(view.corpus, view.selection, view.held):
        raise SelectionError(empty)
    if needs_mentions and not view.held.mentions:
        aside = f" {view.held.implausible:,} implausible ones are set aside." if view.held.implausible else ""
        raise SelectionError(f"These newspapers are digitised, but the selection holds no mentions.{aside}")
    return view.corpus, view.selection
