"""What a table over time shows, in a sentence."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.periods import TimeScale
from analytics.uncertainty import FEW_MENTIONS
from analytics.wording import name_of, say


def highest_words(
    corpus: Corpus, table: pd.DataFrame, scale: TimeScale, column: str, measure: str, split: str | None
) -> str:
    """The highest value that rests on more than a few mentions or articles."""
    counts = table["mentions" if "mentions" in table else "articles_with_agency"]
    values = table[column][counts >= FEW_MENTIONS].dropna()
    if values.nunique() < 2:
        return ""
    row = table.loc[values.idxmax()]
    fields = {"value": say(f"value.{measure}", value=row[column]), "period": scale.label(row["period"])}
    if not split:
        return say("trends.highest", **fields)
    return say("trends.highest_of", kind=say(f"singular.{split}"), name=name_of(corpus, split, row[split]), **fields)
