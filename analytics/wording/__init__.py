"""The one home of wording. The words are in the folder of each language; the modules choose which to say."""

from analytics.wording.messages import in_language, listed, number, percent, rounded, say, sentences, span
from analytics.wording.selections import describe, name_of, source_of, titles_of

__all__ = [
    "describe", "in_language", "listed", "name_of", "number", "percent", "rounded", "say", "sentences",
    "source_of", "span", "titles_of",
]  # fmt: skip
