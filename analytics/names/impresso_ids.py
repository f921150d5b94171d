"""An impresso id, such as JDG-1940-05-10-a-i0012, names its newspaper, date and edition."""

import re
from typing import NamedTuple

# For a full match, in Python, DuckDB and Arrow alike.
IMPRESSO_ID = r"(?P<newspaper>\w+)-(?P<date>\d{4}-\d\d-\d\d)-(?P<edition>[a-z]{1,2})-i\d{4,}"
# With an id at its end, the article's address.
IMPRESSO_APP = "https://impresso-project.ch/app/content-item/"
_ID = re.compile(IMPRESSO_ID, re.ASCII)


class ImpressoId(NamedTuple):
    newspaper: str
    date: str
    edition: str


def split_id(article_id: str) -> ImpressoId | None:
    found = _ID.fullmatch(article_id.strip())
    return ImpressoId(*found.groups()) if found else None
