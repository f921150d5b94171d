"""Finding credits in text: a pasted passage at once, or whole files as a corpus."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import streamlit as st

from analytics.corpus.destination import OVERLAP, Destination
from analytics.detection.run import Report, detect_files
from analytics.detection.run.lists import read_list
from analytics.detection.run.passage import find_in_passage
from analytics.detection.run.uploads import save_uploads
from analytics.errors import WireAtlasError
from analytics.files.archives import InputFile
from analytics.files.dates import FIRST_YEAR, LAST_YEAR
from analytics.files.questions import Question
from analytics.sources.articles.placing import Unplaced, with_places
from analytics.sources.choices import Choices
from analytics.wording import say
from pages.components.blocks import prose
from pages.components.data.destination import ask_about_overlap, choose_destination, forget_overlap
from pages.components.frame.hosting import READ_ONLY, read_only
from pages.components.frame.streamlit_internals import UploadedFile

_EXAMPLE = (
    "BERNE, 3 mai. (ats/afp) — M. Wolff a ouvert la séance à neuf heures. Selon l’agence Reuter, les "
    "pourparlers reprendront lundi.\n\nBerlin, 4. Mai. (D. N. B.) Die Verhandlungen dauern an. (Havaa)"
)
_MOST_PROBLEMS = 10


def show_detection() -> None:
    _try_a_passage()
    prose.section("Turn newspaper text into a corpus")
    if read_only():
        prose.note(READ_ONLY)
    else:
        _make_a_corpus()


@st.fragment
def _try_a_passage() -> None:
    prose.section("Try a passage", "Paste French or German newspaper text to see which agencies it credits.")
    with st.form("passage", border=False):
        text = st.text_area("Newspaper text", height=150, key="passage-text")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            year = st.number_input("Year, if known", FIRST_YEAR, LAST_YEAR, value=None, width=170)
            st.form_submit_button("Find credits")
            st.form_submit_button("Use an invented example", type="tertiary", on_click=_use_example)
    if text.strip():
        try:
            passage = find_in_passage(text, year)
        except WireAtlasError as problem:
            prose.notice(str(problem))
            return
        prose.finding(passage.summary)
        if passage.spans:
            with st.container(border=True):
                prose.highlighted(text, passage.spans)
            prose.note("Each label gives the agency, and the detector’s confidence that it is named as the source.")


def _use_example() -> None:
    st.session_state["passage-text"] = _EXAMPLE


def _make_a_corpus() -> None:
    prose.finding(
        "Bring PDFs with text, Word or text files, tables of articles, or a library’s downloads, loose or in archives. "
        "Names like “Le Temps 1938-05-22.pdf” give the newspaper and the date. Your files stay on this computer."
    )
    # A new key empties the field once all of its files are stored.
    turn = st.session_state.setdefault("detection-turn", 0)
    uploads = st.file_uploader("Files of newspaper text", accept_multiple_files=True, key=f"detection-files-{turn}")
    folder = st.text_input("Or a folder on this computer", help="Best for many files. A stopped run goes on later.")
    where = choose_destination("detection", files=[file.name for file in uploads] + [folder] * bool(folder))
    with st.expander("More options", type="compact"):
        newspaper = st.text_input("Newspaper, for files that name none")
        date = st.text_input("Date, for files that give none", placeholder="1938-05-22")
        language = st.text_input("Language, for files that give none", placeholder="French")
        column = st.text_input("Column of text, if its name does not say")
        lists = {
            "agencies": st.file_uploader("Further agencies: a table with the columns agency and spellings"),
            "newspapers": st.file_uploader("Newspapers: a table with the columns newspaper, title, country, language"),
        }
    answers = _answers()
    given = ([file.file_id for file in uploads], folder)
    places = _fill_in(given)
    label = "Find credits and add them" if where and where.add else "Find credits and make the corpus"
    if st.button(label, type="primary"):
        st.session_state.pop("detected", None)
        try:
            choices = answers.typed(newspaper, date.strip(), language.strip(), column.strip())
            choices = with_places(choices, places or {})
            report = st.session_state["detected"] = _detect(uploads, folder, where, choices, lists, ask=places is None)
            st.session_state.pop("detection-questions", None)
            st.session_state.pop("detection-unplaced", None)
            forget_overlap("detection")
            st.session_state["detection-turn"] += not (report.problems or report.unplaced_files)
        except Unplaced as unplaced:
            st.session_state["detection-unplaced"] = given, unplaced
        except Question as question:
            if question.choice == OVERLAP:
                ask_about_overlap("detection", question)
            st.session_state.setdefault("detection-questions", {})[question.choice] = question
        except WireAtlasError as problem:
            prose.notice(str(problem))
            return
        st.rerun()
    if "detected" in st.session_state:
        _show_report(st.session_state["detected"])


def _answers() -> Choices:
    """What the last attempt could not settle by itself."""
    answers = Choices()
    for choice, question in st.session_state.get("detection-questions", {}).items():
        label = prose.unmarked(f"{question.text} Say which, then start again.")
        if answer := st.radio(label, list(question.answers), index=None, format_func=question.answers.get):
            answers = answers.answering(choice, answer)
    return answers


def _fill_in(given: object) -> dict[str, tuple[str, str]] | None:
    """The newspaper and date typed for each file that lacks one; None until these files have been found to."""
    asked_of, unplaced = st.session_state.get("detection-unplaced", (None, None))
    if asked_of != given:
        return None
    files: Mapping[str, Sequence[str]] = unplaced.files
    prose.notice(
        f"Nothing is saved yet. {unplaced} Fill in the table, with dates like 1938-05-22 or 1938, and start again. "
        "A file that still lacks either is left out."
    )
    rows = [
        {"File": file.removeprefix("uploads/"), "Newspaper": newspaper, "Date": date}
        for file, (newspaper, date) in files.items()
    ]
    filled = st.data_editor(rows, disabled=["File"], hide_index=True, key=f"detection-places-{given}")
    return {
        file: (_changed(row["Newspaper"], newspaper), _changed(row["Date"], date))
        for (file, (newspaper, date)), row in zip(files.items(), filled, strict=True)
    }


def _changed(cell: str | None, shown: str) -> str:
    """A table's articles may be of several newspapers, so what was only shown must not be given to them all."""
    return "" if cell == shown else (cell or "").strip()


def _detect(
    uploads: Sequence[UploadedFile],
    folder: str,
    where: Destination | None,
    choices: Choices,
    lists: dict[str, UploadedFile | None],
    ask: bool,
) -> Report:
    # Windows puts quotation marks around a copied path.
    folder = folder.strip().strip("\"'")
    if not (uploads or folder):
        raise WireAtlasError("Add some files, or name a folder.")
    if where is None:
        raise WireAtlasError("Give the new corpus a name, or choose a stored one.")
    agencies, newspapers = (
        read_list(kind, [InputFile.holding(file.name, file.getvalue())] if file else []) for kind, file in lists.items()
    )
    bar = st.progress(0.0, "Starting")

    def advance(fraction: float, step: str) -> None:
        bar.progress(fraction, step)

    try:
        with tempfile.TemporaryDirectory() as scratch:
            paths = save_uploads(((file.name, file.getbuffer()) for file in uploads), Path(scratch))
            return detect_files(
                [*paths, *([Path(folder)] if folder else [])],
                where,
                ask_to_place=ask,
                choices=choices,
                agencies=agencies,
                newspapers=newspapers,
                progress=advance,
            )
    finally:
        bar.empty()


def _show_report(report: Report) -> None:
    prose.finding(" ".join([report.summary(), *report.remarks()]))
    if report.corpus:
        label = prose.unmarked(f"Open {report.corpus.name}")
        st.page_link(
            "pages/overview.py", label=label, query_params={"corpus": report.corpus.name}, icon=":material/east:"
        )
    for problem in (*report.unplaced(), *report.problems[:_MOST_PROBLEMS]):
        prose.notice(problem)
    if len(report.problems) > _MOST_PROBLEMS:
        label = f"Download all {say('counted.problem', count=len(report.problems))}"
        st.download_button(label, "\n".join(report.problems), "problems.txt", on_click="ignore")
