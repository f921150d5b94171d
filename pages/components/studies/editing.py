"""Reword, reorder and remove. Each change is saved at once."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from analytics.errors import WireAtlasError
from analytics.studies import KeptView, Study
from analytics.studies.store import Studies
from analytics.studies.study import LONGEST_HEADING, LONGEST_NOTE
from analytics.views.studies.kept import as_it_is, show, state_of
from pages.components.blocks import prose
from pages.components.frame import address
from pages.components.frame.hosting import read_only
from pages.components.studies.keeping import WHO_READS


def saving(change: Callable[..., Any], *arguments: Any, **fields: Any) -> None:
    """A refusal is shown at the head of the study."""
    try:
        if not read_only():
            change(*arguments, **fields)
    except WireAtlasError as problem:
        st.session_state["study_notice"] = str(problem)


def _field(owner: str, of: Study | KeptView, name: str, change: Callable[..., Any]) -> dict[str, Any]:
    longest = LONGEST_NOTE if name in ("note", "introduction") else LONGEST_HEADING
    state = address.bound(f"{owner}-{name}", getattr(of, name), lambda new: saving(change, **{name: new}))
    return state | {"max_chars": longest}


def edit(corpus: str, key: str, study: Study) -> None:
    studies = Studies(corpus)
    prose.note(f"A change is saved as soon as you leave its box. {WHO_READS}")
    change = partial(studies.edit, key)
    title, author = st.columns([2, 1])
    title.text_input("Title", **_field(key, study, "title", change))
    author.text_input("Author", **_field(key, study, "author", change))
    st.text_area("Introduction", **_field(key, study, "introduction", change))
    if removed := st.session_state.get(f"{key}-removed"):
        label = prose.unmarked(f"Put “{removed[0].label}” back")
        st.button(label, on_click=saving, args=(_put_back, studies, key), icon=":material/undo:")
    for place, view in enumerate(study.views):
        with st.container(border=True, key=f"view-{view.id}"):
            _edit_view(studies, key, view, place, is_last=view is study.views[-1])
    with st.popover("Remove this study"):
        prose.note("Its notes go for good. To keep a copy, first save its file under “Hand out”.")
        st.button("Remove it for good", on_click=saving, args=(_remove_study, studies, key))


def _edit_view(studies: Studies, key: str, view: KeptView, place: int, *, is_last: bool) -> None:
    owner, change = f"{key}-{view.id}", partial(studies.edit_view, key, view.id)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(f"Heading of view {place + 1}", placeholder=view.title, **_field(owner, view, "heading", change))
        for label, by, at_end in (("Up", -1, place == 0), ("Down", 1, is_last)):
            arguments = (studies.move_view, key, view.id, by)
            st.button(label, f"{owner}-{label}", on_click=saving, args=arguments, disabled=at_end)
        st.button("Remove", f"{owner}-remove", on_click=saving, args=(_remove_view, studies, key, view, place))
    st.text_area(f"Note on view {place + 1}", height="content", **_field(owner, view, "note", change))
    if view.kept:
        prose.note(f"“{view.title}”, kept on {view.kept}. {view.finding}")
    if state := state_of(studies.corpus, view, visitor=False):
        prose.notice(state)
        st.button(
            "My note fits the new numbers", f"{owner}-accept", on_click=saving, args=(_accept, studies, key, view)
        )


def _accept(studies: Studies, key: str, view: KeptView) -> None:
    new = as_it_is(view, show(studies.corpus, view, visitor=False))
    studies.edit_view(key, view.id, kept=new.kept, title=new.title, finding=new.finding, checksum=new.checksum)


def _remove_view(studies: Studies, key: str, view: KeptView, place: int) -> None:
    # As stored, since the click may also have saved its note.
    stored = next((one for one in studies.read(key).views if one.id == view.id), view)
    studies.remove_view(key, view.id)
    st.session_state[f"{key}-removed"] = stored, place
    address.write({"step": None})


def _put_back(studies: Studies, key: str) -> None:
    studies.keep(key, *st.session_state.pop(f"{key}-removed"))


def _remove_study(studies: Studies, key: str) -> None:
    studies.remove(key)
    st.query_params.from_dict({"corpus": studies.corpus})
