"""Importing tables: add the files, check how they were understood, and save."""

from functools import partial

import pandas as pd
import streamlit as st

from analytics.corpus.destination import OVERLAP, Destination
from analytics.corpus.store import name_after
from analytics.errors import WireAtlasError
from analytics.files.questions import Question
from analytics.files.spreadsheets import labelled, to_csv, to_xlsx
from analytics.sources.exported import ExportedCorpus
from analytics.sources.tables.draft import Draft
from analytics.sources.tables.fields import MissingColumns
from analytics.sources.tables.templates import TEMPLATES
from pages.components.blocks import prose
from pages.components.data.destination import ask_about_overlap, choose_destination, forget_overlap
from pages.components.data.import_choices import ask_questions, choose_names
from pages.components.data.import_session import ImportSession, session_for
from pages.components.data.import_sheet import LABELS, show_sheet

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
    checking = st.container()
    # Drawn on every run, so that what is typed lasts; and first, since a stored corpus has its corrections.
    prose.section("Save")
    names = [file.name for file in session.files]
    destination = choose_destination("import", suggested=name_after(names[0]), files=names)
    with checking:
        _check(session, destination)
    asked = st.button("Save and open", type="primary", disabled=not (session.understood and destination))
    if asked and session.understood and destination:
        _save(session.understood, destination)


def _check(session: ImportSession, destination: Destination | None) -> None:
    with st.container():
        session.read(destination)
    with st.container():
        _explain(session)
    with st.container():
        ask_questions(session)
    with st.container():
        show_sheet(session)
    if isinstance(session.understood, Draft) and session.understood.newspapers:
        choose_names(session, session.understood)
        _show_rows(session.understood)


def _offer_templates() -> None:
    prose.note("Or start from a template, and replace its invented rows with yours.")
    with st.container(horizontal=True):
        for kind, table in TEMPLATES.items():
            name = f"{kind}-template.xlsx"
            st.download_button(
                kind.capitalize(), partial(to_xlsx, table), name, icon=":material/download:", on_click="ignore"
            )


def _explain(session: ImportSession) -> None:
    understood = session.understood
    for problem in session.problems[:_LAYOUTS_SHOWN]:
        if isinstance(problem, MissingColumns):
            advice = "For articles, use “Detect in text”." if problem.has_text else "Choose below."
            prose.notice(f"{problem.text} {advice}")
        elif not isinstance(problem, Question):
            prose.notice(str(problem))
        elif problem.choice == "sheet":
            prose.notice(f"{problem.text} Choose those to read.")
    if asked := sum(isinstance(problem, Question) and problem.choice != "sheet" for problem in session.problems):
        prose.notice("One question first." if asked == 1 else f"{asked} questions first.")
    if understood:
        totals = understood.totals() if isinstance(understood, Draft) else []
        simulated = ["Simulated data."] if understood.description.simulated else []
        prose.finding(" ".join([f"Found {understood.summary()}.", *totals, *simulated]))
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


def _save(understood: Draft | ExportedCorpus, destination: Destination) -> None:
    bar = st.progress(0.0, "Saving")
    try:
        stored = understood.store(destination, understood.description, progress=bar.progress)
    except WireAtlasError as problem:
        bar.empty()
        if isinstance(problem, Question) and problem.choice == OVERLAP:
            ask_about_overlap("import", problem)
        prose.notice(str(problem))
        return
    forget_overlap("import")
    session_for([])
    for note in stored.notes:
        st.toast(prose.unmarked(note), duration="infinite")
    st.switch_page("pages/overview.py", query_params={"corpus": stored.corpus.name})
