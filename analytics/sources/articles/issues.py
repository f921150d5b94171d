"""A METS/ALTO issue as articles; pages stand in where there is no segmentation."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from analytics.errors import SourceError
from analytics.files.archives import InputFile
from analytics.files.dates import read_dates
from analytics.names import first_language
from analytics.sources.articles.alto import Page
from analytics.sources.articles.article import Article, Assumption, Contents, Kind, Problem
from analytics.sources.articles.file_names import NamedFile, dates_of, newspaper_of
from analytics.sources.articles.mets import Mets
from analytics.sources.articles.mods import Record, merged
from analytics.sources.choices import Choices


@dataclass(frozen=True)
class Issue:
    """ALTO pages and the METS files that describe them, each with the page that its file ids stand for."""

    pages: tuple[InputFile, ...]
    descriptions: tuple[tuple[InputFile, Mapping[str, int]], ...]

    @property
    def files(self) -> tuple[InputFile, ...]:
        return (*(file for file, _ in self.descriptions), *self.pages)

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def read(self, choices: Choices) -> Contents:
        pages: dict[int, Page] = {}
        for number, file in enumerate(self.pages):
            try:
                pages[number] = Page(file)
            except SourceError as problem:
                yield Problem(str(problem))
        # Some libraries ship two METS files for one issue. The one that knows more articles goes first.
        described = [(Mets(file), numbers) for file, numbers in self.descriptions]
        described.sort(key=lambda pair: -len(pair[0].items))
        whole = merged(mets.record for mets, _ in described)
        blank = _Blanks(self.files[0].name, whole, choices)
        records: dict[int, Record] = {}
        for mets, numbers in described:
            records = {numbers[file]: record for file, record in mets.page_records.items() if file in numbers} | records
            for item in mets.items:
                areas = [(pages[numbers[area.file]], area) for area in item.areas if numbers.get(area.file) in pages]
                parts = (page.take([page.area(area.begin, area.end)]) for page, area in areas)
                if text := "".join(parts).strip():
                    yield _filled(blank(item.record), item.code, item.kind, text, areas[0][0])
        for number, page in pages.items():
            article = blank(records.get(number, whole))
            code = PurePosixPath(self.pages[number].name).stem
            yield from (_filled(article, code, kind, text, page) for kind, text in rest_of(page))
        yield from map(Assumption, blank.notes)


class LonePage(NamedFile):
    """An ALTO file that no METS file names."""

    xml_root = "alto"

    def read(self, choices: Choices) -> Contents:
        page = Page(self.file)
        language = first_language(page.language or "") or choices.language
        for kind, text in rest_of(page):
            yield self.article(text, choices)._replace(language=language, kind=kind)


def rest_of(page: Page) -> Iterator[tuple[Kind, str]]:
    """What no article has taken. It counts as one article if it is most of the page."""
    if advertisements := page.take(page.advertisements).strip():
        yield Kind.ADVERTISEMENT, advertisements
    if text := page.take([page.area(None, None)]).strip():
        most = 2 * len(text) > sum(map(len, page.words)) - len(advertisements)
        yield Kind.ARTICLE if most else Kind.REMAINDER, text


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
        if not (date and date.day):
            named = dates_of([self._name], choices, tell)[self._name]
            date = named if named and (not date or (named.year == date.year and named.month)) else date
        newspaper = record.newspaper or record.title or choices.newspaper or newspaper_of(self._name)
        language = first_language(record.language)
        return Article(
            "", newspaper, date, "", language or choices.language, Kind.ARTICLE, record.edition,
            record.title or choices.newspaper,
        )  # fmt: skip


def _filled(blank: Article, code: str, kind: Kind, text: str, page: Page) -> Article:
    article_id = "-".join(str(part) for part in (blank.newspaper, blank.date, code) if part)
    language = blank.language or first_language(page.language or "")
    return blank._replace(id=article_id, kind=kind, text=text, language=language)
