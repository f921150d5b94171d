"""What the cells of a grouping's table say: which members, and in which years."""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress

from analytics.corpus import Corpus
from analytics.corpus.grouping import EARLIEST, LATEST
from analytics.corpus.selection import Years, parse_years
from analytics.errors import SelectionError, WireAtlasError
from analytics.files.dates import read_dates
from analytics.names import UNNAMED, AgencyNames, catalogue, fold, is_empty, spellings_of, tidy
from analytics.wording import listed, name_of

_ARTICLE = re.compile(r"^(?:(?:the|le|la|les|der|die|das)\s+|[ld]['’]\s*)|,\s*(?:the|le|la|der|die|das)\s*$", re.I)
_OPEN = ("present", "today", "now", "open", "ongoing", "aujourdhui", "heute", "offen")
_OPEN_SPAN = re.compile(
    r"(?:(?:from|since|depuis|dès|ab|seit)\s+(\d{4})|(\d{4})\s*[-–—]\s*(?:present|today|heute)?)"
    r"|(?:[-–—]|to|until|bis|jusqu['’]en)\s*(\d{4})",
    re.I,
)


class MemberNames:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        spellings = spellings_of(corpus.agencies.reset_index().to_dict("records"))
        self._agencies = AgencyNames(spellings | {name_of(None, "agency", code): code for code in UNNAMED})
        self._titles: defaultdict[str, set[str]] = defaultdict(set)
        self._bare_titles: defaultdict[str, set[str]] = defaultdict(set)
        for code, title in corpus.newspapers["title"].items():
            for name in (str(code), title, corpus.names["newspaper"][str(code)]):
                self._titles[fold(name)].add(str(code))
            # A catalogue adds a place or years in brackets, and joins a title's successive names.
            for name in (title, *re.split(r" / ", re.sub(r"\s*[(\[].*", "", title))):
                self._bare_titles[fold(_ARTICLE.sub("", name))].add(str(code))

    def agencies(self, cell: str) -> list[str]:
        """One of the catalogue is a member even where the corpus lacks it, so that a table serves many corpora."""
        names = self._corpus.names["agency"]
        found = [tidy(cell)] if tidy(cell) in names else self._agencies.in_cell(cell) or [tidy(cell)]
        return [one if one in catalogue().index else names.code(one) for one in found]

    def newspapers(self, cell: str) -> list[str]:
        with suppress(SelectionError):
            return [self._newspaper(cell)]
        parts = [part for part in re.split(r"[;|\n]", cell) if tidy(part)]
        if len(parts) > 1:
            return [code for part in parts for code in self.newspapers(part)]
        with suppress(SelectionError):
            return [self._newspaper(part) for part in cell.split(",") if tidy(part)] or [self._newspaper(cell)]
        return [self._newspaper(cell)]

    def _newspaper(self, typed: str) -> str:
        names, typed = self._corpus.names["newspaper"], tidy(typed)
        if typed in names:
            return typed
        spelled = {fold(typed), fold(re.sub("([aou])e", r"\1", typed))}
        codes = self._titles.get(fold(typed)) or self._bare_titles.get(fold(_ARTICLE.sub("", typed)))
        codes = codes or {code for name in spelled for code in self._titles.get(name, ())}
        if not codes and (both := re.fullmatch(r"(.+)\((.+)\)", typed)):
            codes = self._titles.get(fold(both[1]), set()) & self._titles.get(fold(both[2]), set())
        if len(codes) > 1:
            meant = listed((f"“{names[code]}”" for code in sorted(codes)), "or")
            raise SelectionError(f"“{typed}” may be {meant}. Write which.")
        return next(iter(codes)) if codes else names.code(typed)


def spans_of(cells: Mapping[str, str]) -> list[Years]:
    """From the cells `from` and `to`, or from `years`, which may list several. A missing end is open."""
    since, until, listing = (_unless_open(cells.get(key, "")) for key in ("from", "to", "years"))
    # A comma before three digits is a spreadsheet's, in a year that it took for a number.
    spans = [_span(part.strip()) for part in re.split(r";|,(?!\d{3}\b|0+$)", listing) if part.strip()]
    if not (since or until):
        return spans or [(EARLIEST, LATEST)]
    if not until and re.fullmatch(r"\d{4}\s*[-–—]\s*(\d{4}|1[3-9]|[2-9]\d)", since):
        first, last = parse_years(since)
    else:
        first, last = _year(since, (1, 1)) if since else EARLIEST, _year(until, (12, 31)) if until else LATEST
    if first > last:
        raise SelectionError(f"The years run backwards: {first} is after {last}.")
    if spans and spans != [(first, last)]:
        raise SelectionError(f"The years “{listing}” differ from those under “from” and “to”. Keep one or the other.")
    return [(first, last)]


def _unless_open(cell: str) -> str:
    """An end that is unknown, or lost to a spreadsheet's error, is not an open one."""
    if "?" in (cell := tidy(cell)) or cell.startswith("#"):
        raise SelectionError(f"“{cell}” is not a year. Give one, or leave the cell empty for an open end.")
    return "" if is_empty(cell) or fold(cell) in _OPEN else cell


def _span(written: str) -> Years:
    if ends := _OPEN_SPAN.fullmatch(written):
        return int(ends[1] or ends[2] or EARLIEST), int(ends[3] or LATEST)
    return parse_years(written.removesuffix(".0"))


def _year(cell: str, edge: tuple[int, int]) -> int:
    """A date will do if it is that edge of its year."""
    # A spreadsheet may format a year as a number.
    if year := re.fullmatch(r"([12])[,.'’ ]?(\d{3})(?:[.,]0+)?", cell):
        return int(year[1] + year[2])
    for order in ("dmy", "mdy"):
        with suppress(WireAtlasError):
            date = read_dates([cell], order)[cell]
            if date and (date.month or edge[0], date.day or edge[1]) == edge and str(date.year) in cell:
                return date.year
    raise SelectionError(f"“{cell}” is not a year. Memberships go by whole years, such as 1940.")
