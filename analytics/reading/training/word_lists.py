"""The terms that the word lists give for each label."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator

from analytics.labels.catalogue import FOLDER
from analytics.labels.features import plain_letters

_BEGINNING, _WITHIN_COMPOUNDS = 6, 7


def listed_terms() -> dict[str, dict[str, bool]]:
    """For each term, its labels and whether it speaks strongly for them."""
    terms: dict[str, dict[str, bool]] = defaultdict(dict)
    for label, lists in tomllib.loads((FOLDER / "word_lists.toml").read_text(encoding="utf-8")).items():
        for language, words in lists.items():
            for strong, part in zip((True, False), words.split("|"), strict=True):
                for word in part.split():
                    for term in _terms(word, language):
                        terms[term].setdefault(label, strong)
    return dict(terms)


def _terms(word: str, language: str) -> Iterator[str]:
    letters = plain_letters(word).strip()
    if " " in letters and len(letters.split()[-1]) < _BEGINNING and "*" not in word:
        forms = [letters]
    elif language == "de" and len(letters) >= _WITHIN_COMPOUNDS and " " not in letters:
        forms = [f"*{letters}*"]
    elif len(letters) >= _BEGINNING or word.endswith("*"):
        forms = [f"{letters}*"]
    else:
        forms = [letters, *([f"{letters}s"] if language != "de" and len(letters) > 3 and letters[-1] != "s" else [])]
    yield from forms
    if language == "de" and len(letters) >= _BEGINNING:
        # OCR reads the long s of Fraktur as f.
        yield re.sub("s(?=[a-z])", "f", forms[0])
