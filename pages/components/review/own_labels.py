"""The historian's own labels: define one, judge its suggestions, and see how well it does."""

import streamlit as st

from analytics.corpus import Corpus
from analytics.errors import WireAtlasError
from analytics.files.passages import run_on
from analytics.labels.own.definitions import LONGEST_NAME, OwnLabel, decide, define, own_labels, remove, take_back
from analytics.labels.own.learning import FOLDS, cross_validated
from analytics.labels.own.suggestions import suggestion, tally, telling_words
from analytics.scans import scan_address
from analytics.search.index import DISPATCHES
from analytics.views.context import Context
from analytics.wording import listed, name_of, percent, say
from analytics.wording.messages import written_date
from pages.components.blocks import prose
from pages.components.data.indexing import make_searchable
from pages.components.frame import address
from pages.components.review import keys

_WORDS = 'Part them with commas or lines; any one is enough. As in a search: "a phrase", a beginning*, an -exclusion.'


def show(context: Context) -> None:
    stored = context.corpus.original
    if not (stored.has_text and stored.has_dispatches):
        prose.notice("Your own labels need text, which us-1916 and any corpus detected from your own files have.")
        return
    make_searchable(context, DISPATCHES)
    labels = own_labels(stored)
    name = st.query_params.get("label", "")
    if labels:
        state = address.bound("label", name if name in labels else None, lambda new: address.write({"label": new}))
        st.selectbox("Your label", list(labels), None, placeholder="A new label", width=320, **state)
    if name not in labels:
        prose.section("A new label", "A category of your own. Once saved, it stands in the sidebar among the topics.")
        _define(stored, OwnLabel("", (), ()))
        return
    _judge(context, name)
    with st.expander("Change or remove this label", type="compact"):
        _define(stored, labels[name])
        with st.popover("Remove"):
            prose.note("Your decisions on this label go with it, and cannot be brought back.")
            st.button("Remove it", on_click=remove, args=(stored, name))


def _define(stored: Corpus, label: OwnLabel) -> None:
    with st.form(f"label-{label.name}", border=False, width=640):
        name = st.text_input("Name", label.name, LONGEST_NAME, placeholder="Votes for women")
        words = st.text_area(
            "Search words", "\n".join(label.searches), placeholder='suffrag*, "votes for women"', help=_WORDS
        )
        examples = st.text_area(
            "Examples", "\n\n".join(label.examples), placeholder="Passages that belong, with an empty line between two"
        )
        if st.form_submit_button("Save", type="primary"):
            try:
                address.write({"label": define(stored, name, words, examples, replacing=label.name)})
            except WireAtlasError as problem:
                prose.notice(str(problem))
            else:
                st.rerun()


# As a fragment it leaves the sidebar alone, which may count the corpus again for this very label.
@st.fragment
def _judge(context: Context, name: str) -> None:
    stored = context.corpus.original
    if not (label := own_labels(stored).get(name)):
        return
    skipped = st.session_state.setdefault(f"skipped-{stored.name}-{name}", set())
    found = suggestion(stored, context.selection, label, skipped)
    _progress(stored, label)
    with st.container(horizontal=True):
        if found:
            # Named after the dispatch, so that a second press never falls on one not yet shown.
            yes, no = ((stored, name, found.decision(belongs)) for belongs in (True, False))
            st.button("It belongs", f"yes-{found.dispatch}", on_click=decide, args=yes, shortcut="A", type="primary")
            st.button("It does not", f"no-{found.dispatch}", on_click=decide, args=no, shortcut="X")
            keys.skip_button(skipped, found.dispatch)
        if label.decisions:
            last = (stored, name, label.decisions[-1])
            st.button("Undo", f"undo-{len(label.decisions)}", on_click=take_back, args=last, shortcut="U")
    if not found:
        prose.notice("Nothing is left to suggest in this selection. Add search words or examples, or widen it.")
        keys.offer_skipped(skipped)
        return
    title = name_of(stored, "newspaper", found.newspaper)
    caption = f"{title}, {written_date(found.date)} · {percent(found.probability)} likely"
    prose.passage(run_on(found.text), [(*mark, "") for mark in found.marks], scan_address(found.article_id), caption)


def _progress(stored: Corpus, label: OwnLabel) -> None:
    held, confirmed, rejected = tally(stored, label)
    prose.finding(
        f"“{label.name}” holds {say('counted.dispatch', count=held)} of this corpus. "
        f"You have confirmed {confirmed:,} and rejected {rejected:,}."
    )
    if score := cross_validated(stored, label):
        prose.note(
            f"Cross-validated on your {sum(score):,} decisions: precision {percent(score.precision)}, recall "
            f"{percent(score.recall)}, F1 {score.f1:.2f}. Without being told, it finds {score.found} of those that "
            f"you confirmed and {score.wrongly_found} of those that you rejected. Suggestions are mostly hard cases "
            "and no random sample, so this says nothing of dispatches in quite other words."
        )
    else:
        prose.note(f"A cross-validated score appears once you have confirmed {FOLDS} and rejected {FOLDS}.")
    if words := telling_words(stored, label)[:12]:
        prose.note(f"Words that it has learnt: {listed(words)}.")
