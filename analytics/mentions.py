"""Show me the articles behind this number."""

import re
from dataclasses import dataclass
from datetime import date

import pandas as pd

from analytics.corpus import EVERYTHING, Corpus, Selection
from analytics.corpus.database import literal
from analytics.corpus.reading import DATE
from analytics.corpus.selection import conditions
from analytics.errors import SelectionError
from analytics.names import IMPRESSO_APP, IMPRESSO_ID

MOST_ROWS = 500_000
_SPELLINGS_SHOWN = 8
_APOSTROPHES = "'’‘`´ʼ"
# Characters between two credits of a chain, with room for one that the selection leaves out.
_LONGEST_LINK = 14
_ROWS = "selected_mentions"


@dataclass(frozen=True)
class Search:
    """Narrows the mentions of a selection to a month of the year, to a span of days, or to some words."""

    text: str = ""
    month: int | None = None
    days: tuple[date, date] | None = None


_ALL = Search()


def require_mentions(corpus: Corpus) -> None:
    if not corpus.has_mentions:
        raise SelectionError(f"The corpus “{corpus.name}” holds only counts, so there are no single mentions to read.")


def mentions_per_year(corpus: Corpus, selection: Selection = EVERYTHING, search: Search = _ALL) -> pd.Series:
    require_mentions(corpus)
    # The counts answer at once, if every one of them has its rows.
    pooled = search == _ALL and corpus.has_articles
    amount, rows = ("sum(mentions)", "selected") if pooled else ("count(*)", _matching(search))
    query = f"SELECT year, {amount}::BIGINT AS n FROM {rows} GROUP BY year ORDER BY year"
    return corpus.query(query, selection, pooled=pooled, also=_ROWS).set_index("year")["n"]


def articles_of(corpus: Corpus, selection: Selection = EVERYTHING, search: Search = _ALL) -> int | None:
    """How many articles hold these mentions, if every mention names its article."""
    if not corpus.has_articles:
        return None
    if search == _ALL:
        return int(
            corpus.query(
                "SELECT coalesce(sum(articles), 0) FROM crediting", selection, pooled=True, also="crediting"
            ).iat[0, 0]
        )
    articles = "count(DISTINCT (newspaper, year, month, day, coalesce(article_key, article_id)))"
    return int(corpus.query(f"SELECT {articles} FROM {_matching(search)}", selection, also=_ROWS).iat[0, 0])


def chain_numbers(table: pd.DataFrame) -> pd.Series:
    """One number for the `mentions` that follow each other in print, as in “(ats, afp, ap)”."""
    place = table[["newspaper", "date", "article_id"]]
    gap = table["start"].astype(float) - table["end"].astype(float).shift()
    adjacent = gap.between(0, _LONGEST_LINK) | (gap.isna() & table["context"].eq(table["context"].shift()))
    return (~(place.eq(place.shift()).all(axis=1) & adjacent)).cumsum()


def mentions(
    corpus: Corpus,
    selection: Selection = EVERYTHING,
    search: Search = _ALL,
    *,
    skip: int = 0,
    most: int | None = None,
    per_year: pd.Series | None = None,
) -> pd.DataFrame:
    """Mentions in order of date, each with a link if its article is impresso's. `skip` and `most` cut out a page."""
    per_year = mentions_per_year(corpus, selection, search) if per_year is None else per_year
    most = int(per_year.sum()) if most is None else most
    if most > MOST_ROWS:
        raise SelectionError(
            f"This selection has {most:,} mentions, and a list holds at most {MOST_ROWS:,}. "
            "Narrow it, or export the whole corpus."
        )
    # Only the years, and then the issues, that the page touches are read in full.
    years, skip = _touched(per_year.rename("n").reset_index(), skip, most)
    if len(years):
        selection = selection.but(years=(years["year"].min(), years["year"].max()))
    issues = corpus.query(
        f"""SELECT year, month, day, newspaper, count(*) AS n FROM {_matching(search)}
            GROUP BY ALL ORDER BY year, month, day, newspaper""",
        selection,
        also=_ROWS,
    )
    titles = _touched(issues, skip, most)[0]["newspaper"].unique()
    if len(titles):
        passed = issues[issues["n"].cumsum() <= skip]
        skip -= int(passed.loc[~passed["newspaper"].isin(titles), "n"].sum())
        selection = selection.but(newspapers=titles.tolist())
    table = corpus.query(
        f"""SELECT {DATE} AS date, newspaper, agency, surface, context, article_id, "start", "end",
                   own_language AS language, confidence,
                   CASE WHEN regexp_full_match(article_id, '{IMPRESSO_ID}')
                        THEN '{IMPRESSO_APP}' || article_id END AS link {", role, article_key" * corpus.has_text}
            FROM (FROM {_matching(search)}
                  ORDER BY year, month, day, newspaper, article_id, "start", agency, surface, context
                  LIMIT {int(most)} OFFSET {int(skip)})""",
        selection,
        also=_ROWS,
    )
    return corpus.titled(table)


def _touched(groups: pd.DataFrame, skip: int, most: int) -> tuple[pd.DataFrame, int]:
    """The groups of `n` rows that a page reaches into, and the rows to skip once the earlier groups are gone."""
    ends = groups["n"].cumsum()
    touched = groups[(ends > skip) & (ends - groups["n"] < skip + most)]
    return touched, skip - int(groups.loc[ends <= skip, "n"].sum()) * (len(touched) > 0)


def spellings(corpus: Corpus, selection: Selection = EVERYTHING, search: Search = _ALL) -> pd.DataFrame:
    """Each agency's most common printed forms, with their share of its mentions."""
    require_mentions(corpus)
    return corpus.query(
        f"""SELECT agency, surface, count(*) AS mentions,
                   (sum(count(*)) OVER (PARTITION BY agency))::BIGINT AS all_mentions, mentions / all_mentions AS share
            FROM {_matching(search)} WHERE surface IS NOT NULL GROUP BY agency, surface
            QUALIFY row_number() OVER (PARTITION BY agency ORDER BY count(*) DESC, surface) <= {_SPELLINGS_SHOWN}
            ORDER BY all_mentions DESC, agency, mentions DESC, surface""",
        selection,
        also=_ROWS,
    )


def credited_together(corpus: Corpus, selection: Selection = EVERYTHING, month: int | None = None) -> pd.DataFrame:
    """Pairs of agencies, at least one of them selected, with the number of articles that credit both."""
    require_mentions(corpus)
    if not corpus.has_articles:
        raise SelectionError("Agencies credited together can be counted only if every mention has an article id.")
    selection = corpus.resolve(selection)
    _, counted, chosen = conditions(selection)
    # A membership may depend on the year and the title.
    keys = "combination, year, newspaper" if selection.groups else "combination"
    return corpus.query(
        f"""WITH credits AS MATERIALIZED (
                SELECT {keys}, agency, articles, {chosen} AS chosen
                FROM (SELECT {keys}, sum(articles) AS articles FROM crediting
                      WHERE {f"month = {int(month)}" if month else "true"} GROUP BY ALL)
                JOIN combinations USING (combination) WHERE {counted})
            SELECT a.agency, b.agency AS other_agency, sum(a.articles)::BIGINT AS articles
            FROM credits a JOIN credits b USING ({keys})
            WHERE a.agency < b.agency AND (a.chosen OR b.chosen)
            GROUP BY ALL ORDER BY articles DESC, a.agency, other_agency""",
        selection,
        step="month" if month else "year",
        also="crediting",
    )


def credit_span(context: str, surface: str) -> tuple[int, int] | None:
    """Where a credit stands in its context: preferably as a whole word, and in its own case."""
    word = re.escape(surface)
    for pattern in (rf"(?<!\w){word}(?!\w)", word, f"(?i){word}") if surface else ():
        if found := re.search(pattern, context):
            return found.span()
    return None


def _matching(search: Search) -> str:
    """SQL for the selected mentions that a search finds."""
    conditions = [f"month = {int(search.month)}" if search.month else "true"]
    if search.days:
        conditions.append("try(make_date(year, month, day)) BETWEEN '{}' AND '{}'".format(*search.days))
    for word in search.text.replace("\0", " ").split():
        # Any apostrophe stands for any other.
        pattern = literal(f"[{_APOSTROPHES}]".join(map(re.escape, re.split(f"[{_APOSTROPHES}]", word))))
        found = (
            f"regexp_matches(lower(strip_accents({column})), lower(strip_accents({pattern})))"
            for column in ("context", "surface", "article_id")
        )
        conditions.append(f"({' OR '.join(found)})")
    return f"(FROM {_ROWS} WHERE {' AND '.join(conditions)})"
