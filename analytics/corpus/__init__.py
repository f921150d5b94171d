"""A corpus on disk: write it, open it, list it, and select from it."""

from analytics.corpus.corrected import open_corpus
from analytics.corpus.description import Description, Source
from analytics.corpus.reading import Corpus
from analytics.corpus.selection import EVERYTHING, Selection
from analytics.corpus.store import corpus_names, default_corpus_name, open_stored, remove_corpus, write_corpus
from analytics.corpus.workspace import Workspace

__all__ = [
    "EVERYTHING",
    "Corpus",
    "Description",
    "Selection",
    "Source",
    "Workspace",
    "corpus_names",
    "default_corpus_name",
    "open_corpus",
    "open_stored",
    "remove_corpus",
    "write_corpus",
]
