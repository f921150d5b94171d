"""Where an import or a detection goes: into a new corpus, into a stored one, or in its place."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from dataclasses import replace as changed
from typing import NamedTuple

from analytics.corpus.corrections import Corrections, remember, remembered_corrections
from analytics.corpus.description import DETECTED_CREDIT, STUDY_CREDIT, Description, read_manifest
from analytics.corpus.growing import Addition, grow, write_new
from analytics.corpus.namings import TABLES, from_list, read_namings, records
from analytics.corpus.overlaps import ANSWERS
from analytics.corpus.overlaps import OVERLAP as OVERLAP
from analytics.corpus.progress import Progress, unreported
from analytics.corpus.reading import Corpus
from analytics.corpus.sharing import is_text_shared, share_text
from analytics.corpus.source_files import SourceFile
from analytics.corpus.store import (
    check_name_is_free,
    checked_tables,
    corpus_folder,
    corpus_names,
    existing_folder,
    locked,
    open_stored,
)
from analytics.corpus.tables import Table
from analytics.errors import CorpusError


class Remembered(NamedTuple):
    title: str = ""
    credit: str = ""
    corrections: Corrections = Corrections()


class Stored(NamedTuple):
    corpus: Corpus
    # Sentences on what was replaced, or counted once.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Destination:
    name: str
    add: bool = False
    replace: bool = False
    # Which rows count where new files overlap stored ones: `old`, `new` or `both`.
    overlap: str | None = None
    # As the user gave them. Left empty, the corpus keeps its own.
    title: str = ""
    credit: str = ""

    def check(self) -> None:
        """Refuse before any work is done."""
        if self.add and self.replace:
            raise CorpusError("Either add to a corpus or replace it, not both.")
        if self.overlap and self.overlap not in ANSWERS:
            raise CorpusError(f"“{self.overlap}” does not settle an overlap. Say old, new or both.")
        (existing_folder if self.add else corpus_folder if self.replace else check_name_is_free)(self.name)

    def check_kind(self, simulated: bool) -> None:
        """A corpus is labelled as a whole, so it cannot be simulated in part."""
        if self.add and read_manifest(existing_folder(self.name)).description.simulated != simulated:
            held, given = ("real", "simulated") if simulated else ("simulated", "real")
            raise CorpusError(f"“{self.name}” holds {held} data, so {given} data cannot be added. Make a new corpus.")

    def remembered(self) -> Remembered:
        if not ((self.add or self.replace) and self.name in corpus_names()):
            return Remembered()
        try:
            about = read_manifest(corpus_folder(self.name)).description
        except CorpusError:
            about = Description("")
        # A title and credit that Wire Atlas gave are about the rows, and go with them.
        if self.replace and (about.simulated or STUDY_CREDIT in about.credit):
            about = Description("")
        credit = "" if self.replace and about.credit.startswith(DETECTED_CREDIT) else about.credit
        return Remembered(about.title, credit, remembered_corrections(self.name))


def store(
    destination: Destination,
    description: Description,
    *,
    corrections: Corrections | None = None,
    spellings: Table | None = None,
    files: Sequence[SourceFile] | None = None,
    annotations: Mapping[str, Table] | None = None,
    progress: Progress = unreported,
    **tables: Table | None,
) -> Stored:
    """Store tables as `write_corpus` takes them. An overlap with stored rows raises a `Question`.

    `corrections` are those that the rows already follow. `spellings` has the fields of `namings.Naming`; with it,
    `newspapers` and `agencies` hold only the user's lists. `files` are those that were read, if the sources are not.
    Articles that come without coverage are counted.
    """
    name, given, applied = destination.name, checked_tables(tables, annotations), corrections or Corrections()
    destination.check()
    if destination.add:
        # Migration takes the lock for itself.
        open_stored(name)
    with locked(name):
        destination.check()
        destination.check_kind(description.simulated)
        kept = destination.remembered()
        lists = {kind: records(given.pop(table, None)) for kind, table in TABLES.items()}
        addition = Addition(
            _described(destination, description, kept),
            given,
            listed=[naming for kind, entries in lists.items() for naming in from_list(kind, entries)],
            spellings=None if spellings is None else read_namings(spellings),
            files=files,
            of_old=applied.newer_than(kept.corrections),
            of_new=kept.corrections.about_other_names(applied),
            earlier_corrections=asdict(kept.corrections),
        )
        if destination.add:
            notes = grow(open_stored(name), addition, destination.overlap, progress)
        else:
            if destination.replace and name in corpus_names() and is_text_shared(name):
                share_text(name, False)
            notes = write_new(name, addition, progress)
        remember(name, kept.corrections | applied)
        return Stored(open_stored(name), tuple(notes))


def _described(destination: Destination, own: Description, kept: Remembered) -> Description:
    """What the user has just typed comes first. An export that is added brings its credit along."""
    brought = "" if own.credit.startswith(DETECTED_CREDIT) else own.credit
    if destination.add:
        title = kept.title
        credit = kept.credit if brought in kept.credit else "; ".join(filter(None, (kept.credit, brought)))
    else:
        title, credit = own.title or kept.title, brought or kept.credit
    return changed(
        own, title=destination.title or title or destination.name, credit=destination.credit or credit or own.credit
    )
