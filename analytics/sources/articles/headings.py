"""What Gallica and Trove write above a text that is downloaded: its newspaper and date, which are no part of it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from analytics.files.dates import Date, read_dates
from analytics.files.questions import Question
from analytics.names import first_language, tidy
from analytics.sources.articles.mods import labelled, without_date

_GALLICA = re.compile(r"\s*(Rappel de votre demande|Reminder of your request|Erinnerung an Ihre Anfrage)\s*:", re.I)
_FIELD = re.compile(r"\s*(?:Vues \d[^\n]*\s+)?([^\W\d_][^\n:]{1,45}?)[ \xa0]*:([^\n]*)(\n|$)")
# A whole heading ends in a rule, under a warning about the OCR.
_RULE = re.compile(r"\b(OCR|erreurs|errors|Fehler|reconnaissance|recognition)\b.{0,600}?[-_=]{10,}\s*", re.DOTALL)
_LABELS = re.compile(
    r"titre|title|titel|auteur|author|[ée]diteur|publisher|date|contribut|sujet|subject|notice|relation|type|langu"
    r"|sprache|format|description|droits|rights|identif|source|provenance|conservation|couverture|vue|view|nombre"
    r"|number|download|rappel|reminder",
    re.IGNORECASE,
)
_TERMS = "Les contenus accessibles sur le site Gallica"
_TROVE = re.compile(
    r"\s*(?P<title>[^\n]{3,150}\([^\n()]*\d{4}[^\n()]*\)),\s+\w+\s+(?P<date>\d\d? \w+ \d{4}),\s+page \d+\s*"
)


class Heading(NamedTuple):
    newspaper: str = ""
    date: Date | None = None
    language: str | None = None
    # Where the text itself begins.
    end: int = 0


def read_heading(text: str) -> Heading:
    start = text[:8_000].replace("\r", "\n")
    if trove := _TROVE.match(start):
        return Heading(tidy(trove["title"]), plain_date(trove["date"]), "en", trove.end())
    if not (reminder := _GALLICA.match(start)):
        return Heading()
    end = reminder.end()
    while (field := _FIELD.match(start, end)) and _LABELS.match(field[1]):
        end = field.end()
    if rule := _RULE.search(start, end, end + 6_000):
        end = rule.end()
    lines = filter(None, map(_FIELD.match, start[:end].splitlines()))
    fields = [(field[1].lower(), tidy(field[2])) for field in lines]

    def said(label: str) -> str:
        return next((value for name, value in fields if re.match(label, name)), "")

    # A catalogue's title goes on with its subtitle and its editors, which change over the years.
    title = without_date(re.split(r" [:/] ", said("tit"))[0])
    date = plain_date(said(r"date d.[ée]dition|date de pub|publication date|date of pub|date$"))
    return Heading(title, date, first_language(said("langu|sprache")), len(start) - len(start[end:].lstrip()))


def read_cover(pages: Sequence[str]) -> tuple[Heading, int]:
    """The heading of a PDF, and how many of its pages are Gallica's cover and terms of use."""
    covers = next((number for number, page in enumerate(pages[:2], 1) if _TERMS in page), 0)
    if not covers:
        return read_heading(pages[0]), 0
    cited = labelled(pages[covers - 1].strip().partition("\n")[0])
    return Heading(cited.title.rstrip(" ."), plain_date(cited.date)), covers


def plain_date(written: str) -> Date | None:
    """A date as a library writes it, about which nobody need be asked."""
    try:
        return read_dates([written], "dmy")[written]
    except Question:
        return None
