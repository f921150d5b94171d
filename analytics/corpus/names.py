"""What the ids of a corpus are called, and which id a person means by what they type."""

import difflib
from collections import Counter
from collections.abc import Mapping

from analytics.corpus.schema import UNKNOWN
from analytics.errors import SelectionError
from analytics.names import AgencyNames, country_code, english_names, language_code

_CODES = {"country": country_code, "language": language_code}


class Names(dict[str, str]):
    """Id to label, in alphabetical order of the labels. No two ids share a label."""

    def __init__(self, kind: str, labels: Mapping[str, str], aliases: Mapping[str, str] | None = None) -> None:
        uses = Counter(labels.values())
        distinct = {code: f"{label} ({code})" if uses[label] > 1 else label for code, label in labels.items()}
        super().__init__(sorted(distinct.items(), key=lambda item: item[1].casefold()))
        self.kind = kind
        self._meant = AgencyNames(aliases).known if kind == "agency" else _CODES.get(kind, str)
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
        if (meant := self._meant(typed)) and meant in self:
            return meant
        close = difflib.get_close_matches(_plain(typed), self._codes, n=1, cutoff=0.75)
        hint = f" Did you mean “{self[self._codes[close[0]]]}”?" if close else ""
        raise SelectionError(f"This corpus has no {self.kind} “{typed}”.{hint}")


def place_names(kind: str, codes: list[str]) -> Names:
    """The countries or languages of a corpus."""
    known = english_names(kind)
    return Names(kind, {c: f"{kind.capitalize()} not given" if c == UNKNOWN else known.get(c, c) for c in codes})


def _plain(text: str) -> str:
    return text.strip().casefold().replace("’", "'")
