"""Controls whose state lives in the page's address, so that a link reopens the same view.

The address is the only memory: a control reads its value from it, and writes it back when changed.
It holds ids rather than labels, and a value that it does not know gets a sentence.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import streamlit as st

from analytics.corpus import Selection
from analytics.corpus.names import Names
from analytics.errors import SelectionError
from pages.components import prose

SELECTION = ("corpus", "country", "language", "years", "decade", "newspaper", "agency", "implausible")
_LONGEST_TEXT = 200
Parameters = dict[str, list[str]]


def parameters(names: Sequence[str] | None = None) -> Parameters:
    return {name: st.query_params.get_all(name) for name in st.query_params if names is None or name in names}


def link() -> str:
    """The full address of the view on screen."""
    return f"{st.context.url or ''}?{urlencode(parameters(), doseq=True)}"


def write(**changes: str | Sequence[str] | None) -> None:
    """Change the address in one step of the browser's history; an empty value is removed."""
    st.query_params.from_dict({name: value for name, value in {**parameters(), **changes}.items() if value})


def arrive(page: str) -> None:
    """The menu empties the address; carry the selection over from the previous page."""
    if st.session_state.get("page", page) != page and "corpus" not in st.query_params:
        st.query_params.from_dict(st.session_state.get("carried", {}))
    st.session_state["page"] = page


def remember_selection() -> None:
    st.session_state["carried"] = parameters(SELECTION)


def go_to(page: str, label: str, **changes: str | Sequence[str] | None) -> None:
    """A link to another page, with the selection on screen and these changes."""
    wanted = {name: value for name, value in {**parameters(SELECTION), **changes}.items() if value}
    st.page_link(f"pages/{page}.py", label=prose.unmarked(label), query_params=wanted, icon=":material/east:")


def links(key: str) -> Any:
    """A place for links that are whole sentences: close together, and wrapped on a narrow screen."""
    return st.container(gap=None, key=f"findings-{key}")


def offer_way_back() -> None:
    """A link to the chart whose click led here."""
    if "clicked_from" in st.session_state:
        page, wanted = st.session_state["clicked_from"]
        st.page_link(f"pages/{page}.py", label="Back to the chart", query_params=wanted, icon=":material/west:")


def of_selection(selection: Selection) -> Parameters:
    """A selection as the address writes it."""
    return {
        "country": list(selection.countries),
        "language": list(selection.languages),
        "newspaper": list(selection.newspapers),
        "agency": list(selection.agencies),
        "years": ["{}-{}".format(*selection.years)] if selection.years else [],
        "implausible": ["keep"] if selection.keep_implausible else [],
    }


def bound(name: str, value: Any, save: Callable[[Any], None]) -> dict[str, Any]:
    """The arguments that make a widget show this value, and save a new one."""
    key = f"{name}-control"
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: save(st.session_state[key])}


def codes(name: str, options: Mapping[str, str]) -> list[str]:
    """The ids that the address gives for a parameter, less those that are not on offer."""
    found = []
    for typed in filter(None, st.query_params.get_all(name)):
        try:
            found.append(typed if typed in options else _as_names(name, options).code(typed))
        except SelectionError as problem:
            cause = problem if isinstance(options, Names) else f"“{typed}” is not a choice for “{name}” here."
            ignored(str(cause))
    return list(dict.fromkeys(found))


def ignored(cause: str) -> None:
    # In the main area, since a phone hides the sidebar.
    with st._main:
        prose.notice(f"{cause} That part of the link is ignored.")


def _as_names(name: str, options: Mapping[str, str]) -> Names:
    return options if isinstance(options, Names) else Names(name, options)


def several(label: str, name: str, options: Mapping[str, str], **settings: Any) -> list[str]:
    chosen = codes(name, options)
    state = bound(name, chosen, lambda value: write(**{name: value}))
    st.multiselect(label, list(options), format_func=options.__getitem__, select_all=False, **state, **settings)
    return chosen


def _single(name: str, options: Mapping[str, str], default: str | None) -> tuple[str, dict[str, Any]]:
    chosen = [*codes(name, options), default or next(iter(options))][0]
    state = bound(name, chosen, lambda value: write(**{name: value}))
    return chosen, {"options": list(options), "format_func": options.__getitem__, **state}


def choice(label: str, name: str, options: Mapping[str, str], default: str | None = None, **settings: Any) -> str:
    """A row of buttons, for a few fixed choices."""
    chosen, state = _single(name, options, default)
    st.segmented_control(label, required=True, wrap=True, **state, **settings)
    return chosen


def menu(label: str, name: str, options: Mapping[str, str], default: str | None = None, **settings: Any) -> str:
    """A searchable list, for many choices or for a user's own titles."""
    chosen, state = _single(name, options, default)
    st.selectbox(label, **state, **settings)
    return chosen


def switch(label: str, name: str, *, on: str = "on", **settings: Any) -> bool:
    chosen = codes(name, {on: on, "off": "off"})[:1] == [on]
    st.toggle(label, **bound(name, chosen, lambda value: write(**{name: on if value else None})), **settings)
    return chosen


def number(label: str, name: str, default: int, lowest: int, highest: int, **settings: Any) -> int:
    typed = st.query_params.get(name) or str(default)
    valid = typed.isdecimal() and len(typed) < 12 and lowest <= int(typed) <= highest
    if not valid:
        ignored(f"“{name}” is a whole number from {lowest:,} to {highest:,}; not “{typed}”.")
    chosen = int(typed) if valid else default
    st.number_input(
        label, lowest, highest, **bound(name, chosen, lambda value: write(**{name: str(value)})), **settings
    )
    return chosen


def words(label: str, name: str, **settings: Any) -> str:
    typed = st.query_params.get(name, "")[:_LONGEST_TEXT]
    st.text_input(label, max_chars=_LONGEST_TEXT, **bound(name, typed, lambda text: write(**{name: text})), **settings)
    return typed


def controls() -> Any:
    """The row in which a page's controls stand."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
