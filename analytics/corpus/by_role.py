"""A corpus with only the credits of one role. It is counted afresh, so that every analysis follows."""

from functools import lru_cache

from analytics.corpus.database import literal
from analytics.corpus.reading import Corpus
from analytics.corpus.recounting import counted_tables, recounted_part
from analytics.corpus.schema import ROLES
from analytics.errors import SelectionError


@lru_cache(maxsize=8)
def roles_in(corpus: Corpus) -> list[str]:
    # Roles come with dispatches, which spares other corpora a reading of all their mentions.
    held = set(corpus.sql("SELECT DISTINCT role FROM mentions")["role"]) if corpus.has_dispatches else ()
    return [role for role in ROLES if role in held]


@lru_cache(maxsize=4)
def in_role(corpus: Corpus, role: str) -> Corpus:
    """Credits whose role is not known, such as imported ones, are left out."""
    if role not in roles_in(corpus):
        raise SelectionError(f"No credit in the corpus “{corpus.name}” has the role “{role}”.")
    queries = counted_tables(corpus)
    queries["mentions"] += f" WHERE role = {literal(role)}"
    tables = {name: corpus.batches(query) for name, query in queries.items() if name != "counts"}
    narrowed = recounted_part(corpus, tables)
    narrowed.role = role
    return narrowed
