"""A corpus with only the credits of one role. It is counted afresh, so that every analysis follows."""

import shutil
import tempfile
import weakref
from functools import lru_cache
from pathlib import Path

from analytics.corpus.database import literal
from analytics.corpus.description import read_manifest
from analytics.corpus.reading import Corpus
from analytics.corpus.schema import ROLES
from analytics.corpus.writing import write_version
from analytics.errors import SelectionError


@lru_cache(maxsize=8)
def roles_in(corpus: Corpus) -> list[str]:
    # Roles come with dispatches, which spares other corpora a reading of all their mentions.
    held = set(corpus.sql("SELECT DISTINCT role FROM mentions")["role"]) if "dispatches" in corpus.tables else ()
    return [role for role in ROLES if role in held]


@lru_cache(maxsize=4)
def in_role(corpus: Corpus, role: str) -> Corpus:
    """Credits whose role is not known, such as imported ones, are left out."""
    if role not in roles_in(corpus):
        raise SelectionError(f"No credit in the corpus “{corpus.name}” has the role “{role}”.")
    queries = corpus.given_tables()
    queries["mentions"] += f" WHERE role = {literal(role)}"
    given = {name: corpus.batches(queries[name]) for name in ("mentions", "coverage", "newspapers", "agencies")}
    folder = Path(tempfile.mkdtemp(prefix="wireatlas-"))
    write_version(folder, corpus.description, given, lambda fraction, step: None)
    narrowed = Corpus(folder, read_manifest(folder), corpus.original, corpus.decisions)
    narrowed.role, narrowed.checksum = role, corpus.checksum
    # An agency without such credits is still one of the corpus's.
    narrowed.names, narrowed.colours, narrowed.plausible_years = corpus.names, corpus.colours, corpus.plausible_years
    weakref.finalize(narrowed, shutil.rmtree, folder, ignore_errors=True)
    return narrowed
