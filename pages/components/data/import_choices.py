"""The controls with which a user corrects how their tables are read."""

import pandas as pd
import streamlit as st

from analytics.files.questions import Question
from analytics.sources.tables.draft import Draft
from analytics.sources.tables.finding import CREDITS
from analytics.sources.tables.layouts import SHEET_NAME
from pages.components.blocks import prose
from pages.components.data.import_session import ImportSession
from pages.components.frame import address

LABELS = {
    "newspaper": "Newspaper", "date": "Date", "agency": "Agency", "mentions": "Number of mentions",
    "year": "Year", "month": "Month", "day": "Day", "article_id": "Article id",
    "language": "Language", "country": "Country", "surface": "As printed", "context": "Context",
}  # fmt: skip
_MOST_SPELLINGS = 2_000


def ask_questions(session: ImportSession) -> None:
    for question in session.questions.values():
        if question.choice != "sheet":
            _ask(session, question)
    if len(session.tabs) > 1:
        # While a summary sheet is suspected, none is chosen.
        undecided = "sheet" in session.questions
        chosen = list(session.choices.sheets or ([] if undecided else session.tabs))
        state = address.bound("import-sheets", chosen, lambda tabs: session.choose(sheets=tuple(tabs)))
        st.multiselect("Sheets to read", list(session.tabs), **state)


def _ask(session: ImportSession, question: Question) -> None:
    key = f"import-{question.choice}-{session.key}"

    def answer() -> None:
        session.choices = session.choices.answering(question.choice, st.session_state[key])

    st.radio(
        prose.unmarked(question.text),
        list(question.answers),
        None,
        lambda value: prose.unmarked(question.answers[value]),
        key=key,
        on_change=answer,
        horizontal=True,
    )


def choose_columns(session: ImportSession) -> None:
    layouts = [layout for layout in session.found.layouts if layout.kind in CREDITS] if session.found else []
    if not (layouts := [layout for layout in layouts if layout.sheet.sample]):
        return
    shown = next((layout for layout in layouts if layout.problem), layouts[0])
    options = ["", *shown.sheet.columns, SHEET_NAME]
    names = {"": "No column", SHEET_NAME: "The name of the sheet or file"}
    stuck = session.problem is not None and not isinstance(session.problem, Question)
    with st.expander("Correct the columns", expanded=stuck or bool(session.choices.columns)):
        prose.note(f"The columns of {shown.sheet.name}.")
        with st.container(horizontal=True):
            for name, label in LABELS.items():

                def choose(column: str, name: str = name) -> None:
                    others = {other: c for other, c in session.choices.columns.items() if not c or c != column}
                    session.choose(columns={**others, name: column})

                state = address.bound(f"import-{name}", shown.fields.get(name, ""), choose)
                st.selectbox(label, options, format_func=lambda column: names.get(column, column), width=200, **state)
        if "newspaper" not in shown.fields:
            state = address.bound("import-title", session.choices.newspaper, lambda t: session.choose(newspaper=t))
            st.text_input("If all rows are from one newspaper, its title", width=416, **state)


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
