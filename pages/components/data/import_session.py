"""An import in progress: the uploaded files, what the user has said about them, and how they were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from analytics.corpus.destination import Destination
from analytics.errors import WireAtlasError
from analytics.files.archives import InputFile
from analytics.files.questions import Question, Questions
from analytics.sources.choices import Choices
from analytics.sources.exported import ExportedCorpus
from analytics.sources.tables.draft import Draft, understand
from analytics.sources.tables.finding import FoundTables, find_tables
from analytics.sources.tables.layouts import CREDITS
from pages.components.blocks import prose
from pages.components.frame.streamlit_internals import UploadedFile


@dataclass
class ImportSession:
    key: str
    files: list[InputFile]
    choices: Choices = field(default_factory=Choices)
    # Questions stay on the page once answered, so that an answer can be changed.
    questions: dict[str, Question] = field(default_factory=dict)
    tabs: dict[str, None] = field(default_factory=dict)
    found: FoundTables | None = None
    understood: Draft | ExportedCorpus | None = None
    problems: Sequence[WireAtlasError] = ()
    # The table that the page shows.
    shown: str = ""
    readings: int = 0
    _read_with: object = None

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    def read(self, destination: Destination | None) -> None:
        """Read the files again if a choice has changed, or the stored corpus that they go to."""
        stored = destination if destination and (destination.add or destination.replace) else None
        reading = (self.choices, stored and (stored.name, stored.add))
        if self._read_with == reading:
            return
        self.close()
        bar = st.progress(0.0, "Opening the files")
        try:
            remembered = stored.remembered().corrections if stored else None
            self.found = find_tables(self.files, self.choices, remembered=remembered)
            self.tabs |= dict.fromkeys(t.sheet.tab for t in self.found.layouts if t.kind in CREDITS and t.sheet.tab)
            self.understood = understand(
                self.found, lambda done, step: bar.progress(done, prose.unmarked(step)), stored
            )
        except WireAtlasError as problem:
            self.problems = problem.problems if isinstance(problem, Questions) else [problem]
            self.questions |= {asked.key: asked for asked in self.problems if isinstance(asked, Question)}
        self._read_with = reading
        self.readings += 1
        bar.empty()

    def close(self) -> None:
        if isinstance(self.understood, Draft):
            self.understood.close()
        self.found = self.understood = self._read_with = None
        self.problems = ()


def session_for(uploads: Sequence[UploadedFile]) -> ImportSession | None:
    """The import of these files. Corrected names last while there are any, and all else while files are only added."""
    key = "-".join(upload.file_id for upload in uploads)
    earlier: ImportSession | None = st.session_state.get("import")
    if earlier and earlier.key == key:
        return earlier
    files = [InputFile.holding(upload.name, upload.getvalue()) for upload in uploads]
    session = ImportSession(key, files) if files else None
    if earlier:
        earlier.close()
    if earlier and session:
        session.choose(agency_names=earlier.choices.agency_names, newspaper_names=earlier.choices.newspaper_names)
        if all(file_id in key for file_id in earlier.key.split("-")):
            session.choices, session.questions = earlier.choices, earlier.questions
            session.readings = earlier.readings
            # The sheets that were chosen say nothing about another workbook's.
            session.choose(sheets=())
    st.session_state["import"] = session
    return session
