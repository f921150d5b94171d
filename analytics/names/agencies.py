"""Which agency a name means: the one answer for imports, filters, the scorer and the detector."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from analytics.names.catalogue import UNNAMED, catalogue
from analytics.names.folding import fold, tidy
from analytics.names.placeholders import is_empty, is_total
from analytics.names.places import is_place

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
_OUTSIDE_BRACKETS = r"(?![^()]*\))"
_TIMES = re.compile(
    r"(?P<name>\D+?)\s*(?:\(\s*[x×]?\s*(\d{1,3})\s*(?:[x×]|fois|mal|times)?\s*\)|(?:\s[x×]|[×:=])\s*(\d{1,3})|\s(\d{1,3})\s*[x×]?)"
    r"|(\d{1,2})\s*[x×]?\s+(?P<after>\D+)"
)


class Credit(NamedTuple):
    """One name in a cell."""

    agency: str
    printed: str
    # As in “Havas (2)”.
    times: int = 1
    # An unknown name after a comma, which may be a place or a remark as well as an agency.
    doubtful: bool = False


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
        outside = re.sub(r"(?<=\S)\s*\([^()]*\)", "", name)
        for form in (name, outside, _GENERIC.sub("", outside)):
            for key in (form.strip().casefold(), fold(form)):
                if agency := self._own.get(key) or _catalogued(tagged_only).get(key):
                    return agency
        return None

    def in_cell(self, text: str) -> list[str]:
        """The agencies of a historian's cell. A name that is not known stays an agency of its own."""
        return [credit.agency for credit in self.credits(text)]

    def credits(self, text: str) -> list[Credit]:
        if whole := self._own.get(tidy(text).casefold()):
            return [Credit(agency, tidy(text)) for agency in whole.split("|")]
        parts = re.split(rf"[|\n]|;{_OUTSIDE_BRACKETS}", text)
        return [c for part in parts if not is_empty(part) and not why_no_agency(part) for c in self._joint(tidy(part))]

    def _named(self, name: str) -> bool:
        return any(self.known(credit.agency) not in (None, *UNNAMED) for credit in self._joint(name))

    def _joint(self, name: str) -> list[Credit]:
        if label := _LABEL.fullmatch(name):
            return [Credit(self.known(name) or label[1], "")]
        if fold(name) in self._own:
            return [Credit(agency, name) for agency in self._own[fold(name)].split("|")]
        if "(" not in name and (agency := self.known(name)):
            return [Credit(one, name) for one in agency.split("|")]
        # “Havas/Radio” names two agencies; “Smith & Sons” and “Indo-Press” name one.
        for joint in (",", r"[/+]|\s(?:&|and|et|und|via)\s"):
            parts = _split(joint, name)
            if len(parts) > 1 and any(map(self._named, parts)):
                named = [part for part in parts if self._named(part) or not _is_remark(part)]
                credits = [credit for part in named for credit in self._joint(part)]
                if joint != ",":
                    return _each_once(credits)
                return [c._replace(doubtful=not (self.known(c.agency) or _GENERIC.search(c.agency))) for c in credits]
        if (counted := _TIMES.fullmatch(name)) and len(one := self._joint(counted["name"] or counted["after"])) == 1:
            times = int(next(group for group in counted.groups() if group and group.isdigit()))
            if times and (self.known(one[0].agency) or "(" in name):
                return [one[0]._replace(times=times)]
        if (bracketed := re.fullmatch(r"([^()]+)\(([^()]+)\)", name)) and self._named(bracketed[1].strip()):
            words = [bracketed[2]] if self._named(bracketed[2]) else re.findall(r"\b[A-Z][\w.]{2,}", bracketed[2])
            inside = [c for word in words for c in self._joint(word) if self.known(c.agency) not in (None, *UNNAMED)]
            return _each_once([*self._joint(bracketed[1].strip()), *inside])
        if agency := self.known(name):
            return [Credit(one, name) for one in agency.split("|")]
        # One credit, of which the reader could not tell whose it was.
        if len(parts := _split(r"\s(?:or|ou|oder)\s", name)) > 1 and all(map(self.known, parts)):
            return [Credit(UNIDENTIFIED, name)]
        parts = [part for part in _split(r"[-–&\s]", name) if not is_place(part) or self.known(part)]
        if parts and all(self.known(part) not in (None, *UNNAMED) for part in parts):
            return _each_once([Credit(self.known(part) or part, part) for part in parts])
        return [Credit(name, name)]

    def in_raw_strings(self, text: str) -> list[str]:
        """The agencies of strings that impresso's detector marked. What resembles none is noise."""
        parts = [tidy(part) for part in text.split("|") if part.strip()]
        found = (self.known(part, tagged_only=not _LABEL.match(part)) or resembled(part) for part in parts)
        return [(agency or UNIDENTIFIED).split("|")[0] for agency in found]


def _split(joint: str, name: str) -> list[str]:
    return [part.strip() for part in re.split(f"(?:{joint}){_OUTSIDE_BRACKETS}", name) if fold(part)]


def _is_remark(part: str) -> bool:
    """A dateline's place or day, or a page."""
    return is_place(part) or any(map(str.isdigit, part))


def _each_once(credits: list[Credit]) -> list[Credit]:
    first: dict[str, Credit] = {}
    for credit in credits:
        first.setdefault(credit.agency, credit)
    return list(first.values())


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
