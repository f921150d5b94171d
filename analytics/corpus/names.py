"""What the ids of a corpus are called, and which id a person means by what they type."""

import difflib
from collections import Counter
from collections.abc import Mapping

from analytics.corpus.schema import UNKNOWN
from analytics.errors import SelectionError

COUNTRIES = {
    "AT": "Austria", "BE": "Belgium", "CH": "Switzerland", "DE": "Germany", "ES": "Spain", "FR": "France",
    "GB": "United Kingdom", "IT": "Italy", "LU": "Luxembourg", "NL": "Netherlands", "US": "United States",
    UNKNOWN: "Country not given",
}  # fmt: skip
LANGUAGES = {
    "de": "German", "en": "English", "es": "Spanish", "fr": "French", "it": "Italian",
    "lb": "Luxembourgish", "nl": "Dutch", "rm": "Romansh", UNKNOWN: "Language not given",
}  # fmt: skip


class Names(dict[str, str]):
    """Id to label, in alphabetical order of the labels. No two ids share a label."""

    def __init__(self, kind: str, labels: Mapping[str, str], aliases: Mapping[str, str] | None = None) -> None:
        uses = Counter(labels.values())
        distinct = {code: f"{label} ({code})" if uses[label] > 1 else label for code, label in labels.items()}
        super().__init__(sorted(distinct.items(), key=lambda item: item[1].casefold()))
        self.kind = kind
        spellings = {
            **(aliases or {}),
            **{label: code for code, label in self.items()},
            **{c: c for c in self},
        }
        self._codes = {_plain(spelling): code for spelling, code in spellings.items()}

    def code(self, typed: str) -> str:
        """The id meant by an id, label or other spelling, in any case."""
        if typed in self:
            return typed
        if _plain(typed) in self._codes:
            return self._codes[_plain(typed)]
        close = difflib.get_close_matches(_plain(typed), self._codes, n=1, cutoff=0.75)
        hint = f" Did you mean “{self[self._codes[close[0]]]}”?" if close else ""
        raise SelectionError(f"This corpus has no {self.kind} “{typed}”.{hint}")


def _plain(text: str) -> str:
    return text.strip().casefold().replace("’", "'")
