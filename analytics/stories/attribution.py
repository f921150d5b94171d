"""Which agency supplied each dispatch: as credited in print, or as inferred from other printings."""

from functools import cached_property

import numpy as np
import pandas as pd

from analytics.corpus import Corpus
from analytics.corpus.caching import made_once
from analytics.corpus.corrected import with_decisions
from analytics.names import UNNAMED
from analytics.stories.inference import infer, links_of, rooted
from analytics.stories.judgements import DispatchKey, judgements
from analytics.stories.traces import traces_of

CREDITED, INFERRED = "credited", "inferred"
FOLDS = 3
# Until a corpus's own hidden credits say otherwise, an inference counts as right this often, with the weight of so
# many cases. us-1916 gives more.
_ASSUMED_PRECISION, _ASSUMED_CASES = 0.9, 10
# The probability of being an advert, fiction or standing matter, averaged over a story's printings, above which it is
# not news. It is low because a printing whose likeliest genre is another counts as 0.
_NOT_NEWS = 0.4


class Attribution:
    """Of a whole corpus, whatever is selected: evidence may lie outside any selection."""

    def __init__(self, corpus: Corpus, rejected: frozenset[DispatchKey]) -> None:
        self.corpus, self._rejected = corpus, rejected
        self.traces = traces_of(corpus)
        listed = corpus.query(
            """SELECT dispatch, number, article_key, article_id, newspaper, year, date, "start", "end"
               FROM selected_dispatches ORDER BY dispatch""",
            also="selected_dispatches",
        )
        # By number: the columns above, those of `Traces.printings`, and whether it is `news`.
        self.dispatches = listed.set_index("dispatch").join(self.traces.printings.set_index("dispatch"))
        self.dispatches["news"] = self._is_news()
        self.mentioned = corpus.query("FROM dispatch_credits ORDER BY ALL", also="selected_dispatches dispatch_credits")
        self._signed = self.mentioned.loc[self.mentioned["signs"], ["dispatch", "agency"]]
        self._titles = self._by_number(pd.factorize(listed["newspaper"], sort=True)[0])
        links = links_of(self.traces.reprints)
        news = self._by_number(self.dispatches["news"])
        self.links = links[news[links["dispatch"]] & news[links["other"]]]

    @staticmethod
    def _by_number(values: pd.Series | np.ndarray) -> np.ndarray:
        return np.insert(np.asarray(values), 0, 0)

    def _is_news(self) -> pd.Series:
        own = pd.Series(self.dispatches.index.isin(self.traces.standing["dispatch"]), self.dispatches.index, float)
        if "labels" in self.corpus.tables:
            others = self.corpus.query(
                """SELECT dispatch, probability FROM selected_dispatches JOIN labels USING (article_key, "start")
                   WHERE kind = 'genre' AND label IN ('advert', 'literary')""",
                also="selected_dispatches",
            )
            own = own.clip(lower=others.set_index("dispatch")["probability"].reindex(own.index, fill_value=0))
        return own.groupby(self.dispatches["story"]).transform("mean").fillna(own) <= _NOT_NEWS

    def disputed(self, credits: pd.DataFrame) -> pd.Index:
        """The stories whose credited printings have no agency in common."""
        rows = credits.assign(story=self.dispatches["story"].loc[credits["dispatch"]].array)
        commonest = rows.value_counts(["story", "agency"]).groupby("story").max()
        return commonest.index[commonest < rows.groupby("story")["dispatch"].nunique()]

    def _infer(self, signed: pd.DataFrame) -> pd.DataFrame:
        named = signed[~signed["agency"].isin(UNNAMED)]
        rows = self.dispatches
        closed = rows.index.isin(signed["dispatch"]) | rows["story"].isin(self.disputed(named)).to_numpy(bool)
        near = rows[rows["article_key"].isin({key for key, _ in self._rejected})]
        rejected = [
            n for n, key, start in near[["article_key", "start"]].itertuples() if (key, start) in self._rejected
        ]
        inferred = infer(self.links, named, self._titles, self._by_number(closed | rows.index.isin(rejected)))
        # A story whose printings lead to different agencies is a text that they all carried.
        shared = self.disputed(pd.concat([named, inferred[["dispatch", "agency"]]]))
        inferred = inferred[~rows["story"].loc[inferred["dispatch"]].isin(shared).to_numpy(bool)]
        years = rows["year"].loc[inferred["dispatch"]].to_numpy()
        first, last = np.reshape([self.corpus.plausible_years[agency] for agency in inferred["agency"]], (-1, 2)).T
        inferred = rooted(inferred[(years >= first) & (years <= last)], self.links, named)
        return inferred.assign(direct=inferred["steps"] == 1)

    @cached_property
    def trial(self) -> pd.DataFrame:
        """Each credited dispatch as inferred with the credits of a third of the titles hidden, its own among them."""
        named = self._signed[~self._signed["agency"].isin(UNNAMED)]
        titles = pd.Series(self._titles[self._signed["dispatch"]], self._signed.index)
        folds = titles.map(titles.value_counts().sort_index().rank(method="first", ascending=False) % FOLDS)
        tried = pd.concat(
            self._infer(self._signed[folds != fold]).merge(named.loc[folds == fold, ["dispatch"]].drop_duplicates())
            for fold in range(FOLDS)
        )
        tried = tried.assign(right=tried.merge(named, "left", indicator=True)["_merge"].eq("both").to_numpy())
        judged = tried.groupby("dispatch").agg(right=("right", "all"), direct=("direct", "all"), sure=("sure", "all"))
        hidden = named.drop_duplicates("dispatch").set_index("dispatch")
        return hidden.join(judged.astype("boolean"))

    @cached_property
    def _found(self) -> pd.DataFrame:
        """With whether the dispatch `cites` such an agency in its text, which is a credit in print."""
        found = self._infer(self._signed).merge(self.mentioned, "left")
        return found.assign(cites=found.pop("signs").notna())

    @cached_property
    def inferred(self) -> pd.DataFrame:
        """A row for each `dispatch` and `agency`, with the columns of `inference.infer`."""
        citing = self._found.groupby("dispatch")["cites"].transform("any")
        return self._found[~citing].drop(columns="cites").reset_index(drop=True)

    @cached_property
    def confidence(self) -> pd.Series:
        """For each row of `inferred`: how often its kind of evidence was right in the trial, times the agreement."""
        kinds = self.trial.dropna().astype({"direct": bool, "sure": bool}).groupby(["direct", "sure"])["right"]
        rows = self.inferred.join(kinds.agg(["sum", "size"]).astype(float), on=["direct", "sure"]).fillna(0)
        return (rows["sum"] + _ASSUMED_PRECISION * _ASSUMED_CASES) / (rows["size"] + _ASSUMED_CASES) * rows["agreement"]

    @cached_property
    def supplied(self) -> pd.DataFrame:
        """A row for each `dispatch` and `agency`, with its `basis`."""
        credited = pd.concat([self._signed, self._found.loc[self._found["cites"], ["dispatch", "agency"]]])
        parts = credited.assign(basis=CREDITED), self.inferred[["dispatch", "agency"]].assign(basis=INFERRED)
        return pd.concat(parts).sort_values(["dispatch", "agency"], ignore_index=True)

    @cached_property
    def credited(self) -> pd.DataFrame:
        """The rows of `supplied` that name their agency in print."""
        return self.supplied[(self.supplied["basis"] == CREDITED) & ~self.supplied["agency"].isin(UNNAMED)]

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """For each inferred `dispatch` and `agency`, each credited `source` that it rests on, the closest first.

        `other` is the printing whose wording it shares: the source itself, or one on the way there.
        """
        steps = pd.concat([self._signed.assign(steps=0), self._found[["dispatch", "agency", "steps"]]])
        pairs = self._found.merge(self.links).merge(steps.rename(columns={"dispatch": "other", "steps": "other_steps"}))
        pairs = pairs[pairs["other_steps"] < pairs["steps"]].sort_values(
            ["steps", "other_steps", "weight", "other"], ascending=[True, True, False, True]
        )
        sources = self._signed.assign(source=self._signed["dispatch"]).rename(columns={"dispatch": "other"})
        found = []
        for step, rows in pairs[["dispatch", "agency", "other", "steps"]].groupby("steps"):
            rows = rows.merge(sources)
            closest = rows.drop_duplicates(["dispatch", "agency"])
            found.append(rows if step == 1 else closest)
            sources = pd.concat(
                [sources, closest[["dispatch", "agency", "source"]].rename(columns={"dispatch": "other"})]
            )
        columns = ["dispatch", "agency", "other", "source"]
        return pd.concat(found)[columns] if found else pd.DataFrame(columns=columns)


def attribution_of(corpus: Corpus) -> Attribution:
    """With the decisions of the corpus's review, and without any filter that it was narrowed by."""
    rejected = frozenset(key for key, accepted in judgements(corpus.name).items() if not accepted)
    return _attribution(with_decisions(corpus.original), rejected)


@made_once(maxsize=3)
def _attribution(corpus: Corpus, rejected: frozenset[DispatchKey]) -> Attribution:
    return Attribution(corpus, rejected)
