"""What MODS or Dublin Core records say about an issue or an article."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from analytics.files.dates import written_months
from analytics.files.markup import Element, attributes, children, descendants, texts
from analytics.names import fold

# Identifiers that name a newspaper and not one of its issues, the most widely shared first.
_SERIAL_NUMBERS = ("lccn", "zdb", "issn", "nlp")
# An address, a year, a small number or a Roman one in an identifier suggests one volume or issue.
_OF_ONE_PART = re.compile(r"[:/]|[_-](1[5-9]|20)\d\d|^((vol|no|nr|bd|jg)\w*\W*)?(\d{1,4}|[ivxlc]+)\W*$", re.IGNORECASE)
# Beside a much older date, one from this year on is that of the scan.
SCANNING_BEGAN = 1995
_MONTH = rf"{written_months()}\.?"
_DAY = (
    r"\d{4}[-/.]\d\d[-/.]\d\d|\d\d?[./]\d\d?[./]\d{4}"
    rf"|(\d\d?(er|\.|st|nd|rd|th)? {_MONTH}|{_MONTH} \d\d?\w*,?) \d{{4}}"
)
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
    # A library's own code, which may stand for the newspaper, a volume or a batch of scans.
    code: str = ""

    def filled_from(self, other: "Record") -> "Record":
        return Record(**{name: own or getattr(other, name) for name, own in vars(self).items()})

    @property
    def newspaper_id(self) -> str:
        """A serial number; or a code that is short for the title; or the title; or any code."""
        return self.newspaper or (self.code if _abbreviates(self.code, self.title) else self.title or self.code)


def _abbreviates(code: str, title: str) -> bool:
    # Luxembourg tells namesakes apart by their first year, as in luxzeit1858.
    short, letters = fold(re.sub(r"(?<=[a-z]{5})1\d{3}$", "", code)), iter(fold(title))
    return len(short) > 1 and short.isalpha() and all(letter in letters for letter in short)


def date_of_printing(dates: Iterable[str]) -> str:
    """The first of the most precise dates, leaving out any that is of the scan."""
    years = {date: int([*re.findall(r"(?:1[5-9]|20)\d\d", date), "0"][0]) for date in dates if date}
    old = any(0 < year < SCANNING_BEGAN - 10 and _precision(date) == 3 for date, year in years.items())
    return max((date for date, year in years.items() if not old or year < SCANNING_BEGAN), key=_precision, default="")


def without_date(title: str) -> str:
    return _DATE_IN_TITLE.sub("", title).rstrip(" .")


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
        # Libraries use “created” for the printing and for the scan.
        if name == "dateissued" or not re.search(r"199\d|20\d\d", date)
    ]
    dates += [date for record in (mods, *hosts) for date in texts(record, "part", "date")]
    date = date_of_printing(dates)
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
        newspaper=_serial_number(mods, hosts),
        code=_code(mods, hosts, dated=bool(date)),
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
    """3 for a day, 2 for a month, 1 for a year, and 0 for a span of years."""
    if len(re.findall(r"\b\d{4}\b", date)) > 1:
        return 0
    return min(len(re.findall(r"\d{4}|\d\d?(?:er|st|nd|rd|th)?|[^\W\d]{3,}", date)), 3)


def _serial_number(mods: Element, hosts: list[Element]) -> str:
    """Templates leave “0000-0000” or “unknown” where there is none."""
    given = [(kind, code) for record in (*hosts, mods) for kind, code in _identifiers(record)]
    serial = (code for wanted in _SERIAL_NUMBERS for kind, code in given if kind == wanted)
    return next((code for code in serial if re.search("[1-9]", code)), "")


def _code(mods: Element, hosts: list[Element], dated: bool) -> str:
    theirs = [code for host in hosts for kind, code in _identifiers(host) if kind not in _SERIAL_NUMBERS]
    # An undated record describes the newspaper, so its index name is the newspaper's.
    own = [code for kind, code in _identifiers(mods) if kind == "local" and not dated and not re.search(r"\d{5}", code)]
    return next((code for code in (*theirs, *own) if not _OF_ONE_PART.search(code)), "")


def _identifiers(record: Element) -> list[tuple[str, str]]:
    given = ((attributes(code).get("type", ""), (code.text or "").strip()) for code in children(record, "identifier"))
    return [(kind.lower(), code) for kind, code in given if code]


def _title(record: Element) -> str:
    for info in sorted(children(record, "titleinfo"), key=lambda info: "type" in attributes(info)):
        if title := texts(info, "title"):
            article = "".join(word if word[-1] in "'’" else word + " " for word in texts(info, "nonsort"))
            return without_date(article + title[0])
    return ""


def _dublin_core(section: Element) -> Record:
    def first(*names: str) -> str:
        return next((text for found in descendants(section, *names) if (text := (found.text or "").strip())), "")

    title = _DATE_IN_TITLE.sub("", first("title"))
    return Record(
        code="" if title else first("ispartof", "relation").rpartition("/")[2],
        title=title,
        date=date_of_printing(
            [
                *((found.text or "").strip() for name in ("issued", "date") for found in descendants(section, name)),
                labelled(first("title")).date,
            ]
        ),
        language=first("language"),
    )
