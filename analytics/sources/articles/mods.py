"""What MODS or Dublin Core records say about an issue or an article."""

import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass

from analytics.files.dates import written_months
from analytics.files.markup import Element, attributes, children, descendants, texts

# Identifiers that name a newspaper and not one of its issues, the most widely shared first.
_SERIAL_NUMBERS = ("lccn", "zdb", "issn")
# An address or a year in an identifier suggests one volume or issue.
_OF_ONE_PART = re.compile(r"[:/]|[_-](1[5-9]|20)\d\d")
_MONTH = rf"{written_months()}\.?"
_DAY = rf"\d{{4}}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{{4}}|(\d\d?(er|\.|st|nd|rd|th)? {_MONTH}|{_MONTH} \d\d?\w*,?) \d{{4}}"
_WEEKDAY = r"(\w+day|\w+di|dimanche|(mon|diens|donners|frei|sams|sonn)tag|mittwoch|sonnabend)"
_DATE_IN_TITLE = re.compile(
    rf"[\s,;:(–-]*(\b(no|nr|n°)\W*\d+[\s,]*)?((?<=[,;:(–-] ){_WEEKDAY},? )?(\b(du|vom|den|of) )?\b(?P<date>{_DAY}).*",
    re.I,
)


@dataclass(frozen=True)
class Record:
    """Each field is text as written, or empty."""

    newspaper: str = ""
    title: str = ""
    date: str = ""
    edition: str = ""
    language: str = ""

    def filled_from(self, other: "Record") -> "Record":
        return Record(*(own or theirs for own, theirs in zip(astuple(self), astuple(other), strict=True)))


def merged(records: Iterable[Record]) -> Record:
    whole = Record()
    for record in records:
        whole = whole.filled_from(record)
    return whole


def read_record(section: Element) -> Record:
    mods = next(descendants(section, "mods"), None)
    return _dublin_core(section) if mods is None else _mods(mods)


def labelled(label: str) -> Record:
    """A label such as "Evening star, 1915-03-22", which is only trusted when it holds a date."""
    dated = _DATE_IN_TITLE.search(label)
    return Record(title=label[: dated.start()], date=dated["date"]) if dated else Record()


def _mods(mods: Element) -> Record:
    hosts = [item for item in children(mods, "relateditem") if attributes(item).get("type", "").lower() == "host"]
    dates = [
        date
        for origin in children(mods, "origininfo")
        if not _of_digitisation(origin)
        for name in ("dateissued", "datecreated")
        for date in texts(origin, name)
    ]
    dates += [date for record in (mods, *hosts) for date in texts(record, "part", "date")]
    date = max(dates, key=_precision, default="")
    numbers = [
        f"{attributes(detail).get('type', '')} {number}"
        for record in (mods, *hosts)
        for part in children(record, "part")
        for detail in children(part, "detail")
        if attributes(detail).get("type", "").lower() in ("edition", "issue")
        for number in texts(detail, "number")
    ]
    edition = [*numbers, *texts(mods, "titleinfo", "partnumber"), *texts(mods, "origininfo", "edition")]
    return Record(
        newspaper=_newspaper_id(mods, hosts, dated=bool(date)),
        title=next(filter(None, map(_title, (*hosts, mods))), ""),
        date=date,
        edition=" ".join(edition) if date else "",
        language=next(iter(texts(mods, "language", "languageterm")), ""),
    )


def _of_digitisation(origin: Element) -> bool:
    event = attributes(origin).get("eventtype", "") + " ".join(texts(origin, "edition"))
    return bool(children(origin, "datecaptured") and not texts(origin, "dateissued")) or bool(
        re.search("digiti|electronic", event, re.IGNORECASE)
    )


def _precision(date: str) -> int:
    """A day before a year, and either before a span of years."""
    return -1 if len(re.findall(r"\b\d{4}\b", date)) > 1 else len(date)


def _newspaper_id(mods: Element, hosts: list[Element], dated: bool) -> str:
    """Only an identifier that every issue shares will do; without one, the title serves."""
    theirs, own = [pair for host in hosts for pair in _identifiers(host)], _identifiers(mods)
    serial = [code for wanted in _SERIAL_NUMBERS for kind, code in (*theirs, *own) if kind == wanted]
    # An undated record describes the newspaper, so its index name is the newspaper's.
    shelved = [code for kind, code in own if kind == "local" and not dated and not re.search(r"\d{5}", code)]
    others = [code for code in (*(code for _, code in theirs), *shelved) if not _OF_ONE_PART.search(code)]
    return next(iter([*serial, *others]), "")


def _identifiers(record: Element) -> list[tuple[str, str]]:
    given = ((attributes(code).get("type", ""), (code.text or "").strip()) for code in children(record, "identifier"))
    return [(kind.lower(), code) for kind, code in given if code]


def _title(record: Element) -> str:
    for info in sorted(children(record, "titleinfo"), key=lambda info: "type" in attributes(info)):
        if title := texts(info, "title"):
            article = "".join(word if word[-1] in "'’" else word + " " for word in texts(info, "nonsort"))
            return _DATE_IN_TITLE.sub("", article + title[0]).rstrip(" .")
    return ""


def _dublin_core(section: Element) -> Record:
    def first(*names: str) -> str:
        return next((text for found in descendants(section, *names) if (text := (found.text or "").strip())), "")

    title = _DATE_IN_TITLE.sub("", first("title"))
    return Record(
        newspaper="" if title else first("ispartof", "relation").rpartition("/")[2],
        title=title,
        date=first("issued", "date"),
        language=first("language"),
    )
