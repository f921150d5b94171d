"""Accept or reject inferred agencies, the least certain first."""

import streamlit as st

from analytics.review.inferences import next_case
from analytics.stories.judgements import DispatchKey, judge, judgements
from analytics.views.context import Context
from analytics.views.stories.evidence import evidence
from analytics.wording import say
from pages.components.blocks import prose
from pages.components.blocks.page import show_block
from pages.components.blocks.tracing import trace_if_needed
from pages.components.frame import address


def show(context: Context) -> None:
    trace_if_needed(context)
    name, asked = context.corpus.name, address.current()
    first = (asked.typed("article"), int(asked.typed("at"))) if asked.typed("at").isdecimal() else None

    def decide(key: DispatchKey, accepted: bool | None) -> None:
        judge(name, key, accepted)
        address.write({"article": None, "at": None})

    case, judged = next_case(context.corpus, context.selection, first), judgements(name)
    with st.container(horizontal=True, vertical_alignment="center"):
        if case:
            st.button("Accept", f"accept-{case.key}", on_click=decide, args=(case.key, True), shortcut="A")
            st.button("Reject", f"reject-{case.key}", on_click=decide, args=(case.key, False), shortcut="X")
        if judged:
            st.button("Undo", f"undo-{len(judged)}", on_click=decide, args=(list(judged)[-1], None), shortcut="U")
            prose.note(say("stories.judged", count=len(judged)))
    if not case:
        prose.finding("No inferred agency is left to judge in this selection.")
        return
    for block in evidence(context.corpus, case):
        show_block(block)
