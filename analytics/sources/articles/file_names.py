"""The newspaper and date that a file's name and folders give, as in Le Temps/1938-05-22_3.txt."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from typing import ClassVar

from analytics.files.archives import InputFile
from analytics.files.dates import Date, read_dates, written_months
from analytics.names import looks_like_title
from analytics.sources.articles.article import Article, Contents, Problem
from analytics.sources.articles.headings import Heading
from analytics.sources.articles.mods import SCANNING_BEGAN
from analytics.sources.choices import Choices

RECOGNISE_IT = "Download it with its text, or run it through OCR first, for instance with OCRmyPDF or Transkribus."
_YEAR = r"(?:1[5-9]|20)\d\d"
_MONTH, _DAY = r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
# In 1914/06.08.1914.txt and 1914/06.08.txt, the folder's year does not begin a date that runs on to June 8.
_NOT_DAY_FIRST = rf"(?!{_YEAR}/\d\d?([-_. ]\d\d?[-_. ]{_YEAR}|\.(0?\d|1[0-2]))(?!\d))"
# The most precise first. A bare year counts only as a folder's whole name: 1938.txt may be the 1,938th article.
_DATES = [
    re.compile(rf"(?<!\d)({form})(?!\d)" if whole else rf"(?<!\d)({form})", re.IGNORECASE)
    for form, whole in (
        (rf"{_NOT_DAY_FIRST}{_YEAR}[-_./ ](?:0?[1-9]|1[0-2])[-_./ ](?:{_DAY}|[1-9](?!\.\w+$)|(?<!/)[1-9])", True),
        (rf"{_YEAR}{_MONTH}{_DAY}(?=(?:\d\d)?(?!\d))", False),
        (rf"\d\d?[-_. ]\d\d?[-_. ]{_YEAR}", True),
        (rf"\d\d?(?:er|\.)?[-_ ]?[^\W\d_]{{3,9}}\.?[-_ ]?{_YEAR}", True),
        (rf"(?<![^/]){_YEAR}/{_MONTH}{_DAY}(?=/)", True),
        (rf"(?<![^\W_]){written_months()}\.?[-_ ]?(?:\d\d?,?[-_ ])?{_YEAR}", True),
        (rf"{_YEAR}[-_ /]{written_months()}(?![^\W\d_])", True),
        (rf"{_YEAR}-{_MONTH}|(?<![^/]){_YEAR}/{_MONTH}(?=/)", True),
        (rf"(?<![^/]){_YEAR}(?=/)", True),
    )
]
_EXTENSIONS = re.compile(r"(\.(txt|text|xml|alto|hocr|html?|pdf|docx|zip|tar|tgz|gz|bz2|xz))+$", re.IGNORECASE)
_SAYS_NOTHING = re.compile(
    r"([\W\d_]|alto|mets|ocr|xml|txt|(full)?text[es]*|pages?|seiten?|articles?|artikel|issues?|ausgaben?|files?"
    r"|uploads?|downloads?|desktop|documents?|data|corpus|tmp|toc|ed|seq|[pi](?=\d)|pdfs?|docx|word|hocr|scans?|img|images?)*",
    re.IGNORECASE,
)
_EDITION = re.compile(
    r"(?<![^\W_])(ed(ition)?[-_ ]?0?(?P<number>\d)(?!\d)|(?P<time>morgen|mittag|abend|morning|evening|matin|soir)"
    r"(s?ausgabe|blatt)?(?![^\W\d_]))",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class NamedFile(ABC):
    """A file whose content does not say where or when it was printed. Each format of these is a subclass."""

    # The format is known by one of these extensions, by its first bytes, or by the root element of its XML.
    suffixes: ClassVar[tuple[str, ...]] = ()
    magic: ClassVar[bytes | None] = None
    xml_roots: ClassVar[tuple[str, ...]] = ()

    file: InputFile
    date: Date | None
    # What a table says of the file.
    label: Article | None = None

    @classmethod
    def recognises(cls, root: str, start: bytes) -> bool:
        return root in cls.xml_roots

    @property
    def size(self) -> int:
        return self.file.size

    @abstractmethod
    def read(self, choices: Choices) -> Contents: ...

    def article(self, text: str, choices: Choices, part: str = "", heading: Heading = Heading()) -> Article:  # noqa: B008
        """A table that lists the file knows best, then the file's own heading, then the user, then its name."""
        name = self.file.name
        label = self.label or Article(name, "", None, "", own_id=False)
        return label._replace(
            id=(label.id if label.own_id else name) + part,
            newspaper=label.newspaper or heading.newspaper or choices.newspaper or newspaper_of(name),
            date=label.date or _finer(heading.date, self.date),
            text=text,
            language=label.language or heading.language or choices.language,
            edition=label.edition or edition_of(name),
            file=name,
        )

    def without_text(self) -> Problem:
        return Problem(f"{self.file.name} holds no text. If it stands for a scan: {RECOGNISE_IT}")


def suffix_of(name: str) -> str:
    return PurePosixPath(re.sub(r"\.(gz|bz2|xz)$", "", name.lower())).suffix


@lru_cache(maxsize=16)
def _date_in(name: str) -> re.Match[str] | None:
    """The last of the most precise dates, unless it is a day of scanning or downloading beside an older date."""
    if not re.search(_YEAR, name):
        return None
    recent = None
    for found in (found for form in _DATES for found in reversed(list(form.finditer(name)))):
        year = int(re.findall(_YEAR, found[1])[0])
        if recent is None and year < SCANNING_BEGAN:
            return found
        if recent is None:
            recent = found
        elif year < SCANNING_BEGAN - 10 and (found.end() <= recent.start() or found.start() >= recent.end()):
            return found
    return recent


def date_written_in(name: str) -> str:
    return _as_text(found[1]) if (found := _date_in(name)) else ""


def edition_of(name: str) -> str:
    """As in ed-2 or Abendausgabe, after the date. The first edition is the one that goes without saying."""
    found = (date := _date_in(name)) and _EDITION.search(name, date.end())
    if not found or (found["time"] and found["time"].casefold() in newspaper_of(name).casefold()):
        return ""
    return (found["time"] or found["number"]).lower().removeprefix("1")


def dates_of(names: Iterable[str], choices: Choices, tell: Callable[[str], None]) -> dict[str, Date | None]:
    """All names are read together, so that one 22-05-1938 settles the order of day and month for the rest."""
    written = {name: date_written_in(name) for name in names}
    dates = read_dates(written.values(), choices.date_order, where="The list of file names", tell=tell)
    return {name: _finer(dates[text], choices.date) for name, text in written.items()}


def _as_text(date: str) -> str:
    return re.sub(r"^(\d{4})/(\d{4})$", r"\1\2", date).replace("_", " ")


def _finer(named: Date | None, told: Date | None) -> Date | None:
    return named if named and (named.day or not told) else told


def newspaper_of(name: str) -> str:
    """What stands before the date; or else the nearest folder; or else what follows the date."""
    date = _date_in(name)
    before, after = (name[: date.start()], name[date.end() :]) if date else (name.rpartition("/")[0], "")
    folders, following = _names_in(reversed(before.split("/"))), _names_in(after.split("/"))
    # In “Sources/1938-05-22 Le Temps.txt” the folder is no newspaper. What follows a date may be a headline, though.
    if before.endswith("/") and following and not any(map(looks_like_title, folders)):
        title = re.sub(r"(\s*\(.*|[\s_,-]+(p|page|s|seite)?\.?\s?\d+)$", "", following[0], flags=re.IGNORECASE)
        if looks_like_title(title.replace("_", " ")) and len(title.split()) < 5 and not _EDITION.fullmatch(title):
            return title
    return next(iter((*folders, *following)), "")


def _names_in(parts: Iterable[str]) -> list[str]:
    return [name for name in map(_name_in, parts) if name is not None]


@lru_cache(maxsize=256)
def _name_in(part: str) -> str | None:
    part = _EXTENSIONS.sub("", part)
    if dated := _date_in(part):
        part = part[: dated.start()]
    if _SAYS_NOTHING.fullmatch(part):
        return None
    # A running number or page number is no part of the newspaper's name.
    return re.sub(r"^[\s_.,-]*(\d+_)?|([_-]p?\d+)?[\s_.,(-]*$", "", part)
