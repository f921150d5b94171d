"""What a chart can measure: a column of its table, with a label and a format."""

from dataclasses import dataclass

import pandas as pd

from analytics.corpus import Corpus
from analytics.errors import SelectionError
from analytics.wording import say


@dataclass(frozen=True)
class Measure:
    column: str
    number_format: str = ","
    # The column that counts what is measured, and for a share the one that counts the whole.
    count: str = "mentions"
    whole: str = ""
    # Its name under [heading] and [measure] in the wording, if that is not the column's.
    name: str = ""

    @property
    def label(self) -> str:
        return say(f"heading.{self.name or self.column}")

    @property
    def note(self) -> str:
        """What is measured, and out of what."""
        return say(f"measure.{self.name or self.column}")

    def require(self, table: pd.DataFrame) -> None:
        """Stop with a sentence rather than draw a blank chart."""
        if not table[self.column].notna().any():
            raise SelectionError(say("chart.no_denominator", measure=self.label) if len(table) else say("chart.empty"))


RATE = Measure("per_million_words", ",.1f")
PER_ISSUE = Measure("per_issue", ",.2f")
SHARE = Measure("share", ".1%", whole="all_mentions")
OWN_SHARE = Measure("own_share", ".1%", whole="own_mentions")
NAMED_SHARE = Measure("named_share", ".1%", whole="named_mentions")
COUNT = Measure("mentions")
ARTICLES = Measure("share", ".1%", "articles_with_agency", name="article_share")
DISPATCHES = Measure("share", ".1%", "dispatches_with_agency", name="dispatch_share")
VARIETY = Measure("effective_agencies", ".1f")
# By their names in an address.
MEASURES = {"rate": RATE, "issue": PER_ISSUE, "share": SHARE, "count": COUNT, "articles": ARTICLES, "variety": VARIETY}


def default_measure(corpus: Corpus) -> Measure:
    return RATE if corpus.has_words else PER_ISSUE if corpus.has_issues else COUNT
