"""How much of each title was agency copy, and how much of that did it credit?"""

import pandas as pd

from analytics.cautions.column import with_cautions
from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.stories.attribution import attribution_of
from analytics.stories.queries import require_comparison, story_query
from analytics.uncertainty import share
from analytics.wording import say


def crediting(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """The titles that credit most faithfully come first, by the low end of their interval.

    Inference misses much, so `agency_share` is a lower bound and `credit_rate` an upper one. A title with no
    `reprinted` dispatch could show no uncredited copy, and comes last.
    """
    require_comparison(corpus)
    table = story_query(
        corpus,
        """SELECT newspaper, count(*) AS dispatches, count(*) FILTER (basis = 'credited') AS credited,
                  count(*) FILTER (basis = 'inferred') AS inferred,
                  count(*) FILTER (dispatch IN (SELECT dispatch FROM reprints UNION SELECT other FROM reprints))
                      AS reprinted
           FROM selected_dispatches LEFT JOIN (SELECT DISTINCT dispatch, basis FROM chosen) USING (dispatch)
           GROUP BY ALL""",
        selection,
    )
    copy = table["credited"] + table["inferred"]
    table = table.assign(
        agency_copy=copy,
        credited_share=table["credited"] / table["dispatches"],
        inferred_share=table["inferred"] / table["dispatches"],
        **share("agency_share", copy, table["dispatches"]),
        **share("credit_rate", table["credited"], copy),
    )
    order = table.assign(compared=table["reprinted"] > 0).sort_values(
        ["compared", "credit_rate_low", "agency_copy", "newspaper"], ascending=[False, False, False, True]
    )
    table = corpus.titled(table.loc[order.index].reset_index(drop=True))
    alone = (table["reprinted"] == 0).to_numpy()
    return with_cautions(table, [(slice(None), say("stories.bounds")), (alone, say("stories.not_compared"))])


def in_all(table: pd.DataFrame) -> pd.DataFrame:
    """One row for all the titles of `crediting`."""
    total = table[["dispatches", "credited", "inferred", "agency_copy"]].sum().to_frame().T
    return total.assign(
        agency_share=total["agency_copy"] / total["dispatches"], credit_rate=total["credited"] / total["agency_copy"]
    )


def reliability(corpus: Corpus, selection: Selection = EVERYTHING) -> pd.DataFrame:
    """One row: of the selection's credits, hidden a third of the titles at a time, how many came back, and rightly."""
    kept = story_query(corpus, "SELECT dispatch FROM chosen SEMI JOIN selected_dispatches USING (dispatch)", selection)
    trial = attribution_of(corpus).trial
    right = trial.loc[trial.index.isin(kept["dispatch"]), "right"]
    row = pd.DataFrame({"hidden": [len(right)], "inferred": right.count(), "right": int(right.sum())})
    return row.assign(
        **share("recovered", row["right"], row["hidden"]), **share("precision", row["right"], row["inferred"]),
        caution=say("stories.trial_caution"),
    )  # fmt: skip
