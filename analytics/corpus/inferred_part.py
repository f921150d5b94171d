"""In a corpus that also counts inferred agencies, a table says how much of each count is inferred."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

import pandas as pd

from analytics.corpus.reading import Corpus

INFERRED_MENTIONS = "inferred_mentions"
_KEYS = ("period", "year", "plausible", "country", "language", "newspaper", "agency", "group", "topic", "genre")
_COUNTS = ("mentions", "articles_with_agency", "dispatches_with_agency")
_Options = ParamSpec("_Options")
_Analysis = Callable[Concatenate[Corpus, _Options], pd.DataFrame]


def with_inferred_part(table: pd.DataFrame, credited: pd.DataFrame) -> pd.DataFrame:
    """`credited` is the same table without the inferred agencies."""
    keys, count = [key for key in _KEYS if key in table], next(name for name in _COUNTS if name in table)
    printed = table[keys].merge(credited[[*keys, count]], "left")[count].fillna(0).to_numpy()
    table = table.copy()
    table.insert(
        table.columns.get_loc(count) + 1, INFERRED_MENTIONS, (table[count] - printed).astype(table[count].dtype)
    )
    return table


def tells_inferred(analysis: _Analysis[_Options]) -> _Analysis[_Options]:
    @wraps(analysis)
    def told(corpus: Corpus, /, *arguments: _Options.args, **options: _Options.kwargs) -> pd.DataFrame:
        table = analysis(corpus, *arguments, **options)
        return with_inferred_part(table, analysis(corpus.credited, *arguments, **options)) if corpus.credited else table

    return told
