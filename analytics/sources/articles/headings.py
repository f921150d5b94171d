"""What Gallica and Trove write above a text that is downloaded: its newspaper and date, which are no part of it."""

import re
from typing import NamedTuple

from analytics.files.dates import Date, read_dates
from analytics.files.questions import Question
from analytics.names import first_language, tidy
from analytics.sources.articles.mods import without_date

_GALLICA = re.compile(r"\s*(Rappel de votre demande|Reminder of your request|Erinnerung an Ihre Anfrage)\s*:", re.I)
_FIELD = re.compile(r"\s*([^\W\d_][^\n:]{1,45}?)[ \xa0]*:([^\n]*)(\n|$)")
# The fields end in a warning about the OCR, over a rule.
_WARNING = re.compile(
    r"(\s*(Le texte affiché peut|The text displayed may|En effet, le mode texte|Le taux de reconnaissance"
    r"|The estimated recognition)[^\n]*|\s*[-_=]{10,})*\s*"
)
_LABELS = re.compile(
    r"titre|title|titel|auteur|author|[ée]diteur|publisher|date|contribut|sujet|subject|notice|relation|type|langu"
    r"|sprache|format|description|droits|rights|identif|source|provenance|conservation|couverture|vue|view|nombre"
    r"|number|download|rappel|reminder",
    re.IGNORECASE,
)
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
    start = text[:20_000]
    if trove := _TROVE.match(start):
        return Heading(tidy(trove["title"]), _date(trove["date"]), "en", trove.end())
    if not (reminder := _GALLICA.match(start)):
        return Heading()
    fields: dict[str, str] = {}
    end = reminder.end()
    while (field := _FIELD.match(start, end)) and _LABELS.match(field[1]):
        fields.setdefault(field[1].lower(), tidy(field[2]))
        end = field.end()

    def said(label: str) -> str:
        return next((value for name, value in fields.items() if re.match(label, name)), "")

    warning = _WARNING.match(start, end)
    # A catalogue's title goes on with its subtitle and its editors, which change over the years.
    title = without_date(re.split(r" [:/] ", said("tit"))[0])
    date = _date(said(r"date d.[ée]dition|date de pub|publication date|date of pub|date$"))
    return Heading(title, date, first_language(said("langu|sprache")), warning.end() if warning else end)


def _date(written: str) -> Date | None:
    try:
        return read_dates([written], "dmy")[written]
    except Question:
        return None
