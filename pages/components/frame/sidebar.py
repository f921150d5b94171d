"""The sidebar that every page shares: one corpus, and a selection of it."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from analytics.corpus import Corpus, corpus_names, open_corpus
from analytics.corpus.store import EXAMPLE, REAL
from analytics.errors import CorpusError
from analytics.sources.example import build_example_once, ensure_example
from analytics.views.address import SELECTION, Control
from analytics.views.context import Context, read_context
from analytics.wording.cautions import tally_words
from pages.components.blocks import prose
from pages.components.frame import address
from pages.components.frame.hosting import read_only

_WITHOUT_FILTERS = ("luxembourg", "studies", "data", "methods")
_OF_TEXT = ("articles", "stories", "content")
# These are folded away, if the corpus has more of them than `_MOST_UNFOLDED`.
_RARER = ("groups", "group", "role", "genre", "adverts", "implausible")
_MOST_UNFOLDED = 3


def show(page: str) -> None:
    """Leave the context, or the reason why the corpus would not open, for the page."""
    st.session_state["context"] = None
    wanted = st.query_params.get("corpus")
    if not read_only() and (wanted == EXAMPLE or not corpus_names()):
        with st.spinner("Preparing the example corpus"):
            build_example_once()
    name = wanted or _first_corpus()
    if not wanted:
        # A link must name its corpus, since the default changes once impresso is loaded.
        address.write({"corpus": name})
    address.remember_selection()
    with st.sidebar:
        names = corpus_names()
        state = address.bound("corpus", name if name in names else None, _change_corpus)
        st.selectbox("Corpus", names, placeholder="Choose a corpus", **state)
    try:
        context = st.session_state["context"] = read_context(
            filters := address.current(), open_corpus(name), visitor=read_only()
        )
    except CorpusError as problem:
        st.session_state["corpus_problem"] = problem
        return
    if (grouping := context.selection.grouping) and st.query_params["groups"] != grouping.address:
        # A name would lead elsewhere once the grouping is edited.
        address.write({"groups": grouping.address})
        address.remember_selection()
    if not _has_filters(page, context.corpus):
        return
    with st.sidebar:
        _show_filters(filters.rows, page, context)
        prose.note(tally_words(context.corpus, context.selection, context.held))
        if len(address.parameters(SELECTION)) > 1:
            cleared = (dict.fromkeys(SELECTION[1:]),)
            st.button(
                "Clear the filters", on_click=address.write, args=cleared, type="tertiary", icon=":material/close:"
            )
    # In the main area, since a phone hides the sidebar.
    for words in filters.problems:
        prose.notice(words)


def _has_filters(page: str, corpus: Corpus) -> bool:
    """Not where the page ignores them, or can only say what the corpus lacks."""
    if page in ("mentions", "review"):
        return corpus.has_mentions
    return corpus.has_text if page in _OF_TEXT else page not in _WITHOUT_FILTERS


def _show_filters(rows: Sequence[Sequence[Control]], page: str, context: Context) -> None:
    """One that is set is always shown, and opens the fold."""
    before, years, after = rows
    if page == "turning_point" and not context.selection.years:
        years, after = [], [control for control in after if control.kind != "slider"]
    for control in before:
        address.show_control(control)
    for column, control in zip(st.columns(len(years), gap="xsmall") if years else (), years, strict=True):
        with column:
            address.show_control(control)
    rarer = [control for control in after if control.name in _RARER]
    folded = rarer if len(rarer) > _MOST_UNFOLDED else []
    for control in after:
        idle = control.name == "implausible" and not control.value and not context.held.implausible
        if not (idle or (folded and control.name in _RARER)):
            address.show_control(control)
    if folded:
        in_use = sum(bool(control.value) and control.value != "all" for control in folded)
        with st.expander(f"More filters ({in_use} set)" if in_use else "More filters", in_use > 0, type="compact"):
            for control in folded:
                address.show_control(control)


def context() -> Context:
    """If its corpus would not open, the page stops with the reason."""
    if opened := st.session_state["context"]:
        return opened
    missing = st.query_params.get("corpus") == EXAMPLE and EXAMPLE not in corpus_names()
    if missing and not read_only() and st.button("Build the example again"):
        ensure_example()
        st.rerun()
    if missing or not corpus_names():
        raise CorpusError("The example is not here." if corpus_names() else "There is no corpus yet.")
    raise st.session_state["corpus_problem"]


def _first_corpus() -> str:
    """Real data before the example."""
    return min(corpus_names(), key=lambda name: (name != REAL, name == EXAMPLE), default=EXAMPLE)


def _change_corpus(name: str | None) -> None:
    """Keep the filters that the new corpus can also answer."""
    kept: dict[str, str | list[str] | None] = {"corpus": name}
    with suppress(CorpusError):
        for kind, names in open_corpus(name).names.items():
            kept[kind] = [code for code in st.query_params.get_all(kind) if code in names]
    st.query_params.from_dict(address.changed(kept, ("years", "decade", "implausible")))
