"""The controls with which a user corrects how their tables are read."""

import pandas as pd
import streamlit as st

from analytics.files.questions import Question
from analytics.sources.tables.draft import Draft
from pages.components.blocks import prose
from pages.components.data.import_session import ImportSession
from pages.components.frame import address

_MOST_SPELLINGS = 2_000


def ask_questions(session: ImportSession) -> None:
    for question in session.questions.values():
        if question.choice != "sheet":
            _ask(session, question)
    if len(session.tabs) > 1:
        # While a summary sheet is suspected, none is chosen.
        undecided = any(question.choice == "sheet" for question in session.questions.values())
        chosen = list(session.choices.sheets or ([] if undecided else session.tabs))
        state = address.bound("import-sheets", chosen, lambda tabs: session.choose(sheets=tuple(tabs)))
        st.multiselect("Sheets to read", list(session.tabs), **state)


def _ask(session: ImportSession, question: Question) -> None:
    def answer(value: str) -> None:
        session.choices = session.choices.answering(question.choice, value)

    given = (
        value for value in question.answers if session.choices.answering(question.choice, value) == session.choices
    )
    st.radio(
        prose.unmarked(question.text),
        list(question.answers),
        None,
        lambda value: prose.unmarked(question.answers[value]),
        horizontal=True,
        **address.bound(f"import-{question.key}", next(given, None), answer),
    )


def choose_names(session: ImportSession, draft: Draft) -> None:
    with st.expander(
        "Correct the names", expanded=bool(session.choices.agency_names or session.choices.newspaper_names)
    ):
        prose.note("To merge or rename, double-click a name under “Read as” and type the right one.")
        agencies, newspapers = st.columns(2)
        with agencies:
            _edit(session, "agency_names", "Agency as written", draft.naming.agency_spellings())
        with newspapers:
            _edit(session, "newspaper_names", "Newspaper as written", draft.naming.newspaper_spellings())


def _edit(session: ImportSession, choice: str, heading: str, spellings: pd.DataFrame) -> None:
    # A new key after each reading, since the editor remembers changes by their place in the table.
    key = f"import-{choice}-{session.readings}"
    shown = spellings.nlargest(_MOST_SPELLINGS, "uses").sort_index().reset_index(drop=True)

    def rename() -> None:
        edits = st.session_state[key]["edited_rows"].items()
        meant = {shown.at[int(row), "written"]: (cells.get("read_as") or "").strip() for row, cells in edits}
        session.choose(**{choice: {w: m for w, m in {**getattr(session.choices, choice), **meant}.items() if m}})

    st.data_editor(
        shown,
        column_config={
            "written": heading,
            "read_as": "Read as",
            "uses": st.column_config.NumberColumn("Rows", format="%,d"),
        },
        disabled=["written", "uses"],
        hide_index=True,
        key=key,
        on_change=rename,
    )
    if len(spellings) > len(shown):
        prose.note(f"The commonest {len(shown):,} of {len(spellings):,} spellings.")
