"""Queries over a selection of the traced dispatches."""

from functools import lru_cache

import pandas as pd

from analytics.corpus import Corpus, Selection
from analytics.corpus.database import after_views, one_of
from analytics.corpus.schema import SIGNS
from analytics.errors import SelectionError
from analytics.names import UNNAMED
from analytics.stories.attribution import Attribution, attribution_of
from analytics.stories.reprints import WINDOW_DAYS
from analytics.wording import say


def story_query(corpus: Corpus, query: str, selection: Selection) -> pd.DataFrame:
    """Like `Corpus.query`, with `selected_dispatches` and these:

    - `traced`: every dispatch of the corpus, with the columns of `Attribution.dispatches`;
    - `supplied`: `dispatch`, `agency` and `basis`; and `chosen`, its rows with a selected agency;
    - `suppliers`: the same with one row for a dispatch, its agencies joined by `|`;
    - `printed`: the selected rows of `traced` that are news and, if agencies are selected, theirs;
    - `reprints` and `story_labels`, as in `Traces`.
    """
    return _query(attribution_of(corpus), corpus, query, corpus.resolve(selection)).copy()


@lru_cache(maxsize=24)
def _query(found: Attribution, corpus: Corpus, query: str, selection: Selection) -> pd.DataFrame:
    theirs = "AND dispatch IN (SELECT dispatch FROM chosen)" if selection.agencies else ""
    views = f"""chosen AS NOT MATERIALIZED (FROM supplied WHERE selected),
                suppliers AS NOT MATERIALIZED (
                    SELECT dispatch, string_agg(agency, '|' ORDER BY agency) AS agency, basis
                    FROM supplied GROUP BY ALL),
                printed AS NOT MATERIALIZED (
                    FROM traced WHERE news AND dispatch IN (SELECT dispatch FROM selected_dispatches) {theirs})"""
    supplied = found.supplied
    if corpus.role == SIGNS:
        supplied = supplied[supplied.merge(found.mentioned, "left")["signs"].ne(False).to_numpy()]
    placed = supplied.join(found.dispatches[["newspaper", "year"]], on="dispatch")
    supplied = supplied.assign(selected=selection.credits(placed))
    given = {"traced": found.dispatches.reset_index(), "supplied": supplied, "reprints": found.traces.reprints,
             "story_labels": found.traces.labels}  # fmt: skip
    return corpus.query(after_views(views, query), selection, also="selected_dispatches", given=given)


NAMED = f"NOT {one_of('agency', UNNAMED)}"


def public_id(kind: str, row: str = "") -> str:
    """SQL for the id of the story or event that a row of `traced` begins. Adding later days does not change it."""
    row += "." * bool(row)
    return f"""concat('{kind}-', {row}article_key, '-', {row}"start")"""


def require_comparison(corpus: Corpus) -> None:
    """Stop with a sentence if no two newspapers can be compared."""
    rows = attribution_of(corpus).dispatches
    if corpus.role and corpus.role != SIGNS:
        raise SelectionError(say("stories.other_role"))
    if len(corpus.original.newspapers) < 2:
        raise SelectionError(say("stories.one_newspaper"))
    if rows["story"].isna().all():
        raise SelectionError(
            say("stories.none" if (rows["date"].str.len() == 10).any() else "stories.undated", days=WINDOW_DAYS)
        )
