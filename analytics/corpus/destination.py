"""Where an import or a detection goes: into a new corpus, into a stored one, or in its place."""

from collections.abc import Mapping
from dataclasses import dataclass
from dataclasses import replace as changed
from typing import NamedTuple

from analytics.corpus.corrections import Corrections, remember, remembered_corrections
from analytics.corpus.description import Description, read_manifest
from analytics.corpus.reading import Corpus
from analytics.corpus.store import check_name_is_free, corpus_folder, corpus_names, existing_folder, write_corpus
from analytics.corpus.tables import Progress, Table
from analytics.errors import CorpusError

OVERLAP = "overlap"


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
        (existing_folder if self.add else corpus_folder if self.replace else check_name_is_free)(self.name)

    def remembered(self) -> Remembered:
        if not ((self.add or self.replace) and self.name in corpus_names()):
            return Remembered()
        about = read_manifest(corpus_folder(self.name)).description
        return Remembered(about.title, about.credit, remembered_corrections(self.name))


def store(
    destination: Destination,
    description: Description,
    *,
    corrections: Corrections | None = None,
    spellings: Table | None = None,
    annotations: Mapping[str, Table] | None = None,
    progress: Progress = lambda fraction, step: None,
    **tables: Table | None,
) -> Stored:
    """Store tables as `write_corpus` takes them. `corrections` are those that the rows already follow."""
    destination.check()
    if destination.add:
        raise CorpusError("Adding to a corpus is not possible yet.")
    kept = destination.remembered()
    title = destination.title or description.title or kept.title or destination.name
    about = changed(description, title=title, credit=destination.credit or description.credit or kept.credit)
    corpus = write_corpus(
        destination.name, about, replace=destination.replace, progress=progress, annotations=annotations, **tables
    )
    remember(destination.name, kept.corrections | (corrections or Corrections()))
    return Stored(corpus)
