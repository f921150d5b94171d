"""An issue that METS or DIDL describes, as articles; pages stand in where there is no segmentation."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.dates import read_dates
from analytics.files.markup import name_of, parse, root_name
from analytics.names import first_language
from analytics.sources.articles.article import Article, Assumption, Contents, Kind, Problem
from analytics.sources.articles.didl import Didl, named_files
from analytics.sources.articles.file_names import dates_of, edition_of, newspaper_of
from analytics.sources.articles.mets import Mets, linked_files
from analytics.sources.articles.mods import SCANNING_BEGAN, Record, merged
from analytics.sources.articles.page import Page
from analytics.sources.articles.page_files import XML_START, read_page, rest_of
from analytics.sources.articles.words import rejoined
from analytics.sources.choices import Choices

DESCRIPTION_ROOTS = ("mets", "didl")


def read_description(file: InputFile) -> Mets | Didl:
    return Didl(file) if root_name(file.head(XML_START)) == "didl" else Mets(file)


def addresses_in(description: InputFile) -> dict[str, str]:
    """The address of each file that it names, by its id."""
    root = parse(description)
    if name_of(root) == "didl":
        return {code: name for code, name in named_files(root).items() if "alto" in name.lower()}
    return linked_files(root)


@dataclass(frozen=True)
class Issue:
    """Pages and the files that describe them, each with the page that its file ids stand for."""

    pages: tuple[InputFile, ...]
    descriptions: tuple[tuple[InputFile, Mapping[str, int]], ...]

    @property
    def files(self) -> tuple[InputFile, ...]:
        return (*(file for file, _ in self.descriptions), *self.pages)

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def read(self, choices: Choices) -> Contents:
        # Some libraries ship two METS files for one issue. The one that knows more articles goes first.
        described = [(read_description(file), numbers) for file, numbers in self.descriptions]
        described.sort(key=lambda pair: -len(pair[0].items))
        every_area = [area for mets, _ in described for item in mets.items for area in item.areas]
        cited = {code for area in every_area for code in (area.begin, area.end) if code}
        pages: dict[int, Page] = {}
        for number, file in enumerate(self.pages):
            try:
                pages[number] = read_page(file, cited)
            except SourceError as problem:
                yield Problem(str(problem))
        whole = merged(mets.record for mets, _ in described)
        blank = _Blanks(self.files[0].name, whole, choices)
        records: dict[int, Record] = {}
        for mets, numbers in described:
            records = {numbers[file]: record for file, record in mets.page_records.items() if file in numbers} | records
            for item in mets.items:
                areas = [(pages[numbers[area.file]], area) for area in item.areas if numbers.get(area.file) in pages]
                parts = (page.take(page.area(area.begin, area.end)) for page, area in areas)
                if text := rejoined("".join(parts).strip()):
                    yield _filled(blank(item.record), item.code, item.kind, text, areas[0][0])
        for number, page in pages.items():
            article = blank(records.get(number, whole))
            code = PurePosixPath(self.pages[number].name).stem
            yield from (_filled(article, code, kind, text, page) for kind, text in rest_of(page))
        yield from map(Assumption, blank.notes)


class _Blanks:
    """Articles without text, for each record. What the METS leaves out comes from the user or the file's name."""

    def __init__(self, name: str, whole: Record, choices: Choices) -> None:
        self._name, self._whole, self._hints = name, whole, choices
        self._known: dict[Record, Article] = {}
        self.notes: set[str] = set()

    def __call__(self, record: Record) -> Article:
        if record not in self._known:
            self._known[record] = self._blank(record.filled_from(self._whole))
        return self._known[record]

    def _blank(self, record: Record) -> Article:
        choices, tell = self._hints, self.notes.add
        date = read_dates([record.date], choices.date_order, choices.century, where=self._name, tell=tell)[record.date]
        if date and date.year >= SCANNING_BEGAN:
            named = dates_of([self._name], Choices(date_order="dmy"), lambda note: None)[self._name]
            if named and named.day and named.year < SCANNING_BEGAN - 10:
                tell(f"{self._name} gives {date}, which is taken for the day of scanning. Its name gives {named}.")
                date = named
        if not (date and date.day):
            named = dates_of([self._name], choices, tell)[self._name]
            date = named if named and (not date or (named.year == date.year and named.month)) else date
        newspaper = record.newspaper_id or choices.newspaper or newspaper_of(self._name)
        language = first_language(record.language)
        return Article(
            "", newspaper, date, "", language or choices.language, Kind.ARTICLE,
            record.edition or edition_of(self._name), record.title or choices.newspaper, file=self._name,
        )  # fmt: skip


def _filled(blank: Article, code: str, kind: Kind, text: str, page: Page) -> Article:
    article_id = "-".join(str(part) for part in (blank.newspaper, blank.date, code) if part)
    language = blank.language or first_language(page.language or "")
    return blank._replace(id=article_id, kind=kind, text=text, language=language)
