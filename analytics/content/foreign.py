"""Did agencies supply foreign rather than home news?"""

import numpy as np
import pandas as pd

from analytics.cautions.column import cautioned
from analytics.content.dispatches import by_agency, by_period, plain_columns
from analytics.content.origins import homes, placed, with_origins
from analytics.content.shares import daily_share
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.errors import SelectionError
from analytics.wording import say


def home_or_abroad(corpus: Corpus, selection: Selection, located: str) -> pd.DataFrame:
    """The dispatches of which both the town's country and the newspaper's are known."""
    rows = placed(with_origins(corpus, selection), located)
    if not rows.empty and homes(corpus.original)["home_country"].isna().all():
        raise SelectionError(say("foreign.no_country"))
    return rows[rows["abroad"].notna()]


def inferred_homes(corpus: Corpus, rows: pd.DataFrame) -> list[str]:
    """The newspapers of some dispatches whose country the corpus does not give."""
    titles = homes(corpus.original).query("home_basis in ('title', 'places')")["newspaper"]
    return list(titles[titles.isin(rows["newspaper"].unique())])


def foreign_news(
    corpus: Corpus,
    selection: Selection = EVERYTHING,
    *,
    by: str | None = None,
    split: str = "agency",
    located: str = "dateline",
) -> pd.DataFrame:
    """The `share` of each agency's located dispatches that came from outside the newspaper's country, as it is today.

    An empty agency stands for the dispatches in which no credit was found.
    """
    rows = by_agency(corpus, selection, home_or_abroad(corpus, selection, located), split)
    keys = [*["period"] * bool(by), split]
    grouped = by_period(corpus, selection, rows, by).groupby([*keys, "date"])
    days = grouped[["abroad", "from_text"]].sum().assign(dispatches=grouped.size())
    table = days[["dispatches", "abroad", "from_text"]].groupby(keys).sum().astype(int)
    table = plain_columns(table.join(daily_share("share", days["abroad"], days["dispatches"])))
    if not by:
        table = table.sort_values("dispatches", ascending=False, kind="stable", ignore_index=True)
    inferred = len(inferred_homes(corpus, rows))
    own = [(np.ones(len(table), bool), say("foreign.inferred", count=inferred))] if inferred else []
    return cautioned(corpus, selection, table, by, own)
