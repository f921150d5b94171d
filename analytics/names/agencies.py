"""Which agency a name means: the one answer for imports, filters, the scorer and the detector."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from rapidfuzz import fuzz, process

from analytics.names.catalogue import UNNAMED, catalogue
from analytics.names.folding import fold, tidy
from analytics.names.placeholders import is_empty, is_total

UNIDENTIFIED = "unk"
AUTHOR = "an article’s author, not an agency"
OTHER_NAME = "a person, place or other name that is not an agency"
TOTAL = "a total of other rows"
_LABEL = re.compile(r"(?:[BI]-)?org\.ent\.pressagency\.?(.*)", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"(pers|loc|prod|time|comp|org)(\.[a-z]+)*")
_GENERIC = re.compile(
    r"\b(?:l['’]\s*)?(?:agence|agentur|agency|agenzia|ag|bureau|büro|news|the|die|das)\b\.?|(?<=\w)(?:büro|bureau)\b",
    re.IGNORECASE,
)
_SHORTEST_GUESS, _CLOSENESS = 5, 80


def is_author(text: str) -> bool:
    return fold(text).endswith("articleauthor")


def why_no_agency(text: str) -> str | None:
    """What a filled cell holds instead of an agency, if it does."""
    text = tidy(text)
    if _OTHER_LABEL.fullmatch(text) and not _LABEL.match(text):
        return AUTHOR if is_author(text) else OTHER_NAME
    if fold(text) == "articleauthor":
        return AUTHOR
    return TOTAL if is_total(text) else "a number, not an agency" if fold(text).isdecimal() else None


def spellings_of(
    rows: Iterable[Mapping[Any, Any]], columns: Iterable[str] = ("name", "wikidata", "spellings", "agency")
) -> dict[str, str]:
    """Each spelling in rows with the catalogue's columns, and the agency that it stands for."""
    cells = ((row.get(column), row["agency"]) for row in rows for column in columns)
    return {name: agency for cell, agency in cells if isinstance(cell, str) for name in cell.split("|") if name}


@cache
def _catalogued(tagged_only: bool) -> dict[str, str]:
    rows = catalogue()[catalogue()["in_tag_set"]] if tagged_only else catalogue()
    spellings = {"inconnu": UNIDENTIFIED, "inconnue": UNIDENTIFIED, "unbekannt": UNIDENTIFIED, "agency": "ag"}
    return _keyed(spellings | spellings_of(rows.reset_index().to_dict("records")))


def _keyed(spellings: Mapping[str, str]) -> dict[str, str]:
    """Spellings as written come before folded ones, since “Europa Press” is not “Europapress”."""
    folded = {fold(spelling): agency for spelling, agency in reversed(list(spellings.items())) if fold(spelling)}
    return folded | {tidy(spelling).casefold(): agency for spelling, agency in spellings.items()}


class AgencyNames:
    def __init__(self, own_spellings: Mapping[str, str] | None = None) -> None:
        self._own = _keyed(own_spellings or {})

    def known(self, name: str, *, tagged_only: bool = False) -> str | None:
        """The id of “Reuter”, “Agence Havas”, “A.F.P.”, “Wolff (Berlin)” or “org.ent.pressagency.Wolff”."""
        label = _LABEL.fullmatch(name)
        name = (label[1] or UNIDENTIFIED) if label else name
        outside = re.sub(r"(?<=\S)\s*\(.*\)", "", name)
        for form in (name, outside, _GENERIC.sub("", outside)):
            for key in (form.strip().casefold(), fold(form)):
                if agency := self._own.get(key) or _catalogued(tagged_only).get(key):
                    return agency
        return None

    def in_cell(self, text: str) -> list[str]:
        """The agencies of a historian's cell. A name that is not known stays an agency of its own."""
        if whole := self._own.get(tidy(text).casefold()):
            return whole.split("|")
        parts = [tidy(part) for part in re.split(r"[|;\n]", text) if not is_empty(part) and not why_no_agency(part)]
        return [agency for part in parts for agency in dict.fromkeys(self._joint(part))]

    def _joint(self, name: str) -> list[str]:
        bracketed = re.fullmatch(r"([^()]+)\(([^()]+)\)", name)
        if bracketed and fold(name) not in self._own and all(map(self.known, bracketed.groups())):
            return [agency for part in bracketed.groups() for agency in self._joint(part.strip())]
        if agency := self.known(name):
            return agency.split("|")
        # “Havas/Radio” names two agencies; “Smith & Sons” and “Indo-Press” name one.
        for joint, enough in ((r"[/+,]|\s(?:&|and|et|und|via)\s", any), (r"[-–&\s]", all)):
            parts = [part.strip() for part in re.split(joint, name) if fold(part)]
            if len(parts) > 1 and enough(self.known(part) not in (None, *UNNAMED) for part in parts):
                return [agency for part in parts for agency in self._joint(part)]
        return [_LABEL.sub(r"\1", name)]

    def in_raw_strings(self, text: str) -> list[str]:
        """The agencies of strings that impresso's detector marked. What resembles none is noise."""
        parts = [tidy(part) for part in text.split("|") if part.strip()]
        found = (self.known(part, tagged_only=not _LABEL.match(part)) or resembled(part) for part in parts)
        return [(agency or UNIDENTIFIED).split("|")[0] for agency in found]


def resembled(name: str) -> str | None:
    """The agency of which this could be a misprint."""
    key = fold(_GENERIC.sub("", name))
    found = process.extractOne(key, _long_spellings(), scorer=fuzz.ratio, score_cutoff=_CLOSENESS)
    return _catalogued(True)[found[0]] if found and len(key) >= _SHORTEST_GUESS else None


@cache
def _long_spellings() -> Iterable[str]:
    return [key for key, agency in _catalogued(True).items() if len(key) >= _SHORTEST_GUESS and agency not in UNNAMED]


@cache
def study_tag(name: str) -> str:
    """The agency's label in the study's tag set, which has `unk` for every agency outside it."""
    agency = AgencyNames().known(name)
    return agency if agency and catalogue().at[agency, "in_tag_set"] else UNIDENTIFIED
