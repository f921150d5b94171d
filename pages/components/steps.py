"""Moving through a guided reading."""

from collections.abc import Mapping

import streamlit as st

from pages.components import address


def _go(step: str | None) -> None:
    # Each step has its own measures and titles.
    if step:
        address.write(step=step, measure=None, title=None)


def choose_step(rows: Mapping[str, Mapping[str, str]]) -> str:
    """Labelled rows of steps, of which one is chosen."""
    every = {step: label for row in rows.values() for step, label in row.items()}
    chosen = [*address.codes("step", every), next(iter(every))][0]
    with st.container(gap="xsmall"):
        for place, (title, row) in enumerate(rows.items()):
            state = address.bound(f"step-{place}", chosen if chosen in row else None, _go)
            st.pills(title, list(row), format_func=row.__getitem__, **state)
    return chosen


def offer_neighbours(steps: Mapping[str, str], chosen: str) -> None:
    order = list(steps)
    place = order.index(chosen)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if place > 0:
            st.button(f"Back: {steps[order[place - 1]]}", key="back", on_click=_go, args=(order[place - 1],))
        if place + 1 < len(order):
            following = order[place + 1]
            st.button(f"Next: {steps[following]}", key="next", type="primary", on_click=_go, args=(following,))
