"""What a table over time shows, in a sentence."""

import pandas as pd

from analytics.corpus import Corpus
from analytics.periods import TimeScale
from analytics.wording import name_of, say


def highest_words(corpus: Corpus, highest: pd.DataFrame, scale: TimeScale, measure: str, split: str | None) -> str:
    """A table of `highest`."""
    for row in highest.to_dict("records"):
        fields = {"value": say(f"value.{measure}", value=row["value"]), "period": scale.label(row["period"])}
        if split:
            fields |= {"kind": say(f"singular.{split}"), "name": name_of(corpus, split, row[split])}
        words = say("trends.highest_of" if split else "trends.highest", **fields)
        return say("trends.among_sound", words=words) if row["exceeded"] else words
    return ""
