"""The places that a text names."""

import re

from analytics.names.gazetteer import entries, name_key

_NAME = re.compile(r"(?:(?:New|San|El|St\.) )?[A-ZÀ-Þ]\w{3,}(?:-\w+)*")
_COMMON_WORDS = {"en": (" the ", " and ", " of "), "fr": (" les ", " le ", " et "), "de": (" der ", " und ", " die ")}


def language_of(text: str, given: str | None) -> str:
    """French, German or English, whichever the text is most like: a title's language is not always its articles'."""
    sample = text[:6000]
    counts = {
        language: sum(map(sample.count, words)) + (language == given) * 2 for language, words in _COMMON_WORDS.items()
    }
    return max(counts, key=counts.__getitem__)


def find_places(text: str, language: str) -> list[tuple[int, int]]:
    return [m.span() for m in _NAME.finditer(text) if (named := entries(name_key(m[0]))) and named[0].weight > 5.5]
