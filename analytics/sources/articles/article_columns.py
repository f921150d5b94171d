"""Which columns of a table of articles hold what: by their names, checked against their cells."""

import re
from collections.abc import Callable, Sequence

from analytics.files.columns import Known, match_columns
from analytics.names import fold
from analytics.sources.articles.words import is_reference
from analytics.sources.column_names import ARTICLE_NAMES, TEXT_NAMES

# Some filled cells of a column.
Values = Callable[[str], Sequence[str]]
# Chronicling America has a field for each language of a page. The second and later ones are `text 2` and so on.
_OCR_BY_LANGUAGE = re.compile(r"ocr_[a-z]{3}")
_SUGGESTS_TEXT = re.compile(r"text|ocr|arti[ck][el]|transcri|transkri|conten[tu]|inhalt|body|story|wortlaut")
_PRINTED_ON = ("publication date", "date of publication", "issue date", "date de parution", "erscheinungsdatum")
_HEADLINE = {"heading", "headline"}


def known_columns(text_column: str | None) -> Known:
    return {
        "text": (text_column,) if text_column else (*TEXT_NAMES, "texte ocr", "text ocr"),
        **ARTICLE_NAMES,
        # A plain “date” beside one of these is the day of scanning or of reading.
        "date": (*_PRINTED_ON, *ARTICLE_NAMES["date"]),
        "newspaper_title": (*ARTICLE_NAMES["newspaper_title"], "partof title"),
        "type": (*ARTICLE_NAMES["type"], "category"),
        "byline": ("byline", "credit line"),
        "dateline": ("dateline",),
    }


def is_prose(values: Sequence[str]) -> bool:
    return any(len(value.split(maxsplit=11)) > 10 for value in values)


def holds_references(values: Sequence[str]) -> bool:
    return 2 * sum(map(is_reference, values)) > len(values)


def article_columns(names: Sequence[str], values: Values, text_column: str | None) -> dict[str, str]:
    """The column of each field."""
    known = known_columns(text_column)
    columns = match_columns(names, known)
    by_language = [name for name in names if _OCR_BY_LANGUAGE.fullmatch(name)]
    if not text_column and by_language and columns.get("text", by_language[0]) in by_language:
        columns |= {f"text {n}" if n > 1 else "text": name for n, name in enumerate(by_language, 1)}
    elif not text_column and ("text" not in columns or holds_references(values(columns["text"]))):
        # A column named “article” holds ids in some tables and the text in others.
        likely = [name for name in names if _SUGGESTS_TEXT.search(fold(name)) and is_prose(values(name))]
        if likely:
            longest = max(likely, key=lambda name: sum(map(len, values(name))))
            columns = match_columns(names, {**known, "text": (longest,)})
    folded = {fold(name): name for name in names}
    # “title” is the headline, except in a record of a whole page, or where the headline has a column of its own.
    if "title" in folded and (("lccn" in folded and by_language) or not _HEADLINE.isdisjoint(folded)):
        columns.setdefault("newspaper_title", folded["title"])
    if "lccn" in folded:
        # Its “country” is an American state, such as Georgia.
        columns.pop("country", None)
    return columns
