"""What the sample shows, how far people agree, and the files that they exchange."""

from functools import partial

import streamlit as st

from analytics.corpus import Corpus
from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.spreadsheets import labelled, to_csv
from analytics.review.agreement import agreement, disagreements
from analytics.review.hipe_export import to_hipe
from analytics.review.labels import Labels, labels_of
from analytics.review.sample import Sample, sample_of
from analytics.review.spreadsheet import read_spreadsheet, to_spreadsheet
from analytics.views.source_criticism import sample_chart
from analytics.wording import listed
from pages.components.blocks import charts, prose


def show(stored: Corpus) -> None:
    if not (sample := sample_of(stored)):
        prose.notice("There is no sample yet. Draw one under “Label a sample”.")
        return
    above = st.container()
    prose.section("Work with others", "Each person fills in a copy of the spreadsheet, under their name.")
    _take_answers(stored, sample)
    labels = labels_of(stored)
    _offer_files(stored, sample, labels)
    with above:
        if chart := sample_chart(stored):
            charts.show(chart, "chart", rebuild=lambda: sample_chart(stored) or chart)
        else:
            prose.notice("No credit of the sample has been checked yet.")
        if len(labels) > 1:
            _agreement(stored, sample, labels)


def _agreement(stored: Corpus, sample: Sample, labels: Labels) -> None:
    prose.section(
        f"Agreement between {listed(labels)}", "Krippendorff’s alpha is 1 for full agreement and 0 for chance."
    )
    for kind, items in ("Credits", sample.credits), ("Dispatches", sample.dispatches):
        shared, alpha = agreement(items, labels)
        if shared:
            verdict = "All answers are alike, so there is no alpha" if alpha is None else f"Alpha is {alpha:.2f}"
            prose.finding(f"{kind} labelled by more than one person: {shared:,}. {verdict}.")
    if not (table := disagreements(stored, sample, labels)).empty:
        st.dataframe(table, hide_index=True)
        content = to_csv(labelled(table, stored.description.simulated), for_excel=True)
        st.download_button("The disagreements (CSV)", content, "disagreements.csv", on_click="ignore")


def _take_answers(stored: Corpus, sample: Sample) -> None:
    def read() -> None:
        said = st.session_state["answers-read"] = []
        for upload in st.session_state[key]:
            try:
                given = read_spreadsheet(stored, sample, InputFile.holding(upload.name, upload.getvalue()))
                people = listed(f"{person} ({answers:,})" for person, answers in given.items())
                said.append((prose.finding, f"Read from {upload.name}: the answers of {people}."))
            except SourceError as problem:
                said.append((prose.notice, str(problem)))
        # An emptied uploader cannot bring old answers back over newer ones.
        st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1

    key = f"answers-{st.session_state.get('uploads', 0)}"
    st.file_uploader("Filled-in spreadsheets", accept_multiple_files=True, key=key, on_change=read)
    for tell, words in st.session_state.pop("answers-read", ()):
        tell(words)


def _offer_files(stored: Corpus, sample: Sample, labels: Labels) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        person = st.selectbox("Files for", list(labels), None, placeholder="Someone new", width=200) if labels else None
        name = f"{stored.name} sample {person or ''}".strip()
        sheet = partial(to_spreadsheet, stored, sample, person or "")
        st.download_button("The spreadsheet (Excel)", sheet, f"{name}.xlsx", on_click="ignore")
        if person:
            tokens = partial(to_hipe, stored, sample, labels[person])
            st.download_button("Their labels (HIPE TSV)", tokens, f"{name}.tsv", on_click="ignore")
