"""Which articles does a search find, when, and under whose credit?"""

import numpy as np
import pandas as pd

from analytics.cautions.column import cautioned
from analytics.corpus import Corpus, Selection
from analytics.corpus.database import literal
from analytics.errors import SelectionError
from analytics.files.passages import window
from analytics.search.index import DISPATCHES, matching, text_of
from analytics.search.queries import Query
from analytics.trends import check_span, period_and_split
from analytics.uncertainty import share

NO_AGENCY = ""
# Under an agency filter, only the articles that credit a selected agency.
_FOUND = """found AS (
    FROM selected_articles SEMI JOIN hits USING (number)
    WHERE {everyone} OR article_key IN (SELECT article_key FROM selected_mentions))"""


def require_text(corpus: Corpus) -> None:
    if not corpus.has_text:
        raise SelectionError(
            f"The corpus “{corpus.name}” holds no text, so there is nothing to search or read. "
            "The corpus us-1916 has text, as does any that is detected in your own files."
        )


def _matching(corpus: Corpus, query: Query) -> np.ndarray:
    """Under a filter by label the words must stand in a dispatch that it keeps, and not elsewhere on its page."""
    if not (corpus.label_filters and (query.wanted or query.unwanted)):
        return matching(corpus, query)
    found = corpus.query(
        # An article that was never cut into dispatches is searched whole.
        """SELECT number FROM selected_dispatches SEMI JOIN hits USING (dispatch)
           UNION FROM whole_hits ANTI JOIN selected_dispatches USING (number)""",
        also="selected_dispatches",
        given={
            "hits": pd.DataFrame({"dispatch": matching(corpus, query, DISPATCHES)}),
            "whole_hits": pd.DataFrame({"number": matching(corpus, query)}),
        },
    )
    return np.asarray(found["number"])


def hits_in(corpus: Corpus, key: str, text: str, query: Query) -> list[tuple[int, int]]:
    """Where a query's words stand in an article. Without any, the place where what the filters keep of it begins."""
    hits = query.hits(text)
    if not corpus.label_filters:
        return hits or [(0, 0)]
    sql = f'SELECT "start", "end" FROM selected_dispatches WHERE article_key = {literal(key)} ORDER BY 1'
    kept = corpus.query(sql, also="selected_dispatches").to_numpy().tolist() or [(0, len(text))]
    return [hit for hit in hits if any(start <= hit[0] < end for start, end in kept)] or [(kept[0][0],) * 2]


def _ask(corpus: Corpus, selection: Selection, query: Query, sql: str) -> pd.DataFrame:
    require_text(corpus)
    return corpus.query(
        f"WITH {_FOUND.format(everyone=not selection.agencies)} {sql}",
        selection,
        also="selected_articles selected_mentions",
        given={"hits": pd.DataFrame({"number": _matching(corpus, query)})},
    )


def found_articles(corpus: Corpus, selection: Selection, query: Query) -> pd.DataFrame:
    """In order of date."""
    return _ask(
        corpus, selection, query, "SELECT number, article_key, article_id, newspaper, date FROM found ORDER BY number"
    )


def found_over_time(corpus: Corpus, selection: Selection, query: Query, *, by: str = "year") -> pd.DataFrame:
    """The articles `found` in each period, and their share of all the selected newspapers' articles."""
    period = period_and_split(by, None)[0]
    check_span(corpus, selection, by)
    table = _ask(
        corpus,
        selection,
        query,
        f"""SELECT {period} AS period, count(found.number) AS found, count(*) AS articles
            FROM selected_articles LEFT JOIN (SELECT number FROM found) found USING (number)
            GROUP BY ALL HAVING period IS NOT NULL ORDER BY period""",
    )
    return cautioned(corpus, selection, table.assign(**share("share", table["found"], table["articles"])), by)


def found_by_agency(corpus: Corpus, selection: Selection, query: Query) -> pd.DataFrame:
    """Of the articles that credit each agency, or none, how many are `found`. One that credits two counts for both."""
    table = _ask(
        corpus,
        selection,
        query,
        f"""SELECT coalesce(agency, '{NO_AGENCY}') AS agency, count(found.number) AS found, count(*) AS articles
            FROM selected_articles LEFT JOIN (SELECT number FROM found) found USING (number)
            LEFT JOIN (SELECT DISTINCT article_key, agency FROM selected_mentions) credits USING (article_key)
            GROUP BY ALL HAVING count(found.number) > 0 ORDER BY found DESC, agency""",
    )
    return table.assign(**share("share", table["found"], table["articles"]))


def in_all(over_time: pd.DataFrame) -> pd.DataFrame:
    return over_time[["found", "articles"]].sum().to_frame().T.eval("share = found / articles")


def hit_table(corpus: Corpus, articles: pd.DataFrame, query: Query) -> pd.DataFrame:
    """Each hit in some `found_articles`. Offsets count characters in the text as it was given."""
    rows = []
    for article in articles.itertuples():
        text = text_of(corpus, article.number)
        for start, end in hits_in(corpus, article.article_key, text, query):
            snippet = " ".join(text[slice(*window(text, start, end))].split())
            rows.append((article.article_id, article.newspaper, article.date, start, end, snippet))
    return pd.DataFrame(rows, columns=["article_id", "newspaper", "date", "start", "end", "snippet"])


def dispatch_starts(corpus: Corpus, key: str) -> list[int]:
    """An article that was not cut is one dispatch."""
    if not corpus.has_dispatches:
        return [0]
    starts = corpus.sql(f'SELECT "start" FROM dispatches WHERE article_key = {literal(key)} AND "start" > 0 ORDER BY 1')
    return [0, *map(int, starts["start"])]


def article(corpus: Corpus, key: str) -> tuple[pd.Series, pd.DataFrame]:
    """An article's row and its credits, plausible or not."""
    require_text(corpus)
    corpus = corpus.whole
    rows = corpus.query(f"FROM selected_articles WHERE article_key = {literal(key)}", also="selected_articles")
    if rows.empty:
        raise SelectionError(f"The corpus “{corpus.name}” has no such article.")
    row = rows.iloc[0]
    own = Selection(newspapers=row["newspaper"], years=(row["year"], row["year"]), keep_implausible=True)
    sql = f"""SELECT agency, "start", "end" FROM selected_mentions WHERE article_key = {literal(key)} ORDER BY 2"""
    return row, corpus.query(sql, own, also="selected_mentions")
