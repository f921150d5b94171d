"""The tables of the story, from the study's published figures or, in the same shape, from a corpus."""

from dataclasses import dataclass

import pandas as pd

from analytics.cautions.column import stacked
from analytics.corpus import Corpus, Selection
from analytics.errors import SelectionError
from analytics.names import catalogue
from analytics.newspapers import ranked
from analytics.published import published
from analytics.trends import trends

_AGENCIES_NAMED = ["Havas", "Reuters", "DNB", "DPA"]


@dataclass(frozen=True)
class Slice:
    """A part of the press that the study charted by month."""

    country: str
    years: tuple[int, int]
    by_language: bool = False
    newspaper: str | None = None

    def selection(self) -> Selection:
        return Selection(countries=self.country, years=self.years, newspapers=self.newspaper or ())


def yearly_articles() -> pd.DataFrame:
    """Luxembourg's articles by language, and the share that credit an agency (Figure 5.15)."""
    table = published("luxembourg_articles_yearly").rename(columns={"year": "period"})
    table["share"] = table["articles_with_agency"] / table["articles"]
    return table[["period", "language", "articles_with_agency", "articles", "share", "basis", "error"]]


def monthly_articles(corpus: Corpus | None = None) -> pd.DataFrame:
    """Luxembourg's articles in each month of 1940, by language."""
    if corpus is None:
        table = published("luxembourg_articles_monthly_1940")
        table.insert(0, "period", table.pop("month").map("1940-{:02d}".format))
        return table
    table = corpus.query(
        """SELECT printf('%04d-%02d', year, month) AS period, language, sum(items)::BIGINT AS articles
           FROM digitised WHERE items > 0 GROUP BY ALL ORDER BY ALL""",
        Slice("LU", (1940, 1940)).selection(),
        step="month",
    )
    if table.empty:
        raise SelectionError(f"The corpus “{corpus.name}” does not count Luxembourg’s articles by month in 1940.")
    return table


def monthly_mentions(part: Slice, corpus: Corpus | None = None) -> pd.DataFrame:
    """Mentions by month and agency, with the month's total. `plausible` is false for a misdated agency."""
    if corpus is None:
        return _published_mentions(part)
    selection = part.selection().but(keep_implausible=True)
    if part.by_language:
        languages = {code: selection.but(languages=code) for code in corpus.names["language"]}
        tables = [trends(corpus, one, by="month").assign(language=code) for code, one in languages.items()]
    else:
        tables = [trends(corpus, selection, by="month")]
    table = stacked(tables)
    if table.empty:
        raise SelectionError(f"The corpus “{corpus.name}” has no mentions by month for this step.")
    keys = ["language"] * part.by_language + ["period", "agency"]
    return _with_plausibility(table[[*keys, "mentions", "all_mentions", "share", "caution"]], corpus.agencies)


def _published_mentions(part: Slice) -> pd.DataFrame:
    keys = ["language"] * part.by_language + ["period"]

    def rows(name: str) -> pd.DataFrame:
        table = published(name)
        # Rows with a newspaper are part of their country's rows, so the two are never added.
        chosen = table["newspaper"].fillna("").eq(part.newspaper or "") & table["year"].between(*part.years)
        table = table[chosen & table["country"].eq(part.country)]
        return table.assign(period=table["year"].astype(str) + table["month"].map("-{:02d}".format))

    sums = {"mentions": "sum", "basis": "first", "error": "sum"}
    table = rows("mentions_monthly").groupby([*keys, "agency"], as_index=False).agg(sums)
    totals = rows("mentions_monthly_totals").groupby(keys)["mentions"].sum().rename("all_mentions")
    table = table.join(totals, on=keys)
    return _with_plausibility(table.assign(share=table["mentions"] / table["all_mentions"]), catalogue())


def _with_plausibility(table: pd.DataFrame, agencies: pd.DataFrame) -> pd.DataFrame:
    year = table["period"].str[:4].astype(int)
    early = (year < table["agency"].map(agencies["plausible_from"])).fillna(False)
    late = (year > table["agency"].map(agencies["plausible_to"])).fillna(False)
    return table.assign(plausible=~(early | late).astype(bool))


def pooled_months(table: pd.DataFrame, first: str, last: str) -> dict[str, float]:
    """From `monthly_mentions`: the `total` and `monthly` mean of these months, and each agency's share of them."""
    rows = table[table["period"].between(first, last)]
    total = rows.drop_duplicates([key for key in ("language", "period") if key in rows])["all_mentions"].sum()
    shares = (rows.groupby("agency")["mentions"].sum() / total).reindex(_AGENCIES_NAMED, fill_value=0)
    return {"total": total, "monthly": total / rows["period"].nunique(), **shares}


def pooled_article_share(table: pd.DataFrame, language: str, first: int, last: int) -> float:
    """From `yearly_articles`."""
    rows = table[table["language"].eq(language) & table["period"].between(first, last)]
    return float(rows["articles_with_agency"].sum() / rows["articles"].sum())


def words_per_issue(coverage: pd.DataFrame) -> pd.DataFrame:
    table = coverage[["newspaper", "title", "year", "issues", "words", "caution"]].rename(columns={"year": "period"})
    return table.assign(words_per_issue=table["words"] / table["issues"])


def has_luxembourg_by_month(corpus: Corpus) -> bool:
    if not corpus.has_months or "LU" not in corpus.names["country"]:
        return False
    return not corpus.query("FROM digitised LIMIT 1", Slice("LU", (1940, 1942)).selection(), step="month").empty


def side_by_side(corpus: Corpus, selection: Selection, kind: str, codes: tuple[str, ...]) -> pd.DataFrame:
    """The yearly trends by agency of several countries or languages, one below the other."""
    return stacked(trends(corpus, selection.but(**{kind: code})).assign(**{kind: code}) for code in codes)


def luxembourg_titles(corpus: Corpus) -> dict[str, str]:
    """The corpus's Luxembourg titles of 1940 and 1941, the most mentions first."""
    codes = ranked(corpus, Slice("LU", (1940, 1941)).selection(), "newspaper")
    if not codes:
        raise SelectionError(f"The corpus “{corpus.name}” has no Luxembourg title in 1940 or 1941.")
    return {code: corpus.names["newspaper"][code] for code in codes}
