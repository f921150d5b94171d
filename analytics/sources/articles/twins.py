"""Libraries ship one page in several formats. Reading more than one of them would count it twice."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from analytics.files.archives import InputFile
from analytics.sources.articles.file_names import date_written_in, newspaper_of
from analytics.sources.articles.headings import plain_date
from analytics.sources.articles.issues import Issue, read_description
from analytics.sources.articles.mets_pages import Places

_FORMAT = r"(alto|page|pagexml|xml|h?ocr|txt|texts?|fulltext|pdfs?|docx?|word|html?|rtf|odt|djvu|epub|tei|abbyy)"
_ENDINGS = re.compile(rf"([._-]{_FORMAT})+(\.gz|\.bz2|\.xz)?$")
_FOLDERS = re.compile(rf"/{_FORMAT}(?=/)")


def lesser_copies(formats: Sequence[Places]) -> Iterator[str]:
    """The places of files that are also there in an earlier of these formats."""
    formats = list(filter(None, formats))
    better: set[str] = set()
    for places in formats if len(formats) > 1 else ():
        names = {place: _FOLDERS.sub("", _ENDINGS.sub("", place.casefold())) for place in places}
        yield from (place for place, name in names.items() if name in better)
        # A file may also hold all the pages of the folder that has its name.
        better.update(names.values(), map(posixpath.dirname, names.values()))


def beside_issues(issues: Mapping[str, Issue], others: Places) -> Iterator[str]:
    """The places of files that lie with an issue, given by the place of its description, and are of that issue."""
    by_folder = defaultdict(list)
    for place, issue in issues.items():
        by_folder[posixpath.dirname(place)].append(issue.files[0])

    @cache
    def named(file: InputFile) -> tuple[str, str]:
        return newspaper_of(file.name), date_written_in(file.name)

    @cache
    def printed(description: InputFile) -> object:
        return plain_date(read_description(description).record.date)

    def is_of_day(file: InputFile, near: Sequence[InputFile]) -> bool:
        """Where the folder of one issue has no date in its name, the description says which it is."""
        day = len(near) == 1 and not named(near[0])[1] and plain_date(named(file)[1])
        return bool(day) and day == printed(near[0])

    for place, file in others.items() if issues else ():
        folder = posixpath.dirname(place)
        near = by_folder.get(folder) or by_folder.get(posixpath.dirname(folder), [])
        if near and (named(file) in map(named, near) or is_of_day(file, near)):
            yield place
