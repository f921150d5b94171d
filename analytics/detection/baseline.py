"""The study's lookup baseline (Marxen 2023, section 4.1.4): a token that is a search word is a credit."""

from functools import cache

from analytics.detection.lexicon import read_rows
from analytics.detection.scoring import Prediction
from analytics.sources.hipe import Document


@cache
def _search_words() -> dict[str, str]:
    return {word: row["agency"] for row in read_rows("lookup.csv") for word in row["words"].split()}


def look_up(document: Document) -> list[Prediction]:
    agencies = ((start, end, _search_words().get(document.text[start:end].lower())) for start, end in document.tokens)
    return [Prediction(start, end, agency) for start, end, agency in agencies if agency]
