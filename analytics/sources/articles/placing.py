"""Newspapers and dates that the user fills in, file by file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from analytics.errors import SourceError
from analytics.files.dates import Date, read_dates
from analytics.names import tidy
from analytics.sources.articles.article import Article
from analytics.sources.choices import Choices
from analytics.wording import say


class Unplaced(SourceError):
    """Some files lack a newspaper or a date. `files` gives the two as far as they are known."""

    def __init__(self, files: Mapping[str, Sequence[str]]) -> None:
        super().__init__(f"The newspaper or the date is missing for {say('counted.file', count=len(files))}.")
        self.files = files


@dataclass(frozen=True)
class PlacedChoices(Choices):
    # The newspaper and date of a file's articles, where they lack either.
    places: Mapping[str, tuple[str, Date | None]] = field(default_factory=dict)


def with_places(choices: Choices, typed: Mapping[str, tuple[str, str]]) -> Choices:
    """With the newspaper and the date that a person has typed for each file."""
    written = (date for _, date in typed.values())
    dates = read_dates(written, choices.date_order, choices.century, where="The table of files")
    for file, (_, date) in typed.items():
        if date and not dates[date]:
            raise SourceError(f"“{date}”, given for {file}, is not a date. Write it like 1938-05-22.")
    places = {file: (tidy(newspaper), dates[date]) for file, (newspaper, date) in typed.items() if newspaper or date}
    return PlacedChoices(**vars(choices), places=places) if places else choices


def is_placed(article: Article) -> bool:
    return bool(article.newspaper and article.date)


def placed(article: Article, choices: Choices) -> Article:
    if is_placed(article) or not isinstance(choices, PlacedChoices) or article.file not in choices.places:
        return article
    newspaper, date = choices.places[article.file]
    named = article._replace(newspaper=newspaper, newspaper_title="") if newspaper else article
    return named._replace(date=date or article.date)
