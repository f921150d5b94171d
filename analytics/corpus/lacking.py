"""What to say when a corpus lacks a table that is read from text."""

from analytics.corpus.reading import Corpus
from analytics.errors import SelectionError


def lacking(corpus: Corpus, what: str) -> SelectionError:
    """`what` is in the plural, such as "topics or genres"."""
    if corpus.has_text:
        command = "example" if corpus.description.simulated else f"annotate {corpus.name}"
        return SelectionError(f"The corpus “{corpus.name}” has no {what} yet. Add them with “wireatlas {command}”.")
    return SelectionError(
        f"The corpus “{corpus.name}” holds no text, so it has no {what}. "
        "The corpora us-1916 and example have them, as does any that is detected in your own files."
    )
