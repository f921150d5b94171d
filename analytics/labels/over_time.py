"""In dispatches of which topic, or genre, were agencies credited?"""

import pandas as pd

from analytics.cautions.column import cautioned
from analytics.corpus import Corpus, Selection
from analytics.corpus.database import literal
from analytics.corpus.narrowing import WORDS
from analytics.corpus.selection import conditions
from analytics.labels.filters import require_labels
from analytics.uncertainty import rate, share


def label_trends(corpus: Corpus, selection: Selection, kind: str, by: str, period: str, step: str) -> pd.DataFrame:
    """The columns of `trends` by period and label; `period` and `step` are as `period_and_split` gives them.

    A dispatch counts towards a label by its probability: in `mentions`, and in its own `words` and `dispatches`.
    Topics overlap, so their shares need not add up to one.
    """
    require_labels(corpus)
    selection = corpus.resolve(selection)
    chosen = conditions(selection.but(keep_implausible=True, without_agencies=()))[2]
    # Words are shared out among all of an article's dispatches, whichever of them a filter keeps.
    sized = f"""SELECT article_key, "start", {WORDS} AS size FROM (SELECT article_key, "start", "end" FROM dispatches)
                JOIN lengths USING (article_key)"""
    table = corpus.query(
        f"""WITH credits AS (
                SELECT dispatch, count(*) AS own, count(*) FILTER ({chosen}) AS credits
                FROM selected_dispatches d JOIN (SELECT article_key, "start" AS place, agency FROM selected_mentions) m
                     ON m.article_key = d.article_key AND place >= "start" AND place < "end" GROUP BY ALL),
            counted AS MATERIALIZED (
                SELECT {period} AS period, article_key, "start", size, coalesce(own, 0) AS own,
                       coalesce(credits, 0) AS credits
                FROM selected_dispatches JOIN ({sized}) USING (article_key, "start")
                LEFT JOIN credits USING (dispatch)),
            totals AS (SELECT period, sum(own)::BIGINT AS all_mentions FROM counted GROUP BY ALL),
            sums AS (
                SELECT period, label, sum(credits * probability) AS mentions, sum(own * probability) AS own_mentions,
                       sum(size * probability) AS words, sum(probability) AS dispatches,
                       sum((credits > 0)::INTEGER * probability) AS dispatches_with_agency
                FROM counted JOIN (
                    SELECT article_key, "start", label, probability FROM labels WHERE kind = {literal(kind)})
                USING (article_key, "start") GROUP BY ALL)
            SELECT period, label AS {kind}, all_mentions,
                   round(coalesce(COLUMNS('^(mentions|own_mentions|words|dispatches.*)$'), 0), 3)
            FROM totals CROSS JOIN (SELECT DISTINCT label FROM sums) LEFT JOIN sums USING (period, label)
            WHERE period IS NOT NULL ORDER BY period, label""",
        selection.but(agencies=()),
        also="selected_dispatches selected_mentions",
        given={"lengths": corpus.original.sql("SELECT article_key, words FROM articles")},
    )
    issues = corpus.query(
        f"SELECT {period} AS period, sum(issues)::BIGINT AS issues FROM digitised GROUP BY ALL",
        selection,
        step=step,
    )
    table = table.merge(issues, how="left", on="period")
    table = table[["period", kind, "mentions", "words"]].assign(
        **rate("per_million_words", table["mentions"], table["words"], per=1e6),
        issues=table["issues"],
        **rate("per_issue", table["mentions"], table["issues"]),
        all_mentions=table["all_mentions"],
        **share("share", table["mentions"], table["all_mentions"]),
        own_mentions=table["own_mentions"],
        **share("own_share", table["mentions"], table["own_mentions"]),
        **table[["dispatches_with_agency", "dispatches"]],
        **share("dispatch_share", table["dispatches_with_agency"], table["dispatches"]),
    )
    return cautioned(corpus, selection, table, by)


def most_credited(table: pd.DataFrame, kind: str) -> pd.DataFrame:
    """Each label of `label_trends` with its mentions over all periods, the largest first."""
    return table.groupby(kind, as_index=False)["mentions"].sum().sort_values("mentions", ascending=False, kind="stable")
