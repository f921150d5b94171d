"""Say once for all which place a name in the datelines means."""

import streamlit as st

from analytics import places
from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.names.gazetteer import search
from analytics.views.context import Context
from analytics.wording import say
from analytics.wording.places import place_in_full
from pages.components.blocks import prose
from pages.components.data.annotating import offer_annotation

_MOST_OFFERED = 1000


def show(context: Context) -> None:
    corpus = context.corpus
    if not places.has_places(corpus):
        if not offer_annotation(corpus):
            raise SelectionError(f"Places are read from the text, which “{corpus.name}” lacks; us-1916 has it.")
        return
    names = places.names_in_datelines(corpus, context.selection)
    doubtful = names[names["doubtful"]]
    prose.finding(say("places.to_check", **places.dateline_counts(names)))
    every = st.toggle("List every name, not only the unplaced and doubtful ones")
    rows = (names if every else doubtful).head(_MOST_OFFERED).to_dict("records")
    if rows:
        # A new key after each correction moves on to the next name.
        turn = hash((corpus.name, str(places.corrections(corpus)), every, len(rows)))
        row = rows[
            st.selectbox(
                "Name as printed", range(len(rows)), 0, lambda at: _in_list(rows[at]), f"place-{turn}", width=560
            )
        ]
        _decide(corpus, row)
    _earlier(corpus)


def _in_list(row: dict[str, object]) -> str:
    return f"{row['written']} ({row['dispatches']:,}) · {row['place'] or 'unplaced'}"


def _decide(corpus: Corpus, row: dict[str, str]) -> None:
    written = row["written"]
    prose.note(f"For example “{row['example']}”, in {corpus.names['newspaper'][row['newspaper']]}.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sought = st.text_input(
            "Look for a place", row["place"].partition(" (")[0] or written, key=f"place-sought-{written}", width=220
        )
        found = search(sought)
        chosen = st.selectbox(
            "It means", found, format_func=place_in_full, placeholder="No such place: try another spelling", width=440
        )
    with st.container(horizontal=True):
        st.button(
            "Place it there",
            type="primary",
            disabled=not chosen,
            on_click=places.correct,
            args=(corpus, written, chosen),
        )
        st.button("Leave it unplaced", on_click=places.correct, args=(corpus, written, None))
    prose.note("This holds wherever the corpus prints the name, in any case or punctuation, and for files added later.")


def _earlier(corpus: Corpus) -> None:
    if not (made := places.corrections(corpus)):
        return
    with st.expander(say("places.corrected", count=len(made)), type="compact"):
        written = st.selectbox(
            "Correction",
            list(made)[::-1],
            format_func=lambda name: f"{name} · {made[name]['place'] or 'unplaced'}",
            key=f"place-earlier-{len(made)}",
            width=560,
        )
        st.button("Take it back", on_click=places.withdraw_correction, args=(corpus, written))
