"""Keep the browser's address and the widgets in step. The address is the only memory."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from analytics.views.address import SELECTION, Address, Changes, Control


def parameters(names: Sequence[str] | None = None) -> dict[str, list[str]]:
    return {name: st.query_params.get_all(name) for name in st.query_params if names is None or name in names}


def current() -> Address:
    return Address(parameters(), st.context.url or "")


def changed(changes: Changes, kept: Sequence[str] | None = None) -> dict[str, Any]:
    """The parameters on screen, or those that are `kept`, with these changes."""
    return {name: value for name, value in {**parameters(kept), **changes}.items() if value}


def write(changes: Changes) -> None:
    st.query_params.from_dict(changed(changes))


def arrive(page: str) -> None:
    """The menu empties the address; carry the selection over from the previous page."""
    if st.session_state.get("page", page) != page and "corpus" not in st.query_params:
        st.query_params.from_dict(st.session_state.get("carried", {}))
    st.session_state["page"] = page


def remember_selection() -> None:
    st.session_state["carried"] = parameters(SELECTION)


def bound(name: str, value: Any, save: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show this value, and save a new one."""
    key = f"{name}-control"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: save(st.session_state[key])}


def show_control(control: Control) -> None:
    settings = bound(control.name, control.value, lambda new: write(control.changes(new))) | dict(control.looks)
    options: dict[str, Any] = {"options": list(control.options), "format_func": control.options.__getitem__}
    match control.kind:
        case "choice":
            st.segmented_control(control.label, required=True, wrap=True, **options, **settings)
        case "menu":
            # A menu with a placeholder can be emptied.
            st.selectbox(control.label, index=None if "placeholder" in settings else 0, **options, **settings)
        case "several":
            st.multiselect(control.label, select_all=False, **options, **settings)
        case "steps":
            st.pills(control.label, **options, **settings)
        case "number":
            # Without a value of its own it can be emptied, and the view then falls back on its default.
            st.number_input(control.label, value=None, **settings)
        case "own_events":
            # Imported here, since it writes to the address.
            from pages.components.groups.events import offer_own_events

            offer_own_events(control)
        case "pages":
            st.pagination(**settings)
        case kind:
            widgets: dict[str, Callable[..., Any]] = {"switch": st.toggle, "text": st.text_input, "slider": st.slider}
            widgets[kind](control.label, **settings)


def show_rows(rows: Sequence[Sequence[Control]]) -> None:
    for row in filter(None, rows):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="small"):
            for control in row:
                show_control(control)
