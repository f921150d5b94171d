"""An import in progress: the uploaded files, what the user has said about them, and how they were read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from analytics.errors import WireAtlasError
from analytics.files.archives import InputFile
from analytics.files.questions import Question
from analytics.sources.choices import Choices
from analytics.sources.exported import ExportedCorpus
from analytics.sources.tables.draft import Draft, understand
from analytics.sources.tables.finding import CREDITS, FoundTables, find_tables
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
    problem: WireAtlasError | None = None
    readings: int = 0
    _read_with: Choices | None = None

    def choose(self, **changes: Any) -> None:
        self.choices = replace(self.choices, **changes)

    def read(self) -> None:
        """Read the files again if a choice has changed."""
        if self._read_with == self.choices:
            return
        self.close()
        bar = st.progress(0.0, "Opening the files")
        try:
            self.found = find_tables(self.files, self.choices)
            self.tabs |= dict.fromkeys(t.sheet.tab for t in self.found.layouts if t.kind in CREDITS and t.sheet.tab)
            self.understood = understand(self.found, lambda done, step: bar.progress(done, prose.unmarked(step)))
        except WireAtlasError as problem:
            self.problem = problem
            if isinstance(problem, Question):
                self.questions[problem.choice] = problem
        self._read_with = self.choices
        self.readings += 1
        bar.empty()

    def close(self) -> None:
        if isinstance(self.understood, Draft):
            self.understood.close()
        self.found = self.understood = self.problem = self._read_with = None


def session_for(uploads: Sequence[UploadedFile]) -> ImportSession | None:
    """The import of these files; other files start afresh."""
    key = "-".join(upload.file_id for upload in uploads)
    session: ImportSession | None = st.session_state.get("import")
    if session is None or session.key != key:
        if session:
            session.close()
        files = [InputFile.holding(upload.name, upload.getvalue()) for upload in uploads]
        session = st.session_state["import"] = ImportSession(key, files) if files else None
    return session
