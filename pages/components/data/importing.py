"""Importing tables: add the files, check how they were understood, and save."""

from functools import partial

import pandas as pd
import streamlit as st

from analytics.corpus import corpus_names
from analytics.corpus.store import name_after
from analytics.errors import WireAtlasError
from analytics.files.questions import Question
from analytics.files.spreadsheets import labelled, to_csv, to_xlsx
from analytics.sources.exported import ExportedCorpus
from analytics.sources.tables.draft import Draft, save
from analytics.sources.tables.recognising import MissingColumns
from analytics.sources.tables.templates import TEMPLATES
from pages.components.blocks import prose
from pages.components.data.import_choices import LABELS, ask_questions, choose_columns, choose_names
from pages.components.data.import_session import ImportSession, session_for

_LAYOUTS_SHOWN, _ROWS_SHOWN = 5, 1_000
_TABLE_HEIGHT = 280


def show_import() -> None:
    prose.section(
        "Add your files",
        "A table with a newspaper, a date and an agency in each row, or a table of counts: Excel, CSV, JSON Lines "
        "or Parquet, zipped or not. Exports from impresso and from Wire Atlas work as they are. Add tables of "
        "coverage, newspapers or agencies in the same place. The files stay on this computer.",
    )
    uploads = st.file_uploader("Tables to import", accept_multiple_files=True, label_visibility="collapsed")
    session = session_for(uploads)
    if session is None:
        _offer_templates()
        return
    prose.section("Check how they were read")
    with st.container():
        session.read()
    with st.container():
        _explain(session)
    with st.container():
        ask_questions(session)
    choose_columns(session)
    if isinstance(session.understood, Draft):
        choose_names(session, session.understood)
        _show_rows(session.understood)
    if session.understood:
        _offer_to_save(session, session.understood)


def _offer_templates() -> None:
    prose.note("Or start from a template, and replace its invented rows with yours.")
    with st.container(horizontal=True):
        for kind, table in TEMPLATES.items():
            name = f"{kind}-template.xlsx"
            st.download_button(
                kind.capitalize(), partial(to_xlsx, table), name, icon=":material/download:", on_click="ignore"
            )


def _explain(session: ImportSession) -> None:
    problem, understood = session.problem, session.understood
    if isinstance(problem, Question):
        prose.notice(f"{problem.text} Choose those to read." if problem.choice == "sheet" else "One question first.")
    elif isinstance(problem, MissingColumns):
        prose.notice(
            f"{problem.text} " + ("For articles, use “Detect in text”." if problem.has_text else "Choose below.")
        )
    elif problem:
        prose.notice(str(problem))
    if understood:
        prose.finding(f"Found {understood.summary()}.{' Simulated data.' if understood.description.simulated else ''}")
    if isinstance(understood, Draft) and session.found:
        prose.note(understood.report.balance())
        for layout in session.found.layouts[:_LAYOUTS_SHOWN]:
            prose.note(layout.in_words())
        if lines := [*understood.report.by_cause(), *understood.report.notes]:
            prose.notice("\n".join(lines))


def _show_rows(draft: Draft) -> None:
    left_out = labelled(draft.report.rows_left_out(), draft.description.simulated)
    tabs = st.tabs(["First rows, as understood", *(["Rows left out"] if len(left_out) else [])])
    with tabs[0]:
        _table(draft.preview())
    for tab in tabs[1:]:
        with tab:
            _table(left_out.head(_ROWS_SHOWN))
            content = partial(to_csv, left_out, for_excel=True)
            st.download_button(
                "Download the list", content, "rows-left-out.csv", icon=":material/download:", on_click="ignore"
            )


def _table(rows: pd.DataFrame) -> None:
    headed = rows.rename(columns=lambda name: LABELS.get(name, name.capitalize()))
    st.dataframe(headed, hide_index=True, placeholder="", height=_TABLE_HEIGHT if len(rows) > 7 else "auto")


def _offer_to_save(session: ImportSession, understood: Draft | ExportedCorpus) -> None:
    prose.section("Save as a corpus")
    with st.container(horizontal=True):
        name = st.text_input("Name", name_after(session.files[0].name), key=f"name-{session.key}", width=260).strip()
        credit = st.text_input(
            "Credit", understood.description.credit, key=f"credit-{session.key}", placeholder="Who collected the data"
        )
    taken = name in corpus_names()
    replace = taken and st.checkbox(prose.unmarked(f"Replace the corpus “{name}”"), key=f"replace-{session.key}-{name}")
    if st.button("Save and open", type="primary"):
        bar = st.progress(0.0, "Saving")
        try:
            corpus = save(understood, name, credit=credit, replace=replace, progress=bar.progress)
        except WireAtlasError as problem:
            bar.empty()
            prose.notice(str(problem))
        else:
            session_for([])
            st.switch_page("pages/overview.py", query_params={"corpus": corpus.name})
