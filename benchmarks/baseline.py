"""The same answers the way a historian gets them now: pandas and NetworkX over the raw mention table.

It is written as a practised user would write it. Each analysis groups first and looks up plausible years
afterwards, which is over ten times faster than looking them up for every mention.
"""

import networkx as nx
import pandas as pd

from analytics.corpus import Corpus


class Notebook:
    """The tables are already in memory, with Arrow strings; loading them is not timed."""

    def __init__(self, corpus: Corpus) -> None:
        self.mentions = corpus.sql("SELECT newspaper, year, agency, article_id FROM mentions")
        self.coverage = corpus.sql("SELECT newspaper, year, items, words FROM coverage")
        dates = corpus.agencies[["plausible_from", "plausible_to"]].astype(float)
        self.agencies = dates.fillna({"plausible_from": 0, "plausible_to": 9999}).set_axis(["first", "last"], axis=1)

    def _counts(self, *keys: str) -> pd.DataFrame:
        counts = self.mentions.groupby([*keys, "year", "agency"]).size().reset_index(name="mentions")
        return counts.join(self.agencies, on="agency")

    def trends(self) -> pd.Series:
        counts = self._counts().query("first <= year <= last").set_index(["year", "agency"])["mentions"]
        return counts.div(self.coverage.groupby("year")["words"].sum(), level="year") * 1e6

    def lifecycles(self) -> pd.DataFrame:
        counts = self._counts("newspaper")
        yearly = counts.query("first <= year <= last").groupby(["agency", "year"])["mentions"].sum()
        return pd.DataFrame(
            {
                "before": counts.query("year < first").groupby("agency")["mentions"].sum(),
                "after": counts.query("year > last").groupby("agency")["mentions"].sum(),
                "peak_year": yearly.groupby("agency").idxmax().str[1],
            }
        )

    def newspapers(self) -> pd.Series:
        counts = self._counts("newspaper").query("first <= year <= last")
        pairs = counts.groupby(["newspaper", "agency"])["mentions"].sum()
        return pairs / pairs.groupby("newspaper").transform("sum")

    def article_share(self) -> pd.Series:
        rows = self.mentions.join(self.agencies, on="agency").query("first <= year <= last")
        return rows.groupby("year")["article_id"].nunique() / self.coverage.groupby("year")["items"].sum()

    def _yearly_pairs(self) -> pd.DataFrame:
        return self._counts("newspaper").query("first <= year <= last and agency not in ['ag', 'unk']")

    def density(self) -> pd.Series:
        links = self._yearly_pairs().query("mentions >= 24").groupby("year").size()
        named = self.agencies.drop(["ag", "unk"])
        alive = links.index.map(lambda year: ((named["first"] <= year) & (named["last"] >= year)).sum())
        return links / (self.coverage.groupby("year")["newspaper"].nunique() * pd.Series(alive, links.index))

    def network(self) -> nx.Graph:
        pairs = self._yearly_pairs().groupby(["newspaper", "agency"])["mentions"].agg(["max", "sum"]).reset_index()
        linked = pairs[pairs["max"] >= 24].rename(columns={"sum": "weight"})
        return nx.from_pandas_edgelist(linked, "newspaper", "agency", "weight")
